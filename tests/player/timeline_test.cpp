#include "player/timeline.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <chrono>
#include <random>

#include "player/player.hpp"
#include "player/playhead.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab {
namespace {

Timeline timeline_of(s64 frames, s64 stride, std::size_t most_keyframes) {
    Keyframe keyframe;
    Timeline timeline{
        std::make_shared<const Keyframe>(keyframe), {}, most_keyframes * sizeof(Keyframe)};
    for (s64& frame = keyframe.state.schedule.frame; frame <= frames; frame += stride) {
        timeline.reach(frame);
        timeline.keep(std::make_shared<const Keyframe>(keyframe));
    }
    return timeline;
}

TEST_CASE("Keyframes are dense near the present and under five seconds apart") {
    const Timeline timeline = timeline_of(6000, 2, 1000);
    CHECK(timeline.keyframe_at_or_before(5990)->frame() == 5990);
    for (s64 frame = 0; frame < 6000; frame += 7) {
        REQUIRE(frame - timeline.keyframe_at_or_before(frame)->frame() < 250);
    }
    CHECK(timeline.size() / sizeof(Keyframe) < 120);
}

TEST_CASE("A budget thins out the oldest keyframes but keeps power-on") {
    const Timeline timeline = timeline_of(100'000, 100, 100);
    CHECK(timeline.size() / sizeof(Keyframe) <= 100);
    CHECK(timeline.size() / sizeof(Keyframe) > 50);
    CHECK(timeline.keyframe_at_or_before(1)->frame() == 0);
}

TEST_CASE("A playhead that forgets its past keeps its edits and does not grow") {
    const test::ScratchFolder folder;
    const auto rom = test::assemble_cartridge(folder, "1: addq.l #1,0xFF0000\n bra.s 1b");
    const auto keeper = Player::open(rom, {});
    const auto forgetter = Player::open(rom, {});
    for (u8 frame = 0; frame < 10; ++frame) {
        for (Player* player : {keeper->get(), forgetter->get()}) {
            player->next_frame({});
            player->playhead().edit(Poke{{Space::M68k, 0xFF0100U + frame}, {frame}});
        }
        (*forgetter)->playhead().forget_past();
    }
    const Playhead& playhead = (*forgetter)->playhead();
    CHECK(playhead.timeline().size() == sizeof(Keyframe));
    CHECK(playhead.timeline().edits().empty());
    CHECK((playhead.save()->machine == (*keeper)->machine().state()));
}

TEST_CASE("Memory and the time to any frame after an hour of play", "[.][benchmark]") {
    constexpr s64 hour = s64{60} * 60 * 60;
    std::mt19937 random{1};
    const auto player = Player::open_sample({});
    for (s64 frame = 0; frame < hour; ++frame) {
        (*player)->next_frame(Pads{Buttons{static_cast<u16>(frame / 20 * 37 % 256)}});
    }
    std::chrono::duration<double> slowest{};
    for (int visit = 0; visit < 100; ++visit) {
        const auto start = std::chrono::steady_clock::now();
        (*player)->playhead().go_to(static_cast<s64>(random() % hour));
        slowest = std::max<decltype(slowest)>(slowest, std::chrono::steady_clock::now() - start);
    }
    rusage usage{};
    REQUIRE(getrusage(RUSAGE_SELF, &usage) == 0);
    fmt::print("timeline {} MB, process at most {} MB, slowest of 100 jumps {:.2f} s\n",
               (*player)->playhead().timeline().size() >> 20, usage.ru_maxrss >> 10,
               slowest.count());
}

}  // namespace
}  // namespace scarab
