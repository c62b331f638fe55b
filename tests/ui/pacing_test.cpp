#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "base/clock.hpp"
#include "support/catch.hpp"
#include "ui/pacing/pacer.hpp"
#include "ui/pacing/sound_stream.hpp"

using namespace scarab;
using namespace scarab::ui;

namespace {

double frame_rate_of(VideoStandard standard) {
    return static_cast<double>(ticks_per_second(standard)) /
           static_cast<double>(ticks_per_line * lines_per_frame(standard));
}

struct Setup {
    VideoStandard standard = VideoStandard::Ntsc;
    double display_rate = 60;  // it reports this rounded down
    bool vsync = true;
    double device_error = 0;
    // Divides both sample rates and the device's block, which leaves every duration as it is.
    int thinning = 32;
    double tone = 0;  // in hertz; 0 is a steady level, in which any gap shows
};

// The window's loop, a display and a sound device, in simulated time.
class Simulation {
public:
    static constexpr float level = 0.5F;

    explicit Simulation(const Setup& setup)
        : setup_{setup},
          game_sample_rate_{static_cast<double>(ticks_per_second(setup.standard)) /
                            ticks_per_fm_sample / setup.thinning},
          queue{48000.0 / setup.thinning},
          block_(512 / setup.thinning) {
        pacer_.set_rates(frame_rate_of(setup.standard), std::floor(setup.display_rate));
    }

    void play(Seconds duration, int speed = 1) {
        for (const Seconds end = now + duration; now < end;) {
            const int due = pacer_.frames_due(now);
            for (int frame = 0; frame < due; ++frame) {
                stream_.add(next_sound());
                for (int unheard = 1; unheard < speed; ++unheard) {
                    next_sound();
                    stream_.cut();
                }
                wait(random(0.001, 0.003));
            }
            stream_.send(game_sample_rate_);
            longest_queue = std::max(longest_queue, queue.length().value_or(0));
            present(due);
            if (const Seconds next = pacer_.next_turn(now); next > now) {
                wait(next - now + random(0, 0.001));
            }
        }
    }

    void pause(Seconds duration) {
        wait(duration);
        pacer_.restart();
    }

    // The device asks for each block up to 4 ms late.
    void wait(Seconds duration) {
        now += duration;
        const double rate = queue.sample_rate() * (1 + setup_.device_error);
        for (; next_block_ + lateness_ <= now; lateness_ = random(0, 0.004)) {
            next_block_ += static_cast<double>(block_.size()) / rate;
            if (device_works) {
                queue.pull(block_);
                for (const FloatSample sample : block_) {
                    heard.push_back(sample.left);
                }
            }
        }
    }

    [[nodiscard]] float largest_step() const {
        float largest = 0;
        for (std::size_t index = 1; index < heard.size(); ++index) {
            largest = std::max(largest, std::abs(heard[index] - heard[index - 1]));
        }
        return largest;
    }

private:
    void present(int new_frames) {
        wait(random(0.0005, 0.001));
        if (setup_.vsync) {
            const double refresh = std::ceil(now * setup_.display_rate);
            if (new_frames > 0) {
                refreshes_shown.push_back(std::lround(refresh));
            }
            wait(refresh / setup_.display_rate - now + random(0, 0.001));
        }
        ++turns;
    }

    const std::vector<StereoSample>& next_sound() {
        const double end = ++frames * game_sample_rate_ / frame_rate_of(setup_.standard);
        sound_.clear();
        for (; samples_ < end; ++samples_) {
            const double phase = 2 * std::numbers::pi * setup_.tone * samples_ / game_sample_rate_;
            const auto value = static_cast<s16>(32768 * level * std::cos(phase));
            sound_.push_back({value, value});
        }
        return sound_;
    }

    double random(double low, double high) {
        return low + (high - low) * static_cast<double>(random_()) / std::minstd_rand::max();
    }

    Setup setup_;
    double game_sample_rate_;

public:
    SoundQueue queue;
    bool device_works = true;
    Seconds now = 0;
    int frames = 0;
    int turns = 0;
    Seconds longest_queue = 0;
    std::vector<float> heard;
    std::vector<long> refreshes_shown;  // the refresh at which each new picture appeared

private:
    Pacer pacer_;
    SoundStream stream_{queue};
    std::vector<FloatSample> block_;
    std::vector<StereoSample> sound_;
    int samples_ = 0;
    Seconds next_block_ = 0;
    Seconds lateness_ = 0;
    std::minstd_rand random_{1};
};

}  // namespace

TEST_CASE("Ten minutes on a sound clock that is off by half a percent have no underrun", "[ui]") {
    Setup setup;
    setup.standard = GENERATE(VideoStandard::Ntsc, VideoStandard::Pal);
    setup.display_rate = GENERATE(50.0, 60.0, 144.0);
    setup.device_error = GENERATE(-0.005, 0.005);
    CAPTURE(setup.standard, setup.display_rate, setup.device_error);
    Simulation simulation{setup};

    simulation.play(600);

    // From the end of the fade-in, 0.1 s after the start.
    const auto start = simulation.heard.begin() + std::lround(simulation.queue.sample_rate() / 10);
    CHECK(*std::min_element(start, simulation.heard.end()) > 0.99F * Simulation::level);
    // Sound is dropped at 78 ms, so this also shows that none was.
    CHECK(simulation.longest_queue < 0.075);
    CHECK(std::abs(simulation.frames / 600.0 / frame_rate_of(setup.standard) - 1) < 0.007);
}

