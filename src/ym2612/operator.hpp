// One of the 24 sine generators: its registers as written, its phase and its envelope.
#pragma once

#include "base/fields.hpp"

namespace scarab::ym2612 {

// Attenuation has 10 bits, in steps of 3/32 dB.
inline constexpr u32 max_attenuation = 0x3FF;

// A pitch as registers $A4 and $A0 hold it.
struct Frequency {
    u16 raw = 0;

    [[nodiscard]] constexpr u32 block() const { return bits<13, 11>(raw); }
    [[nodiscard]] constexpr u32 number() const { return bits<10, 0>(raw); }

    // The octave and its quarter, by which detune and envelope rates grow.
    [[nodiscard]] constexpr u32 key_code() const {
        constexpr u32 quarters = 0b11'11'11'11'11'11'11'10'01'00'00'00'00'00'00'00;
        return block() << 2 | (quarters >> (2 * bits<10, 7>(raw)) & 3);
    }

    bool operator==(const Frequency&) const = default;

    static void fields(auto& self, auto& visit) { visit("raw", self.raw, Bits{14}); }
};

enum class Stage : u8 { Attack, Decay, Sustain, Release };

struct OperatorRegisters {
    std::array<u8, 7> raw{};  // $30, $40 and so on to $90

    [[nodiscard]] constexpr bool detune_down() const { return bit<6>(raw[0]); }
    [[nodiscard]] constexpr u32 detune() const { return bits<5, 4>(raw[0]); }
    [[nodiscard]] constexpr u32 multiple() const { return bits<3, 0>(raw[0]); }
    [[nodiscard]] constexpr u32 total_level() const { return bits<6, 0>(raw[1]) << 3; }
    [[nodiscard]] constexpr u32 key_scale() const { return bits<7, 6>(raw[2]); }
    [[nodiscard]] constexpr bool tremolo() const { return bit<7>(raw[3]); }

    // Five bits, of which the release register holds the top four.
    [[nodiscard]] constexpr u32 rate(Stage stage) const {
        const u32 value = raw[2 + static_cast<unsigned>(stage)];
        return bits<4, 0>(stage == Stage::Release ? 2 * value + 1 : value);
    }

    // Steps of 3 dB, except that the last is 93 dB.
    [[nodiscard]] constexpr u32 sustain_level() const {
        const u32 steps = bits<7, 4>(raw[5]);
        return (steps == 15 ? 31 : steps) << 5;
    }

    [[nodiscard]] constexpr bool ssg() const { return bit<3>(raw[6]); }
    [[nodiscard]] constexpr bool ssg_starts_inverted() const { return bit<2>(raw[6]); }
    [[nodiscard]] constexpr bool ssg_alternates() const { return bit<1>(raw[6]); }
    [[nodiscard]] constexpr bool ssg_holds() const { return bit<0>(raw[6]); }

    bool operator==(const OperatorRegisters&) const = default;

    static void fields(auto& self, auto& visit) { visit("raw", self.raw); }
};

struct Envelope {
    u16 level = max_attenuation;
    Stage stage = Stage::Release;
    bool keyed = false;    // the key as the last sample saw it
    bool flipped = false;  // SSG-EG has turned the shape over

    bool operator==(const Envelope&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("level", self.level, Bits{10});
        visit("stage", self.stage, Between{Stage::Attack, Stage::Release});
        visit("keyed", self.keyed);
        visit("flipped", self.flipped);
    }
};

struct Operator {
    OperatorRegisters registers;
    bool next_key = false;  // register $28
    bool key = false;       // the same, as the coming sample sees it
    bool csm = false;       // the total level acts only as timer A presses the key
    Frequency frequency;    // the channel's, or its own in channel 3's special mode
    u8 vibrato_depth = 0;   // both are the channel's
    u8 tremolo_depth = 0;
    Envelope envelope;
    u32 phase = 0;

    [[nodiscard]] constexpr u32 total_level() const { return csm ? 0 : registers.total_level(); }
    [[nodiscard]] constexpr bool has_tremolo() const {
        return tremolo_depth != 0 && registers.tremolo();
    }

    bool operator==(const Operator&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("registers", self.registers);
        visit("next_key", self.next_key);
        visit("key", self.key);
        visit("csm", self.csm);
        visit("frequency", self.frequency);
        visit("vibrato_depth", self.vibrato_depth, Bits{3});
        visit("tremolo_depth", self.tremolo_depth, Bits{2});
        visit("envelope", self.envelope);
        visit("phase", self.phase, Bits{20});
    }
};

}  // namespace scarab::ym2612
