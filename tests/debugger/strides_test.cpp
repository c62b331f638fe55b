// The steps that GDB and editors take.
#include "debugger/debugged.hpp"
#include "support/c_cartridge.hpp"

namespace scarab::debugger {
namespace {

TEST_CASE("Steps into calls pass over interrupts, and as many back undo them", "[stepping]") {
    const Debugged game{R"(
        vdp_register 0, 0x14
        vdp_register 1, 0x64
        vdp_register 10, 0
        move.w  #0x2000,sr
loop:   bsr     callee
        bra.s   loop
callee: addq.l  #1,d0
        rts
on_line:
on_frame: bsr   callee_of_handler
        rte
callee_of_handler: addq.w #1,d7
        rts)"};
    game.run(Goal::Kind::Frames, 2);
    game.run(Goal::Kind::Line, 60);
    game.run_to("loop");
    const s64 interrupts = game.value("d7");
    std::vector<Moment> way;
    for (int step = 0; step < 100; ++step) {
        way.push_back(game->present());
        game.run({.kind = Goal::Kind::Next, .into_calls = true});
        REQUIRE(game.label() == std::array{"callee", "callee+$2", "loop+$4", "loop"}[step % 4]);
    }
    CHECK(game.value("d7") > interrupts + 2);
    for (; !way.empty(); way.pop_back()) {
        game.run({.kind = Goal::Kind::ReverseNext, .into_calls = true});
        REQUIRE(game->present() == way.back());
    }
}

TEST_CASE("Steps by source go from line to line of C, and back", "[stepping]") {
    Debugged game{"nop"};
    const auto built = test::build_c_cartridge(game.folder);
    if (!built) {
        return;
    }
    game.open();
    const auto lands_on = [&](Goal::Kind kind, bool into_calls, std::string_view marker) {
        game.run({.kind = kind, .into_calls = into_calls, .by_source = true});
        CHECK(game->backtrace(Processor::M68k)[0].source.value().line == built->line(marker));
    };
    game.run_to(fmt::format("game.c:{}", built->line("call_update")));
    game.run_to(fmt::format("game.c:{}", built->line("wait")));
    const Moment waiting = game->present();

    // The wait lasts into the next frame.
    lands_on(Goal::Kind::Next, true, "call_update");
    CHECK(game->present().run == waiting.run + 1);
    lands_on(Goal::Kind::ReverseNext, false, "wait");
    CHECK(game->present() == waiting);
    lands_on(Goal::Kind::Next, false, "call_update");
    lands_on(Goal::Kind::Next, true, "update");
    game.run_to(fmt::format("game.c:{}", built->line("call_hurt")));
    lands_on(Goal::Kind::Next, true, "hurt");
    lands_on(Goal::Kind::Next, true, "subtract");
    lands_on(Goal::Kind::ReverseNext, false, "hurt");
}

}  // namespace
}  // namespace scarab::debugger
