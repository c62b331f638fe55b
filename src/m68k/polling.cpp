#include "m68k/polling.hpp"

#include <algorithm>
#include <utility>

#include "m68k/encodings.hpp"

namespace scarab::m68k {

namespace {

constexpr Pattern move_byte_to_register = "0001 xxx0 00xx xxxx";
constexpr Pattern move_word_to_register = "0011 xxx0 00xx xxxx";
constexpr Pattern test_constant_bit = "0000 1000 00xx xxxx";
constexpr Pattern move_to_flags = "0100 0100 11xx xxxx";
// Of a byte, or with bit 6 a word.
constexpr Pattern test_operand = "0100 1010 0xxx xxxx";
constexpr Pattern compare_constant = "0000 1100 0xxx xxxx";
constexpr Pattern and_constant = "0000 0010 0x00 0xxx";

constexpr Pattern load_constant_address = "0010 xxx0 0111 1100";
constexpr Pattern load_absolute_address = "0100 xxx1 1111 100x";
constexpr Pattern no_operation = "0100 1110 0111 0001";
constexpr Pattern branch_always = "0110 0000 xxxx xxxx";
constexpr Pattern branch_on_zero = "0110 011x xxxx xxxx";
constexpr Pattern branch_on_sign = "0110 101x xxxx xxxx";
constexpr Pattern branch_on_carry = "0110 010x xxxx xxxx";
constexpr Pattern branch_on_overflow = "0110 100x xxxx xxxx";

constexpr bool matches(Pattern pattern, Opcode opcode) {
    return (opcode.word & pattern.fixed) == pattern.value;
}

// The bits of the port that each flag depends on.
struct FlagSources {
    u32 sign = 0;
    u32 zero = 0;
    u32 overflow = 0;
    u32 carry = 0;
};

// Follows the port's bits through data registers to the flags.
class BitFollower {
public:
    explicit BitFollower(Size size)
        : move_{size == Size::Byte ? move_byte_to_register : move_word_to_register},
          held_bits_{size == Size::Byte ? 0xFFU : 0xFFFFU},
          all_bits_{held_bits_} {}

    u32 tested_bits = 0;

    [[nodiscard]] bool reads_port(const LapStep& step) {
        const Mode mode = Opcode{step.opcode}.ea_mode();
        return (mode == Mode::Indirect || mode == Mode::Displaced || is_absolute(mode)) &&
               follow(step, 8);
    }

    // For an instruction that changes the flags, and perhaps a register, by the value.
    [[nodiscard]] bool works_on_value(const LapStep& step) {
        const Opcode opcode{step.opcode};
        return opcode.ea_mode() == Mode::DataRegister && opcode.ea_register() == holder_ &&
               follow(step, 32);
    }

    [[nodiscard]] bool leaves_value_alone(const LapStep& step) {
        const Opcode opcode{step.opcode};
        for (const auto& [branch, sources] : {std::pair{branch_on_sign, flags_.sign},
                                              {branch_on_zero, flags_.zero},
                                              {branch_on_overflow, flags_.overflow},
                                              {branch_on_carry, flags_.carry}}) {
            if (matches(branch, opcode)) {
                tested_bits |= sources;
                return true;
            }
        }
        return std::ranges::any_of(
            std::array{branch_always, no_operation, load_constant_address, load_absolute_address},
            [&](Pattern pattern) { return matches(pattern, opcode); });
    }

private:
    static constexpr u32 no_register = 8;

    // The value is the instruction's operand, in which BTST can reach `width` bits.
    bool follow(const LapStep& step, u32 width) {
        const Opcode opcode{step.opcode};
        const u32 operand = bit<6>(opcode.word) ? 0xFFFF : 0xFF;
        if (matches(move_, opcode)) {
            holder_ = opcode.upper_register();
            set_logic_flags(all_bits_);
        } else if (matches(and_constant, opcode)) {
            held_bits_ &= step.extension | ~operand;
            set_logic_flags(operand);
        } else if (matches(test_operand, opcode)) {
            set_logic_flags(operand);
        } else if (matches(test_constant_bit, opcode)) {
            flags_.zero = held_bits_ & 1U << step.extension % width;
        } else if (matches(compare_constant, opcode)) {
            const u32 compared = held_bits_ & operand;
            flags_ = {compared, compared, compared, compared};
        } else if (matches(move_to_flags, opcode)) {
            flags_ = {held_bits_ & 8, held_bits_ & 4, held_bits_ & 2, held_bits_ & 1};
        } else {
            return false;
        }
        return true;
    }

    void set_logic_flags(u32 operand) {
        flags_ = {.sign = held_bits_ & operand & ~(operand >> 1), .zero = held_bits_ & operand};
    }

    Pattern move_;
    u32 held_bits_;
    u32 all_bits_;
    u32 holder_ = no_register;
    FlagSources flags_;
};

}  // namespace

std::optional<PollUse> use_of_poll(std::span<const LapStep> lap, Size size) {
    BitFollower follower{size};
    if (!follower.reads_port(lap.front())) {
        return std::nullopt;
    }
    Ticks time = lap.front().duration;
    Ticks time_to_settle = time;
    for (const LapStep& step : lap.subspan(1)) {
        if (std::ranges::count(lap, step.address, &LapStep::address) != 1) {
            return std::nullopt;
        }
        if (!follower.leaves_value_alone(step)) {
            if (!follower.works_on_value(step)) {
                return std::nullopt;
            }
            time_to_settle = time;
        }
        time += step.duration;
    }
    return PollUse{static_cast<u16>(follower.tested_bits), time_to_settle};
}

}  // namespace scarab::m68k