TEST_CASE("A display near a multiple of the game's rate shows every frame for as long", "[ui]") {
    const auto [standard, display_rate, refreshes] = GENERATE(table<VideoStandard, double, long>({
        {VideoStandard::Ntsc, 60, 1},
        {VideoStandard::Ntsc, 59.94, 1},
        {VideoStandard::Ntsc, 59.8, 1},
        {VideoStandard::Ntsc, 120, 2},
        {VideoStandard::Pal, 50, 1},
        {VideoStandard::Pal, 100, 2},
    }));
    CAPTURE(standard, display_rate);
    Simulation simulation{{.standard = standard, .display_rate = display_rate}};
    simulation.play(20);
    simulation.refreshes_shown.clear();
    const int frames_before = simulation.frames;

    simulation.play(60);

    const auto& shown = simulation.refreshes_shown;
    int uneven = 0;
    for (std::size_t index = 1; index < shown.size(); ++index) {
        uneven += shown[index] - shown[index - 1] != refreshes ? 1 : 0;
    }
    CHECK(uneven == 0);
    CHECK(static_cast<int>(shown.size()) == simulation.frames - frames_before);
}

TEST_CASE("Where presenting does not wait the game keeps to the clock and does not spin", "[ui]") {
    const auto standard = GENERATE(VideoStandard::Ntsc, VideoStandard::Pal);
    const double display_rate = GENERATE(0.0, 50.0, 60.0, 144.0);
    CAPTURE(standard, display_rate);
    Simulation simulation{{.standard = standard, .display_rate = display_rate, .vsync = false}};

    simulation.play(60);

    CHECK(std::abs(simulation.frames - 60 * frame_rate_of(standard)) <= 1.5);
    CHECK(simulation.turns == simulation.frames);
}

TEST_CASE("A long stall is not made up for by racing", "[ui]") {
    Simulation simulation{{}};
    simulation.play(1);
    simulation.wait(5);
    const int frames_before = simulation.frames;

    simulation.play(1);

    CHECK(std::abs(simulation.frames - frames_before - 60) <= 1);
}

TEST_CASE("Losing the sound device changes neither the speed nor the delay", "[ui]") {
    Simulation simulation{{}};
    simulation.play(5);
    simulation.device_works = false;
    simulation.play(20);
    simulation.device_works = true;
    simulation.play(1);
    simulation.heard.clear();
    simulation.play(14);

    CHECK(std::abs(simulation.frames - 40 * 60) <= 3);
    CHECK(simulation.longest_queue < 0.08);
    CHECK(*std::ranges::min_element(simulation.heard) > 0.99F * Simulation::level);
}

TEST_CASE("Pausing and fast-forwarding and stalling and muting do not click", "[ui]") {
    Simulation simulation{{.thinning = 1, .tone = 110}};

    for (int round = 0; round < 5; ++round) {
        simulation.play(0.2);
        simulation.pause(0.01 + 0.03 * round);
        simulation.play(0.2, 4);
        simulation.wait(0.02 * round);
        simulation.play(0.1);
        simulation.queue.set_gain(0);
        simulation.play(0.1);
        CHECK(simulation.heard.back() == 0);
        simulation.queue.set_gain(1);
    }

    // The tone itself moves by up to 0.007 a sample, and a bare cut by up to 1.
    CHECK(simulation.largest_step() < 0.03F);
    CHECK(*std::ranges::max_element(simulation.heard) > 0.99F * Simulation::level);
    CHECK(simulation.longest_queue < 0.08);
}

TEST_CASE("Rate control does not make a steady note waver", "[ui]") {
    const double display_rate = GENERATE(50.0, 60.0, 144.0);
    CAPTURE(display_rate);
    Simulation simulation{{.display_rate = display_rate, .device_error = 0.005, .tone = 100}};
    simulation.play(20);
    simulation.heard.clear();
    simulation.play(30);

    std::vector<double> rises;
    const auto& heard = simulation.heard;
    for (std::size_t index = 1; index < heard.size(); ++index) {
        if (heard[index - 1] < 0 && heard[index] >= 0) {
            rises.push_back(static_cast<double>(index) -
                            heard[index] / (heard[index] - heard[index - 1]));
        }
    }
    std::vector<double> lengths;  // of ten cycles
    for (std::size_t index = 10; index < rises.size(); ++index) {
        lengths.push_back(rises[index] - rises[index - 10]);
    }
    REQUIRE(lengths.size() > 2900);
    const auto [shortest, longest] = std::ranges::minmax(lengths);
    const double cents_from_the_middle = 1200 * std::log2(longest / shortest) / 2;
    CHECK(cents_from_the_middle < 5);
}
