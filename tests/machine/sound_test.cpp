#include "machine/sound/sound.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "rig.hpp"
#include "support/state_checks.hpp"

namespace scarab {

namespace {

using Samples = std::vector<StereoSample>;

constexpr Ticks frame = 262 * ticks_per_line;
constexpr double sample_rate = 53'693'175.0 / 1008;

struct SoundRig {
    SoundState state;
    Sound sound{state};
    Ticks now = 0;

    void write_fm(unsigned address, unsigned value) {
        const unsigned port = address >= 0x100 ? 2 : 0;
        sound.write_fm(now, port, static_cast<u8>(address));
        sound.write_fm(now, port + 1, static_cast<u8>(value));
    }

    // A full-volume sine from the first operator of a channel, 0 to 5.
    void start_fm_note(unsigned channel) {
        const unsigned base = channel / 3 * 0x100 + channel % 3;
        write_fm(base + 0x30, 0x01);
        write_fm(base + 0x50, 0x1F);
        write_fm(base + 0xB0, 0x07);
        write_fm(base + 0xA4, 0x24);
        write_fm(base + 0xA0, 0x00);
        write_fm(0x28, 0x10 | channel / 3 * 4 | channel % 3);
    }

    void start_psg_note() {
        for (const u8 value : {0x8E, 0x0F, 0x90}) {
            sound.write_psg(now, value);
        }
    }

