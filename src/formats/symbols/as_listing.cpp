// The Macro Assembler AS's listing: "(DEPTH) LINE/ ADDRESS : BYTES source", then a table of
// symbols.
#include <unordered_set>

#include "base/text.hpp"
#include "formats/symbols/listing_body.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

using namespace symbol_words;

namespace {

constexpr std::size_t as_bytes_width = 20;

struct AsRow {
    std::size_t depth = 0;    // of includes
    std::optional<int> line;  // none where the bytes of the row above go on
    u32 address = 0;
    std::string_view bytes;
    std::string_view source;
};

std::optional<AsRow> parse_as_row(std::string_view text) {
    const std::size_t colon = text.find(" :");
    std::string_view left = trimmed(text.substr(0, colon));
    AsRow row;
    if (const std::size_t close = left.find(')');
        left.starts_with('(') && close != std::string_view::npos) {
        row.depth = decimal_value(left.substr(1, close - 1)).value_or(0);
        left.remove_prefix(close + 1);
    }
    if (const std::size_t slash = left.find('/'); slash != std::string_view::npos) {
        row.line = decimal_value(trimmed(left.substr(0, slash)));
        left.remove_prefix(slash + 1);
    }
    const auto address = hex_value(trimmed(left));
    if (colon == std::string_view::npos || !address) {
        return std::nullopt;
    }
    row.address = *address;
    row.bytes = columns(text, colon + 3, as_bytes_width);
    row.source = columns(text, colon + 3 + as_bytes_width);
    return row;
}

// From "AS V1.42 - Source File NAME - Page 1", where an include's name may follow in brackets.
std::string_view main_file(std::string_view heading) {
    constexpr std::string_view marker = " - source file ";
    const std::size_t found = to_lower(heading).find(marker);
    const std::string_view name =
        found == std::string_view::npos ? "" : heading.substr(found + marker.size());
    const std::string_view bare = name.substr(0, std::min(name.find(" - "), name.find('(')));
    return bare.empty() ? "source" : bare;
}

class AsListingReader {
public:
    explicit AsListingReader(SymbolFileBuilder& out) : out_{out} {}

    Result<> read(std::string_view text) {
        files_ = {out_.source(main_file(first_line(text)))};
        LineReader lines{text};
        auto line = lines.next();
        for (; line; line = lines.next()) {
            if (const auto row = parse_as_row(*line)) {
                read_row(*row);
            } else if (to_lower(trimmed(*line)).starts_with("symbol table")) {
                break;
            }
        }
        if (!line) {
            return Error{"has no symbol table: it is cut short, or the table was turned off"};
        }
        read_table(lines);
        out_.mark_dotted_locals();
        return {};
    }

private:
    void read_row(const AsRow& row) {
        if (row.line) {
            if (row.depth == files_.size() && !included_.empty()) {
                files_.push_back(out_.source(included_));
            }
            files_.resize(std::min(files_.size(), row.depth + 1));
            // An include may have opened while the listing was off.
            line_ = row.depth < files_.size() ? *row.line : 0;
            out_.quote(files_.back(), line_, row.source);
            follow(Statement{row.source});
        }
        if (!in_z80_code_ &&
            row.bytes.find_first_not_of("0123456789ABCDEF ") == std::string_view::npos) {
            add_listed_bytes(out_, row.address, row.bytes, files_.back(), line_);
        }
    }

    void follow(const Statement& statement) {
        included_ = {};
        if (statement.operation == "include") {
            const bool in_quotes = statement.operands.starts_with('"');
            included_ = statement.operands.substr(in_quotes ? 1 : 0);
            included_ = included_.substr(0, included_.find('"'));
        } else if (statement.operation == "cpu") {
            in_z80_code_ = to_lower(statement.operands).starts_with("z80");
        } else if (statement.operation == "restore") {
            in_z80_code_ = false;
        } else if (in_z80_code_ && statement.defines_label()) {
            z80_labels_.insert(to_lower(statement.label));
        }
    }

    // One or two cells to a line, among page headings, up to a count such as "45 symbols".
    void read_table(LineReader& lines) {
        while (auto line = lines.next()) {
            if (std::string_view words = *line;
                decimal_value(take_word(words)) && take_word(words).starts_with("symbol")) {
                return;
            }
            for (std::size_t bar = 0; (bar = line->find('|')) != std::string_view::npos;) {
                read_cell(trimmed(line->substr(0, bar)));
                line->remove_prefix(bar + 1);
            }
        }
        out_.warn_cut_short("the end of its symbol table");
    }

    // "*NAME : VALUE C", where the star means unused and C is the segment of code.
    void read_cell(std::string_view cell) {
        cell.remove_prefix(cell.starts_with('*') ? 1 : 0);
        const std::string_view name = take_word(cell);
        for (std::string_view word; word != ":" && !cell.empty();) {
            word = take_word(cell);
        }
        const auto value = hex_value(take_word(cell));
        const bool label = take_word(cell) == "C" &&
                           !z80_labels_.contains(to_lower(name.substr(0, name.find('.'))));
        const SymbolKind kind = label ? SymbolKind::Label : SymbolKind::Constant;
        if (value && is_name(name) && !is_made_by_as(name, kind)) {
            out_.add(name, *value, kind);
        }
    }

    SymbolFileBuilder& out_;
    std::vector<u32> files_;  // the main file, then each open include
    std::string_view included_;
    int line_ = 0;
    bool in_z80_code_ = false;  // a sound driver, whose addresses are not the 68000's
    std::unordered_set<std::string> z80_labels_;
};

bool is_as_listing(std::string_view text) {
    const std::string_view first = first_line(text);
    const auto row = parse_as_row(first);
    return trimmed(first).starts_with("AS V1.") || (row && row->line);
}

}  // namespace

bool is_made_by_as(std::string_view name, SymbolKind kind) {
    const std::string lower = to_lower(name);
    if (lower.starts_with("__back") || lower.starts_with("__forw")) {
        return decimal_value(lower.substr(6)).has_value();
    }
    return kind == SymbolKind::Constant &&
           is_one_of(
               lower,
               "bigendian branchext casesensitive compmode custom false fullpmmu has64 hasdsp "
               "hasfpu haspmmu inextmode inlwordmode inmaxmode insrcmode insupmode liston "
               "macexp momcpu nestmax packing padding relaxed true version z80syntax");
}

const SymbolReader as_listing{
    .format = "AS listing",
    .recognises = is_as_listing,
    .read = [](std::string_view text,
               SymbolFileBuilder& out) { return AsListingReader{out}.read(text); },
    .fixed_columns = 40,
};

}  // namespace scarab::symbol_readers
