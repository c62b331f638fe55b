#include "debugger/timing/profiler.hpp"

#include <random>

#include "../busy_program.hpp"
#include "debugger/replies.hpp"
#include "debugger/timing/flame.hpp"
#include "debugger/timing/frame_store.hpp"
#include "profiled.hpp"

namespace scarab::debugger::timing {
namespace {

constexpr Ticks ntsc_frame_ticks = 262 * ticks_per_line;

using Figures = std::array<s64, 3>;

TEST_CASE("A routine shows the cycles of Motorola's tables", "[timing]") {
    const OneTurn turn{R"(
turn:   bsr.w   known           | 18
        bsr.w   known           | 18
        rts                     | 16
known:  moveq   #99,d0          | 4
1:      add.l   d0,d1           | 8
        dbra    d0,1b           | 10, and 14 at the end
        rts                     | 16
)",
                       GENERATE(true, false)};
    constexpr s64 known = 4 + 100 * 8 + 99 * 10 + 14 + 16;
    CHECK(turn.figures("known") == Figures{2, 2 * known, 2 * known});
    CHECK(turn.figures("turn") == Figures{1, 52, 52 + 2 * known});
    CHECK(turn.figures("on_frame") == Figures{1, 40, 40});
    CHECK(turn.profile->sum.budget()[Use::Interrupt] == 44 + 40);
    // Refresh takes 2 cycles in every 128.
    CHECK(turn["known"].own[Use::Bus] == Approx(2.0 * known * 2 / 126).margin(4));
}

TEST_CASE("Recursion counts each cycle once in a total", "[timing]") {
    const OneTurn turn{R"(
turn:   moveq   #4,d0
        bsr.w   ping
        rts
ping:   subq.w  #1,d0           | 4
        beq.s   1f              | 8, or 10 when taken
        bsr.w   pong            | 18
1:      rts                     | 16
pong:   bsr.w   ping            | 18
        rts                     | 16
)",
                       GENERATE(true, false)};
    constexpr s64 pings = 3 * 46 + 30;
    constexpr s64 pongs = 3 * 34;
    CHECK(turn.figures("ping") == Figures{4, pings, pings + pongs});
    CHECK(turn.figures("pong") == Figures{3, pongs, pings + pongs - 46});
}

TEST_CASE("Recursion deeper than the tree keeps its total", "[timing]") {
    const OneTurn turn{R"(
turn:   move.w  #300,d0
        bsr.w   down
        rts
down:   subq.w  #1,d0
        beq.s   1f
        bsr.w   down
1:      rts
)"};
    CHECK(turn.figures("down") == Figures{300, 299 * 46 + 30, 299 * 46 + 30});
}

TEST_CASE("A tail jump is charged to its target, inside the jumper's total", "[timing]") {
    const OneTurn turn{R"(
turn:   bsr.w   target
        bsr.w   brancher
        bsr.w   leaper
        bsr.w   pusher
        rts
brancher: bra.w target          | 10
leaper: lea     unlisted(pc),a0 | 8
        jmp     (a0)            | 8
pusher: pea     unlisted(pc)    | 16
        rts                     | 16
target: nop
        rts
unlisted: nop
        nop
        rts
)",
                       GENERATE(true, false)};
    CHECK(turn.figures("target") == Figures{2, 40, 40});
    CHECK(turn.figures("unlisted") == Figures{2, 48, 48});
    CHECK(turn.figures("brancher") == Figures{1, 10, 30});
    CHECK(turn.figures("leaper") == Figures{1, 16, 40});
    CHECK(turn.figures("pusher") == Figures{1, 32, 56});
    CHECK(turn["turn"].self() == 4 * 18 + 16);
}

