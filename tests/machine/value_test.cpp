#include <random>

#include "machine/address_map.hpp"
#include "rig.hpp"
#include "sample/sample_cartridge.hpp"
#include "support/rom_image.hpp"
#include "support/state_checks.hpp"

namespace scarab {
namespace {

void play(Machine& machine, Recorder& recorder, unsigned seed, int frames) {
    std::mt19937 random{seed};
    for (int count = 0; count < frames; ++count) {
        Buttons buttons{static_cast<u16>(random() % 0x80)};
        if (machine.state().schedule.frame == 30) {
            buttons.press(Button::Start);
        }
        machine.set_pads(Pads{buttons});
        machine.run_frame(recorder);
    }
}

std::optional<std::string> difference(const Machine& left, const Machine& right) {
    return first_difference(list_fields(left.state()), list_fields(right.state()));
}

TEST_CASE("A machine copied in mid-game goes on exactly like the original") {
    if (sample_rom().empty()) {
        test::skip("this build has no sample cartridge");
        return;
    }
    Machine original{*cartridge::Rom::from_bytes({sample_rom().begin(), sample_rom().end()}), {}};
    Recorder before;
    play(original, before, 1, 120);
    Machine copy{original};
    Machine other_buttons{original};

    std::array<Recorder, 3> after;
    play(original, after[0], 2, 120);
    play(copy, after[1], 2, 120);
    play(other_buttons, after[2], 3, 120);
    CHECK(difference(original, copy) == std::nullopt);
    CHECK((original.state() == copy.state()));
    CHECK(after[0].pictures == after[1].pictures);
    CHECK(difference(original, other_buttons) != std::nullopt);
    test::check_field_list(original.state());
}

std::shared_ptr<const cartridge::Rom> random_port_writer(std::mt19937& random) {
    test::RomImage image{0x8000};
    constexpr std::array<u32, 10> ports{0xC00004, 0xC00004, 0xC00004, 0xC00000, 0xC00010,
                                        0xA11100, 0xA11200, 0xA04000, 0xA04002, 0xA00000};
    std::size_t at = 0x200;
    for (; at < 0x7F00; at += 8) {
        const u32 port = ports[random() % ports.size()];
        const u32 value =
            port == 0xC00004 && random() % 4 != 0 ? 0x8000 + random() % 0x1800 : random() % 0x10000;
        const bool is_z80s = area_of(port) == Area::Z80;
        const u32 move = is_z80s ? 0x13FC : 0x33FC;  // of a byte or a word
        const u32 offset = is_z80s ? random() % (port == 0xA00000 ? 64 : 2) : 0;
        image.number(at, move << 16 | value).number(at + 4, port + offset);
    }
    image.number(at, 0x4EF80200);
    return *cartridge::Rom::from_bytes(image.bytes);
}

// A DMA, a stall or a lock-up in mid-instruction must leave nothing outside the state.
TEST_CASE("Random writes to every port run the same in a machine that is restored each frame") {
    std::mt19937 random{GENERATE(range(1U, 13U))};
    const auto rom = random_port_writer(random);
    Machine unbroken{rom, {}};
    auto restored = std::make_unique<Machine>(rom, ConsoleSetup{});
    Recorder recorder;
    while (unbroken.state().schedule.frame < 15) {
        unbroken.run_frame(recorder);
        CHECK(unbroken.state().is_in_step());
        restored = std::make_unique<Machine>(*restored);
        restored->run_frame(recorder);
    }
    CHECK(difference(unbroken, *restored) == std::nullopt);
}

TEST_CASE("A state is in step after the Z80 has waited many frames for the VDP") {
    Console console{R"(
        move.w #0x8154, 0xC00004
        move.l #0x93FF94FF, 0xC00004
        move.w #0x97C0, 0xC00004
        start_z80
        move.l #0x000000C0, 0xC00004
    1:  bra.s 1b
    )" + test::z80_code(R"(
        ld b, 0
    delay:
        djnz delay
        ld a, (0x7F00)
        halt
    )"),
                    0};
    Ticks longest_lag = 0;
    while (console.state.schedule.frame < 20) {
        console.machine.run_frame(console.recorder);
        longest_lag = std::max(longest_lag, console.state.vdp.clock - console.state.m68k.clock);
        CHECK(console.state.is_in_step());
    }
    CHECK(longest_lag > 1000 * ticks_per_line);
}

TEST_CASE(
    "A state whose FM channel or timer is far behind, or whose frame ends early, is not in step") {
    const Console console{"1: bra.s 1b", 10};
    const auto is_in_step_after = [&](void (*change)(MachineState&)) {
        const auto state = std::make_unique<MachineState>(console.state);
        change(*state);
        return state->is_in_step();
    };
    CHECK(console.state.is_in_step());
    CHECK_FALSE(
        is_in_step_after([](MachineState& state) { state.sound.fm.channels[3].position = 0; }));
    CHECK_FALSE(
        is_in_step_after([](MachineState& state) { state.sound.fm.timer_b.next_load = 0; }));
    CHECK_FALSE(is_in_step_after([](MachineState& state) { state.vdp.beam.v = 0; }));
}

// Often an end of its bound or a neighbour of its old value, where faults gather.
template <typename Number>
Number forged(Number old, Between bound, std::mt19937& random) {
    const auto in_bound = [&](u64 bits) {
        const u64 span = static_cast<u64>(bound.highest) - static_cast<u64>(bound.lowest);
        return static_cast<s64>(bound.lowest + (span == ~u64{0} ? bits : bits % (span + 1)));
    };
    const u64 nudged = static_cast<u64>(old) + random() % 8000 - 4000;
    const std::array choices{bound.lowest, bound.highest, in_bound(random()),
                             in_bound(u64{random()} << 32 | random()),
                             std::clamp(static_cast<s64>(nudged), bound.lowest, bound.highest)};
    const s64 value = choices[random() % choices.size()];
    return static_cast<Number>(std::is_same_v<Number, bool> ? value & 1 : value);
}

void forge_some_fields(MachineState& state, std::mt19937& random) {
    walk_fields(state, [&](const std::string&, auto numbers, Between bound) {
        if (random() % 3 != 0) {
            return;
        }
        for (auto& number : numbers.first(std::min<std::size_t>(numbers.size(), 320))) {
            const auto old = std::exchange(number, forged(number, bound, random));
            number = state.is_in_step() ? number : old;
        }
    });
}

// The sanitizers are what finds an index past a table here.
TEST_CASE("Any state that is in bounds and in step runs on, and gives whole pictures") {
    struct PictureChecker final : FrameSink {
        void frame_finished(const Picture& picture, std::span<const StereoSample>) override {
            CHECK(picture.height >= 224);
            CHECK(std::ssize(picture.pixels) == picture.width * picture.height);
        }
    } checker;
    std::mt19937 random{GENERATE(range(1U, 9U))};
    Machine machine{random_port_writer(random), {}};
    while (machine.state().schedule.frame < 4) {
        machine.run_frame(checker);
    }
    const Machine start{machine};
    for (int round = 0; round < 12; ++round) {
        const auto state = std::make_unique<MachineState>(start.state());
        forge_some_fields(*state, random);
        machine.restore(*state);
        machine.run_frame(checker);
        machine.run_frame(checker);
        CHECK(machine.state().schedule.frame >= state->schedule.frame + 2);
    }
}

}  // namespace
}  // namespace scarab
