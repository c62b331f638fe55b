#include <cstring>
#include <memory>

#include "scene.hpp"
#include "traffic.hpp"
#include "vdp/forecast.hpp"

namespace scarab::vdp {
namespace {

// Steps both until the first has finished some frames, and compares all but the pictures.
void run_side_by_side(Traffic& plain, Traffic& other, std::size_t frames) {
    for (int step = 0; plain.pictures.size() < frames; ++step) {
        plain.step();
        other.step();
        if (plain.state != other.state) {
            FAIL("step " << step << ": "
                         << *first_difference(list_fields(plain.state), list_fields(other.state)));
        }
        if (std::memcmp(&plain.vdp.written, &other.vdp.written, sizeof plain.vdp.written) != 0) {
            FAIL("step " << step << ": the marks of written bytes differ");
        }
        std::memset(&plain.vdp.written.vram, 0, vram_size);
        std::memset(&other.vdp.written.vram, 0, vram_size);
    }
    CHECK(plain.words_read == other.words_read);
}

void compare_with_plain_paths(unsigned seed) {
    CAPTURE(seed);
    const auto plain = std::make_unique<Traffic>(seed);
    const auto fast = std::make_unique<Traffic>(seed);
    plain->vdp.set_fast_paths(FastPaths::none());
    fast->slices = seed % 3 + 1;
    run_side_by_side(*plain, *fast, 5);
    CHECK((plain->pictures == fast->pictures));
}

TEST_CASE("The fast paths change neither the state nor the picture, however time is sliced") {
    compare_with_plain_paths(GENERATE(range(0U, 30U)));
}

// For after a change to a fast path: vdp_tests '[soak]'.
TEST_CASE("The fast paths change nothing on many more seeds", "[.][soak]") {
    compare_with_plain_paths(GENERATE(range(100U, 1100U)));
}

TEST_CASE("A VDP that draws nothing keeps the same state, and draws the next frame right") {
    const unsigned seed = GENERATE(1U, 2U, 3U, 4U, 6U, 7U, 8U, 9U);
    CAPTURE(seed);
    const auto seen = std::make_unique<Traffic>(seed);
    const auto unseen = std::make_unique<Traffic>(seed);
    unseen->vdp.set_drawing(false);
    run_side_by_side(*seen, *unseen, 4);
    CHECK((unseen->pictures.front() == unseen->pictures.back()));

    seen->finish_frame();
    unseen->finish_frame();
    unseen->vdp.set_drawing(true);
    const std::size_t next = seen->pictures.size();
    run_side_by_side(*seen, *unseen, next + 1);
    CHECK((seen->pictures[next].pixels == unseen->pictures[next].pixels));
}

// With the display off for a moment, and in one catch-up so that the word goes whole.
void write_in_a_blink(Scene& scene, u16 v, u32 address, u16 word) {
    scene.go_to_line(v);
    scene.set(1, Rig::display_off);
    scene.command(code::write_vram, address);
    scene.put(word);
    scene.pass(200);
    scene.set(1, Rig::display_on);
}

TEST_CASE("A name written while the display is off shows on the next line of its cell") {
    Scene scene;
    scene.cell(Rig::plane_a, 0, 1, red_tile);
    scene.show();
    write_in_a_blink(scene, 11, Rig::plane_a + 128, green_tile);
    scene.finish_frame();
    CHECK(scene.at(0, 10) == red);
    CHECK(scene.at(0, 12) == green);
}

TEST_CASE("A sprite moved while the display is off shows again further down") {
    Scene scene;
    scene.sprite(0, 0, 10, red_tile);
    scene.show();
    write_in_a_blink(scene, 50, Rig::sprite_table, 128 + 100);
    scene.finish_frame();
    CHECK(scene.at(0, 10) == red);
    CHECK(scene.at(0, 100) == red);
}

// Reads all the way to the time foretold, or for a frame.
void check_steady(Traffic& traffic, u16 mask) {
    const Ticks until = status_steady_until(traffic.state, mask);
    const auto read = [&] { return traffic.vdp.read_status() & mask; };
    const int first = read();
    const Ticks last = std::min(until - 1, traffic.state.clock + 313 * ticks_per_line);
    REQUIRE(last >= traffic.state.clock);
    while (traffic.state.clock < last) {
        const Ticks left = last - traffic.state.clock;
        traffic.run_for(std::min<Ticks>(left, 1 + traffic.below(left / 2 + 20)));
        if (read() != first) {
            FAIL("it changed " << until - traffic.state.clock << " ticks early");
        }
    }
}

TEST_CASE("The status holds for as long as the forecast says") {
    const unsigned seed = GENERATE(range(0U, 10U));
    const auto traffic = std::make_unique<Traffic>(seed);
    Vdp& vdp = traffic->vdp;
    vdp.set_drawing(false);
    for (int step = 0; step < 200; ++step) {
        traffic->step();
        vdp.acknowledge_interrupt();
        const u16 mask = 1 << traffic->below(10);
        CAPTURE(seed, step, mask);
        check_steady(*traffic, mask);
    }
}

TEST_CASE("No frame ends and no interrupt rises before the next signal") {
    const unsigned seed = GENERATE(range(0U, 10U));
    const auto traffic = std::make_unique<Traffic>(seed);
    Vdp& vdp = traffic->vdp;
    vdp.set_drawing(false);
    for (int step = 0; step < 200; ++step) {
        traffic->step();
        traffic->state.line_interrupt_pending = false;
        static_cast<void>(vdp.take_vertical_interrupt());
        vdp.catch_up(next_signal(traffic->state) - 1);
        CAPTURE(seed, step);
        REQUIRE_FALSE(vdp.take_finished_frame());
        REQUIRE_FALSE(vdp.take_vertical_interrupt());
        REQUIRE_FALSE(vdp.raises_line_interrupt());
    }
}

TEST_CASE("The forecast reaches from the top of the picture to its end") {
    Rig rig;
    rig.set(1, Rig::display_on);
    rig.go_to_line(0);
    CHECK(status_steady_until(rig.state, 0x008) == rig.state.clock + 224 * ticks_per_line);
    CHECK(next_signal(rig.state) == rig.state.clock + 224 * ticks_per_line);
}

}  // namespace
}  // namespace scarab::vdp
