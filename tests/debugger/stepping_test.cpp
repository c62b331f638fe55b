#include <random>

#include "debugger/debugged.hpp"

namespace scarab::debugger {
namespace {

using Catch::Contains;
using Go = Goal::Kind;
using Why = Stop::Reason;

constexpr std::string_view nested_calls = R"(
        moveq   #1,d0
first:  bsr     outer
second: moveq   #2,d0
        idle
outer:  bsr     inner
back:   rts
inner:  nop
        rts)";

constexpr std::string_view with_frame_interrupt = R"(
        vdp_register 1, 0x24
        move.w  #0x2000,sr
)";

TEST_CASE("Step enters a call, next goes over it and finish leaves it", "[debugger]") {
    const Debugged game{nested_calls};
    CHECK(game.run(Go::Step).reason == Why::Step);
    CHECK(game.label() == "first");
    SECTION("step and finish") {
        game.run(Go::Step, 2);
        CHECK(game.routines() == "inner outer first");
        game.run(Go::Finish);
        CHECK(game.label() == "back");
        game.run(Go::Next);
        CHECK(game.label() == "second");
        CHECK_FALSE(game->start({Go::Finish}));
    }
    SECTION("next") {
        game.run(Go::Next);
        CHECK(game.label() == "second");
    }
}

TEST_CASE("Next passes over interrupts and over recursion", "[debugger]") {
    const Debugged game{std::string{with_frame_interrupt} + R"(
        moveq   #3,d0
        bsr     recurse
wait:   stop    #0x2000
woken:  nop
after:  idle
recurse: subq.w #1,d0
        beq.s   done
again:  bsr     recurse
done:   rts
on_frame: addq.w #1,d7
        rte)"};
    game.run_to("again");
    game.run(Go::Next);
    CHECK(game.routines() == "done start");
    game.run_to("wait");
    game.run(Go::Next);
    CHECK(game.label() == "woken");
    CHECK(game.value("d7") == 1);
}

TEST_CASE("A step by bus cycle shows each half of a long write", "[debugger]") {
    const Debugged game{"move.l #0x11223344,d0\n lea 0xFF0000,a0\n store: move.l d0,(a0)\n idle"};
    game.run_to("store");
    CHECK_THAT(game.run(Go::Cycle).details.at(0), Contains("wrote $1122 to $FF0000"));
    CHECK(game.value("[$FF0000].l") == 0x11220000);
    CHECK(game.label() == "store");
    CHECK_THAT(game->assign("d0", 0).error().message, Contains("inside an instruction"));
    game.run(Go::Cycle);
    CHECK(game.value("[$FF0000].l") == 0x11223344);
    CHECK_THAT(game.run(Go::Cycle).details.at(0), Contains("fetched"));
}

TEST_CASE("Steps by line and by frame move the beam that far", "[debugger]") {
    const Debugged game{"idle"};
    game.run(Go::Line);
    const int line = game->inspector().beam().line;
    game.run(Go::Line, 5);
    CHECK(game->inspector().beam().line == line + 5);
    CHECK(game.run(Go::Frames, 3).frame == 3);
    CHECK(game->last_stop().reason == Why::Frame);
    CHECK_FALSE(game->picture().pixels.empty());
}

TEST_CASE("Break works on a CPU that is stopped, held by a DMA or locked up", "[debugger]") {
    const auto break_in = [](const Debugged& game) {
        REQUIRE(game->start({}));
        game->advance({});
        game->advance({});
        game->pause();
        return game->last_stop();
    };
    SECTION("stopped") {
        const Debugged game{"stop #0x2700\n beyond: nop"};
        CHECK(break_in(game).reason == Why::Pause);
        CHECK(game.label() == "beyond");
        CHECK(game.run(Go::Step).reason == Why::Waiting);
    }
    SECTION("held") {
        const Debugged game{"vdp_register 1, 0x54\n again: dma 0, 0\n bra again"};
        CHECK(game.run(Go::Frames, 3).frame == 3);
        CHECK(game->player().machine().held_by_dma());
        CHECK(game.run(Go::Frames, 1).frame == 4);
        CHECK(break_in(game).reason == Why::Pause);
        CHECK(game.label().starts_with("again"));
    }
    SECTION("locked") {
        const Debugged game{"nop\n culprit: tst.w 0xB00000\n nop"};
        const Stop stop = break_in(game);
        CHECK(stop.reason == Why::Locked);
        CHECK(game.label() == "culprit");
        CHECK_THAT(stop.details.at(0), Contains("$B00000"));
        CHECK(game.run(Go::Step).reason == Why::Locked);
        CHECK(game.run(Go::Frames, 5).reason == Why::Frame);
    }
}

