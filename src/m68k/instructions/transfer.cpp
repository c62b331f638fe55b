// Data movement other than MOVE: register lists, peripherals, addresses and stack frames.
#include <bit>

#include "m68k/alu.hpp"
#include "m68k/dispatch.hpp"
#include "m68k/operands.hpp"

namespace scarab::m68k {
namespace {

template <Size size, Mode mode>
void movem_to_memory(Cpu cpu, Opcode opcode) {
    State& state = cpu.state;
    u32 list = cpu.extension();
    u32 address = effective_address<mode>(cpu, opcode.ea_register());
    for (; list != 0; list &= list - 1) {
        const int position = std::countr_zero(list);
        if constexpr (mode == Mode::PreDecrement) {
            address -= bytes_in<size>;
            cpu.write<size>(address, state.registers[15 - position], WordOrder::LowFirst,
                            StackedPc::Ahead);
        } else {
            cpu.write<size>(address, state.registers[position], WordOrder::HighFirst,
                            StackedPc::Ahead);
            address += bytes_in<size>;
        }
    }
    if constexpr (mode == Mode::PreDecrement) {
        state.a(opcode.ea_register()) = address;
    }
    cpu.prefetch();
}

template <Size size, Mode mode>
void movem_to_registers(Cpu cpu, Opcode opcode) {
    State& state = cpu.state;
    u32 list = cpu.extension();
    u32 address = effective_address<mode>(cpu, opcode.ea_register());
    for (; list != 0; list &= list - 1) {
        state.registers[std::countr_zero(list)] =
            sign_extend<size>(cpu.read<size>(address, StackedPc::Ahead, space_of(mode)));
        address += bytes_in<size>;
    }
    // The reads run a word ahead of the list.
    static_cast<void>(cpu.read<Size::Word>(address, StackedPc::Ahead, space_of(mode)));
    if constexpr (mode == Mode::PostIncrement) {
        state.a(opcode.ea_register()) = address;
    }
    cpu.prefetch();
}

template <Size size>
void movep_to_memory(Cpu cpu, Opcode opcode) {
    const u32 address = effective_address<Mode::Displaced>(cpu, opcode.ea_register());
    const u32 value = cpu.state.d(opcode.upper_register());
    for (u32 i = 0; i < bytes_in<size>; ++i) {
        cpu.write<Size::Byte>(address + 2 * i, value >> (bits_in<size> - 8 - 8 * i));
    }
    cpu.prefetch();
}

template <Size size>
void movep_to_register(Cpu cpu, Opcode opcode) {
    const u32 address = effective_address<Mode::Displaced>(cpu, opcode.ea_register());
    u32 value = 0;
    for (u32 i = 0; i < bytes_in<size>; ++i) {
        value = value << 8 | cpu.read<Size::Byte>(address + 2 * i);
    }
    set_low<size>(cpu.state.d(opcode.upper_register()), value);
    cpu.prefetch();
}

// With no operand to read, the index's addition is not hidden behind a bus cycle.
template <Mode mode>
u32 address_as_value(Cpu cpu, Opcode opcode) {
    const u32 address = effective_address<mode>(cpu, opcode.ea_register());
    cpu.idle(is_indexed(mode) ? 2 : 0);
    return address;
}

template <Mode mode>
void lea(Cpu cpu, Opcode opcode) {
    const u32 address = address_as_value<mode>(cpu, opcode);
    if (mode == Mode::Displaced && opcode.ea_register() == 7) {  // within the same stack
        cpu.state.a(opcode.upper_register()) = address;
    } else {
        cpu.load_address_register(opcode.upper_register(), address);
    }
    cpu.prefetch();
}

template <Mode mode>
void pea(Cpu cpu, Opcode opcode) {
    const u32 address = address_as_value<mode>(cpu, opcode);
    if constexpr (is_absolute(mode)) {
        cpu.push(address, cpu.state.prefetch_address);
        cpu.prefetch();
    } else {
        cpu.prefetch();
        cpu.push(address, cpu.state.prefetch_address);
    }
}

void link(Cpu cpu, Opcode opcode) {
    State& state = cpu.state;
    const u32 displacement = sign_extend<Size::Word>(cpu.extension());
    cpu.push(state.a(opcode.ea_register()), state.prefetch_address + 2);
    state.a(opcode.ea_register()) = state.a(7);
    state.a(7) += displacement;
    cpu.prefetch();
}

void unlk(Cpu cpu, Opcode opcode) {
    State& state = cpu.state;
    const u32 frame = state.a(opcode.ea_register());
    const u32 outer_frame = cpu.read<Size::Long>(frame, StackedPc::Ahead);
    state.a(7) = frame + 4;
    state.a(opcode.ea_register()) = outer_frame;
    cpu.prefetch();
}

constexpr u32 data_bank = 0;
constexpr u32 address_bank = 8;

template <u32 upper_bank, u32 lower_bank>
void exg(Cpu cpu, Opcode opcode) {
    std::swap(cpu.state.registers[upper_bank + opcode.upper_register()],
              cpu.state.registers[lower_bank + opcode.ea_register()]);
    cpu.prefetch(2);
}

void swap_halves(Cpu cpu, Opcode opcode) {
    u32& target = cpu.state.d(opcode.ea_register());
    target = std::rotl(target, 16);
    set_logic_flags<Size::Long>(cpu.state.flags, target);
    cpu.prefetch();
}

template <Size size>
void ext(Cpu cpu, Opcode opcode) {
    constexpr Size half = size == Size::Long ? Size::Word : Size::Byte;
    u32& target = cpu.state.d(opcode.ea_register());
    set_low<size>(target, sign_extend<half>(target));
    set_logic_flags<size>(cpu.state.flags, target);
    cpu.prefetch();
}

}  // namespace

void add_transfer_handlers(DispatchTable& table) {
    using enum Operation;
    table.add<MovemToMemory>([]<Size s, Mode m> { return &movem_to_memory<s, m>; });
    table.add<MovemToRegisters>([]<Size s, Mode m> { return &movem_to_registers<s, m>; });
    table.add<MovepToMemory>([]<Size s, Mode> { return &movep_to_memory<s>; });
    table.add<MovepToRegister>([]<Size s, Mode> { return &movep_to_register<s>; });
    table.add<Lea>([]<Size, Mode m> { return &lea<m>; });
    table.add<Pea>([]<Size, Mode m> { return &pea<m>; });
    table.add<Link, link>();
    table.add<Unlk, unlk>();
    table.add<ExgData, exg<data_bank, data_bank>>();
    table.add<ExgAddress, exg<address_bank, address_bank>>();
    table.add<ExgMixed, exg<data_bank, address_bank>>();
    table.add<Swap, swap_halves>();
    table.add<Ext>([]<Size s, Mode> { return &ext<s>; });
}

}  // namespace scarab::m68k
