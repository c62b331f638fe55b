#include "m68k/core.hpp"

namespace scarab::m68k::slow {

void fault_on_read(Cpu cpu, u32 address, Space space, StackedPc stacked_pc) {
    throw AddressError{.address = address,
                       .stacked_pc = cpu.state.prefetch_address + static_cast<u32>(stacked_pc),
                       .space = space};
}

void fault_on_write(Cpu cpu, u32 address, StackedPc stacked_pc) {
    throw AddressError{.address = address,
                       .stacked_pc = cpu.state.prefetch_address + static_cast<u32>(stacked_pc),
                       .is_read = false};
}

void fault_on_jump(u32 target, u32 stacked_pc) {
    throw AddressError{.address = target, .stacked_pc = stacked_pc, .space = Space::Program};
}

u32 read_byte(Cpu cpu, u32 address, Space space) {
    const u8 value = cpu.bus.read_byte(Cpu::on_pins<Size::Byte>(address), space);
    cpu.idle(cycles_per_access);
    return value;
}

u32 read_word(Cpu cpu, u32 address, Space space) {
    const u16 value = cpu.bus.read_word(Cpu::on_pins<Size::Word>(address), space);
    cpu.idle(cycles_per_access);
    return value;
}

// Each half looks up its own page: they may differ, and the first access may remap the second.
u32 read_long(Cpu cpu, u32 address, Space space) {
    const u32 high = cpu.read<Size::Word>(address, StackedPc::Level, space);
    return high << 16 | cpu.read<Size::Word>(address + 2, StackedPc::Level, space);
}

void write_byte(Cpu cpu, u32 address, u32 value) {
    cpu.bus.write_byte(Cpu::on_pins<Size::Byte>(address), static_cast<u8>(value));
    cpu.idle(cycles_per_access);
}

void write_word(Cpu cpu, u32 address, u32 value) {
    cpu.bus.write_word(Cpu::on_pins<Size::Word>(address), static_cast<u16>(value));
    cpu.idle(cycles_per_access);
}

void write_long(Cpu cpu, u32 address, u32 value, WordOrder order) {
    if (order == WordOrder::HighFirst) {
        cpu.write<Size::Word>(address, value >> 16);
        cpu.write<Size::Word>(address + 2, value);
    } else {
        cpu.write<Size::Word>(address + 2, value);
        cpu.write<Size::Word>(address, value >> 16);
    }
}

void fetch(Cpu cpu, u32 cycles_after) {
    cpu.state.prefetched =
        static_cast<u16>(read_word(cpu, cpu.state.prefetch_address, Space::Program));
    cpu.idle(cycles_after);
}

void refill_queue(Cpu cpu, u32 address) {
    cpu.fetch_from(address);
    cpu.prefetch();
}

}  // namespace scarab::m68k::slow
