// What can be told of 68000 code from its address and its looks.
#pragma once

#include "base/integers.hpp"

namespace scarab {
class Machine;
}

namespace scarab::debugger {

namespace vectors {
inline constexpr unsigned reset = 1;
inline constexpr unsigned bus_error = 2;
inline constexpr unsigned address_error = 3;
inline constexpr unsigned illegal_instruction = 4;
inline constexpr unsigned division_by_zero = 5;
inline constexpr unsigned chk = 6;
inline constexpr unsigned trapv = 7;
inline constexpr unsigned privilege_violation = 8;
inline constexpr unsigned trace = 9;
inline constexpr unsigned line_a = 10;
inline constexpr unsigned line_f = 11;
inline constexpr unsigned first_interrupt = 24;
inline constexpr unsigned first_trap = 32;
}  // namespace vectors

namespace opcodes {
inline constexpr u16 illegal = 0x4AFC;
inline constexpr u16 rte = 0x4E73;
inline constexpr u16 rts = 0x4E75;
inline constexpr u16 rtr = 0x4E77;
inline constexpr u16 branch_to_itself = 0x60FE;
inline constexpr u16 padding = 0xFFFF;

[[nodiscard]] constexpr bool is_return(u16 opcode) {
    return opcode == rts || opcode == rte || opcode == rtr;
}

// JMP or JSR.
[[nodiscard]] constexpr bool is_jump(u16 opcode) {
    return (opcode & 0xFF80) == 0x4E80;
}

// Bcc, BSR or DBcc.
[[nodiscard]] constexpr bool is_branch(u16 opcode) {
    return opcode >> 12 == 6 || (opcode & 0xF0F8) == 0x50C8;
}

[[nodiscard]] constexpr bool is_transfer(u16 opcode) {
    return is_jump(opcode) || is_branch(opcode) || is_return(opcode);
}

[[nodiscard]] constexpr bool jumps_through_register(u16 opcode) {
    return is_jump(opcode) && ((opcode & 0x38) != 0x38 || (opcode & 7) == 3);
}
// The operand that it would write to in memory: a MOVE's second, or else its effective address.
struct Destination {
    u32 mode;
    u32 number;  // of its register
};
[[nodiscard]] constexpr Destination destination_of(u16 opcode) {
    const bool is_move = opcode >> 14 == 0 && opcode >> 12 != 0;
    return is_move ? Destination{bits<8, 6>(opcode), bits<11, 9>(opcode)}
                   : Destination{bits<5, 3>(opcode), bits<2, 0>(opcode)};
}

}  // namespace opcodes

// The vectors and the header lie below it, so a pointer that does is null, or null and an offset.
inline constexpr u32 end_of_header = 0x200;

// Zero for a port or a gap.
[[nodiscard]] u16 word_at(const Machine& machine, u32 address);
[[nodiscard]] u32 handler_of(const Machine& machine, unsigned vector);

// False among the vectors, in the header's text, in blank memory and where there is no memory.
[[nodiscard]] bool can_be_code(const Machine& machine, u32 address);
// The opposite, but quick: it does not look into the body of the ROM.
[[nodiscard]] bool is_plainly_no_code(const Machine& machine, u32 address);

// An instruction that nobody writes and that tables are full of, such as `ori.b #0,d0`.
[[nodiscard]] bool looks_like_data(u16 opcode, u16 next_word);
[[nodiscard]] bool follows_call(const Machine& machine, u32 address);
// A routine can begin here: what lies before does not run on into it.
[[nodiscard]] bool follows_end_of_code(const Machine& machine, u32 address);

}  // namespace scarab::debugger
