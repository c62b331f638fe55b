// The binary symbol file of ASM68K and PSYLINK: records of a value, a tag and a payload.
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "formats/symbols/byte_cursor.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

namespace {

constexpr unsigned mnd_header_size = 8;
constexpr std::string_view dos_end_of_file = "\x1A";

enum MndTag : u8 {
    LinkerConstant = 0x01,
    Label = 0x02,
    Unexported = 0x06,
    OverlayByte = 0x08,
    NextLine = 0x80,
    AddByteToLine = 0x82,
    AddWordToLine = 0x84,
    SetLine = 0x86,
    SetLineAndFile = 0x88,
    EndOfLines = 0x8A,
};

class MndReader {
public:
    MndReader(std::string_view content, SymbolFileBuilder& out) : in_{content, false}, out_{out} {}

    Result<> read() {
        in_.take(mnd_header_size);
        while (!in_.rest().empty() && in_.rest() != dos_end_of_file) {
            const u64 start = in_.position();
            const u32 value = in_.number(4);
            const auto tag = static_cast<u8>(in_.number(1));
            if (!read_record(value, tag)) {
                return Error{fmt::format(
                    "is damaged: the record at byte {} has the unknown tag ${:02X}", start, tag)};
            }
        }
        if (in_.overran()) {
            return Error{"is cut short in the middle of a record"};
        }
        if (line_start_) {
            end_line(*line_start_ + 2);
        }
        find_equates();
        return {};
    }

private:
    std::string_view text() { return in_.take(in_.number(1)); }

    bool read_record(u32 value, u8 tag) {
        switch (tag) {
            case OverlayByte: in_.take(1); return true;
            case NextLine: start_line(value, line_ + 1); return true;
            case AddByteToLine: start_line(value, line_ + in_.number(1)); return true;
            case AddWordToLine: start_line(value, line_ + in_.number(2)); return true;
            case SetLine: start_line(value, in_.number(4)); return true;
            case SetLineAndFile:
                start_line(value, in_.number(4));
                set_file(text());
                return true;
            case EndOfLines: end_line(value); return true;
            default: break;
        }
        if (tag >= NextLine) {
            return skip_c_record(tag);
        }
        add_symbol(text(), value, tag);
        return true;
    }

    void add_symbol(std::string_view name, u32 value, u8 tag) {
        if (tag == LinkerConstant && !is_made_by_psylink(name)) {
            out_.add(name, value, SymbolKind::Constant);
        } else if (tag == Label || tag == Unexported) {
            symbol_words::is_local_name(name) ? out_.add_orphan(name, value)
                                              : out_.add_label_or_constant(name, value);
        }
    }

    // A C compiler's functions, blocks, types and overlays.
    bool skip_c_record(u8 tag) {
        unsigned texts = 0;
        switch (tag) {
            case 0x8C: in_.take(20), texts = 2; break;
            case 0x8E:
            case 0x90:
            case 0x92: in_.take(4); break;
            case 0x94: in_.take(8), texts = 1; break;
            case 0x96: in_.take(8), in_.take(4 * u64{in_.number(2)}), texts = 2; break;
            case 0x98: in_.take(8); break;
            case 0x9A: break;
            case 0x9C: in_.take(28), texts = 2; break;
            case 0x9E: texts = 2; break;
            default: return false;
        }
        for (; texts > 0; --texts) {
            text();
        }
        return true;
    }

    void set_file(std::string_view name) {
        source_ = name.empty() ? std::nullopt : std::optional{out_.source(name)};
    }

    void start_line(u32 address, u32 line) {
        end_line(address);
        line_start_ = address;
        line_ = line;
    }

    void end_line(u32 address) {
        if (line_start_ && source_ && address > *line_start_) {
            out_.add_line(*line_start_, address - *line_start_, *source_, static_cast<int>(line_));
            spans_.emplace_back(*line_start_, address);
        }
        line_start_.reset();
    }

    // With "/o s+" equates get the tag of labels. Once some are plain to see, a value in the middle
    // of a line's bytes is more likely another than a label inside a macro.
    void find_equates() {
        const auto symbols = out_.symbols();
        if (std::ranges::find(symbols, SymbolKind::Constant, &Symbol::kind) == symbols.end()) {
            return;
        }
        std::ranges::sort(spans_);
        for (Symbol& symbol : symbols) {
            const auto next = std::ranges::lower_bound(spans_, std::pair{symbol.address, 0U});
            const bool starts_line = next != spans_.end() && next->first == symbol.address;
            if (!starts_line && next != spans_.begin() && symbol.address < next[-1].second) {
                symbol.kind = SymbolKind::Constant;
            }
        }
    }

    ByteCursor in_;
    SymbolFileBuilder& out_;
    std::optional<u32> source_;
    u32 line_ = 0;
    std::optional<u32> line_start_;
    std::vector<std::pair<u32, u32>> spans_;  // where each line starts and ends
};

}  // namespace

const SymbolReader mnd{
    .format = "ASM68K symbol file",
    .recognises = [](std::string_view content) { return content.starts_with("MND\x01"); },
    .read =
        [](std::string_view content, SymbolFileBuilder& out) {
            return MndReader{content, out}.read();
        },
};

}  // namespace scarab::symbol_readers
