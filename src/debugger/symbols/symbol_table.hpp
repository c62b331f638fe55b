// The names of a program's places: those of its symbol files, and the user's own.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/location.hpp"
#include "debugger/symbols/source_map.hpp"
#include "formats/symbols/symbol_file.hpp"

namespace scarab::debugger {

struct Label {
    std::string name;
    Location where;  // work RAM at $FF0000, whichever mirror the file named
    u32 value = 0;   // in an expression: the address, or all 32 bits of a constant
    SymbolKind kind = SymbolKind::Label;
    bool is_place = true;  // false for a constant that is only a number
    bool is_users = false;
};

// Addresses are given without mirrors. Pointers last until the next change.
class SymbolTable {
public:
    // `space` is the CPU's whose addresses the file holds.
    void add(const SymbolFile& file, Space space = Space::M68k);
    // An empty name removes the user's label. A file's name for that place can still be looked up.
    Result<> set_user_label(Location where, const std::string& name);

    // The best name for exactly this place, or null.
    [[nodiscard]] const Label* at(Location where) const;
    // The nearest at or before it that plausibly holds it, or null. Never a local one.
    [[nodiscard]] const Label* holder_of(Location where) const;
    // "name" or "name+$1A", or empty.
    [[nodiscard]] std::string label_of(Location where) const;
    // Bytes from the label at exactly this place to the next one.
    [[nodiscard]] std::optional<u32> extent_of(Location where) const;

    // Forgives letter case where that is unambiguous. A bare local is sought under the routine
    // that holds `scope`. An error suggests what may have been meant.
    [[nodiscard]] Result<const Label*> find(std::string_view name,
                                            std::optional<Location> scope = {}) const;
    // By space, then address.
    [[nodiscard]] std::span<const Label> all() const;
    // Names that start so, in any letter case.
    [[nodiscard]] std::vector<std::string> complete(std::string_view start,
                                                    std::size_t limit) const;

    [[nodiscard]] const SourceMap& sources() const { return sources_; }

private:
    SourceMap sources_;
};

}  // namespace scarab::debugger
