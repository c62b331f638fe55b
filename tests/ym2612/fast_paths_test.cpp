// Each short cut, held to the plain statement of what it computes.
#include <numeric>

#include "rig.hpp"
#include "song.hpp"
#include "support/catch.hpp"
#include "ym2612/blocks/course.hpp"

namespace scarab::ym2612 {

namespace {

void write_at_its_time(Rig& rig, const Write& write) {
    rig.now = write.time;
    rig.write_now(write.address, write.value);
}

// Few instruments use SSG-EG or CSM, which keep envelopes from running long courses.
std::vector<Write> song_for_seed(unsigned seed) {
    std::mt19937 random{seed};
    std::vector<Write> song = random_song(random);
    for (Write& write : song) {
        const bool exotic = (write.address & 0xF0) == 0x90 || write.address == 0x27;
        write.value = exotic && seed % 2 == 0 ? 0 : write.value;
    }
    return song;
}

}  // namespace

TEST_CASE("Blocks give the samples and states of going sample by sample", "[ym2612]") {
    const std::vector<Write> song = song_for_seed(GENERATE(range(0U, 16U)));
    Rig plain{Model::Ym2612};
    Rig fast{Model::Ym2612};
    Rig portable{Model::Ym2612};
    Rig unheard{Model::Ym2612};
    plain.chip.set_fast_paths(FastPaths::none());
    portable.chip.set_fast_paths({.vectors = false});
    unheard.chip.set_mixing(false);
    const std::array others{&fast, &portable, &unheard};

    // Test reads show the operators and channels, which an unheard chip must still get right.
    int differences = 0;
    for (const Write& write : song) {
        write_at_its_time(plain, write);
        const u8 status = plain.status();
        for (Rig* rig : others) {
            write_at_its_time(*rig, write);
            differences += rig->status() == status && rig->state == plain.state ? 0 : 1;
        }
    }
    plain.chip.run_to(plain.now);
    for (Rig* rig : others) {
        rig->chip.run_to(plain.now);
        CHECK((rig->state == plain.state));
    }

    CHECK(differences == 0);
    CHECK((fast.chip.samples() == plain.chip.samples()));
    CHECK((portable.chip.samples() == plain.chip.samples()));
    CHECK(unheard.chip.samples().empty());
}

TEST_CASE("A chip that starts mixing again is right from its second sample", "[ym2612]") {
    const std::vector<Write> song = song_for_seed(GENERATE(range(20U, 26U)));
    Rig heard;
    Rig resumed;
    resumed.chip.set_mixing(false);
    for (const Write& write : song) {
        write_at_its_time(heard, write);
        write_at_its_time(resumed, write);
        if (&write == &song[600]) {
            resumed.chip.set_mixing(true);
            resumed.chip.restart_output(resumed.now);
        }
    }
    heard.chip.run_to(heard.now);
    resumed.chip.run_to(heard.now);

    const std::vector<StereoSample>& samples = resumed.chip.samples();
    REQUIRE(std::ssize(samples) == heard.now / 1008 - song[600].time / 1008);
    CHECK(std::equal(samples.rbegin(), samples.rend() - 1, heard.chip.samples().rbegin()));
}

TEST_CASE("Every way to a sine gives what the two ROMs do", "[ym2612]") {
    using Sines = std::array<s16, phase_count>;
    std::array<u16, phase_count> phases{};
    std::iota(phases.begin(), phases.end(), 0);
    std::array<u32, rom_size> logarithms{};
    std::array<u32, rom_size> powers{};
    for (u32 index = 0; index < rom_size; ++index) {
        logarithms[index] = logarithm_rom(index);
        powers[index] = power_rom(index);
    }

    int differences = 0;
    constexpr u32 deepest = 1023 + 1016 + 126;
    for (u32 attenuation = 0; attenuation <= deepest; ++attenuation) {
        Sines wanted{};
        for (u32 phase = 0; attenuation <= inaudible && phase < phase_count; ++phase) {
            const u32 sum = logarithms[(phase & 256 ? ~phase : phase) % 256] + 4 * attenuation;
            const u32 power = 4 * powers[sum % 256] >> (sum / 256);
            wanted[phase] = static_cast<s16>(phase & 512 ? -power : power);
        }
        std::array<u16, phase_count> dampings{};
        dampings.fill(attenuation * logarithm_per_attenuation);
        for (const auto list : {list_sines, has_avx2() ? list_sines_with_avx2 : list_sines}) {
            Sines sines{};
            list(phases.data(), dampings.data(), sines.data(), phase_count);
            differences += sines == wanted ? 0 : 1;
        }
    }
    CHECK(differences == 0);
}

TEST_CASE("The closed form of a fade adds up the steps of every rate", "[ym2612]") {
    int differences = 0;
    for (u32 rate = 2; rate < 64; ++rate) {
        const StepSum sum{rate};
        u32 total = 0;
        for (u32 counter = 1; counter < EnvelopeClock::wrap; ++counter) {
            total += detail::step_size(rate, counter);
            u32 count = counter;
            sum.count_steps(count);
            differences += count * sum.step() == total ? 0 : 1;
        }
    }
    CHECK(differences == 0);
}

TEST_CASE("Reads that are known to be steady can be left out but for the last", "[ym2612]") {
    std::mt19937 random{GENERATE(range(0U, 4U))};
    const Model model = GENERATE(Model::Ym2612, Model::Ym3438);
    Rig polling{model};
    Rig skipping{model};
    int skipped = 0;
    int differences = 0;
    for (int round = 0; round < 600; ++round) {
        const unsigned address = std::array{0x21, 0x24, 0x26, 0x27, 0x27, 0x27}[random() % 6];
        const unsigned value = random() % 256 | (address == 0x24 || address == 0x26 ? 0xF0 : 0);
        const unsigned port = random() % 4 == 0 ? 1 : 0;
        const Ticks stride = random() % 8 == 0 ? 400'000 : 100 + random() % 2000;
        for (Rig* rig : {&polling, &skipping}) {
            rig->write_now(address, address == 0x21 && round % 4 != 0 ? 0 : value);
        }

        // Just after a write the chip is busy.
        skipping.now = polling.now += random() % 3000;
        differences += skipping.status(port) == polling.status(port) ? 0 : 1;
        const std::optional<u8> foreseen = skipping.chip.status_at(port);
        const Ticks until = foreseen ? skipping.chip.status_steady_until() : 0;
        for (int poll = 0; poll < 50 && polling.now + stride < until; ++poll, ++skipped) {
            polling.now += stride;
            differences += polling.status(port) == foreseen ? 0 : 1;
        }
        skipping.now = polling.now;
        differences += skipping.status(port) == polling.status(port) ? 0 : 1;
        differences += skipping.state == polling.state ? 0 : 1;
    }
    CHECK(differences == 0);
    CHECK(skipped > 5000);
}

}  // namespace scarab::ym2612
