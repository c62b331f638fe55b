// The registers and memory operands that the fields of an opcode name.
#pragma once

#include "z80/core.hpp"

namespace scarab::z80 {

// What an opcode means by HL: the pair itself, or after $DD or $FD an index register, in which
// case H and L are that register's halves and (HL) takes a displacement.
struct PlainHl {
    static constexpr bool indexed = false;
    static u16& in(State& state) { return state.hl; }
};

struct IndexRegister {
    static constexpr bool indexed = true;
    u16 State::*member;
    u16& in(State& state) const { return state.*member; }
};

// Register pairs are numbered BC, DE, HL, SP.
template <unsigned number, typename Hl = PlainHl>
u16& register_pair(State& state, Hl hl = {}) {
    if constexpr (number == 0) {
        return state.bc;
    } else if constexpr (number == 1) {
        return state.de;
    } else if constexpr (number == 2) {
        return hl.in(state);
    } else {
        return state.sp;
    }
}

// Byte operands are numbered B, C, D, E, H, L, (HL), A.
inline constexpr unsigned operand_memory = 6;
inline constexpr unsigned operand_a = 7;

template <unsigned number, typename Hl = PlainHl>
[[nodiscard]] u8 get_register(State& state, Hl hl = {}) {
    static_assert(number != operand_memory);
    if constexpr (number == operand_a) {
        return state.a;
    } else {
        const u16 pair = register_pair<number / 2>(state, hl);
        return bit<0>(number) ? low_byte(pair) : high_byte(pair);
    }
}

template <unsigned number, typename Hl = PlainHl>
void set_register(State& state, u8 value, Hl hl = {}) {
    static_assert(number != operand_memory);
    if constexpr (number == operand_a) {
        state.a = value;
    } else {
        u16& pair = register_pair<number / 2>(state, hl);
        pair =
            bit<0>(number) ? make_word(high_byte(pair), value) : make_word(value, low_byte(pair));
    }
}

// Fetches d and forms IX+d or IY+d. The addition takes five more T-states, which the caller spends,
// since some instructions fetch another byte in that time.
inline u16 displaced_address(Core& core, IndexRegister index) {
    const auto displacement = static_cast<s8>(core.fetch());
    return core.state.wz = index.in(core.state) + displacement;
}

template <typename Hl>
u16 memory_operand_address(Core& core, Hl hl) {
    if constexpr (Hl::indexed) {
        const u16 address = displaced_address(core, hl);
        core.idle(5);
        return address;
    } else {
        return core.state.hl;
    }
}

template <unsigned number, typename Hl>
u8 read_operand(Core& core, Hl hl) {
    if constexpr (number == operand_memory) {
        return core.read(memory_operand_address(core, hl));
    } else {
        return get_register<number>(core.state, hl);
    }
}

// The (nn) operand.
inline u16 absolute_address(Core& core) {
    const u16 address = core.fetch_word();
    core.state.wz = address + 1;
    return address;
}

[[nodiscard]] inline u16 get_af(const State& state) {
    return make_word(state.a, state.f);
}

inline void set_af(State& state, u16 value) {
    state.a = high_byte(value);
    state.f = low_byte(value);
}

}  // namespace scarab::z80
