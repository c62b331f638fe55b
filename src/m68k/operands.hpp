// Effective addresses: their extension words, their time and their side effects.
#pragma once

#include "m68k/core.hpp"

namespace scarab::m68k {

// Leaves the rest of a data register alone.
template <Size size>
void set_low(u32& target, u32 value) {
    target = (target & ~truncate<size>(~0U)) | truncate<size>(value);
}

// How far (An)+ and -(An) move. The stack pointer stays even.
template <Size size>
[[nodiscard]] constexpr u32 stride(u32 number) {
    return size == Size::Byte && number == 7 ? 2 : bytes_in<size>;
}

// The address that a mode with one extension word names, while that word is still in the queue.
template <Mode mode>
[[nodiscard]] u32 address_from_queue(const State& state, u32 number) {
    const u32 word = state.prefetched;
    const u32 base = mode == Mode::AbsoluteShort ? 0
                     : is_pc_relative(mode)      ? state.prefetch_address
                                                 : state.a(number);
    if constexpr (is_indexed(mode)) {
        const u32 index = state.registers[word >> 12];
        return base + sign_extend<Size::Byte>(word) +
               (bit<11>(word) ? index : sign_extend<Size::Word>(index));
    }
    return base + sign_extend<Size::Word>(word);
}

// Consumes the mode's extension words. Stepping (An)+ and -(An) is left to the caller.
template <Mode mode>
[[nodiscard]] u32 effective_address(Cpu cpu, u32 number) {
    static_assert(is_memory(mode));
    if constexpr (mode <= Mode::PreDecrement) {
        return cpu.state.a(number);
    } else if constexpr (mode == Mode::AbsoluteLong) {
        return cpu.extension<Size::Long>();
    } else {
        if constexpr (is_indexed(mode)) {
            cpu.idle(2);
        }
        const u32 address = address_from_queue<mode>(cpu.state, number);
        cpu.fetch();
        return address;
    }
}

[[nodiscard]] constexpr Space space_of(Mode mode) {
    return is_pc_relative(mode) ? Space::Program : Space::Data;
}

[[nodiscard]] constexpr StackedPc stacked_pc_for_read(Size size, Mode mode) {
    if (mode == Mode::PreDecrement && size != Size::Long) {
        return StackedPc::Ahead;
    }
    return mode <= Mode::PreDecrement || is_absolute(mode) ? StackedPc::Level : StackedPc::Behind;
}

// A value that has been read, and the way back to where it came from.
template <Size size, Mode mode>
struct Operand {
    u32 value;
    u32 place;  // an address, or a register's number
};

template <Size size, Mode mode>
Operand<size, mode> read_operand(Cpu cpu, u32 number) {
    State& state = cpu.state;
    if constexpr (mode == Mode::DataRegister) {
        return {truncate<size>(state.d(number)), number};
    } else if constexpr (mode == Mode::AddressRegister) {
        return {truncate<size>(state.a(number)), number};
    } else if constexpr (mode == Mode::Immediate) {
        return {cpu.extension<size>(), 0};
    } else {
        if constexpr (mode == Mode::PreDecrement) {
            cpu.idle(2);
            state.a(number) -= stride<size>(number);
        }
        const u32 address = effective_address<mode>(cpu, number);
        // An address error finds (An)+ already stepped for a word, but not for a long.
        if constexpr (mode == Mode::PostIncrement && size != Size::Long) {
            state.a(number) = address + stride<size>(number);
        }
        const u32 value = cpu.read<size>(address, stacked_pc_for_read(size, mode), space_of(mode));
        if constexpr (mode == Mode::PostIncrement && size == Size::Long) {
            state.a(number) = address + 4;
        }
        return {value, address};
    }
}

// Reads the operand that bits 5-0 name.
template <Size size, Mode mode>
[[nodiscard]] u32 read_source(Cpu cpu, Opcode opcode) {
    return read_operand<size, mode>(cpu, opcode.ea_register()).value;
}

// Ends a read-modify-write instruction. Memory is written after the prefetch, low word first;
// a data register takes `register_cycles` more instead.
template <Size size, Mode mode>
void finish_with(Cpu cpu, Operand<size, mode> target, u32 result, u32 register_cycles) {
    if constexpr (mode == Mode::DataRegister) {
        set_low<size>(cpu.state.d(target.place), result);
        cpu.prefetch(register_cycles);
    } else {
        cpu.prefetch();
        cpu.write<size>(target.place, result, WordOrder::LowFirst);
    }
}

// The ALU is 16 bits wide, so only a long costs these cycles.
template <Size size>
[[nodiscard]] constexpr u32 if_long(u32 cycles) {
    return size == Size::Long ? cycles : 0;
}

}  // namespace scarab::m68k
