| The landscape. Both planes are cut into bands of lines, and nearer bands scroll faster.

        .equ    RIVER_LINES,    40
        .equ    SCROLL_A,       0               | offsets in a line's entry of line_scroll
        .equ    SCROLL_B,       2

        .bss
flight_speed:   .space  4                       | pixels a frame, with a word of fraction
distance_flown: .space  4

        .text
draw_scenery:
        lea     scenery_layout(pc),a0
        bra     place_pictures

scenery_layout:
|                               plane     column row
        place   sky,            VRAM_PLANE_B,  0,  0, PALETTE_SKY, 64
        place   stars,          VRAM_PLANE_B,  0,  0, PALETTE_SKY, 2
        place   high_cloud,     VRAM_PLANE_B,  0,  6, PALETTE_SKY
        place   high_cloud,     VRAM_PLANE_B, 35,  6, PALETTE_SKY
        place   low_cloud,      VRAM_PLANE_B, 28, 10, PALETTE_SKY
        place   low_cloud,      VRAM_PLANE_B, 52, 10, PALETTE_SKY
        place   sun,            VRAM_PLANE_B, 21, 12, PALETTE_SKY
        place   river,          VRAM_PLANE_B,  0, 18, PALETTE_SKY, 4
        place   reflection,     VRAM_PLANE_B, 24, 18, PALETTE_SKY
        place   sand,           VRAM_PLANE_B,  0, 23, PALETTE_LAND, 4

        place   far_dunes,      VRAM_PLANE_A,  0, 16, PALETTE_LAND, 2
        place   great_pyramids, VRAM_PLANE_A,  0, 12, PALETTE_LAND
        place   small_pyramids, VRAM_PLANE_A, 40, 14, PALETTE_LAND
        place   reeds,          VRAM_PLANE_A,  0, 22, PALETTE_LAND, 16
        place   palm_pair,      VRAM_PLANE_A,  4, 18, PALETTE_LAND
        place   palm,           VRAM_PLANE_A, 19, 19, PALETTE_LAND
        place   palm_pair,      VRAM_PLANE_A, 35, 18, PALETTE_LAND
        place   palm,           VRAM_PLANE_A, 42, 19, PALETTE_LAND
        place   palm,           VRAM_PLANE_A, 56, 19, PALETTE_LAND
        place   near_dunes,     VRAM_PLANE_A,  0, 25, PALETTE_LAND+IN_FRONT, 2
        .word   0

| Speeds are in 128ths of the flight's. Each line of a band is `gain` faster than the one above.
        .macro  band plane, top, lines, speed, gain=0
        .word   \lines, \top * 4 + \plane, \speed, \gain
        .endm

bands:
|                         top lines speed gain
        band    SCROLL_B,   0,  40,    1        | stars
        band    SCROLL_B,  48,  24,   20        | high clouds
        band    SCROLL_B,  80,  16,   12        | low clouds
        band    SCROLL_A,  96,  48,    8        | pyramids
        band    SCROLL_A, 144,  48,   56        | palms and reeds
        band    SCROLL_B, 184,  40,   52,   2   | sand
        band    SCROLL_A, 200,  24,  160        | near dunes
        .word   0

scroll_scenery:
        move.l  flight_speed,d0
        add.l   d0,distance_flown
        lea     bands(pc),a0
        bra.s   3f
1:      lea     line_scroll,a1
        add.w   (a0)+,a1
        bsr     scale_distance
        move.l  d0,d2
        bsr     scale_distance
        subq.w  #1,d3
2:      move.l  d2,d1
        swap    d1
        move.w  d1,(a1)
        addq.l  #4,a1
        add.l   d0,d2
        dbra    d3,2b
3:      move.w  (a0)+,d3
        bne.s   1b
        bra     ripple_river

| Returns in d0 the scroll, with a word of fraction, for the speed at (a0)+. When distance_flown
| wraps, every band has moved a whole number of planes, so nothing jumps.
scale_distance:
        move.l  distance_flown,d0
        lsr.l   #7,d0
        move.w  d0,d1
        swap    d0
        mulu    (a0),d0
        mulu    (a0)+,d1
        swap    d0
        clr.w   d0
        add.l   d1,d0
        neg.l   d0
        rts

| The river only sways, so that the sun's reflection stays under the sun.
ripple_river:
        lea     line_scroll + HORIZON * 4 + SCROLL_B,a1
        move.w  frame_count,d2
        add.w   d2,d2
        moveq   #8,d1                           | the sway, in eighths of a pixel
        moveq   #RIVER_LINES - 1,d3
1:      move.w  d2,d0
        bsr     sine_of
        muls    d1,d0
        asr.w   #8,d0
        asr.w   #3,d0
        move.w  d0,(a1)
        addq.l  #4,a1
        sub.w   #27,d2
        addq.w  #1,d1
        dbra    d3,1b
        rts
