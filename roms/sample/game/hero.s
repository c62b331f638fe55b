| The scarab: flying, dashing and getting hurt.

        .equ    HERO_STEP,      2               | pixels a frame
        .equ    HERO_MIN_X,     20
        .equ    HERO_MAX_X,     SCREEN_WIDTH - 20
        .equ    HERO_MIN_Y,     32
        .equ    HERO_MAX_Y,     190

        .equ    FIRST_LIVES,    3
        .equ    MAX_LIVES,      5
        .equ    DASH_FRAMES,    22
        .equ    RECHARGE_FRAMES, 90
        .equ    SHIELD_FRAMES,  120

        .bss
hero_x:         .space  2                       | its centre on the screen
hero_y:         .space  2
lives:          .space  2
dash_timer:     .space  2
recharge_timer: .space  2                       | frames until the next dash
shield_timer:   .space  2                       | frames of safety after being hurt
fall_speed:     .space  2                       | in eighths of a pixel

| Counts a timer down to zero.
        .macro  count_down timer
        tst.w   \timer
        beq.s   .Lzero\@
        subq.w  #1,\timer
.Lzero\@:
        .endm

| Moves the hero while a direction is held, as far as the limit.
        .macro  steer button, position, step, limit
        test_buttons pad_held, \button
        beq.s   .Lstay\@
        cmp.w   #\limit,\position
        .if     \step < 0
        ble.s   .Lstay\@
        .else
        bge.s   .Lstay\@
        .endif
        add.w   #\step,\position
.Lstay\@:
        .endm

        .text
reset_hero:
        move.w  #72,hero_x
        move.w  #104,hero_y
        move.w  #FIRST_LIVES,lives
        clr.w   dash_timer
        clr.w   recharge_timer
        clr.w   shield_timer
        move.w  #-20,fall_speed
        rts

update_hero:
        steer   BUTTON_LEFT,  hero_x, -HERO_STEP, HERO_MIN_X
        steer   BUTTON_RIGHT, hero_x,  HERO_STEP, HERO_MAX_X
        steer   BUTTON_UP,    hero_y, -HERO_STEP, HERO_MIN_Y
        steer   BUTTON_DOWN,  hero_y,  HERO_STEP, HERO_MAX_Y
        count_down shield_timer
        count_down recharge_timer
        count_down dash_timer
        bsr     try_dash
        move.l  level_speed,flight_speed
        tst.w   dash_timer
        bne     keep_dashing
        rts

try_dash:
        tst.w   recharge_timer
        bne.s   1f
        test_buttons pad_pressed, BUTTON_A+BUTTON_B+BUTTON_C
        beq.s   1f
        move.w  #DASH_FRAMES,dash_timer
        move.w  #RECHARGE_FRAMES,recharge_timer
        effect  dash_effect
1:      rts

| The hero keeps its place on the screen while the world rushes past, and sheds sparkles.
keep_dashing:
        addq.w  #3,flight_speed
        moveq   #3,d0
        and.w   dash_timer,d0
        bne.s   1f
        lea     sparkle_kind(pc),a0
        move.w  hero_x,d0
        sub.w   #12,d0
        move.w  hero_y,d1
        bra     add_object
1:      rts

hurt_hero:
        tst.w   shield_timer
        bne.s   1f
        move.w  #SHIELD_FRAMES,shield_timer
        subq.w  #1,lives
        clr.w   chain
        effect  hurt_effect
        bra     play_boom
1:      rts

| After its last life the hero hops, then falls off the screen.
drop_hero:
        clr.w   shield_timer
        cmp.w   #SCREEN_HEIGHT + 32,hero_y
        bge.s   1f
        addq.w  #1,fall_speed
        move.w  fall_speed,d0
        asr.w   #3,d0
        add.w   d0,hero_y
1:      rts

draw_hero:
        btst    #2,shield_timer + 1             | it blinks while shielded
        bne.s   1f
        move.w  frame_count,d2
        lsr.w   #1,d2
        and.w   #3,d2
        move.b  wing_beat(pc,d2.w),d2
        lea     wings_sprite(pc),a0
        bsr     draw_hero_part
        moveq   #0,d2
        lea     body_sprite(pc),a0
        bra     draw_hero_part
1:      rts

wing_beat:
        .byte   0, 1, 2, 1

| Draws frame d2 of sprite a0 at the hero's place, bobbing a little.
draw_hero_part:
        move.w  frame_count,d0
        lsl.w   #2,d0
        bsr     sine_of
        muls    #3,d0
        asr.w   #8,d0
        asr.w   #1,d0
        move.w  hero_y,d1
        add.w   d0,d1
        move.w  hero_x,d0
        bra     draw_sprite

body_sprite:    sprite  scarab_body,  32, 24, -16, -11, PALETTE_JEWELS
wings_sprite:   sprite  scarab_wings, 24, 16, -20, -20, PALETTE_JEWELS
