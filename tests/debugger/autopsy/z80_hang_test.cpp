#include "debugger/autopsy/hanging_game.hpp"

namespace scarab::debugger {

namespace {

constexpr std::string_view mailbox_driver = R"(
        ld sp,0x100
poll:   ld a,(0x80)
        or a
        jr z,poll
        xor a
        ld (0x80),a
        jr poll
)";

}  // namespace

TEST_CASE("A Z80 that cannot answer is blamed on what stopped it", "[hang]") {
    SECTION("overwritten") {
        check_hang(game_with(R"(
event:  move.w  #0x100,Z80_BUSREQ
bad:    move.b  #0x76,Z80_RAM + 0x2009
        send    1
        bra     await_z80)",
                             mailbox_driver),
                   "z80-astray", "bad");
    }
    SECTION("in reset") {
        check_hang(game_with("event: move.w #0,Z80_RESET\nsend 1\n"
                             "1: btst #0,Z80_BUSREQ\nbne.s 1b\nrts",
                             mailbox_driver),
                   "bus-not-granted", "event");
    }
    SECTION("off its bus") {
        check_hang(game_with(R"(
event:  move.w  #0x100,Z80_BUSREQ
        move.b  #1,Z80_RAM + 0x80
1:      tst.b   Z80_RAM + 0x80
        bne.s   1b
        rts)",
                             mailbox_driver),
                   "z80-held", "event");
    }
    SECTION("halted for an interrupt that it has disabled") {
        check_hang(game_with("event: send 1\nbsr await_z80\nsend 1\nbra await_z80", R"(
        ld sp,0x100
        im 1
        ei
poll:   halt
        ld a,(0x80)
        or a
        jr z,poll
        di
        xor a
        ld (0x80),a
        jr poll
        .org 0x38
        ei
        ret)"),
                   "z80-halted", "z80:$000D");
    }
    SECTION("returning with a word still pushed") {
        check_hang(game_with("event: send 1\nbra await_z80", R"(
        ld sp,0x100
poll:   ld a,(0x80)
        or a
        call nz,play
        jr poll
play:   ld hl,sample
        push hl
        ret
sample: .byte 0x3C, 0x76)"),
                   "z80-astray", "z80:$0010");
    }
    SECTION("waiting for the 68000") {
        check_hang(game_with(R"(
event:  move.w  #0x100,Z80_BUSREQ
bad:    move.b  #1,Z80_RAM + 0x81
        send    1
        bra     await_z80)",
                             R"(
poll:   ld a,(0x81)
        or a
        jr nz,poll
        ld (0x80),a
        jr poll)"),
                   "deadlock", "bad");
    }
}

TEST_CASE("A bus request that a handler withdraws is never granted", "[hang]") {
    check_hang(game_with(R"(
event:  move.l  #bad,hook
        move.w  #0x100,Z80_BUSREQ
        bsr     wait_frame
1:      btst    #0,Z80_BUSREQ
        bne.s   1b
        rts
bad:    move.w  #0,Z80_BUSREQ
        rts)",
                         mailbox_driver),
               "bus-not-granted", "bad");
}

}  // namespace scarab::debugger