    Samples run(Ticks ticks) {
        Samples samples(3);  // to be replaced
        sound.finish_frame(now += ticks, samples);
        return samples;
    }
};

double left_rms(std::span<const StereoSample> samples) {
    double sum = 0;
    for (const StereoSample sample : samples) {
        sum += std::pow(sample.left, 2);
    }
    return std::sqrt(sum / samples.size());
}

// In dB, for a sine from one of the chips.
double gain(LowPass low_pass, double hertz, bool from_fm) {
    constexpr std::size_t length = 8000;
    Samples fm(length);
    std::vector<s16> psg(length);
    for (std::size_t i = 0; i < length; ++i) {
        const double sine = std::sin(2 * std::numbers::pi * hertz * i / sample_rate);
        (from_fm ? fm[i].left : psg[i]) =
            static_cast<s16>(std::lround(sine * (from_fm ? 250 : 8000)));
    }
    Mixer mixer;
    mixer.set_low_pass(low_pass);
    Samples output(length);
    mixer.mix(fm, psg, output);
    return 20 * std::log10(left_rms(output) * std::numbers::sqrt2 / 8000);
}

}  // namespace

TEST_CASE("A silent console gives zeros from its first sample and one for each 1008 ticks",
          "[sound]") {
    SoundRig rig;
    rig.state.fm.model = GENERATE(ym2612::Model::Ym2612, ym2612::Model::Ym3438);

    for (const Ticks gap : {frame, Ticks{0}, Ticks{1}, frame, 40 * frame, Ticks{1008}}) {
        const auto count = static_cast<std::size_t>((rig.now + gap) / 1008 - rig.now / 1008);
        CHECK((rig.run(gap) == Samples(count)));
    }
}

TEST_CASE("An FM channel swings over 16384 and a PSG channel over 4200 around zero", "[sound]") {
    SoundRig rig;
    rig.state.fm.model = ym2612::Model::Ym3438;
    rig.sound.set_low_pass(LowPass::None);
    const bool fm = GENERATE(true, false);
    fm ? rig.start_fm_note(0) : rig.start_psg_note();

    rig.run(20 * frame);

    const double expected = fm ? 8192 / std::numbers::sqrt2 : 2100;
    CHECK(left_rms(rig.run(10 * frame)) == Approx(expected).epsilon(0.01));
}

TEST_CASE("The FM chip's sides stay apart and the PSG is in the middle", "[sound]") {
    SoundRig rig;
    rig.state.fm.model = ym2612::Model::Ym3438;
    rig.write_fm(0xB4, 0x40);
    rig.start_fm_note(0);
    const Samples right_only = rig.run(frame);
    CHECK(left_rms(right_only) == 0);
    CHECK((right_only != Samples(right_only.size())));

    SoundRig psg_rig;
    psg_rig.start_psg_note();
    CHECK(std::ranges::all_of(psg_rig.run(frame),
                              [](StereoSample sample) { return sample.left == sample.right; }));
}

TEST_CASE("A steady level fades to zero", "[sound]") {
    SoundRig rig;
    rig.run(frame);
    rig.write_fm(0x2B, 0x80);
    rig.write_fm(0x2A, GENERATE(0x00, 0xFF));

    CHECK(left_rms(rig.run(frame / 10)) > 7000);
    CHECK(rig.run(30 * frame).back() == StereoSample{});
}

TEST_CASE("Six loud channels clip and do not wrap", "[sound]") {
    SoundRig rig;
    for (unsigned channel = 0; channel < 6; ++channel) {
        rig.start_fm_note(channel);
    }

    const Samples samples = rig.run(frame);

    const auto [lowest, highest] = std::ranges::minmax(samples, {}, &StereoSample::left);
    CHECK(lowest.left == -32768);
    CHECK(highest.left == 32767);
    CHECK(std::ranges::adjacent_find(samples, [](StereoSample a, StereoSample b) {
              return std::abs(a.left - b.left) > 4000;
          }) == samples.end());
}

TEST_CASE("Each low-pass follows its analogue circuit", "[sound]") {
    const double hertz = GENERATE(200, 1000, 3390, 5000, 7000, 10'000, 15'000, 20'000);
    const auto pole = [&](double cutoff) {
        return -20 * std::log10(std::hypot(1, hertz / cutoff));
    };
    const double ratio = hertz / 7000;
    const double pair = -20 * std::log10(std::hypot(1 - ratio * ratio, ratio));

    for (const bool from_fm : {true, false}) {
        CHECK(gain(LowPass::None, hertz, from_fm) == Approx(0).margin(0.05));
        CHECK(gain(LowPass::Model1, hertz, from_fm) == Approx(pole(3390)).margin(0.15));
        CHECK(gain(LowPass::Model2, hertz, from_fm) ==
              Approx(pole(3789) + (from_fm ? pair : 0)).margin(0.2));
    }
}

TEST_CASE("A Z80 that paces the DAC by timer A plays at exactly the timer's pitch", "[sound]") {
    // As GEMS does it: poll the flag, clear it through $27, and write the next level.
    Console console{"start_z80\n idle" + test::z80_code(R"(
        ld      sp,0x2000
        ld      hl,0x4000
        ld      de,0x4001
        ld      bc,0x2B80
        call    write
        ld      bc,0x24FE
        call    write
        ld      bc,0x2503
        call    write
        ld      c,0x40
next:   ld      (hl),0x27
        ld      a,0x15
        ld      (de),a
        ld      (hl),0x2A
        ld      a,c
        ld      (de),a
        xor     0x80
        ld      c,a
poll:   bit     0,(hl)
        jr      z,poll
        jr      next
write:  ld      (hl),b
        ld      a,c
        ld      (de),a
        ret)"),
                    10};
    console.recorder.sound.clear();
    console.run(10);

    // N = 1019 makes a half wave of five samples. Polling moves an edge by a sample at most.
    const Samples& sound = console.recorder.sound;
    std::vector<std::ptrdiff_t> delays;
    for (std::ptrdiff_t i = 1; i < std::ssize(sound); ++i) {
        if ((sound[i - 1].left < 0) != (sound[i].left < 0)) {
            delays.push_back(i - 5 * std::ssize(delays));
        }
    }
    REQUIRE(delays.size() / 10.0 == Approx(177.8).margin(0.15));
    CHECK(std::ranges::max(delays) - std::ranges::min(delays) <= 1);
}

TEST_CASE("A call from the past acts at the chip's present", "[sound]") {
    SoundRig late;
    SoundRig punctual;
    for (SoundRig* rig : {&late, &punctual}) {
        rig->run(frame);
        rig->now -= rig == &late ? 2 * ticks_per_line : 0;
        rig->start_fm_note(0);
        rig->start_psg_note();
        rig->now = frame;
    }

    CHECK((late.run(frame) == punctual.run(frame)));
    CHECK((late.state == punctual.state));
}

TEST_CASE("Where frames end changes neither the sound nor the state", "[sound]") {
    std::mt19937 random{GENERATE(1U, 2U, 3U)};
    SoundRig whole;
    SoundRig sliced;
    Samples joined;
    Samples slice;
    for (int i = 0; i < 2000; ++i) {
        const Ticks now = whole.now + static_cast<Ticks>(random() % 20'000);
        const unsigned address = random() % 4 == 0 ? 0x28 : random() % 0x1B8;
        const auto value = static_cast<u8>(random());
        for (SoundRig* rig : {&whole, &sliced}) {
            rig->now = now;
            i % 3 == 0 ? rig->sound.write_psg(now, value) : rig->write_fm(address, value);
        }
        // The frame's end may lie before the last write.
        if (random() % 20 == 0) {
            sliced.sound.finish_frame(now - static_cast<Ticks>(random() % 5000), slice);
            joined.insert(joined.end(), slice.begin(), slice.end());
        }
    }
    slice = sliced.run(frame);
    joined.insert(joined.end(), slice.begin(), slice.end());

    CHECK((whole.run(frame) == joined));
    CHECK((whole.state == sliced.state));
    test::check_field_list(whole.state);
}

TEST_CASE("Fast paths change no sample, and mixing no state", "[sound]") {
    std::mt19937 random{GENERATE(1U, 2U)};
    const LowPass low_pass = GENERATE(LowPass::Model1, LowPass::Model2, LowPass::None);
    SoundRig plain;
    SoundRig fast;
    SoundRig unheard;
    plain.sound.set_fast_paths(FastPaths::none());
    unheard.sound.set_mixing(false);
    const std::array rigs{&plain, &fast, &unheard};

    // The pauses are long enough for the filters to come to rest.
    for (int frames = 0; frames < 100; ++frames) {
        const bool pauses = frames % 40 >= 5;
        const auto dac_level = static_cast<u8>(random());
        const auto psg_value = static_cast<u8>(random());
        const Ticks delay = random() % frame;
        for (SoundRig* rig : rigs) {
            rig->sound.set_low_pass(low_pass);
            rig->now += delay;
            rig->write_fm(0x2B, 0x80);
            if (frames % 80 < 5) {
                rig->write_fm(0x2A, dac_level);
            }
            for (const u8 attenuation : {0x9F, 0xBF, 0xDF, 0xFF}) {
                rig->sound.write_psg(rig->now, pauses ? attenuation : attenuation - 15);
            }
            if (!pauses) {
                rig->sound.write_psg(rig->now, psg_value);
            }
        }
        REQUIRE((fast.run(frame - delay) == plain.run(frame - delay)));
        REQUIRE(unheard.run(frame - delay).empty());
        REQUIRE((fast.state == plain.state));
        REQUIRE((unheard.state == plain.state));
    }
}

TEST_CASE("Mixing starts again with a whole frame", "[sound]") {
    SoundRig heard;
    SoundRig resumed;
    resumed.sound.set_mixing(false);
    for (SoundRig* rig : {&heard, &resumed}) {
        rig->start_fm_note(0);
        rig->start_psg_note();
        rig->run(5 * frame);
    }
    resumed.sound.set_mixing(true);

    const Samples wanted = heard.run(frame);
    const Samples samples = resumed.run(frame);
    CHECK(samples.size() == wanted.size());
    CHECK(left_rms(samples) > 5000);
    CHECK((resumed.state == heard.state));
}

TEST_CASE("A state from another time replaces the pending sound with both chips in step",
          "[sound]") {
    SoundRig original;
    original.start_fm_note(0);
    original.run(3 * frame);
    // Saved in mid-frame, where one chip is further on than the other.
    const bool fm_is_ahead = GENERATE(true, false);
    original.now += 100 * ticks_per_fm_sample;
    fm_is_ahead ? original.start_fm_note(1) : original.start_psg_note();

    SoundRig other;
    other.now = GENERATE(1, 9) * frame;
    other.start_fm_note(4);
    other.start_psg_note();
    other.state = original.state;
    other.sound.state_replaced();
    other.now = original.now;
    CHECK((other.state == original.state));

    CHECK(other.run(500 * ticks_per_fm_sample).size() == 500);
    CHECK(original.run(500 * ticks_per_fm_sample).size() == 600);
    CHECK((other.state == original.state));

    // Once the filters have forgotten their different pasts, only rounding differs.
    other.run(20 * frame);
    original.run(20 * frame);
    CHECK(std::ranges::equal(
        other.run(frame), original.run(frame),
        [](StereoSample a, StereoSample b) { return std::abs(a.left - b.left) <= 1; }));
}

}  // namespace scarab
