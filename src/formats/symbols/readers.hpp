// One reader per format, each in the file of its name.
#pragma once

#include <string_view>

#include "formats/symbols/builder.hpp"
#include "formats/symbols/words.hpp"

namespace scarab {

struct SymbolReader {
    std::string_view format;
    bool (*recognises)(std::string_view content);
    Result<> (*read)(std::string_view content, SymbolFileBuilder& out);
    bool partial = false;  // as in SymbolFile
    bool linked = false;
    bool coarse = false;
    std::size_t fixed_columns = 0;  // an editor may have put tabs into those, which are expanded
};

namespace symbol_readers {

extern const SymbolReader mnd;
extern const SymbolReader coff;
extern const SymbolReader elf;

extern const SymbolReader snasm_map;
extern const SymbolReader snasm_listing;
extern const SymbolReader asm68k_listing;
extern const SymbolReader psylink_map;
extern const SymbolReader as_listing;
extern const SymbolReader as_map;
extern const SymbolReader vasm_listing;
extern const SymbolReader ld_map;
extern const SymbolReader nm;
extern const SymbolReader plain_list;

// For formats without a signature: whether most of the first lines with any `content` `fit`.
[[nodiscard]] bool most_lines(std::string_view text, bool (*fit)(std::string_view content),
                              std::string_view (*content)(std::string_view line) = trimmed);

// Such as _CODE_ORG and _CODE_SIZE, which PSYLINK makes for each section and group.
[[nodiscard]] bool is_made_by_psylink(std::string_view name);

// AS's own variables, and its names for the nameless labels + and -.
[[nodiscard]] bool is_made_by_as(std::string_view name, SymbolKind kind);

}  // namespace symbol_readers

}  // namespace scarab