TEST_CASE("Tricks with the stack leave each routine its own cycles", "[timing]") {
    const OneTurn turn{R"(
turn:   bsr.w   popper
        nop
        bsr.w   skipper
        .word   0x4AFC
        bsr.w   outer
        bsr.w   reader
        rts
popper: move.l  (sp)+,a0        | 12
        nop                     | 4
        jmp     (a0)            | 8
skipper: addq.l #2,(sp)         | 20
        rts                     | 16
outer:  bsr.w   bailer          | 18
        illegal
bailer: addq.l  #4,sp           | 8
        rts                     | 16
reader: move.l  sp,a1           | 4
        lea     0xFF1000,sp     | 12
        move.l  (sp)+,d0        | 12
        move.l  a1,sp           | 4
        rts                     | 16
)",
                       GENERATE(true, false)};
    CHECK(turn.figures("popper") == Figures{1, 24, 24});
    CHECK(turn.figures("skipper") == Figures{1, 36, 36});
    CHECK(turn.figures("bailer") == Figures{1, 24, 24});
    CHECK(turn.figures("outer") == Figures{1, 18, 42});
    CHECK(turn.figures("reader") == Figures{1, 48, 48});
    CHECK(turn.figures("turn") == Figures{1, 92, 92 + 24 + 36 + 42 + 48});
}

TEST_CASE("Each task keeps its own callers", "[timing]") {
    const OneTurn turn{R"(
turn:   tas     d7
        bne.s   1f
        move.l  #task,0xFF1FFC
        lea     0xFF1FFC,a6
1:      bsr.w   yield           | the first time, it starts the task
        rts
yield:  move.l  sp,a0           | 4
        move.l  a6,sp           | 4
        move.l  a0,a6           | 4
        rts                     | 16
task:   bsr.w   chore
        bra.s   task
chore:  bsr.w   yield           | 18
        nop                     | 4
        rts                     | 16
)"};
    CHECK(turn.figures("yield") == Figures{2, 56, 56});
    CHECK(turn.figures("chore") == Figures{1, 38, 38 + 28});
    CHECK(turn["turn"].total == turn["turn"].self() + 28);
}

TEST_CASE("An interrupt is no part of the routine that it interrupts", "[timing]") {
    const OneTurn turn{R"(
turn:   vdp_register 10, 3
        vdp_register 0, 0x14
        bsr.w   long
        rts
long:   move.w  #4999,d0        | 8
1:      dbra    d0,1b
        rts
on_line: rte
)"};
    constexpr s64 cost = 8 + 4999 * 10 + 14 + 16;
    // Each line interrupt ends the main loop's STOP too, so calls overlap the frame's ends.
    const Profiled all{*turn.game.session, {0, 4}};
    const RoutineCost looping = all.at(turn.game.place("long").address);
    CHECK(looping.total == looping.self());
    CHECK(looping.self() > (looping.calls - 1) * cost);
    CHECK(looping.self() <= looping.calls * cost);
    CHECK(turn.figures("on_line") == Figures{56, 56 * 20, 56 * 20});
}