TEST_CASE("The Z80 steps, finishes and has a call stack of its own", "[debugger]") {
    const Debugged game{"start_z80\n idle" + test::z80_code(R"(
        ld sp,0x2000
        call 0x10
        jr $
        .org 0x10
        call 0x20
        ret
        .org 0x20
        ld a,7
        ret)")};
    CHECK(game.run_to("z80:$20").cpu == Processor::Z80);
    const auto entries = game->backtrace(Processor::Z80);
    REQUIRE(entries.size() == 3);
    CHECK(entries[1].address == 0x10);
    CHECK(entries[2].address == 3);
    CHECK(game.run(Go::Step).pc == 0x22);
    CHECK(game.value("a") == 7);
    REQUIRE(game->assign("a", 9));
    CHECK(game.run(Go::Finish).pc == 0x13);
    CHECK(game.run(Go::Next).pc == 6);
    CHECK(game.value("a") == 9);
}

TEST_CASE("Next goes over all of a Z80 block instruction", "[debugger]") {
    const Debugged game{"start_z80\n idle" +
                        test::z80_code("ld bc,50\n ld hl,0\n ld de,0x1000\n ldir\n jr $")};
    game.run_to("z80:9");
    CHECK(game.run(Go::Step).pc == 9);
    CHECK(game.run(Go::Next).pc == 11);
    CHECK(game.value("bc") == 0);
}

TEST_CASE("The call stack outlives a return through a trashed stack", "[debugger]") {
    const Debugged game{R"(
        bsr     level
level:  bsr     smash
smash:  move.l  #0xE0E2E5,(sp)
leave:  rts
on_fault: bsr   report
stuck:  idle
report: rts)"};
    game.run_to("leave");
    CHECK_THAT(game->backtrace(Processor::M68k).at(0).remark, Contains("overwritten with $E0E2E5"));
    game.run_to("stuck");
    CHECK(game.routines() == "stuck leave leave level start");
    CHECK(game->backtrace(Processor::M68k).at(0).remark == "address error");
    CHECK_THAT(game->backtrace(Processor::M68k).at(2).remark, Contains("returned to $E0E2E5"));
}

TEST_CASE("The call stack copes with the tricks that games play", "[debugger]") {
    SECTION("a dropped return address") {
        const Debugged game{R"(
                bsr     outer
        home:   idle
        outer:  bsr     inner
                illegal
        inner:  addq.l  #4,sp
        dropped: rts)"};
        game.run_to("inner");
        CHECK(game.routines() == "inner outer start");
        game.run(Go::Step);
        CHECK(game.routines() == "dropped start");
        game.run(Go::Finish);
        CHECK(game.routines() == "home");
    }
    SECTION("a pushed jump") {
        const Debugged game{R"(
                bsr     outer
                idle
        outer:  pea     target
                rts
        target: rts)"};
        game.run_to("target");
        CHECK(game.routines() == "target start");
    }
    SECTION("arguments after the call, and a return by jump") {
        const Debugged game{R"(
                bsr     print
                .word   1, 2
        second: bsr     pop_and_jump
        third:  idle
        print:  addq.l  #4,(sp)
                rts
        pop_and_jump: move.l (sp)+,a0
                nop
                jmp     (a0))"};
        game.run(Go::Next);
        CHECK(game.routines() == "second");
        game.run(Go::Next);
        CHECK(game.routines() == "third");
    }
    SECTION("two tasks") {
        const Debugged game{R"(
                lea     0xFF7FFC,a6
                move.l  #task,(a6)
                bsr     work
        work:   bsr     yield
        resumed: idle
        task:   bsr     chore
        chore:  bsr     yield
                illegal
        yield:  move.l  sp,a5
                move.l  a6,sp
                move.l  a5,a6
                rts)"};
        game.run_to("work");
        SECTION("keep their own calls") {
            game.run_to("chore");
            CHECK(game.routines() == "chore task");
        }
        SECTION("let next wait for its own") {
            game.run(Go::Next);
        }
        if (game.label() == "chore") {
            game.run_to("resumed");
        }
        CHECK(game.routines() == "resumed start");
    }
    SECTION("a trap from user mode") {
        const Debugged game{R"(
                lea     0xFF8000,a0
                move.l  a0,usp
                move.w  #0,sr
                bsr     user
        user:   trap    #1
        beyond: idle
        on_fault: rte)"};
        game.run_to("on_fault");
        CHECK(game.routines() == "on_fault user start");
        game.run(Go::Finish);
        CHECK(game.routines() == "beyond start");
    }
}

TEST_CASE("Runaway recursion keeps the call stack within its limit", "[debugger]") {
    std::mt19937 random{3};
    CallStack stack;
    std::size_t deepest = 0;
    u32 pointer = 0xFFFE00;
    for (int i = 0; i < 10'000; ++i) {
        const bool calls = random() % 8 != 0;
        pointer += calls ? -4 : 4;
        stack.follow({.kind = calls ? FlowEvent::Kind::Call : FlowEvent::Kind::Return,
                      .to = static_cast<u32>(random() % 0x400),
                      .slot = calls ? pointer : pointer - 4,
                      .return_address = static_cast<u32>(random() % 0x400)});
        if (i % 100 == 0) {
            deepest = std::max(deepest, stack.calls({.supervisor_pointer = pointer}).size());
        }
    }
    CHECK(deepest > 700);
    CHECK(deepest <= 1024);
}

TEST_CASE("A trace has each instruction once, however the run is cut", "[debugger]") {
    const Debugged game{nested_calls};
    game.run(Go::Step);
    REQUIRE(game->start_trace(game.folder / "trace.txt"));
    game.run(Go::Step, 2);
    game.run(Go::Cycle);
    game.run_to("second");
    CHECK(*game->stop_trace() == 5);
    const Bytes trace = test::read_bytes(game.folder / "trace.txt");
    CHECK_THAT(std::string{text_of(trace)}, Contains("first") && Contains("d0=00000001"));
    CHECK(std::ranges::count(trace, '\n') == 5);
    CHECK_FALSE(game->start_trace(*game.options.rom));
}

}  // namespace
}  // namespace scarab::debugger
