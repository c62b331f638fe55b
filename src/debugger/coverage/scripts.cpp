// Scripts for Ghidra and IDA: the same tables, and a few lines that apply them.
#include <fmt/core.h>

#include "base/text.hpp"
#include "debugger/coverage/code_data_log.hpp"
#include "debugger/coverage/exports.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::coverage {

namespace {

// Ghidra's Jython is Python 2, and its PyGhidra Python 3.
constexpr std::string_view ghidra_program = R"(
from ghidra.program.model.data import ArrayDataType, ByteDataType
from ghidra.program.model.symbol import SourceType


def attempt(action, address, *arguments):
    try:
        action(toAddr(address), *arguments)
    except:
        print("Skipped $%06X" % address)


def make_data(place, length):
    if getDataContaining(place) is None and getInstructionContaining(place) is None:
        createData(place, ArrayDataType(ByteDataType.dataType, length, 1))


if getMemoryBlock(toAddr(0xFF0000)) is None:
    currentProgram.getMemory().createUninitializedBlock("RAM", toAddr(0xFF0000), 0x10000, False)
for address, length, use in RANGES:
    if use in ("data", "video", "z80"):
        attempt(make_data, address, length)
    if use in ("video", "z80", "unused") and length >= 32:
        attempt(createBookmark, address, "Scarab " + use, "%d bytes" % length)
for address in INSTRUCTIONS:
    if getInstructionAt(toAddr(address)) is None:
        attempt(disassemble, address)
for address in ROUTINES:
    if getFunctionAt(toAddr(address)) is None:
        attempt(createFunction, address, None)
for address, name in LABELS:
    attempt(createLabel, address, text(name), True, SourceType.IMPORTED)
for address, comment in COMMENTS:
    attempt(setEOLComment, address, text(comment))
)";

constexpr std::string_view ida_program = R"(
import ida_bytes
import ida_funcs
import ida_name
import ida_segment
import ida_ua

if ida_segment.getseg(0xFF0000) is None:
    ida_segment.add_segm(0, 0xFF0000, 0x1000000, "RAM", "DATA")
for address, length, use in RANGES:
    if use in ("data", "video", "z80") and ida_bytes.is_unknown(ida_bytes.get_flags(address)):
        ida_bytes.create_byte(address, length)
    if use in ("video", "z80", "unused") and length >= 32:
        ida_bytes.set_cmt(address, "Scarab %s, %d bytes" % (use, length), False)
for address in INSTRUCTIONS:
    if not ida_bytes.is_code(ida_bytes.get_flags(address)):
        ida_bytes.del_items(address)
        ida_ua.create_insn(address)
for address in ROUTINES:
    ida_funcs.add_func(address)
for address, name in LABELS:
    ida_name.set_name(address, text(name), ida_name.SN_NOCHECK | ida_name.SN_NOWARN)
for address, comment in COMMENTS:
    ida_bytes.set_cmt(address, text(comment), False)
)";

// A line end would end its row, even as an escape.
std::string python_escaped(std::string_view text) {
    std::string literal;
    for (const char letter : printable(text)) {
        const bool is_plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
        literal +=
            is_plain ? std::string(1, letter) : fmt::format("\\x{:02x}", static_cast<u8>(letter));
    }
    return literal;
}

// As lines in a few strings, since Jython compiles neither a long list nor a long string.
class PythonTable {
public:
    PythonTable(std::string_view name, std::string_view row) : name_{name}, row_{row} {}

    void add(std::string_view line) {
        constexpr std::size_t longest_piece = 16'000;
        if (pieces_.empty() || pieces_.back().size() > longest_piece) {
            pieces_.emplace_back();
        }
        pieces_.back().append(line) += '\n';
    }

    [[nodiscard]] std::string text() const {
        std::string text = fmt::format("\n{} = [{} for row in rows([\n", name_, row_);
        for (const std::string& piece : pieces_) {
            text += fmt::format("b\"\"\"\n{}\"\"\",\n", piece);
        }
        return text + "])]\n";
    }

private:
    std::string_view name_;
    std::string_view row_;
    std::vector<std::string> pieces_;
};

void add_comments(PythonTable& table, const Session& session, u32 first, u32 end) {
    for (u32 address = first; address < end; ++address) {
        if (const std::string comment = session.comment_at({Space::M68k, address});
            !comment.empty()) {
            table.add(fmt::format("{:06X} {}", address, python_escaped(comment)));
        }
    }
}

constexpr std::string_view python_preamble = R"(

def rows(pieces):
    return [line.split(b" ", 1) for piece in pieces for line in piece.split(b"\n") if line]


def text(raw):
    return raw.decode("utf-8", "replace")

)";

}  // namespace

std::string script_for(OtherTool tool, Session& session) {
    CodeDataLog& log = session.code_data_log();
    PythonTable ranges{"RANGES",
                       "(int(row[0], 16), int(row[1].split()[0], 16), text(row[1].split()[1]))"};
    PythonTable instructions{"INSTRUCTIONS", "int(row[0], 16)"};
    PythonTable routines{"ROUTINES", "int(row[0], 16)"};
    PythonTable labels{"LABELS", "(int(row[0], 16), row[1])"};
    PythonTable comments{"COMMENTS", "(int(row[0], 16), row[1])"};

    for (const UsedRange& range : log.survey().ranges) {
        ranges.add(fmt::format("{:06X} {:X} {}", range.offset, range.length, use_word(range.use)));
        for (u32 offset = range.offset; range.use == Use::Code && offset < range.end(); ++offset) {
            const u8 marks = log.marks().at(offset);
            if ((marks & rom_mark::start) == 0) {
                continue;
            }
            instructions.add(fmt::format("{:06X}", offset));
            if ((marks & rom_mark::entry) != 0) {
                routines.add(fmt::format("{:06X}", offset));
            }
        }
    }
    const SymbolTable& symbols = session.symbols();
    for (const Label& label : symbols.all()) {
        const Label* const best = symbols.at(label.where);
        if (label.where.space != Space::M68k || best == nullptr || best->name != label.name) {
            continue;
        }
        labels.add(fmt::format("{:06X} {}", label.where.address, python_escaped(label.name)));
    }
    add_comments(comments, session, 0, std::min(log.marks().size(), cartridge::address_space));
    add_comments(comments, session, work_ram_start, work_ram_start + 0x10000);

    const bool for_ghidra = tool == OtherTool::Ghidra;
    return fmt::format(
        "# Labels and ranges from Scarab, for a ROM that {} has loaded at address 0 as 68000 "
        "code.\n{}{}{}{}{}{}{}{}",
        for_ghidra ? "Ghidra" : "IDA", for_ghidra ? "# @category Scarab\n" : "", python_preamble,
        ranges.text(), instructions.text(), routines.text(), labels.text(), comments.text(),
        for_ghidra ? ghidra_program : ida_program);
}

}  // namespace scarab::debugger::coverage
