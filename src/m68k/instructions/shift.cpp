// Shifts and rotations. The chip moves one bit every two cycles; these give the result at once.
#include <bit>

#include "m68k/alu.hpp"
#include "m68k/dispatch.hpp"
#include "m68k/operands.hpp"

namespace scarab::m68k {
namespace {

// In the order of their encodings: two bits of type above one of direction.
enum class Shift : u8 { Asr, Asl, Lsr, Lsl, Roxr, Roxl, Ror, Rol };
constexpr unsigned shift_count = 8;

// X is one more bit of the ring, above the operand.
template <Shift shift, Size size>
u32 rotate_through_extend(Flags& flags, u32 value, u32 count) {
    constexpr u32 width = bits_in<size> + 1;
    const u32 left = shift == Shift::Roxl ? count % width : width - count % width;
    const u64 ring = u64{flags.extend} << bits_in<size> | value;
    const u64 turned = ring << left | ring >> (width - left);
    flags.extend = flags.carry = (turned >> bits_in<size> & 1) != 0;
    return static_cast<u32>(turned);
}

// ASL overflows if the sign changes at any step, so if shifting back loses something.
template <Size size>
bool sign_changes(u32 value, u32 count) {
    const auto at_top = static_cast<s64>(u64{value} << (64 - bits_in<size>));
    return at_top << count >> count != at_top;
}

// For a count from 1 to 63. Sets C, and X where the instruction does.
template <Shift shift, Size size>
u32 move_bits(Flags& flags, u32 value, u32 count) {
    if constexpr (shift == Shift::Asl || shift == Shift::Lsl) {
        const u64 shifted = u64{value} << count;
        flags.extend = flags.carry = (shifted >> bits_in<size> & 1) != 0;
        return static_cast<u32>(shifted);
    } else if constexpr (shift == Shift::Asr || shift == Shift::Lsr) {
        const s64 wide = shift == Shift::Asr ? s64{static_cast<Signed<size>>(value)} : s64{value};
        const s64 before_last = wide >> (count - 1);
        flags.extend = flags.carry = (before_last & 1) != 0;
        return static_cast<u32>(before_last >> 1);
    } else if constexpr (shift == Shift::Rol) {
        const u32 result = std::rotl(static_cast<Unsigned<size>>(value), static_cast<int>(count));
        flags.carry = bit<0>(result);
        return result;
    } else if constexpr (shift == Shift::Ror) {
        const u32 result = std::rotr(static_cast<Unsigned<size>>(value), static_cast<int>(count));
        flags.carry = is_negative<size>(result);
        return result;
    } else {
        return rotate_through_extend<shift, size>(flags, value, count);
    }
}

template <Shift shift, Size size>
u32 shifted(Flags& flags, u32 value, u32 count) {
    u32 result = value;
    if (count == 0) {
        flags.carry = (shift == Shift::Roxl || shift == Shift::Roxr) && flags.extend;
    } else {
        result = move_bits<shift, size>(flags, value, count);
    }
    flags.overflow = shift == Shift::Asl && sign_changes<size>(value, count);
    set_sign_and_zero<size>(flags, result);
    return result;
}

template <Shift shift, Size size, Mode mode>
void shift_operand(Cpu cpu, Opcode opcode, u32 count) {
    const auto target = read_operand<size, mode>(cpu, opcode.ea_register());
    const u32 result = shifted<shift, size>(cpu.state.flags, target.value, count);
    finish_with(cpu, target, result, 2 + if_long<size>(2) + 2 * count);
}

template <Shift shift, Size size>
void shift_by_constant(Cpu cpu, Opcode opcode) {
    shift_operand<shift, size, Mode::DataRegister>(cpu, opcode, opcode.quick_value());
}

template <Shift shift, Size size>
void shift_by_register(Cpu cpu, Opcode opcode) {
    const u32 count = cpu.state.d(opcode.upper_register()) % 64;
    shift_operand<shift, size, Mode::DataRegister>(cpu, opcode, count);
}

template <Shift shift, Mode mode>
void shift_memory(Cpu cpu, Opcode opcode) {
    shift_operand<shift, Size::Word, mode>(cpu, opcode, 1);
}

template <Shift shift>
void add_shift(DispatchTable& table) {
    using enum Operation;
    constexpr auto kind = static_cast<u32>(shift);
    constexpr Pattern in_register{0x0118, bits<2, 1>(kind) << 3 | bits<0, 0>(kind) << 8};
    constexpr Pattern in_memory{0x0700, kind << 8};
    table.add<ShiftByConstant>([]<Size s, Mode> { return &shift_by_constant<shift, s>; },
                               in_register);
    table.add<ShiftByRegister>([]<Size s, Mode> { return &shift_by_register<shift, s>; },
                               in_register);
    table.add<ShiftMemory>([]<Size, Mode m> { return &shift_memory<shift, m>; }, in_memory);
}

}  // namespace

void add_shift_handlers(DispatchTable& table) {
    for_each_value<Shift, shift_count>([&]<Shift shift> { add_shift<shift>(table); });
}

}  // namespace scarab::m68k
