// SNASM68K's COFF: little-endian from "/sdb", big-endian from "/coff".
#include <algorithm>
#include <optional>

#include "formats/symbols/byte_cursor.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

namespace {

constexpr std::string_view little_endian_magic = "\x50\x01";
constexpr std::string_view big_endian_magic = "\x01\x50";
constexpr u64 coff_header_size = 20;
constexpr u64 symbol_size = 18;
constexpr u32 line_entry_size = 6;
constexpr u32 selects_file = 0xFFFF;  // in place of a line number
constexpr s16 absolute_section = -1;
constexpr u32 text_or_data_flags = 0x60;
constexpr u32 equate_type_bit = 0x80;  // $1006 is a label, $1081 an rs variable, $10A1 an equate

struct Section {
    std::string_view name;
    u32 address = 0;
    u32 size = 0;
    u32 data = 0;
    u32 lines = 0;
    u32 line_count = 0;
    u32 flags = 0;
};

std::string_view up_to_zero(std::string_view text) {
    return text.substr(0, text.find('\0'));
}

class CoffReader {
public:
    CoffReader(std::string_view content, SymbolFileBuilder& out)
        : content_{content}, in_{content, content.starts_with(big_endian_magic)}, out_{out} {}

    Result<> read() {
        in_.seek(2);
        const u32 section_count = in_.number(2);
        in_.seek(8);
        const u32 symbol_table = in_.number(4);
        const u32 symbol_count = in_.number(4);
        in_.seek(coff_header_size + in_.number(2));
        u64 claimed = 0;
        for (u32 index = 0; index < section_count && !in_.overran(); ++index) {
            const Section& section = sections_.emplace_back(read_section_header());
            claimed += u64{section.line_count} * line_entry_size;
            claimed += section.data != 0 ? section.size : 0;
        }
        if (in_.overran() || claimed > content_.size()) {
            return Error{"is cut short or damaged: its sections reach past its end"};
        }
        read_file_names();
        for (const Section& section : sections_) {
            read_contents(section);
        }
        if (!read_symbols(symbol_table, symbol_count) || in_.overran()) {
            return Error{"is cut short or damaged: its tables reach past its end"};
        }
        return {};
    }

private:
    Section read_section_header() {
        Section section{.name = up_to_zero(in_.take(8))};
        in_.take(4);  // the load address
        section.address = in_.number(4);
        section.size = in_.number(4);
        section.data = in_.number(4);
        in_.take(4);  // relocations
        section.lines = in_.number(4);
        in_.take(2);
        section.line_count = in_.number(2);
        section.flags = in_.number(4);
        return section;
    }

    void read_file_names() {
        const auto files = std::ranges::find(sections_, R"(\\FILES)", &Section::name);
        if (files == sections_.end()) {
            return;
        }
        in_.seek(files->data);
        for (std::string_view names = in_.take(files->size); !up_to_zero(names).empty();) {
            const std::string_view name = up_to_zero(names);
            sources_.push_back(out_.source(name));
            names = symbol_words::columns(names, name.size() + 1);
        }
    }

    void read_contents(const Section& section) {
        if (section.data != 0 && (section.flags & text_or_data_flags) != 0) {
            in_.seek(section.data);
            out_.add_bytes(section.address, bytes_of(in_.take(section.size)));
        }
        if (section.line_count != 0) {
            out_.add_boundary(section.address + section.size);
        }
        in_.seek(section.lines);
        for (u32 index = 0; index < section.line_count; ++index) {
            const u32 value = in_.number(4);
            const u32 line = in_.number(2);
            if (line == selects_file) {
                file_ = value - 1;
            } else if (file_ < sources_.size()) {
                out_.add_line(section.address + value, SymbolFileBuilder::open_ended,
                              sources_[file_], static_cast<int>(line));
            }
        }
    }

    // Four zeros, then an offset that is little-endian in both kinds of file, mean a long name.
    static std::optional<std::string_view> name_in(std::string_view field,
                                                   std::string_view strings) {
        ByteCursor words{field, false};
        if (words.number(4) != 0) {
            return up_to_zero(field);
        }
        const u32 offset = words.number(4);
        constexpr std::size_t too_long = symbol_name_limit + 1;
        const std::string_view rest = symbol_words::columns(strings, offset, too_long);
        if (offset != 0 && rest.size() < too_long && up_to_zero(rest).size() == rest.size()) {
            return std::nullopt;
        }
        return offset == 0 ? "" : up_to_zero(rest);
    }

    bool read_symbols(u32 table, u32 count) {
        const u64 end = table + count * symbol_size;
        const std::string_view strings = symbol_words::columns(content_, end);
        for (in_.seek(table); in_.position() < end && !in_.overran();) {
            const auto name = name_in(in_.take(8), strings);
            const u32 value = in_.number(4);
            const auto section = static_cast<s16>(in_.number(2));
            const u32 type = in_.number(2);
            in_.take(1);  // the storage class
            in_.take(in_.number(1) * symbol_size);
            if (!name) {
                return false;
            }
            if (section == absolute_section) {
                add_symbol(*name, value, type);
            } else if (section > 0 && static_cast<std::size_t>(section) <= sections_.size()) {
                add_symbol(*name, sections_[section - 1].address + value, type);
            }
        }
        return true;
    }

    void add_symbol(std::string_view name, u32 value, u32 type) {
        if ((type & equate_type_bit) != 0) {
            out_.add(name, value, SymbolKind::Constant);
        } else if (symbol_words::is_local_name(name)) {
            out_.add_orphan(name, value);
        } else {
            out_.add(name, value, SymbolKind::Label);
        }
    }

    std::string_view content_;
    ByteCursor in_;
    SymbolFileBuilder& out_;
    std::vector<Section> sections_;
    std::vector<u32> sources_;
    u32 file_ = 0;
};

}  // namespace

const SymbolReader coff{
    .format = "SNASM68K COFF file",
    .recognises =
        [](std::string_view content) {
            return content.starts_with(little_endian_magic) ||
                   content.starts_with(big_endian_magic);
        },
    .read =
        [](std::string_view content, SymbolFileBuilder& out) {
            return CoffReader{content, out}.read();
        },
};

}  // namespace scarab::symbol_readers
