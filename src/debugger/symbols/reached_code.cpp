#include "debugger/symbols/reached_code.hpp"

#include <algorithm>

#include "formats/rom_header.hpp"
#include "m68k/disassembler.hpp"

namespace scarab::debugger {

ReachedCode::ReachedCode(std::span<const u8> rom)
    : rom_{rom.first(std::min<std::size_t>(rom.size(), cartridge_space_end))}, marks_(rom_.size()) {
    if (rom_.size() < rom_header_end) {
        return;
    }
    reach_plain_calls();
    // Reset and the two video interrupts. The other vectors often hold anything.
    for (const u32 vector : {0x04, 0x70, 0x78}) {
        reach(load_be32(&rom_[vector]) & 0xFFFFFF, true);
    }
    constexpr int most_instructions = 50'000;
    for (int count = 0; count < most_instructions && !pending_.empty(); ++count) {
        const u32 address = pending_.back();
        pending_.pop_back();
        follow(address);
    }
}

void ReachedCode::reach(u32 address, bool is_routine) {
    if (address % 2 != 0 || address < rom_header_end || address >= rom_.size()) {
        return;
    }
    if (is_routine) {
        routines_.insert(address);
    }
    if (marks_[address] != Start) {
        marks_[address] = Start;
        pending_.push_back(address);
    }
}

// Much code is entered only through pointers. A JSR to just after an RTS is hardly ever data.
void ReachedCode::reach_plain_calls() {
    constexpr u16 jsr_long = 0x4EB9;
    constexpr u16 rts = 0x4E75;
    for (u32 address = rom_header_end; address + 6 <= rom_.size(); address += 2) {
        const u32 target = load_be32(&rom_[address + 2]);
        if (load_be16(&rom_[address]) == jsr_long && target > rom_header_end &&
            target < rom_.size() && target % 2 == 0 && load_be16(&rom_[target - 2]) == rts) {
            reach(address, false);
        }
    }
}

void ReachedCode::follow(u32 address) {
    const Disassembly instruction = m68k::disassemble(*this, address);
    // Zeros decode as ORI, but are padding or data.
    if (!instruction.valid || (byte_at(address) == 0 && byte_at(address + 1) == 0)) {
        return;
    }
    const u32 end = address + instruction.size;
    for (u32 inside = address + 1; inside < std::min<std::size_t>(end, rom_.size()); ++inside) {
        marks_[inside] = std::max(marks_[inside], Inside);
    }
    const bool calls = instruction.flow == Flow::Call;
    if (instruction.target) {
        reach(*instruction.target, calls);
    }
    if (calls || instruction.flow == Flow::Next || instruction.conditional) {
        reach(end, false);
    }
}

}  // namespace scarab::debugger
