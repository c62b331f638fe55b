#include "player/timeline.hpp"

#include "support/catch.hpp"

namespace scarab {
namespace {

Timeline timeline_of(s64 frames, s64 stride, std::size_t most_keyframes) {
    Timeline timeline{most_keyframes * sizeof(Keyframe)};
    Keyframe keyframe;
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
    CHECK(timeline.keyframe_count() < 120);
}

TEST_CASE("A budget thins out the oldest keyframes but keeps power-on") {
    const Timeline timeline = timeline_of(100'000, 100, 100);
    CHECK(timeline.keyframe_count() <= 100);
    CHECK(timeline.keyframe_count() > 50);
    CHECK(timeline.keyframe_at_or_before(1)->frame() == 0);
}

}  // namespace
}  // namespace scarab
