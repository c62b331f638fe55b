#include "debugger/autopsy/hanging_game.hpp"

namespace scarab::debugger {

namespace {

void check_no_hang(const std::string& program) {
    const Debugged game{program};
    const auto found = hang_after(game, 40);
    INFO(found.value_or(Autopsy{}).message);
    CHECK_FALSE(found);
}

}  // namespace

TEST_CASE("A mask that blocks a wait is blamed through saves and restores", "[hang]") {
    const Debugged game{game_with(R"(
event:  move.w  #0x2700,sr
        move.w  sr,-(sp)
        or.w    #0x700,sr
        move.w  (sp)+,sr
        move.w  #0x2700,sr
        rts)")};
    const Autopsy autopsy = hang_after(game, 200).value_or(Autopsy{});

    CHECK(autopsy.kind == "interrupts-masked");
    CHECK(autopsy.message ==
          "Since frame 24 the 68000 has been waiting in `wait_frame` for [$FF8006 flag].b to "
          "change. No interrupt gets through, since the 68000's mask is 7. In frame 24, `event` "
          "masked interrupts.");
    CHECK(autopsy.last_sane.value_or(Site{}).stack.size() == 2);
    REQUIRE(autopsy.chain.size() == 2);
    CHECK(autopsy.chain[0].site.label == "event");
}

TEST_CASE("An interrupt that cannot come is a hang", "[hang]") {
    SECTION("for a flag") {
        check_hang(game_with("event: nop\nbad: vdp_register 1, 0x44\nvdp_register 1, 0x04\nrts"),
                   "interrupt-disabled", "bad");
    }
    SECTION("for a count") {
        check_hang(game_with(R"(
event:  move.w  frames,d0
bad:    or.w    #0x600,sr
1:      cmp.w   frames,d0
        beq.s   1b
        rts)"),
                   "interrupts-masked", "bad");
    }
    SECTION("for STOP") {
        check_hang(game_with("event: vdp_register 1, 0x44\nstop #0x2300\nrts"),
                   "interrupt-disabled", "event");
        check_hang(game_with("event: stop #0x2700\nrts"), "interrupts-masked", "event");
    }
    SECTION("for a line") {
        check_hang(game_with(R"(
event:  vdp_register 0, 0x14
bad:    vdp_register 10, 240
1:      tst.b   done
        beq.s   1b
        rts
on_line:
        st      done
        rte)"),
                   "interrupt-disabled", "bad");
    }
    SECTION("inside its own handler") {
        check_hang(game_with(R"(
event:  move.l  #fade,hook
        rts
fade:   nop
bad:    bsr     wait_frame
        rts)"),
                   "wait-in-handler", "bad");
    }
}

TEST_CASE("A handler that no longer sets the flag is traced to the reason", "[hang]") {
    check_hang(game_with("event: st busy\nrts"), "handler-skips", "event");
    check_hang(game_with(R"(
event:  move.l  #answer,hook
        bsr     await
bad:    move.l  #no_hook,hook
await:  sf      done
1:      tst.b   done
        beq.s   1b
        rts
answer: st      done
        rts)"),
               "handler-skips", "bad");
}

TEST_CASE("A signal that is cleared before it is seen is a hang", "[hang]") {
    check_hang(game_with(R"(
event:  move.l  #answer,hook
        st      count
        bsr     wait_frame
bad:    sf      done
1:      tst.b   done
        beq.s   1b
        rts
answer: tst.b   count
        beq.s   1f
        sf      count
        st      done
1:      rts)"),
               "lost-signal", "bad");
    check_hang(game_with(R"(
event:  move.l  #answer,hook
1:      tst.b   done
        beq.s   1b
        rts
answer: st      done
bad:    sf      done
        rts)"),
               "lost-signal", "bad");
}

TEST_CASE("A lock that is never released is blamed on whoever took it", "[hang]") {
    check_hang(game_with(R"(
event:  st      done
        bsr     await
        rts
await:  bsr     wait_frame
        tst.b   done
        bne.s   await
        rts)"),
               "never-written", "event");
}

TEST_CASE("A hang begins with the wait that never ends, not with a slow one before it", "[hang]") {
    const Debugged game{R"(
        vdp_register 1, 0x64
        move.w  #0x2000,sr
        move.w  #30,count
        bsr     await
        move.w  #0x2700,sr
        move.w  #30,count
        bsr     await
await:  tst.w   count
        bne.s   await
        rts
on_frame:
        subq.w  #1,count
        rte
        .bss
count:  .space  2)"};

    CHECK(hang_after(game, 400).value_or(Autopsy{}).frame == 30);
}

TEST_CASE("Handlers that leave no time are a hang", "[hang]") {
    check_hang(game_with(R"(
event:  vdp_register 10, 0
        move.l  #slow,hook
        vdp_register 0, 0x14
        rts
slow:   move.w  #20000,d0
1:      dbra    d0,1b
        rts
on_line:
        rte)"),
               "interrupt-storm", "");
}

TEST_CASE("A status or a beam position that cannot come is a hang", "[hang]") {
    check_hang(game_with(R"(
event:  vdp_register 1, 0x24
1:      btst    #3,VDP_CTRL + 1
        bne.s   1b
        rts)"),
               "status-never-comes", "event");
    check_hang(game_with(R"(
event:  move.w  #300,d0
1:      moveq   #0,d1
        move.b  VDP_HV,d1
        cmp.w   d0,d1
        bne.s   1b
        rts)"),
               "status-never-comes", "event");
}

TEST_CASE("A loop whose exit test can never hold is a hang", "[hang]") {
    SECTION("a count that steps over its end") {
        check_hang(game_with(R"(
event:  moveq   #7,d0
        bsr     pairs
        rts
pairs:  subq.l  #2,d0
        bne.s   pairs
        rts)"),
                   "missed-count", "event");
    }
    SECTION("the same, once a frame") {
        check_hang(game_with(R"(
event:  move.w  #3,count
        bsr     scroll
        rts
scroll: bsr     wait_frame
        addq.w  #4,count
        cmp.w   #320,count
        bne.s   scroll
        rts)"),
                   "missed-count", "event");
    }
    SECTION("a limit that a byte cannot reach") {
        check_hang(game_with(R"(
event:  move.w  #300,d2
        bsr     fill
        rts
fill:   moveq   #0,d0
1:      addq.b  #1,d0
        cmp.w   d2,d0
        blo.s   1b
        rts)"),
                   "endless-loop", "event");
    }
    SECTION("a circular list") {
        check_hang(game_with(R"(
event:  move.l  #nodes + 4,nodes
        move.l  #nodes + 8,nodes + 4
bad:    move.l  #nodes + 4,nodes + 8
        lea     nodes,a0
1:      addq.l  #1,d1
        move.l  (a0),d0
        move.l  d0,a0
        bne.s   1b
        rts)"),
                   "circular-list", "bad");
    }
    SECTION("a missing terminator") {
        check_hang(game_with(R"(
event:  lea     on_frame,a0
        bsr     skip
        rts
skip:   move.l  #0x12345678,d0
        not.l   d0
1:      cmp.l   (a0)+,d0
        bne.s   1b
        rts)"),
                   "missing-terminator", "event");
    }
}

TEST_CASE("What ends by itself or by a button is no hang", "[hang]") {
    SECTION("a wait for a button") {
        check_no_hang(game_with("event: btst #4,0xA10003\nbne.s event\nrts"));
    }
    SECTION("a long computation") {
        check_no_hang(game_with(R"(
event:  move.w  #0x2700,sr
        move.l  #20000000,d0
1:      subq.l  #1,d0
        bne.s   1b
        rts)"));
    }
    SECTION("ten minutes by the handler's count") {
        check_no_hang(game_with("event: cmp.w #36000,frames\nbne.s event\nrts"));
    }
    SECTION("a flag that the handler sets after counting frames and seconds") {
        check_no_hang(game_with(R"(
event:  move.l  #timer,hook
1:      tst.b   done
        beq.s   1b
        rts
timer:  cmp.w   #1000,frames
        blo.s   1f
        clr.w   frames
        addq.w  #1,count
        cmp.w   #50,count
        blo.s   1f
        st      done
1:      rts)"));
    }
    SECTION("an idle main loop") {
        check_no_hang(game_with("event: stop #0x2000\nbra.s event"));
    }
    SECTION("an end on purpose") {
        check_no_hang(game_with("event: move.w #0x2700,sr\nidle"));
        check_no_hang(game_with("event: stop #0x2700\nbra.s event"));
    }
    SECTION("a main loop that walks a list and draws until the game is over") {
        check_no_hang(game_with(R"(
event:  move.l  #nodes + 4,nodes
1:      bsr     wait_frame
        move.w  frames,VDP_DATA
        move.l  #nodes,d0
2:      move.l  d0,a0
        cmp.l   #-1,(a0)
        beq.s   3f
        move.l  (a0),d0
        bne.s   2b
        bra.s   1b
3:      rts)"));
    }
    SECTION("a main loop whose event has passed") {
        check_no_hang(game_with(R"(
event:  bsr     wait_frame
        cmp.w   #5,frames
        bne.s   event
        bsr     no_hook
        bra.s   event)"));
    }
}

TEST_CASE("The watch raises an alarm within seconds, and starts afresh after an edit", "[hang]") {
    const Debugged game{game_with("event: move.w #0x2700,sr\nrts")};
    game.run(Goal::Kind::Frames, 24);
    CHECK_FALSE(game->alarm());

    game.run(Goal::Kind::Frames, 240);
    CHECK(game->alarm().value_or(Alarm{}).summary ==
          "The game has hung: it waits for something that cannot come.");

    REQUIRE(game->assign("sr", 0x2000));
    game.run(Goal::Kind::Frames, 240);
    CHECK_FALSE(game->alarm());
}

}  // namespace scarab::debugger
