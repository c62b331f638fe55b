| Everything in flight but the hero. What an object does is up to its kind: see kinds.s.

        .equ    MAX_OBJECTS,    32

        .equ    OBJECT_KIND,    0               | an address, or 0 in a free slot
        .equ    OBJECT_X,       4               | a word of pixels, then a word of fraction
        .equ    OBJECT_Y,       8
        .equ    OBJECT_HOME_Y,  10              | where it started
        .equ    OBJECT_AGE,     12              | frames
        .equ    OBJECT_PASSED,  14              | set once an orb is behind the hero
        .equ    OBJECT_BYTES,   16

        .equ    KIND_UPDATE,    0               | moves and draws the object at a3
        .equ    KIND_TOUCH,     4               | runs while the hero's centre is in reach
        .equ    KIND_REACH_X,   8
        .equ    KIND_REACH_UP,  10
        .equ    KIND_REACH_DOWN, 12

        .macro  kind update, touch, reach_x, reach_up, reach_down
        .long   \update, \touch
        .word   \reach_x, -\reach_up, \reach_down
        .endm

        .bss
objects:        .space  MAX_OBJECTS * OBJECT_BYTES
objects_end:

        .text
remove_objects:
        lea     objects,a0
        moveq   #MAX_OBJECTS - 1,d0
1:      clr.l   OBJECT_KIND(a0)
        lea     OBJECT_BYTES(a0),a0
        dbra    d0,1b
        rts

| Adds an object of kind a0 at x = d0 and y = d1, if a slot is free. Changes only d2 and a1.
add_object:
        lea     objects - OBJECT_BYTES,a1
        moveq   #MAX_OBJECTS - 1,d2
1:      lea     OBJECT_BYTES(a1),a1
        tst.l   OBJECT_KIND(a1)
        dbeq    d2,1b
        bne.s   2f
        move.l  a0,OBJECT_KIND(a1)
        move.w  d0,OBJECT_X(a1)
        clr.w   OBJECT_X + 2(a1)
        move.w  d1,OBJECT_Y(a1)
        move.w  d1,OBJECT_HOME_Y(a1)
        clr.w   OBJECT_AGE(a1)
        clr.w   OBJECT_PASSED(a1)
2:      rts

update_objects:
        move.l  a3,-(sp)
        lea     objects,a3
1:      tst.l   OBJECT_KIND(a3)
        beq.s   2f
        bsr     update_object
2:      lea     OBJECT_BYTES(a3),a3
        cmp.l   #objects_end,a3
        bne.s   1b
        move.l  (sp)+,a3
        rts

update_object:
        move.l  flight_speed,d0
        sub.l   d0,OBJECT_X(a3)
        cmp.w   #-24,OBJECT_X(a3)
        blt     remove_object
        addq.w  #1,OBJECT_AGE(a3)
        bsr     touch_hero
        move.l  OBJECT_KIND(a3),a0
        move.l  KIND_UPDATE(a0),a0
        jmp     (a0)

remove_object:
        clr.l   OBJECT_KIND(a3)
        rts

touch_hero:
        tst.w   lives
        beq.s   2f
        move.l  OBJECT_KIND(a3),a0
        move.w  hero_x,d0
        sub.w   OBJECT_X(a3),d0
        bpl.s   1f
        neg.w   d0
1:      cmp.w   KIND_REACH_X(a0),d0
        bge.s   2f
        move.w  hero_y,d0
        sub.w   OBJECT_Y(a3),d0
        cmp.w   KIND_REACH_UP(a0),d0
        ble.s   2f
        cmp.w   KIND_REACH_DOWN(a0),d0
        bge.s   2f
        move.l  KIND_TOUCH(a0),a0
        jmp     (a0)
2:      rts

| Draws frame d2 of sprite a0 at the object's place.
draw_object:
        move.w  OBJECT_X(a3),d0
        move.w  OBJECT_Y(a3),d1
        bra     draw_sprite

| Swings the object d1 pixels above and below its home, d0 / 256 of a swing each frame.
sway_object:
        mulu    OBJECT_AGE(a3),d0
        bsr     sine_of
        muls    d1,d0
        asr.l   #8,d0
        add.w   OBJECT_HOME_Y(a3),d0
        move.w  d0,OBJECT_Y(a3)
        rts
