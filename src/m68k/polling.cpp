#include "m68k/polling.hpp"

#include <algorithm>

#include "m68k/encodings.hpp"

namespace scarab::m68k {

namespace {

constexpr Pattern move_byte_to_register = "0001 xxx0 00xx xxxx";
constexpr Pattern move_word_to_register = "0011 xxx0 00xx xxxx";
constexpr Pattern test_constant_bit = "0000 1000 00xx xxxx";
constexpr Pattern and_byte_constant = "0000 0010 0000 0xxx";
constexpr Pattern and_word_constant = "0000 0010 0100 0xxx";
constexpr Pattern load_constant_address = "0010 xxx0 0111 1100";
constexpr Pattern load_absolute_address = "0100 xxx1 1111 100x";
constexpr Pattern no_operation = "0100 1110 0111 0001";
constexpr Pattern branch_always = "0110 0000 xxxx xxxx";
constexpr Pattern branch_on_zero = "0110 011x xxxx xxxx";
constexpr Pattern branch_on_sign = "0110 101x xxxx xxxx";

constexpr bool matches(Pattern pattern, Opcode opcode) {
    return (opcode.word & pattern.fixed) == pattern.value;
}

// Follows the port's bits through data registers to the flags.
class BitFollower {
public:
    explicit BitFollower(Size size)
        : move_{size == Size::Byte ? move_byte_to_register : move_word_to_register},
          all_bits_{size == Size::Byte ? 0xFFU : 0xFFFFU} {}

    u32 tested_bits = 0;

    [[nodiscard]] bool read(const LapStep& step) {
        const Opcode opcode{step.opcode};
        const Mode mode = opcode.ea_mode();
        if (mode != Mode::Indirect && mode != Mode::Displaced && !is_absolute(mode)) {
            return false;
        }
        if (matches(test_constant_bit, opcode)) {
            in_zero_ = 1U << step.extension % 8;
            return true;
        }
        held_bits_ = all_bits_;
        return moves(opcode);
    }

    // For an instruction that changes the flags, and perhaps a register, by the value.
    [[nodiscard]] bool works_on_value(const LapStep& step) {
        const Opcode opcode{step.opcode};
        if (opcode.ea_mode() != Mode::DataRegister || opcode.ea_register() != holder_) {
            return false;
        }
        if (matches(test_constant_bit, opcode)) {
            in_zero_ = held_bits_ & 1U << step.extension % 32;
            return true;
        }
        if (matches(and_byte_constant, opcode) || matches(and_word_constant, opcode)) {
            const u32 operand = matches(and_byte_constant, opcode) ? 0xFF : 0xFFFF;
            held_bits_ &= step.extension | ~operand;
            set_flags(operand);
            return true;
        }
        return moves(opcode);
    }

    [[nodiscard]] bool leaves_value_alone(const LapStep& step) {
        const Opcode opcode{step.opcode};
        tested_bits |= matches(branch_on_zero, opcode) ? in_zero_ : 0;
        tested_bits |= matches(branch_on_sign, opcode) ? in_sign_ : 0;
        return std::ranges::any_of(
            std::array{branch_on_zero, branch_on_sign, branch_always, no_operation,
                       load_constant_address, load_absolute_address},
            [&](Pattern pattern) { return matches(pattern, opcode); });
    }

private:
    static constexpr u32 no_register = 8;

    bool moves(Opcode opcode) {
        holder_ = opcode.upper_register();
        set_flags(all_bits_);
        return matches(move_, opcode);
    }

    void set_flags(u32 operand) {
        in_zero_ = held_bits_ & operand;
        in_sign_ = in_zero_ & ~(operand >> 1);
    }

    Pattern move_;
    u32 all_bits_;
    u32 holder_ = no_register;
    u32 held_bits_ = 0;
    u32 in_zero_ = 0;
    u32 in_sign_ = 0;
};

}  // namespace

std::optional<PollUse> use_of_poll(std::span<const LapStep> lap, Size size) {
    BitFollower follower{size};
    if (!follower.read(lap.front())) {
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
