#include "formats/symbols/symbol_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab {

using namespace symbol_readers;

namespace {

constexpr std::array binary_readers{&mnd, &coff, &elf};
// Those with a signature come first, and the most forgiving last.
constexpr std::array text_readers{&snasm_map,    &snasm_listing, &as_listing,     &as_map,
                                  &vasm_listing, &psylink_map,   &asm68k_listing, &ld_map,
                                  &nm,           &plain_list};

struct Recognised {
    const SymbolReader* reader = nullptr;
    std::string_view content;
};

Result<Recognised> recognise(std::string_view content) {
    for (const SymbolReader* reader : binary_readers) {
        if (reader->recognises(content)) {
            return Recognised{reader, content};
        }
    }
    if (content.empty()) {
        return Error{"not a symbol file: it is empty"};
    }
    content.remove_prefix(content.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    // DOS tools end a text with Ctrl+Z, and some fill its last sector.
    content = content.substr(0, content.find_last_not_of(std::string_view{"\x1A\0", 2}) + 1);
    if (content.find('\0') != std::string_view::npos) {
        return Error{
            "not a symbol file: it holds zero bytes, yet is not MND, COFF or ELF (if it is UTF-16 "
            "text, save it as UTF-8)"};
    }
    for (const SymbolReader* reader : text_readers) {
        constexpr std::size_t enough = 0x10000;
        if (reader->fixed_columns == 0 ? reader->recognises(content)
                                       : reader->recognises(symbol_words::with_tabs_expanded(
                                             content.substr(0, enough), reader->fixed_columns))) {
            return Recognised{reader, content};
        }
    }
    return Error{
        "not a symbol file: no map or listing of SNASM68K, ASM68K, AS, vasm or ld, nor a list of "
        "addresses and names"};
}

}  // namespace

bool symbol_readers::most_lines(std::string_view text, bool (*fit)(std::string_view content),
                                std::string_view (*content)(std::string_view line)) {
    constexpr int enough = 200;
    int seen = 0;
    int fitting = 0;
    LineReader lines{text};
    for (auto line = lines.next(); line && seen < enough; line = lines.next()) {
        if (const std::string_view kept = content(*line); !kept.empty()) {
            ++seen;
            fitting += fit(kept) ? 1 : 0;
        }
    }
    return fitting * 2 > seen;
}

bool Symbol::names_a_place() const {
    if (kind != SymbolKind::Constant) {
        return true;
    }
    if (address >= 0xFF0000) {
        // $FFFFFF is a mask, and the last few below zero are numbers. SGDK links RAM at $E0FF0000.
        return high_byte == 0xFF ? address <= 0xFFFFF0
                                 : (high_byte == 0 || high_byte == 0xE0) && address != 0xFFFFFF;
    }
    const bool z80_or_io = address >= 0xA00000 && address < 0xA16000;
    const bool vdp = address >= 0xC00000 && address < 0xC00020;
    return high_byte == 0 && (z80_or_io || vdp);
}

Result<SymbolFile> parse_symbols(std::span<const u8> bytes) {
    const auto recognised = recognise(text_of(bytes));
    if (!recognised) {
        return recognised.error();
    }
    const SymbolReader& reader = *recognised->reader;
    std::string_view content = recognised->content;
    std::string in_columns;
    if (reader.fixed_columns != 0) {
        in_columns = symbol_words::with_tabs_expanded(content, reader.fixed_columns);
        content = in_columns;
    }
    SymbolFileBuilder builder;
    if (const auto read = reader.read(content, builder); !read) {
        return Error{fmt::format("this {} {}", reader.format, read.error().message)};
    }
    if (builder.has_too_many()) {
        return Error{fmt::format("this {} holds more than {} symbols, which is the limit",
                                 reader.format, symbol_count_limit)};
    }
    SymbolFile file = std::move(builder).finish();
    if (file.symbols.empty() && file.lines.empty()) {
        return Error{fmt::format("this {} holds no symbols{}{}", reader.format,
                                 file.warning.empty() ? "" : ": ", file.warning)};
    }
    file.format = reader.format;
    file.partial = reader.partial;
    file.linked = reader.linked;
    file.coarse = reader.coarse;
    return file;
}

Result<SymbolFile> read_symbol_file(const std::filesystem::path& path) {
    const auto bytes = read_file(path, symbol_file_size_limit);
    if (!bytes) {
        return bytes.error();
    }
    auto file = parse_symbols(*bytes);
    if (!file) {
        return file_error(path, file.error().message);
    }
    file->path = absolute_path(path);
    if (!file->warning.empty()) {
        file->warning = file_error(path, file->warning).message;
    }
    for (SourceFile& source : file->sources) {
        if (source.name.empty()) {
            source.name = symbol_words::displayable(file->path.filename().string());
            file->is_own_source = true;
        }
    }
    return file;
}

}  // namespace scarab
