#include "debugger/coverage/guidance.hpp"

#include "debugger/coverage/rom_marks.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::coverage {

namespace {

constexpr u32 longest_m68k_instruction = 10;
constexpr u32 bytes_in_data_line = 8;

bool is_near_rom_edit(const cartridge::Rom& rom, u32 offset) {
    const std::span<const u8> file = rom.file();
    const u32 end = std::min<u32>(offset + longest_m68k_instruction, file.size());
    for (u32 at = offset - std::min(offset, longest_m68k_instruction); at < end; ++at) {
        if (*rom.at(at) != file[at]) {
            return true;
        }
    }
    return false;
}

bool is_only_data(u8 marks) {
    return (marks & rom_mark::data) != 0 && (marks & rom_mark::code) == 0;
}

bool continues_data_line(const Inspector& inspector, u32 address) {
    return address % bytes_in_data_line != 0 && address != inspector.pc(Processor::M68k) &&
           is_only_data(marks_of_word(inspector, address)) &&
           inspector.symbols().at(inspector.without_mirrors({Space::M68k, address})) == nullptr;
}

}  // namespace

u8 marks_of_word(const Inspector& inspector, u32 address) {
    const RomMarks* const marks = inspector.marks();
    const auto offset = marks != nullptr && address % 2 == 0
                            ? rom_offset_at(inspector.machine(), {Space::M68k, address})
                            : std::nullopt;
    const u8 both = offset ? marks->at(*offset) | marks->at(*offset + 1) : 0;
    return both != 0 && is_near_rom_edit(inspector.machine().rom(), *offset) ? 0 : both;
}

u32 data_in_place_of(const Inspector& inspector, const Disassembly& instruction) {
    const u8 marks = marks_of_word(inspector, instruction.address);
    if ((marks & rom_mark::start) != 0) {
        return 0;
    }
    if (is_only_data(marks)) {
        u32 size = 2;
        while (continues_data_line(inspector, instruction.address + size)) {
            size += 2;
        }
        return size;
    }
    for (u32 offset = 0; offset < instruction.size; offset += 2) {
        if ((marks_of_word(inspector, instruction.address + offset) & rom_mark::used) != 0) {
            return 2;
        }
    }
    return 0;
}

std::optional<u32> known_line_before(const Inspector& inspector, u32 end) {
    u32 start = end - 2;
    if (is_only_data(marks_of_word(inspector, start))) {
        while (continues_data_line(inspector, start) &&
               is_only_data(marks_of_word(inspector, start - 2))) {
            start -= 2;
        }
        return start;
    }
    for (; end - start <= std::min(end, longest_m68k_instruction); start -= 2) {
        const u8 marks = marks_of_word(inspector, start);
        if ((marks & rom_mark::start) != 0) {
            return start;
        }
        if ((marks & rom_mark::code) == 0) {
            break;
        }
    }
    return std::nullopt;
}

}  // namespace scarab::debugger::coverage
