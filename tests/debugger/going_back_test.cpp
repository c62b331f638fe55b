#include <random>

#include "debugger/busy_program.hpp"
#include "debugger/debugged.hpp"
#include "debugger/origins/questions.hpp"
#include "debugger/past/past.hpp"
#include "debugger/replies.hpp"

namespace scarab::debugger {
namespace {

using Way = Goal::Kind;

constexpr std::string_view counting_calls = R"(
        vdp_register 1, 0x24
        move.w  #0x2000,sr
        lea     0xFFF000,sp
first:  bsr     outer
second: stop    #0x2000
third:  addq.w  #1,0xFF0000
fourth: bra.s   first
outer:  nop
call:   bsr     inner
leave:  rts
inner:  nop
deep:   rts
on_frame: addq.w #1,d7
        rte)";

std::string reply_of(const Debugged& game, std::string_view line) {
    return reply_from(*game.session, line).text;
}

TEST_CASE("Steps forward and as many back give the same state, on both CPUs", "[past]") {
    std::mt19937 random{6};
    const Debugged game{busy_program()};
    // The DMA of several frames comes after 32 interrupts.
    for (int round = 0; round < 12; ++round) {
        game.run(Way::Frames, 1, pads_in(round));
        game.run(Way::Line, 1 + static_cast<s64>(random() % 200));
        game->select_cpu(all_processors[round % 2]);
        game.run(Way::Step);
        const auto before = std::make_unique<MachineState>(game.state());
        const std::string routines = game.routines(game->cpu());
        const s64 steps = 1 + static_cast<s64>(random() % (round % 3 == 0 ? 12'000 : 300));
        game.run(Way::Step, steps);
        const auto after = std::make_unique<MachineState>(game.state());
        const Picture picture = game->picture();

        CHECK(game.run(Way::Back, steps).reason == Stop::Reason::Step);
        check_same(game.state(), *before);
        CHECK(game.routines(game->cpu()) == routines);
        CHECK(game->is_in_the_past());
        round % 4 < 2 ? static_cast<void>(game.run(Way::Step, steps))
                      : static_cast<void>(game->return_to_present());
        check_same(game.state(), *after);
        CHECK((game->picture().pixels == picture.pixels));
        CHECK_FALSE(game->is_in_the_past());
    }
}

TEST_CASE("Reverse-next goes over calls and interrupts, and reverse-finish out", "[past]") {
    const Debugged game{counting_calls};
    game.run(Way::Frames, 3);
    game.run_to("third");
    for (const std::string label : {"second", "first", "fourth", "third"}) {
        game.run(Way::ReverseNext);
        CHECK(game.label() == label);
    }
    CHECK_FALSE(game->start({Way::ReverseFinish}));
    game.run_to("deep");
    game.run(Way::ReverseFinish);
    CHECK(game.label() == "call");
    game.run(Way::ReverseNext);
    game.run(Way::ReverseNext);
    CHECK(game.label() == "first");

    REQUIRE(game->go_to_frame(0));
    game.run_to("first");
    game.run(Way::ReverseNext);
    CHECK(
        game->inspector().disassemble(Processor::M68k, game->last_stop().pc).instruction.mnemonic ==
        "lea");
}

TEST_CASE("Reverse-continue finds hits of a breakpoint that was set afterwards", "[past]") {
    const Debugged game{counting_calls};
    game.run(Way::Frames, 300);
    SECTION("a watchpoint, newest first, without counting") {
        const s64 count = game.value("[$FF0000].w");
        game.add(Trigger::Write, "$FF0000", 2);
        for (const s64 earlier : {0, 1}) {
            CHECK(game.run(Way::ReverseContinue).reason == Stop::Reason::Watchpoint);
            CHECK(game.label() == "fourth");
            CHECK(game.value("[$FF0000].w") == count - earlier);
        }
        CHECK(game->breakpoints()[0].hits == 0);
    }
    SECTION("a condition that held long ago") {
        game.add(Trigger::Execute, "deep", 0, "d7 == 7");
        CHECK(game.run(Way::ReverseContinue).frame == 7);
        CHECK(game->last_stop().details == std::vector<std::string>{"Breakpoint 1."});
        CHECK(game.routines() == "deep call first");
        CHECK(game.run(Way::ReverseContinue).reason == Stop::Reason::Start);
        CHECK(game->present() == Moment{});
    }
}

TEST_CASE("A step back that is cancelled stops for a pause", "[past]") {
    const Debugged game{counting_calls};
    game.run(Way::Frames, 2);
    REQUIRE(game->start({Way::Back, 5}));
    game->pause();
    CHECK(game->last_stop().reason == Stop::Reason::Pause);
    CHECK(game->present() == Moment{.run = 2});
}

TEST_CASE("A press waits for its frames while the game travels", "[past]") {
    const Debugged game{counting_calls};
    game.run(Way::Frames, 3);
    game->press(Buttons{1}, 2);
    REQUIRE(game->go_to_frame(1));
    game.run(Way::Frames, 5);
    for (s64 frame = 0; frame < 6; ++frame) {
        CHECK(game->player().input_in(frame).pads[0].mask == (frame == 3 || frame == 4 ? 1 : 0));
    }
}

TEST_CASE("The last frame's readers leave out what came before a long DMA", "[past]") {
    const Debugged game{R"(
        vdp_register 1, 0x54
        tst.w   0x1000
        dma     0x20000, 0x8000
        idle)"};
    game.run(Way::Frames, 3);
    const auto readers = [&](s64 frames) {
        return game.ask([&](Past& past) {
            return who_reads(past, {Space::M68k, 0x1000}, 2, frames).readers;
        });
    };
    const auto is_cpu = [](const Reader& reader) { return reader.actor == Actor::M68k; };
    CHECK(std::ranges::count_if(readers(0), is_cpu) == 1);
    CHECK(std::ranges::count_if(readers(1), is_cpu) == 0);
}

TEST_CASE("An edit in the past does away with the later moments", "[past]") {
    const Debugged game{counting_calls};
    game.run_to("deep");
    REQUIRE(game->assign("d3", 33));
    game.run(Way::Frames, 2);
    const Moment later = game->present();
    game->start_autopsy();
    while (game->running()) {
        game->advance({});
    }
    game.run(Way::Back, 4);
    CHECK(game.value("d3") == 33);
    CHECK(game->autopsy());

    REQUIRE(game->assign("d4", 44));
    CHECK_FALSE(game->is_in_the_past());
    CHECK_FALSE(game->go_to(later, Processor::M68k));
    CHECK_FALSE(game->autopsy());
    game.run(Way::Back, 1000);
    CHECK(game.value("d3") == 0);
}

TEST_CASE("A search passes over the stretches that did not write a byte", "[past]") {
    const Debugged game{R"(
        vdp_register 1, 0x24
        move.w  #0x2000,sr
1:      stop    #0x2000
        cmp.w   #250,d7
        bne.s   1b
        clr.l   0xFF1000
        take_z80_bus
        clr.b   Z80_RAM + 0x10
        move.l  #0x40200000,VDP_CTRL
        move.w  #0,VDP_DATA
        bra.s   1b
on_frame: addq.w #1,d7
        rte)"};
    game.run(Way::Frames, 365);
    game.run(Way::Frames, 365);
    const auto stretches = [&](const char* address) {
        return game.ask([&](Past& past) {
            const Past::Filter filter = past.where_written(game.place(address), 1);
            return std::vector{filter(0, 239), filter(240, 479), filter(480, 719)};
        });
    };
    for (const char* written : {"$FF1003", "z80:$10", "vram:$21"}) {
        CHECK(stretches(written) == std::vector{false, true, false});
    }
    for (const char* untouched : {"$FF1004", "z80:$11", "vram:$22", "cram:0", "sram:1"}) {
        CHECK(stretches(untouched) == std::vector{false, false, false});
    }
}

TEST_CASE("A trace of frames gone by is the one that they would have written", "[past]") {
    const Debugged game{busy_program()};
    const std::string folder = game.folder.path().string();
    game.run(Way::Frames, 2);
    reply_of(game, "trace " + folder + "/live.txt");
    game.run(Way::Frames, 2);
    reply_of(game, "trace off");
    const std::string live{text_of(test::read_bytes(game.folder / "live.txt"))};
    const std::string last = reply_of(game, "trace last 3") + '\n';
    CHECK(std::ranges::count(last, '\n') == 3);
    CHECK(live.ends_with(last));

    game.run(Way::Frames, 3);
    CHECK(reply_of(game, "trace " + folder + "/past.txt 2 3").starts_with("Traced "));
    CHECK((text_of(test::read_bytes(game.folder / "past.txt")) == live));
    CHECK(reply_of(game, "trace " + folder + "/past.txt 9") == "FIRST must be from 0 to 7, not 9");
}

TEST_CASE("A job that is cancelled is unwound, and leaves the game where it was", "[past]") {
    const Debugged game{counting_calls};
    game.run(Way::Frames, 2);
    const auto alive = std::make_shared<int>();
    game->inquire("For ever", [&](Past& past) {
        const auto held = std::shared_ptr<int>{alive};
        while (*held == 0) {
            past.breathe();
        }
    });
    game->advance({});
    CHECK(game->progress().value().title == "For ever");
    CHECK(alive.use_count() == 2);
    SECTION("by a pause") {
        game->pause();
    }
    SECTION("by an edit") {
        REQUIRE(game->assign("d0", 1));
        game->advance({});
    }
    CHECK_FALSE(game->running());
    CHECK(alive.use_count() == 1);
    CHECK(game->present() == Moment{.run = 2});
}

}  // namespace
}  // namespace scarab::debugger
