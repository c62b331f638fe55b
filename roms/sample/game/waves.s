| The course and its difficulty. Each level flies faster, changes the time of day, adds to the
| waves that can be picked, and sends stray hazards more often.

        .equ    LEVEL_FRAMES,   15 * 60
        .equ    BANNER_FRAMES,  100
        .equ    LAST_LEVEL,     9
        .equ    FIRST_SPEED,    0x18000         | pixels a frame, with a word of fraction
        .equ    SPEED_PER_LEVEL, 0x4000
        .equ    ENTRY_X,        SCREEN_WIDTH + 16
        .equ    WAVE_WIDTH,     240
        .equ    FIRST_WAVES,    4               | how many can be picked in level 1
        .equ    WAVES_PER_LEVEL, 3

        .bss
level:          .space  2
level_timer:    .space  2                       | frames since the level began
level_speed:    .space  4
wave_distance:  .space  4                       | left to fly until the next wave
stray_timer:    .space  2

        .text
reset_waves:
        move.w  #1,level
        move.l  #FIRST_SPEED,level_speed
        move.w  #60,stray_timer
        lea     welcome_wave(pc),a2
        bsr     add_wave
        bra     begin_level

update_level:
        addq.w  #1,level_timer
        cmp.w   #BANNER_FRAMES,level_timer
        beq     clear_message
        cmp.w   #LEVEL_FRAMES,level_timer
        blo.s   1f
        move.w  #BANNER_FRAMES,level_timer
        cmp.w   #LAST_LEVEL,level
        bne     next_level
1:      rts

| Every odd level brings an ankh.
next_level:
        addq.w  #1,level
        add.l   #SPEED_PER_LEVEL,level_speed
        effect  fanfare_effect
        btst    #0,level + 1
        beq.s   begin_level
        lea     ankh_kind(pc),a0
        move.w  #ENTRY_X,d0
        moveq   #56,d1
        bsr     add_object

begin_level:
        clr.w   level_timer
        moveq   #0,d0
        move.w  level,d0
        divu    #3,d0
        swap    d0
        lsl.w   #2,d0
        move.l  times_of_day(pc,d0.w),palette_goal
        bra     announce_level

times_of_day:
        .long   dawn_colours, dusk_colours, night_colours

announce_level:
        locate  VRAM_PLANE_A, 16, MESSAGE_ROW
        write   WHITE, "LEVEL  "
        move.w  level,d1
        moveq   #1,d3
        bra     write_number

send_waves:
        bsr     send_strays
        move.l  flight_speed,d0
        sub.l   d0,wave_distance
        bmi     pick_wave
        rts

pick_wave:
        move.w  level,d0
        mulu    #WAVES_PER_LEVEL,d0
        addq.w  #FIRST_WAVES - WAVES_PER_LEVEL,d0
        cmp.w   #WAVE_COUNT,d0
        bls.s   1f
        move.w  #WAVE_COUNT,d0
1:      bsr     random_below
        lsl.w   #2,d0
        lea     waves(pc),a0
        move.l  (a0,d0.w),a2

| Puts the whole wave at a2 beyond the right edge of the screen.
add_wave:
        move.l  #WAVE_WIDTH << 16,wave_distance
1:      move.l  (a2)+,d0
        beq.s   2f
        move.l  d0,a0
        movem.w (a2)+,d0-d1
        bsr     add_object
        bra.s   1b
2:      rts

| From level 2 on, a meteor falls or a falcon comes at the hero's height now and then.
send_strays:
        cmp.w   #2,level
        blo.s   2f
        subq.w  #1,stray_timer
        bne.s   2f
        move.l  #480,d0
        divu    level,d0
        move.w  d0,stray_timer
        moveq   #96,d0
        bsr     random_below
        lea     meteor_kind(pc),a0
        move.w  d0,d1
        cmp.w   #64,d0
        blo.s   1f
        lea     falcon_kind(pc),a0
        move.w  hero_y,d1
1:      move.w  #ENTRY_X,d0
        bra     add_object
2:      rts

        .macro  one kind, x, y
        .long   \kind\()_kind
        .word   ENTRY_X + \x, \y
        .endm

| A chain of orbs from x on, at these heights.
        .macro  orbs x, heights:vararg
        .set    .Lx, \x
        .irp    y, \heights
        one     orb, .Lx, \y
        .set    .Lx, .Lx + 28
        .endr
        .endm

        .macro  end_wave
        .long   0
        .endm

waves:
        .long   rising_wave, falling_wave, arch_wave, valley_wave
        .long   low_road_wave, gate_wave, escort_wave
        .long   colonnade_wave, flock_wave, needle_wave
        .equ    WAVE_COUNT, (. - waves) / 4

welcome_wave:
        orbs    0, 104, 104, 104, 104, 104
        end_wave

rising_wave:
        orbs    0, 136, 120, 104, 88, 72
        one     obelisk, 140, 140
        end_wave

falling_wave:
        orbs    0, 64, 80, 96, 112, 128
        one     falcon, 190, 60
        end_wave

arch_wave:
        orbs    0, 124, 98, 86, 98, 124
        one     obelisk, 56, 124
        end_wave

valley_wave:
        orbs    0, 120, 144, 156, 144, 120
        one     falcon, 150, 100
        end_wave

low_road_wave:
        orbs    0, 168, 168, 168, 156, 136
        one     falcon, 110, 116
        one     falcon, 160, 68
        end_wave

gate_wave:
        orbs    0, 92, 92, 92, 92, 92
        one     obelisk, 56, 118
        one     falcon, 160, 48
        end_wave

escort_wave:
        orbs    0, 56, 48, 56, 72, 92
        one     falcon, 90, 112
        one     falcon, 140, 150
        end_wave

colonnade_wave:
        orbs    0, 124, 108, 92, 76, 64
        one     obelisk, 10, 152
        one     obelisk, 66, 122
        one     obelisk, 122, 92
        end_wave

flock_wave:
        orbs    0, 104, 104, 104, 104, 104
        one     falcon, 190, 104
        one     falcon, 220, 72
        one     falcon, 220, 136
        end_wave

needle_wave:
        orbs    0, 76, 54, 44, 54, 76
        one     obelisk, 56, 72
        one     falcon, 220, 150
        end_wave
