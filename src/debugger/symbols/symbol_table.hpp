// The names of a program's places: those of its symbol files, and the user's own.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/location.hpp"
#include "debugger/symbols/file_labels.hpp"
#include "debugger/symbols/label.hpp"
#include "debugger/symbols/source_map.hpp"
#include "formats/symbols/symbol_file.hpp"

namespace scarab::debugger {

// Addresses are given without mirrors. Pointers last until the next change.
class SymbolTable {
public:
    // `space` is the CPU's whose addresses the file holds.
    void add(const SymbolFile& file, Space space = Space::M68k);
    // Each call indexes all the names anew.
    void add(std::span<const PlacedSymbols> files);
    // Tells where the program ends, so that its last label does not reach into the padding.
    void set_rom(std::span<const u8> rom);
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

    // As `label_of`, but by the files' names alone, which move when the ROM is rebuilt. A file
    // that does not fit the ROM neither gives an anchor nor places one.
    [[nodiscard]] std::string anchor_of(Location where) const;
    [[nodiscard]] std::optional<Location> place_of(std::string_view anchor) const;

    // Forgives letter case where that is unambiguous. A bare local is sought under the routine
    // that holds `scope`. Null if there is none.
    [[nodiscard]] const Label* lookup(std::string_view name,
                                      std::optional<Location> scope = {}) const;
    // As `lookup`. An error suggests what may have been meant, which takes a pass over all names.
    [[nodiscard]] Result<const Label*> find(std::string_view name,
                                            std::optional<Location> scope = {}) const;
    // By space, then address.
    [[nodiscard]] std::span<const Label> all() const;
    // Names that start so, in any letter case.
    [[nodiscard]] std::vector<std::string> complete(std::string_view start,
                                                    std::size_t limit) const;

    [[nodiscard]] const SourceMap& sources() const { return sources_; }
    // C types and variables, from the last file that has any; or null.
    [[nodiscard]] const DebugInfo* debug_info() const { return debug_info_.get(); }

private:
    [[nodiscard]] const FileLabels::Holder* file_holder_of(Location where) const;
    // The first address that a label no longer holds. `next` is the following label's.
    [[nodiscard]] u32 reach_of(Location label, bool partial, std::optional<Location> next) const;
    // In any letter case; the user's first.
    [[nodiscard]] std::vector<const Label*> labels_called(std::string_view name) const;
    [[nodiscard]] std::vector<const Label*> labels_like(std::string_view name) const;

    FileLabels files_;
    std::map<u64, Label> users_;             // by `place_order`
    std::map<std::string, u64> user_names_;  // in lower case
    mutable std::vector<Label> with_users_;  // for `all`; empty after a change
    std::map<u32, u32> section_ends_;        // by start, where a linked file tells them
    u32 program_end_ = 0;
    SourceMap sources_;
    std::shared_ptr<const DebugInfo> debug_info_;
};

}  // namespace scarab::debugger