TEST_CASE("A wait loop is known by what it does", "[timing]") {
    const auto [loop, waits] = GENERATE(table<const char*, bool>({
        {"1: tst.w 0xFF0000; beq.s 1b", true},
        {"1: move.w VDP_CTRL,d0; btst #3,d0; bne.s 1b", true},
        {"1: move.w VDP_HV,d0; lsr.w #8,d0; cmp.b #200,d0; bne.s 1b", true},
        {"1: addq.l #1,0xFF0010; tst.w 0xFF0000; beq.s 1b", true},
        {"1: bsr.s 2f; beq.s 1b; rts; 2: tst.w 0xFF0000", true},
        {"1: bra.s 1b", true},
        {"move.w #3000,d0; 1: dbra d0,1b", false},
        {"move.w #500,0xFF0010; 1: subq.w #1,0xFF0010; bne.s 1b", false},
        {"lea 0xFF1000,a0; st 900(a0); 1: tst.b (a0)+; beq.s 1b", false},
        {"1: move.w d0,VDP_DATA; tst.w 0xFF0000; beq.s 1b", false},
        {"1: addq.l #1,d0; bra.s 1b", false},
    }));
    INFO(loop);
    const OneTurn turn{std::string{"turn: clr.w 0xFF0000\n"} + loop + "\nrts\n"};
    const Profiled both{*turn.game.session, {2, 3}};
    Budget own;
    for (const RoutineCost& cost : both.routines) {
        if (cost.routine.kind == Routine::Kind::Code &&
            cost.routine.address >= turn.game.place("turn").address) {
            own += cost.own;
        }
    }
    CHECK(own.total() > 10'000);
    CHECK((waits ? own.running() < 300 : own[Use::Waiting] == 0));
}

TEST_CASE("The Z80's routines show the cycles of Zilog's tables", "[timing]") {
    const Debugged game{"start_z80\nidle\n" + test::z80_code(R"(
        ld sp,0x2000
        im 1
loop:   ei
        halt
        call known
        ld b,40
pace:   djnz pace
        jr loop
        .org 0x20
known:  ld b,10         ; 7
again:  djnz again      ; 13, and 8 at the end
        ret             ; 10
        .org 0x38
        ret
)")};
    game.run(Goal::Kind::Frames, 5);
    const Profiled profile{*game.session, {3, 3}, Processor::Z80};
    CHECK(profile.at(0x20).calls == 1);
    CHECK(profile.at(0x20).self() == 7 + 9 * 13 + 8 + 10);
    CHECK(profile.sum.budget()[Use::Interrupt] == 13 + 10);
    CHECK(profile.sum.budget()[Use::Waiting] > 58'000);
}

TEST_CASE("The cycles of any stretch add up to the time that passed", "[timing]") {
    const Debugged game{busy_program()};
    game.run(Goal::Kind::Frames, 42);
    game->reset();
    game.run(Goal::Kind::Frames, 8);

    // The VDP's clock at the start of each frame, by another way than the profiler's.
    struct Clocks final : Witness {
        std::vector<Ticks> starts{0};
        void notice(const Event& event, const Sight& sight) override {
            if (event.kind == Event::Kind::Frame) {
                starts.push_back(sight.machine().state().vdp.clock);
            }
        }
    } clocks;
    game->glance([&](Past& past) { past.replay(0, past.present().moment, clocks); });
    const s64 last = ended_frames(*game.session).last;
    CHECK(clocks.starts.at(11) - clocks.starts.at(1) == 10 * ntsc_frame_ticks);

    std::mt19937 random{7};
    for (const Processor cpu : all_processors) {
        const auto cycle_of = [&](s64 frame) {
            return (clocks.starts.at(frame) + ticks_per_cycle(cpu) - 1) / ticks_per_cycle(cpu);
        };
        const Profiled whole{*game.session, {0, last}, cpu};
        CHECK(whole.sum.budget()[Use::Dma] > 0);
        for (s64 first = 0; first < last; first += 1 + random() % 3) {
            const FrameRange range{first, std::min<s64>(first + random() % 3, last)};
            INFO(cpu_word(cpu) << " from " << range.first << " to " << range.last);
            const Profiled part{*game.session, range, cpu};
            const s64 elapsed = cycle_of(range.last + 1) - cycle_of(range.first);
            Budget by_routine;
            for (const RoutineCost& cost : part.routines) {
                by_routine += cost.own;
                REQUIRE(cost.total >= cost.self());
                REQUIRE(cost.total <= part.sum.budget().running());
            }
            REQUIRE(by_routine.total() == elapsed);
            REQUIRE(by_routine == part.sum.budget());
            for (const FrameProfile& frame : part.frames) {
                s64 covered = 0;
                for (const Span& span : spans_of(frame, part.profiler.tree())) {
                    covered += span.depth == 0 ? span.end - span.start : 0;
                }
                REQUIRE(covered == frame.budget.total());
                REQUIRE(frame.budget.cycles == whole.frames.at(frame.frame).budget.cycles);
            }
        }
    }
}

TEST_CASE("A frozen 68000 waits", "[timing]") {
    const Debugged game{"tst.w 0x800000\n"};
    game->set_attended(false);
    static_cast<void>(game->start({}));
    for (int frame = 0; frame < 4; ++frame) {
        game->advance({});
    }
    const Profiled profile{*game.session, {2, 2}};
    CHECK(profile.sum.budget()[Use::Waiting] == profile.sum.budget().total());
    CHECK(profile.sum.budget().total() / 2 == ntsc_frame_ticks / 14);
}

TEST_CASE("A span leads to its first instruction", "[timing]") {
    const OneTurn turn{"turn: nop\nbsr.w inner\nrts\ninner: nop\nrts\n"};
    const CallTree& tree = turn.profile->profiler.tree();
    const std::vector<Span> spans = spans_of(turn.profile->frames.at(0), tree);
    const auto inner = std::ranges::find(spans, 2U, &Span::depth);
    REQUIRE(inner != spans.end());
    turn.game->glance([&](Past& past) {
        CHECK(site_at_cycle(past, Processor::M68k, 3, inner->start).value().label == "inner");
    });
}

TEST_CASE("A store fills in slices beside the game, and follows it", "[timing]") {
    const Debugged game{busy_program()};
    game.run(Goal::Kind::Frames, 8);
    game.run_to("work");
    const auto before = std::make_unique<MachineState>(game.state());
    Profiler profiler{Processor::M68k, Detail::Sums};
    FrameStore<FrameProfile> store{
        [&](Past& past, FrameRange frames, const Profiler::Keep& keep, const Replaying& how) {
            profiler.record(past, frames, keep, how);
        }};
    const auto fill = [&] {
        int slices = 0;
        for (; store.fetch(*game.session, {{2, 7}, 8}) && slices < 100'000; ++slices) {
        }
        return slices;
    };
    CHECK(fill() > 100);
    CHECK(store.all().size() == 7);
    CHECK_FALSE(store.at_or_before(8)->is_whole);
    check_same(game.state(), *before);

    game.run(Goal::Kind::Frames, 2);
    fill();
    CHECK(store.at_or_before(8)->is_whole);
    CHECK(store.at_or_before(8)->budget == Profiled{*game.session, {8, 8}}.sum.budget());

    store.fetch(*game.session, {{}, 9});
    REQUIRE(game->go_to_frame(4));
    REQUIRE(game->assign("d7", 5));
    store.fetch(*game.session, {{}, 3});
    CHECK(store.all().empty());
}

TEST_CASE("The profile names the sample cartridge's dearest routine", "[timing]") {
    const auto session = std::move(*Debugged::sure(Session::open({})));
    const nlohmann::json profile = json_from(*session, "profile 30 from 0");
    CHECK(session->player().frames_played() == 0);
    CHECK(profile["frames"].size() == 30);
    CHECK(profile["frames"][0]["lag"] == true);
    CHECK(profile["frames"][29]["lag"] == false);

    REQUIRE(reply_from(*session, "continue 60").failed == false);
    const nlohmann::json later = json_from(*session, "profile 14");
    CHECK(later["first_frame"] == 46);
    CHECK(later["cycles"] == 14 * ntsc_frame_ticks / 7);
    CHECK(later["routines"][0]["name"] == "scroll_scenery");
    for (const auto& routine : later["routines"]) {
        CHECK((routine["waiting"] > 100'000) == (routine["name"] == "wait_for_frame"));
        CHECK((routine["dma"] > 0) == (routine["name"] == "run_dma"));
    }
    // 224 lines of scroll, the sprite table and 64 colours.
    const nlohmann::json events = json_from(*session, "events only dma");
    REQUIRE(events["events"].size() == 3);
    CHECK(events["events"][0]["dma"]["length"] == 224 * 4);
    CHECK(events["events"][2]["dma"]["source"]["label"] == "palette");
    CHECK(json_from(*session, "dma-load 2")["frames"][1]["bytes"] == events["dma"]["bytes"]);
    CHECK(json_from(*session, "flame 50")["spans"][0]["start"] == 0);

    for (const char* bad : {"profile 0", "profile 100001", "profile 5 from 999", "flame 999",
                            "events only", "events only sprites", "profile 4000 save x.json",
                            "profile 1 save /no/such/folder/x.json"}) {
        INFO(bad);
        CHECK(reply_from(*session, bad).failed);
    }
}

TEST_CASE("A file for speedscope is balanced, in order and as long as its frames", "[timing]") {
    const Debugged game{busy_program()};
    const auto path = game.folder / "game.json";
    const nlohmann::json reply = json_from(*game.session, "profile 5 save " + path.string());
    const auto file = nlohmann::json::parse(test::read_bytes(path));
    const auto& profile = file["profiles"][0];
    CHECK(profile["endValue"] == reply["cycles"]);
    std::vector<std::size_t> open;
    s64 now = 0;
    s64 entries = 0;
    bool is_sound = true;
    for (const auto& event : profile["events"]) {
        is_sound &= std::exchange(now, event["at"]) <= event["at"];
        if (event["type"] == "O") {
            open.push_back(event["frame"]);
            entries += file["shared"]["frames"].at(open.back())["name"] == "on_frame" ? 1 : 0;
        } else {
            is_sound &= open.at(open.size() - 1) == event["frame"];
            open.pop_back();
        }
    }
    CHECK(is_sound);
    CHECK(open.empty());
    CHECK(entries == 4);
}

}  // namespace
}  // namespace scarab::debugger::timing
