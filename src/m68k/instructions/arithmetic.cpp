// Two operands through the ALU: sums, differences, comparisons and logic.
#include "m68k/alu.hpp"
#include "m68k/dispatch.hpp"
#include "m68k/operands.hpp"

namespace scarab::m68k {
namespace {

// Applies `source` to an operand and ends the instruction.
template <Alu alu, Size size, Mode mode>
void apply(Cpu cpu, u32 number, u32 source, u32 register_cycles) {
    const auto target = read_operand<size, mode>(cpu, number);
    const u32 result = compute<alu, size>(cpu.state.flags, target.value, source);
    if constexpr (alu == Alu::Cmp) {
        cpu.prefetch(mode == Mode::DataRegister ? if_long<size>(2) : 0);
    } else {
        finish_with(cpu, target, result, register_cycles);
    }
}

// A long from memory has its low word summed while the high one is still on its way.
constexpr u32 long_sum_cycles(Mode source) {
    return is_memory(source) ? 2 : 4;
}

template <Alu alu, Size size, Mode mode>
void to_register(Cpu cpu, Opcode opcode) {
    const u32 source = read_source<size, mode>(cpu, opcode);
    apply<alu, size, Mode::DataRegister>(cpu, opcode.upper_register(), source,
                                         if_long<size>(long_sum_cycles(mode)));
}

template <Alu alu, Size size, Mode mode>
void from_register(Cpu cpu, Opcode opcode) {
    const u32 source = truncate<size>(cpu.state.d(opcode.upper_register()));
    apply<alu, size, mode>(cpu, opcode.ea_register(), source, if_long<size>(4));
}

template <Alu alu, Size size, Mode mode>
void immediate(Cpu cpu, Opcode opcode) {
    apply<alu, size, mode>(cpu, opcode.ea_register(), cpu.extension<size>(), if_long<size>(4));
}

// An address register is always changed whole, and without flags.
template <Alu alu>
void adjust_address(u32& target, u32 amount) {
    target = alu == Alu::Add ? target + amount : target - amount;
}

template <Alu alu, Size size, Mode mode>
void quick(Cpu cpu, Opcode opcode) {
    if constexpr (mode == Mode::AddressRegister) {
        adjust_address<alu>(cpu.state.a(opcode.ea_register()), opcode.quick_value());
        cpu.prefetch(4);
    } else {
        apply<alu, size, mode>(cpu, opcode.ea_register(), opcode.quick_value(), if_long<size>(4));
    }
}

template <Alu alu, Size size, Mode mode>
void to_address(Cpu cpu, Opcode opcode) {
    const u32 source = sign_extend<size>(read_source<size, mode>(cpu, opcode));
    u32& target = cpu.state.a(opcode.upper_register());
    if constexpr (alu == Alu::Cmp) {
        compute<alu, Size::Long>(cpu.state.flags, target, source);
        cpu.prefetch(2);
    } else {
        adjust_address<alu>(target, source);
        cpu.prefetch(size == Size::Long ? long_sum_cycles(mode) : 4);
    }
}

template <Size size>
void cmpm(Cpu cpu, Opcode opcode) {
    State& state = cpu.state;
    const u32 from = opcode.ea_register();
    const u32 to = opcode.upper_register();

    // The source steps a word at a time ahead of its reads, the target after its own.
    const u32 source_address = state.a(from);
    state.a(from) += size == Size::Long ? 2 : stride<size>(from);
    const u32 source = cpu.read<size>(source_address, StackedPc::Ahead);
    state.a(from) = source_address + stride<size>(from);
    const u32 target = cpu.read<size>(state.a(to), StackedPc::Ahead);
    state.a(to) += stride<size>(to);

    compute<Alu::Cmp, size>(state.flags, target, source);
    cpu.prefetch();
}

// ADDX, SUBX, ABCD and SBCD between data registers.
template <Alu alu, Size size>
void chain_registers(Cpu cpu, Opcode opcode) {
    constexpr u32 cycles = alu == Alu::Abcd || alu == Alu::Sbcd ? 2 : if_long<size>(4);
    const u32 source = read_source<size, Mode::DataRegister>(cpu, opcode);
    apply<alu, size, Mode::DataRegister>(cpu, opcode.upper_register(), source, cycles);
}

// Unlike the usual -(An), this reads a long's low word first and only then steps the register.
template <Size size>
u32 read_downwards(Cpu cpu, u32 number) {
    u32& address = cpu.state.a(number);
    if constexpr (size == Size::Long) {
        const u32 low = cpu.read<Size::Word>(address - 2, StackedPc::Ahead);
        address -= 4;
        return cpu.read<Size::Word>(address) << 16 | low;
    } else {
        address -= stride<size>(number);
        return cpu.read<size>(address, StackedPc::Ahead);
    }
}

// The same four, from -(Ay) to -(Ax).
template <Alu alu, Size size>
void chain_memory(Cpu cpu, Opcode opcode) {
    cpu.idle(2);
    const u32 source = read_downwards<size>(cpu, opcode.ea_register());
    const u32 target = read_downwards<size>(cpu, opcode.upper_register());
    const u32 result = compute<alu, size>(cpu.state.flags, target, source);
    const u32 address = cpu.state.a(opcode.upper_register());
    if constexpr (size == Size::Long) {
        cpu.write<Size::Word>(address + 2, result);
        cpu.prefetch();
        cpu.write<Size::Word>(address, result >> 16);
    } else {
        cpu.prefetch();
        cpu.write<size>(address, result);
    }
}

}  // namespace

void add_arithmetic_handlers(DispatchTable& table) {
    using enum Operation;
    table.add<AddToRegister>([]<Size s, Mode m> { return &to_register<Alu::Add, s, m>; });
    table.add<SubToRegister>([]<Size s, Mode m> { return &to_register<Alu::Sub, s, m>; });
    table.add<AndToRegister>([]<Size s, Mode m> { return &to_register<Alu::And, s, m>; });
    table.add<OrToRegister>([]<Size s, Mode m> { return &to_register<Alu::Or, s, m>; });
    table.add<Cmp>([]<Size s, Mode m> { return &to_register<Alu::Cmp, s, m>; });

    table.add<AddToMemory>([]<Size s, Mode m> { return &from_register<Alu::Add, s, m>; });
    table.add<SubToMemory>([]<Size s, Mode m> { return &from_register<Alu::Sub, s, m>; });
    table.add<AndToMemory>([]<Size s, Mode m> { return &from_register<Alu::And, s, m>; });
    table.add<OrToMemory>([]<Size s, Mode m> { return &from_register<Alu::Or, s, m>; });
    table.add<Eor>([]<Size s, Mode m> { return &from_register<Alu::Eor, s, m>; });

    table.add<Addi>([]<Size s, Mode m> { return &immediate<Alu::Add, s, m>; });
    table.add<Subi>([]<Size s, Mode m> { return &immediate<Alu::Sub, s, m>; });
    table.add<Andi>([]<Size s, Mode m> { return &immediate<Alu::And, s, m>; });
    table.add<Ori>([]<Size s, Mode m> { return &immediate<Alu::Or, s, m>; });
    table.add<Eori>([]<Size s, Mode m> { return &immediate<Alu::Eor, s, m>; });
    table.add<Cmpi>([]<Size s, Mode m> { return &immediate<Alu::Cmp, s, m>; });

    table.add<Addq>([]<Size s, Mode m> { return &quick<Alu::Add, s, m>; });
    table.add<Subq>([]<Size s, Mode m> { return &quick<Alu::Sub, s, m>; });
    table.add<Adda>([]<Size s, Mode m> { return &to_address<Alu::Add, s, m>; });
    table.add<Suba>([]<Size s, Mode m> { return &to_address<Alu::Sub, s, m>; });
    table.add<Cmpa>([]<Size s, Mode m> { return &to_address<Alu::Cmp, s, m>; });
    table.add<Cmpm>([]<Size s, Mode> { return &cmpm<s>; });

    table.add<AddxRegister>([]<Size s, Mode> { return &chain_registers<Alu::Addx, s>; });
    table.add<SubxRegister>([]<Size s, Mode> { return &chain_registers<Alu::Subx, s>; });
    table.add<AbcdRegister, chain_registers<Alu::Abcd, Size::Byte>>();
    table.add<SbcdRegister, chain_registers<Alu::Sbcd, Size::Byte>>();
    table.add<AddxMemory>([]<Size s, Mode> { return &chain_memory<Alu::Addx, s>; });
    table.add<SubxMemory>([]<Size s, Mode> { return &chain_memory<Alu::Subx, s>; });
    table.add<AbcdMemory, chain_memory<Alu::Abcd, Size::Byte>>();
    table.add<SbcdMemory, chain_memory<Alu::Sbcd, Size::Byte>>();
}

}  // namespace scarab::m68k
