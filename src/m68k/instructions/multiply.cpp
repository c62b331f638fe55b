// Multiplication and division, which loop over bits and so take a time that depends on the data.
#include <bit>
#include <cstdlib>

#include "m68k/alu.hpp"
#include "m68k/dispatch.hpp"
#include "m68k/exceptions.hpp"
#include "m68k/operands.hpp"

namespace scarab::m68k {
namespace {

void finish_product(Cpu cpu, u32& target, u32 product, u32 additions) {
    target = product;
    set_logic_flags<Size::Long>(cpu.state.flags, product);
    cpu.prefetch(34 + 2 * std::popcount(additions));
}

// Adds once for each 1 in the source.
void mulu(Cpu cpu, u32& target, u32 source) {
    finish_product(cpu, target, truncate<Size::Word>(target) * source, source);
}

// Booth's method: adds or subtracts wherever a bit of the source differs from the one below.
void muls(Cpu cpu, u32& target, u32 source) {
    finish_product(cpu, target, sign_extend<Size::Word>(target) * sign_extend<Size::Word>(source),
                   truncate<Size::Word>(source ^ source << 1));
}

// The flags are those of the last word that the microcode had tested.
void trap_division_by_zero(Cpu cpu, u32 tested_word) {
    set_logic_flags<Size::Word>(cpu.state.flags, tested_word);
    cpu.idle(8);
    take_trap(cpu, Vector::DivisionByZero, cpu.next_instruction());
}

void finish_with_overflow(Cpu cpu) {
    Flags& flags = cpu.state.flags;
    flags.negative = flags.overflow = true;
    flags.zero = flags.carry = false;
    cpu.prefetch();
}

void finish_quotient(Cpu cpu, u32& target, u32 quotient, u32 remainder) {
    target = remainder << 16 | truncate<Size::Word>(quotient);
    set_logic_flags<Size::Word>(cpu.state.flags, quotient);
    cpu.prefetch();
}

// Each of the quotient's top 15 bits costs 4 cycles when the shift carries out, 6 when the divisor
// fits, and 8 when it does not.
u32 divu_loop_cycles(u32 dividend, u32 divisor) {
    const u32 aligned_divisor = divisor << 16;
    u32 cycles = 0;
    for (int i = 0; i < 15; ++i) {
        const bool carried = bit<31>(dividend);
        dividend <<= 1;
        const bool subtracts = carried | (dividend >= aligned_divisor);
        dividend -= aligned_divisor * subtracts;
        cycles += 8 - 2 * (carried + subtracts);
    }
    return cycles;
}

void divu(Cpu cpu, u32& target, u32 divisor) {
    const u32 dividend = target;
    if (divisor == 0) {
        return trap_division_by_zero(cpu, dividend >> 16);
    }
    cpu.idle(6);
    if (dividend >> 16 >= divisor) {
        return finish_with_overflow(cpu);
    }
    cpu.idle(divu_loop_cycles(dividend, divisor) + 6);
    finish_quotient(cpu, target, dividend / divisor, dividend % divisor);
}

// Divides the magnitudes, so an overflow that only the sign causes is found at the very end.
void divs(Cpu cpu, u32& target, u32 source) {
    if (source == 0) {
        return trap_division_by_zero(cpu, 0);
    }
    const s64 dividend = static_cast<s32>(target);
    const s64 divisor = static_cast<s16>(source);
    cpu.idle(dividend < 0 ? 14 : 12);
    if (std::abs(dividend) >> 16 >= std::abs(divisor)) {
        return finish_with_overflow(cpu);
    }
    const s64 quotient = dividend / divisor;
    const u32 zeros_in_top_15 = 15 - std::popcount(static_cast<u32>(std::abs(quotient)) >> 1);
    const u32 sign_cycles = divisor < 0 ? 2 : dividend < 0 ? 4 : 0;
    cpu.idle(104 + 2 * zeros_in_top_15 + sign_cycles);
    if (quotient != static_cast<s16>(quotient)) {
        return finish_with_overflow(cpu);
    }
    finish_quotient(cpu, target, static_cast<u32>(quotient), static_cast<u32>(dividend % divisor));
}

template <void (*operation)(Cpu, u32&, u32), Mode mode>
void with_word(Cpu cpu, Opcode opcode) {
    const u32 source = read_source<Size::Word, mode>(cpu, opcode);
    operation(cpu, cpu.state.d(opcode.upper_register()), source);
}

}  // namespace

void add_multiply_handlers(DispatchTable& table) {
    using enum Operation;
    table.add<Mulu>([]<Size, Mode m> { return &with_word<mulu, m>; });
    table.add<Muls>([]<Size, Mode m> { return &with_word<muls, m>; });
    table.add<Divu>([]<Size, Mode m> { return &with_word<divu, m>; });
    table.add<Divs>([]<Size, Mode m> { return &with_word<divs, m>; });
}

}  // namespace scarab::m68k
