#include "machine/machine.hpp"
#include "player/player.hpp"
#include "robustness/samples.hpp"
#include "robustness/wild_rom.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::robustness {

namespace {

struct IgnoredFrames final : FrameSink {
    void frame_finished(const Picture&, std::span<const StereoSample>) override {}
};

void run_wild_roms(Wildness wildness, u32 trials) {
    const test::ScratchFolder folder;
    for (u32 seed = 0; seed < trial_count(trials); ++seed) {
        INFO("seed " << seed);
        std::mt19937 random{seed};
        test::write_text(folder / "wild.bin", text_of(wild_rom(wildness, random)));
        const auto player = Player::open(folder / "wild.bin", wild_console(random));
        INFO((player ? "" : player.error().message));
        REQUIRE(player);
        const auto quick = std::make_unique<Machine>((*player)->machine());
        const auto plain = std::make_unique<Machine>(*quick);
        plain->set_fast_paths(FastPaths::none());
        plain->set_outputs(Outputs::none());

        IgnoredFrames sink;
        for (int run = 0; run < 12; ++run) {
            const Pads pads{Buttons{static_cast<u16>(random() & 0xFFF)}};
            const bool resets = quick->why_frozen() || random() % 4 == 0;
            for (Machine* machine : {quick.get(), plain.get()}) {
                if (resets) {
                    machine->press_reset();
                }
                machine->set_pads(pads);
                machine->run_frame(sink);
            }
        }

        const std::vector<Field> fields = list_fields(quick->state());
        CHECK(first_difference(fields, list_fields(plain->state())).value_or("none") == "none");
        const auto stray = std::ranges::find(fields, false, &Field::in_bounds);
        CHECK((stray == fields.end() ? "none" : stray->name) == "none");
        CHECK(quick->state().is_in_step());
    }
}

}  // namespace

TEST_CASE("A ROM of noise runs the same with and without fast paths, to a state that loads") {
    run_wild_roms(Wildness::Noise, 10);
}

TEST_CASE("Random code runs the same with and without fast paths, to a state that loads") {
    run_wild_roms(Wildness::Code, 15);
}

TEST_CASE("Random port accesses run the same with and without fast paths, to a state that loads") {
    run_wild_roms(Wildness::Ports, 25);
}

}  // namespace scarab::robustness
