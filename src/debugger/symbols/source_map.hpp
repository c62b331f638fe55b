// Which source line made which bytes, and the text of those lines.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/location.hpp"
#include "formats/symbols/symbol_file.hpp"

namespace scarab::debugger {

struct SourcePosition {
    u32 file = 0;  // an index into `SourceMap::files`
    int line = 0;  // from 1

    bool operator==(const SourcePosition&) const = default;
};

class SourceMap {
public:
    void add(const SymbolFile& file, Space space);

    // As the assembler wrote them.
    [[nodiscard]] std::span<const std::string> files() const;
    // Such as "floor.s:57". `locate` takes it back.
    [[nodiscard]] std::string text_of(SourcePosition position) const;
    [[nodiscard]] std::optional<SourcePosition> position_of(Location where) const;
    // Nothing unless that very line made bytes.
    [[nodiscard]] std::optional<Location> address_of(SourcePosition position) const;
    // The first line from `line` on that made bytes. `file` is any tail of a path, in DOS or Unix
    // form and any letter case.
    [[nodiscard]] Result<Location> locate(std::string_view file, int line) const;
    // Printable, with tabs expanded: from the file if it can be found, or else what a listing
    // quotes of it. Read when first asked for, and then kept.
    [[nodiscard]] Result<std::span<const std::string>> lines_of(u32 file) const;
};

}  // namespace scarab::debugger
