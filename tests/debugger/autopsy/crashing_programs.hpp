// Small programs with one planted bug each, at the label `bug`.
#pragma once

#include <array>
#include <string_view>

namespace scarab::debugger {

struct CrashingProgram {
    std::string_view story;
    std::string_view kind;
    std::string_view source;
    bool needs_labels = false;
};

// It follows each program. `pause` lets a frame pass.
inline constexpr std::string_view error_screen = R"(
        .text
pause:  move.w  d7,-(sp)
        move.w  #13000,d7
1:      dbra    d7,1b
        move.w  (sp)+,d7
nothing: rts
on_fault: move.w #0x2700,sr
        idle
)";

inline constexpr std::array crashing_programs{
    CrashingProgram{"a copy runs over a return address", "wild-return", R"(
        bsr     greet
        idle
greet:  lea     -8(sp),sp
        move.l  sp,a1
        lea     name,a0
copy:
bug:    move.b  (a0)+,(a1)+
        bne.s   copy
        bsr     pause
        addq.l  #8,sp
        rts
name:   .asciz  "WHO GOES THERE?")"},
    CrashingProgram{"one byte of a return address is cleared", "wild-return", R"(
        bra     main
        .word   1, 2, 3
        .org    0x300
        .word   5, 0x105, 0xFFFF
main:   bsr     work
        idle
work:   lea     -4(sp),sp
        moveq   #7,d0
bug:    clr.b   (sp,d0.w)
        addq.l  #4,sp
        rts)"},
    CrashingProgram{"an array runs into a routine pointer", "wild-jump", R"(
        move.l  #nothing,hook
        lea     scores,a0
        moveq   #0,d0
1:      move.l  #0x00900090,d1
bug:    move.l  d1,(a0,d0.w)
        addq.w  #4,d0
        cmp.w   #16,d0
        bls.s   1b
        bsr     pause
        move.l  hook,a0
        jsr     (a0)
        idle
        .bss
scores: .space  16
hook:   .space  4)"},
    CrashingProgram{"a clobbered index is stepped before it is used", "wild-jump", R"(
        clr.w   state
        lea     text,a0
        moveq   #9,d0
fill:
bug:    move.b  #0x10,(a0)+
        dbra    d0,fill
        bsr     pause
        addq.w  #4,state
        move.w  state,d0
        move.l  table(pc,d0.w),a0
        jsr     (a0)
        idle
table:  .long   nothing, nothing
        .fill   0x1100, 1, 0xFF
        .bss
text:   .space  8
state:  .space  2)",
                    true},
    CrashingProgram{"an index steps past a table of offsets", "wild-jump", R"(
        clr.b   mode
1:      moveq   #0,d0
        move.b  mode,d0
        move.w  table(pc,d0.w),d1
        jsr     table(pc,d1.w)
bug:    addq.b  #2,mode
        bra.s   1b
table:  .word   first - table, first - table
speeds: .word   6, 3, 0xFFFF
first:  rts
        .bss
mode:   .space  2)"},
    CrashingProgram{"an index steps past a table in RAM", "wild-jump", R"(
        move.l  #nothing,handlers
        move.l  #nothing,handlers + 4
        move.l  #0x00C80064,position
        clr.w   turn
1:      move.w  turn,d0
        lsl.w   #2,d0
        lea     handlers,a0
        move.l  (a0,d0.w),a0
        jsr     (a0)
bug:    addq.w  #1,turn
        bra.s   1b
        .bss
turn:   .space  2
handlers: .space 8
position: .space 4)"},
    CrashingProgram{"a caller passes a number that has no entry", "wild-jump", R"(
bug:    moveq   #2,d0
        move.l  d0,-(sp)
        bsr     play
        idle
play:   move.w  6(sp),d0
        add.w   d0,d0
        add.w   d0,d0
        move.l  sounds(pc,d0.w),a0
        jmp     (a0)
sounds: .long   nothing, nothing
volumes: .long  0x00900001)"},
    CrashingProgram{"a byte is loaded into a dirty index", "wild-jump", R"(
        move.w  #0x100,d0
        move.b  #4,mode
bug:    move.b  mode,d0
        move.l  table(pc,d0.w),a0
        jsr     (a0)
        idle
table:  .long   nothing, nothing
rest:   .fill   0x200, 1, 0xFF
        .bss
mode:   .space  2)"},
    CrashingProgram{"a mask is too wide for its table", "wild-jump", R"(
        move.w  #0x1233,seed
        addq.w  #8,seed
        move.w  seed,d0
bug:    and.w   #3,d0
        lsl.w   #2,d0
        move.l  table(pc,d0.w),a0
        jsr     (a0)
        idle
table:  .long   nothing, nothing, nothing
rest:   .long   -1
        .bss
seed:   .space  2)"},
    CrashingProgram{"a hook is cleared and then called", "wild-jump", R"(
        move.l  #nothing,hook
        bsr     pause
bug:    clr.l   hook
        bsr     pause
        move.l  hook,a0
        jsr     (a0)
        idle
        .bss
hook:   .space  4)"},
    CrashingProgram{"a hook is called before it is set", "wild-jump", R"(
        lea     hook,a0
        moveq   #3,d0
1:      clr.b   (a0)+
        dbra    d0,1b
bug:    move.l  hook,a0
        jsr     (a0)
        idle
        .bss
hook:   .space  4)"},
    CrashingProgram{"a null object's routine is the reset vector", "wild-jump", R"(
        lea     0x1000000,sp
        tst.w   has_run
        bne.s   2f
        st      has_run
        move.l  #object,target
        moveq   #4,d0
1:      bsr     pause
        dbra    d0,1b
bug:    clr.l   target
        move.l  target,a0
        move.l  4(a0),a1
        jsr     (a1)
2:      addq.l  #1,object
        bra.s   2b
        .bss
has_run: .space 2
target: .space  4
object: .space  8)"},
    CrashingProgram{"an allocation of odd size leaves the heap odd", "address-error", R"(
        move.l  #heap,free
        moveq   #13,d0
        bsr     allocate
        moveq   #8,d0
        bsr     allocate
        clr.w   (a0)
        idle
allocate: move.l free,a0
bug:    add.l   d0,free
        rts
        .bss
free:   .space  4
heap:   .space  64)"},
    CrashingProgram{"a count reaches zero and is divided by", "division-by-zero", R"(
        move.w  #2,alive
1:      moveq   #100,d0
        divu    alive,d0
bug:    subq.w  #1,alive
        bra.s   1b
        .bss
alive:  .space  2)"},
    CrashingProgram{"a subscript fails its check", "chk", R"(
        clr.w   slot
1:      move.w  slot,d0
        chk     #3,d0
bug:    addq.w  #1,slot
        bra.s   1b
        .bss
slot:   .space  2)"},
    CrashingProgram{"an early exit skips a pop", "wild-return", R"(
        move.l  #0x00900000,d2
        bsr     work
        idle
work:
bug:    movem.l d2-d3,-(sp)
        bsr     pause
        tst.w   d2
        beq.s   1f
        movem.l (sp)+,d2-d3
1:      rts)"},
    CrashingProgram{"a routine pops more than it pushed", "wild-return", R"(
        move.l  #0x00900000,-(sp)
        bsr     work
        idle
work:   move.w  d2,-(sp)
bug:    move.l  (sp)+,d2
        rts)"},
    CrashingProgram{"a handler ends in RTS", "wild-return", R"(
        vdp_register 1, 0x24
        move.w  #0x2000,sr
        idle
on_frame: addq.w #1,d0
bug:    rts)"},
    CrashingProgram{"a handler does not restore a register", "address-error", R"(
        vdp_register 1, 0x24
        move.w  #0x2000,sr
        lea     count,a2
1:      addq.w  #1,(a2)
        bra.s   1b
on_frame:
bug:    move.l  text,a2
        rte
text:   .long   0xFF0001
        .bss
count:  .space  2)"},
    CrashingProgram{"a handler changes the count of a fill", "wild-jump", R"(
        move.l  #nothing,hook
        vdp_register 1, 0x24
        move.w  #0x2000,sr
        lea     buffer,a0
        move.w  #0x3FFF,d3
1:      st      (a0)+
        dbra    d3,1b
        move.l  hook,a0
        jsr     (a0)
        idle
on_frame: vdp_register 1, 0x04
bug:    move.w  #0x4000,d3
        rte
        .bss
buffer: .space  0x4000
hook:   .space  4)"},
    CrashingProgram{"a queue that is never emptied reaches a routine pointer", "wild-jump", R"(
        move.l  #nothing,hook
        move.l  #queue,tail
1:      move.l  tail,a1
bug:    move.l  #0x900000,(a1)
        addq.l  #4,tail
        bsr     pause
        move.l  hook,a0
        jsr     (a0)
        bra.s   1b
        .bss
tail:   .space  4
queue:  .space  16
hook:   .space  4)"},
    CrashingProgram{"a subroutine does not restore a register", "wild-jump", R"(
        move.l  #0x900000,score
        lea     nothing,a3
        bsr     show
        jsr     (a3)
        idle
show:
bug:    move.l  score,a3
        rts
        .bss
score:  .space  4)"},
    CrashingProgram{"a pointer to a local variable outlives it", "wild-jump", R"(
        bsr     enrol
        move.l  #0x900000,-(sp)
        move.l  (sp),-(sp)
        move.l  entry,a0
        move.l  (a0),a0
        jsr     (a0)
        idle
enrol:  pea     nothing
bug:    move.l  sp,entry
        addq.l  #4,sp
        rts
        .bss
entry:  .space  4)"},
    CrashingProgram{"endless recursion goes through all of RAM", "stack-overflow", R"(
        bsr     descend
descend: movem.l d0-d7,-(sp)
bug:    bsr     descend)"},
    CrashingProgram{"a loop leaks the stack down to a variable", "stack-overflow", R"(
        lea     stack_top,sp
        move.l  sp,d6
        move.l  #nothing,hook
1:
bug:    move.l  #0x900000,-(sp)
        move.l  hook,a0
        jsr     (a0)
        bra.s   1b
        .bss
hook:   .space  4
room:   .space  0x400
stack_top:)"},
    CrashingProgram{"a subroutine jumps back to the main loop", "stack-overflow", R"(
        lea     stack_top,sp
        move.l  #nothing,hook
main:   move.l  hook,a0
        jsr     (a0)
        bsr     die
        bra.s   main
die:    move.l  #-1,-(sp)
        addq.l  #4,sp
bug:    bra     main
        .bss
hook:   .space  4
room:   .space  0x100
stack_top:)"},
    CrashingProgram{"a large frame reaches the variables", "stack-overflow", R"(
        lea     stack_top,sp
        move.l  #nothing,hook
        bsr     work
        move.l  hook,a0
        jsr     (a0)
        idle
work:
bug:    link    a6,#-0x408
        move.l  sp,a0
        moveq   #15,d0
1:      st      (a0)+
        dbra    d0,1b
        unlk    a6
        rts
        .bss
        .space  16
hook:   .space  4
room:   .space  0x400
stack_top:)"},
    CrashingProgram{"a slow handler lets itself be interrupted", "stack-overflow", R"(
        lea     stack_top,sp
        move.l  #nothing,hook
        vdp_register 10, 0
        vdp_register 0, 0x14
        vdp_register 1, 0x44
        move.w  #0x2000,sr
        idle
on_line: move.l hook,a0
        jsr     (a0)
bug:    move.w  #0x2000,sr
        moveq   #99,d0
1:      dbra    d0,1b
        rte
        .bss
hook:   .space  4
room:   .space  0x100
stack_top:)"},
    CrashingProgram{"code in RAM is written over", "bad-code-in-ram", R"(
        move.l  #0x4E714E71,routine
        move.w  #0x4E75,routine + 4
        jsr     routine
        lea     buffer,a0
        moveq   #11,d0
fill:
bug:    st      (a0)+
        dbra    d0,fill
        bsr     pause
        jsr     routine
        idle
        .bss
buffer: .space  8
routine: .space 6)"},
    CrashingProgram{"too little code is copied to RAM", "bad-code-in-ram", R"(
        lea     code,a0
        lea     routine,a1
        moveq   #1,d0
copy:
bug:    move.w  (a0)+,(a1)+
        dbra    d0,copy
        jsr     routine
        idle
code:   nop
        nop
        rts
        .bss
routine: .space 64)"},
    CrashingProgram{"a routine lacks its return", "ran-into-data", R"(
        bsr     work
        idle
work:   moveq   #1,d0
bug:    addq.w  #1,d0
table:  .word   2, 0x300, 0xFFFF)"},
    CrashingProgram{"the status register is loaded without the supervisor bit",
                    "privilege-violation", R"(
bug:    move.w  #0x0700,sr
        bsr     pause
        move.w  #0x2700,sr
        idle)"},
    CrashingProgram{"an interrupt without a handler is enabled", "unexpected-interrupt", R"(
        .set    on_line, on_fault
        vdp_register 10, 0
        vdp_register 1, 0x44
bug:    vdp_register 0, 0x14
        move.w  #0x2000,sr
        idle)"},
    CrashingProgram{"an assertion fails", "illegal-instruction", R"(
        bsr     pause
bug:    illegal)"},
    CrashingProgram{"the stack pointer is made odd", "double-fault", R"(
bug:    subq.l  #3,sp
        moveq   #0,d0
        bsr     pause)"},
    CrashingProgram{"a pointer that start-up code copied with the others is made odd",
                    "address-error", R"(
        lea     image,a0
        lea     first,a1
        moveq   #7,d0
1:      move.b  (a0)+,(a1)+
        dbra    d0,1b
        bsr     pause
        move.l  second,a2
bug:    addq.l  #1,a2
        clr.w   (a2)
        idle
image:  .long   0xFF9000, 0xFF9100
        .bss
first:  .space  4
second: .space  4)",
                    true},
    CrashingProgram{"a pointer is set to where nothing answers", "lock-up", R"(
bug:    move.l  #0xB00000,cursor
        bsr     pause
        move.l  cursor,a0
        tst.w   (a0)
        idle
        .bss
cursor: .space  4)"},
    CrashingProgram{"the VDP is given a new command before it is read", "lock-up", R"(
        vdp_register 1, 0x04
        move.l  #0,VDP_CTRL
        bsr     colour
        move.w  VDP_DATA,d0
        idle
colour:
bug:    move.l  #0xC0000000,VDP_CTRL
        rts)"},
};

}  // namespace scarab::debugger
