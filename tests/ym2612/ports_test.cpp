// Timers, status, the DAC and catching up.
#include <random>

#include "rig.hpp"
#include "song.hpp"
#include "support/state_checks.hpp"

namespace scarab::ym2612 {

namespace {

// Polls as a driver does, and clears the flag by rewriting $27. Gives the samples between flags.
std::vector<Sample> flag_intervals(Rig& rig, u8 control, u8 flag, int count) {
    std::vector<Sample> intervals;
    Ticks previous = 0;
    for (int seen = 0; seen <= count && rig.now < 100'000'000; rig.wait(1)) {
        if ((rig.status() & flag) != 0) {
            if (seen++ > 0) {
                intervals.push_back((rig.now - previous) / 1008);
            }
            previous = rig.now;
            rig.write_now(0x27, control | flag << 4);
        }
    }
    return intervals;
}

void set_timer_a(Rig& rig, unsigned start) {
    rig.write(0x24, start >> 2);
    rig.write(0x25, start & 3);
}

// Catches up after each slice, whose length `slice()` gives.
void play(Rig& rig, std::span<const Write> song, auto slice) {
    for (const Write& write : song) {
        for (rig.now += slice(); rig.now < write.time; rig.now += slice()) {
            rig.chip.run_to(rig.now);
        }
        rig.now = write.time;
        rig.write_now(write.address, write.value);
    }
    rig.chip.run_to(rig.now);
}

Ticks no_slices() {
    return never;
}

}  // namespace

TEST_CASE("Timer A lasts 1024 - N samples", "[ym2612]") {
    const unsigned start = GENERATE(0, 512, 1019, 1023);
    Rig rig;
    set_timer_a(rig, start);
    rig.write(0x27, 0x05);

    CHECK(flag_intervals(rig, 0x05, 1, 4) == std::vector<Sample>(4, 1024 - start));
}

TEST_CASE("Timer B lasts 16 x (256 - N) samples", "[ym2612]") {
    const unsigned start = GENERATE(0, 200, 255);
    Rig rig;
    rig.write(0x26, start);
    rig.write(0x27, 0x0A);

    CHECK(flag_intervals(rig, 0x0A, 2, 3) == std::vector<Sample>(3, 16 * Sample{256 - start}));
}

TEST_CASE("Timer A at 1019 overflows 177.8 times an NTSC frame while its flag is cleared",
          "[ym2612]") {
    Rig rig;
    set_timer_a(rig, 1019);
    rig.write(0x27, 0x15);

    int overflows = 0;
    for (const Ticks end = rig.now + 100 * 262 * ticks_per_line; rig.now < end; rig.now += 465) {
        if ((rig.status() & 1) != 0) {
            ++overflows;
            rig.now += 750;
            rig.write_now(0x27, 0x15);
        }
    }

    CHECK(overflows / 100.0 == Approx(177.8).margin(0.03));
}

TEST_CASE("Only a change of the run bit from 0 to 1 reloads a timer", "[ym2612]") {
    const bool stopped_between = GENERATE(false, true);
    Rig rig;
    set_timer_a(rig, 1024 - 100);
    rig.write(0x27, 0x05);
    rig.wait(56);
    rig.write(0x27, stopped_between ? 0x04 : 0x05);
    rig.write(0x27, 0x05);

    rig.wait(stopped_between ? 97 : 37);
    CHECK(rig.status() == 0);
    rig.wait(2);
    CHECK(rig.status() == 1);
}

TEST_CASE("A timer raises its flag only while it runs and is enabled", "[ym2612]") {
    const unsigned control = GENERATE(0x00, 0x03, 0x0C, 0x07, 0x0B, 0x0F);
    Rig rig;
    rig.write(0x27, control);
    rig.wait(5000);

    CHECK(rig.status() == (control & control >> 2));
}

TEST_CASE("The chip is busy for 32 x 42 ticks after a data write", "[ym2612]") {
    Rig rig;
    rig.chip.write(1000, 0, 0x30);
    CHECK(rig.chip.read(1001, 0) == 0);

    rig.chip.write(2000, 1, 0);
    CHECK(rig.chip.read(2000 + 32 * 42 - 1, 0) == 0x80);
    CHECK(rig.chip.read(2000 + 32 * 42, 0) == 0);
}

TEST_CASE("A write to a busy chip does not keep it busy for longer", "[ym2612]") {
    Rig rig;
    rig.chip.write(2000, 1, 0);
    rig.chip.write(3000, 1, 0);

    CHECK(rig.chip.read(2000 + 32 * 42 - 1, 0) == 0x80);
    CHECK(rig.chip.read(2000 + 32 * 42, 0) == 0);
}

TEST_CASE("The other ports of a YM2612 repeat the last status until it fades", "[ym2612]") {
    const unsigned port = GENERATE(1, 2, 3);
    Rig rig{Model::Ym2612};
    rig.write_now(0x30, 0);
    CHECK(rig.status(port) == 0);
    CHECK(rig.status(0) == 0x80);

    rig.wait(5000);
    CHECK(rig.status(port) == 0x80);
    rig.wait(20'000);
    CHECK(rig.status(port) == 0);
}

TEST_CASE("All four ports of a YM3438 give the live status", "[ym2612]") {
    const unsigned port = GENERATE(0, 1, 2, 3);
    Rig rig{Model::Ym3438};
    rig.write_now(0x30, 0);
    CHECK(rig.status(port) == 0x80);
    rig.wait(2);
    CHECK(rig.status(port) == 0);
}

TEST_CASE("Each DAC write is heard at its own sample", "[ym2612]") {
    Rig rig;
    rig.write(0x2B, 0x80);
    for (const unsigned value : {0xFF, 0x00, 0x81}) {
        rig.write_now(0x2A, value);
        rig.wait(1);
    }
    rig.now += 900;  // after channel 6's turn at the pins
    rig.write(0x2A, 0x70);
    rig.chip.run_to(rig.now);

    CHECK(rig.chip.samples() ==
          std::vector<StereoSample>{
              {0, 0}, {0, 0}, {254, 254}, {-256, -256}, {2, 2}, {2, 2}, {-32, -32}});
}

TEST_CASE("The DAC replaces channel 6 and follows its panning", "[ym2612]") {
    Rig rig;
    rig.set_up_sines(0x102);
    rig.key(1, 0x102);
    rig.write(0x2A, 0xC0);
    rig.write(0x2B, 0x80);

    rig.write(0x1B6, 0x80);
    CHECK(rig.listen(64) == std::vector<StereoSample>(64, {128, 0}));
    rig.write(0x1B6, 0x40);
    CHECK(rig.listen(64) == std::vector<StereoSample>(64, {0, 128}));
    rig.write(0x1B6, 0xC0);
    rig.write(0x2B, 0x00);
    CHECK(count_waves(rig.left(641)) == 10);
}

TEST_CASE("The YM2612's output has a step around zero even on a side that is off", "[ym2612]") {
    Rig rig{Model::Ym2612};
    CHECK(rig.listen(1)[0] == StereoSample{24, 24});

    rig.write(0x2B, 0x80);
    rig.write(0x1B6, 0x80);
    rig.write(0x2C, 0x08);  // the ninth bit: level 1
    CHECK(rig.listen(1)[0] == StereoSample{25, 24});
    rig.write(0x2A, 0x7F);  // level -1
    CHECK(rig.listen(1)[0] == StereoSample{16, 16});
}

TEST_CASE("The YM3438's output has no step around zero", "[ym2612]") {
    Rig rig{Model::Ym3438};
    rig.write(0x2B, 0x80);
    rig.write(0x1B6, 0x80);
    rig.write(0x2C, 0x08);
    CHECK(rig.listen(1)[0] == StereoSample{1, 0});
    rig.write(0x2A, 0x7F);
    CHECK(rig.listen(1)[0] == StereoSample{-1, 0});
}

TEST_CASE("Bit 5 of test register $2C gives the DAC the whole turn of every channel", "[ym2612]") {
    // Level 6 or -6, on six channels to the left and five to the right. A YM2612 shows it in four
    // cycles instead of one, with its step and signs; a YM3438 in four instead of three.
    const auto [model, value, left, right] =
        GENERATE(table<Model, unsigned, s16, s16>({{Model::Ym2612, 0x83, 24 * 7, 20 * 7 + 4},
                                                   {Model::Ym2612, 0x7D, 24 * -6, 20 * -6 - 4},
                                                   {Model::Ym3438, 0x83, 6 * 8, 5 * 8},
                                                   {Model::Ym3438, 0x7D, 6 * -8, 5 * -8}}));
    Rig rig{model};
    rig.set_up_sines();
    rig.key(1);
    rig.write(0xB5, 0x80);
    rig.write(0x2A, value);

    rig.write(0x2C, 0x20);
    CHECK(rig.listen(64) == std::vector<StereoSample>(64, {left, right}));
    rig.write(0x2C, 0x00);
    CHECK(count_waves(rig.left(641)) == 10);
}

TEST_CASE("In test mode the status is the output of the operator or channel at work", "[ym2612]") {
    const bool of_channels = GENERATE(false, true);
    const bool low_byte = GENERATE(false, true);
    Rig rig;
    rig.set_up_sines(0x100);
    rig.hold_crest(2, 0x100);
    rig.write(0x2C, of_channels ? 0x10 : 0x00);
    rig.write(0x21, low_byte ? 0xC0 : 0x40);

    // Channel 4 is at the pins in cycles 8 to 11, and its operator 3 has slot 9.
    for (int cycle = 0; cycle < 24; ++cycle, rig.now += ticks_per_cycle) {
        const bool shown = of_channels ? cycle - 1 >= 8 && cycle - 1 <= 11 : cycle - 5 == 9;
        const int word = shown ? 8168 >> (of_channels ? 5 : 0) : 0;
        CHECK(rig.status() == (low_byte ? word & 0xFF : word >> 8));
    }
    rig.write(0x21, 0x00);
    CHECK(rig.status() == 0);
}

TEST_CASE("Reading in test mode does not change the sound", "[ym2612]") {
    std::mt19937 random{GENERATE(40U, 41U)};
    std::vector<Write> song = random_song(random);
    for (Write& write : song) {
        write.value |= write.address == 0x21 ? 0x40 : 0;
    }
    Rig unread;
    play(unread, song, no_slices);

    Rig read;
    for (const Write& write : song) {
        read.now = write.time;
        read.status();
        read.write_now(write.address, write.value);
    }
    read.chip.run_to(read.now);

    REQUIRE(read.state.test_read.enabled);
    CHECK((read.chip.samples() == unread.chip.samples()));
}

TEST_CASE("The global registers are not in the second bank", "[ym2612]") {
    Rig rig;
    rig.write(0x2A, 0xFF);
    rig.write(0x12B, 0x80);

    CHECK(rig.left(1) == Wave{0});
}

TEST_CASE("Reset silences the chip and stops its timers but keeps the model", "[ym2612]") {
    Rig rig{Model::Ym3438};
    rig.set_up_sines();
    rig.key(1);
    rig.write(0x27, 0x0F);
    rig.wait(5000);
    REQUIRE(rig.status() == 3);

    rig.chip.reset(rig.now);

    CHECK(rig.left(5000) == Wave(5000, 0));
    CHECK(rig.status() == 0);
}

TEST_CASE("Catching up in any slices gives the same state and samples", "[ym2612]") {
    std::mt19937 random{GENERATE(range(0U, 12U))};
    const std::vector<Write> song = random_song(random);
    Rig whole{Model::Ym2612};
    play(whole, song, no_slices);

    // Sample by sample, the chip takes none of its short cuts.
    const Ticks longest = GENERATE(1000, 300'000);
    Rig sliced{Model::Ym2612};
    play(sliced, song, [&] { return 1 + static_cast<Ticks>(random() % longest); });

    CHECK(
        first_difference(list_fields(whole.state), list_fields(sliced.state)).value_or("").empty());
    CHECK((whole.chip.samples() == sliced.chip.samples()));
    CHECK(std::ssize(whole.chip.samples()) == song.back().time / 1008);
    test::check_field_list(whole.state);
}

TEST_CASE("A copy of the state plays on without losing a sample", "[ym2612]") {
    std::mt19937 random{GENERATE(range(20U, 26U))};
    const std::vector<Write> song = random_song(random);
    Rig original;
    for (const Write& write : std::span{song}.first(600)) {
        original.now = write.time;
        original.write_now(write.address, write.value);
    }
    Rig copy;
    copy.state = original.state;
    copy.chip.restart_output(copy.state.present);

    play(original, std::span{song}.subspan(600), no_slices);
    play(copy, std::span{song}.subspan(600), no_slices);

    CHECK((copy.state == original.state));
    // The first may have been mixed before the last write.
    const std::vector<StereoSample>& heard = copy.chip.samples();
    CHECK(std::equal(heard.rbegin(), heard.rend() - 1, original.chip.samples().rbegin()));
}

}  // namespace scarab::ym2612
