// A small game, and an event that may make it hang.
#pragma once

#include "debugger/autopsy/hang.hpp"
#include "debugger/debugged.hpp"
#include "debugger/past/past.hpp"

namespace scarab::debugger {

// `main` plays 24 frames, calls `event` and goes on. The handler calls `hook` and sets `flag`.
inline constexpr std::string_view small_game = R"(
        vdp_register 1, 0x64
        move.l  #no_hook,hook
        .ifdef  .Luses_z80
        start_z80
        .endif
        move.w  #0x2000,sr
main:   moveq   #23,d7
1:      bsr     wait_frame
        dbra    d7,1b
        bsr     event
2:      bsr     wait_frame
        bra.s   2b
wait_frame:
        sf      flag
1:      tst.b   flag
        beq.s   1b
        rts
on_frame:
        movem.l d0-d1/a0,-(sp)
        addq.w  #1,frames
        tst.b   busy
        bne.s   1f
        move.l  hook,a0
        jsr     (a0)
        st      flag
1:      movem.l (sp)+,d0-d1/a0
no_handler:
        rte
no_hook:
        rts
        .macro  send command
        move.w  #0x100,Z80_BUSREQ
        move.b  #\command,Z80_RAM + 0x80
        move.w  #0,Z80_BUSREQ
        .endm
await_z80:
1:      moveq   #20,d0
2:      dbra    d0,2b
        move.w  #0x100,Z80_BUSREQ
        move.b  Z80_RAM + 0x80,d1
        move.w  #0,Z80_BUSREQ
        tst.b   d1
        bne.s   1b
        rts
        .bss
hook:   .space  4
frames: .space  2
flag:   .space  2
busy:   .space  2
done:   .space  2
count:  .space  2
nodes:  .space  12
        .text
)";

inline std::string game_with(std::string_view event, std::string_view driver = "") {
    return (driver.empty() ? "" : ".set .Luses_z80, 1\n") + std::string{small_game} +
           std::string{event} + (driver.empty() ? "" : test::z80_code(driver));
}

inline std::optional<Autopsy> hang_after(const Debugged& game, s64 frames) {
    game.run(Goal::Kind::Frames, frames);
    return game.ask([](Past& past) { return find_hang(past); });
}

// The culprit is the instruction at that label, or at that address of the Z80, or none for "".
inline void check_hang(const std::string& program, std::string_view kind, std::string_view culprit,
                       s64 frames = 40) {
    const Debugged game{program};
    const auto found = hang_after(game, frames);
    REQUIRE(found);
    const Autopsy autopsy = found.value_or(Autopsy{});
    INFO(autopsy.message);
    CHECK(autopsy.verdict == Autopsy::Verdict::Hang);
    CHECK(autopsy.kind == kind);
    CHECK((autopsy.culprit ? address_text(autopsy.culprit->where()) : "") ==
          (culprit.empty() ? "" : address_text(game.place(culprit))));
    CHECK(autopsy.frame >= 23);
    CHECK(autopsy.frame <= 29);
}

}  // namespace scarab::debugger
