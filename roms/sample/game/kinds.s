| How each kind of object moves, looks and meets the hero. The object is at a3.
| Prizes reach further than they look and hazards less far, which feels fair.

        .equ    SPARKLE_FRAMES, 16
        .equ    SCATTER_POINTS, 50
        .equ    ANKH_POINTS,    100
        .equ    GROUND_Y,       SCREEN_HEIGHT

        .text
|                                                       reach: x  up  down
orb_kind:       kind    update_orb,     gather_orb,           20, 18,  18
ankh_kind:      kind    update_ankh,    gather_ankh,          20, 18,  18
falcon_kind:    kind    update_falcon,  meet_flier,           20, 10,  10
meteor_kind:    kind    update_meteor,  meet_flier,           14,  9,   9
obelisk_kind:   kind    update_obelisk, meet_obelisk,         15,  2, 200
sparkle_kind:   kind    update_sparkle, 0,                     0,  0,   0

orb_sprite:     sprite  orb,           16, 16,  -8,  -8, PALETTE_JEWELS
ankh_sprite:    sprite  ankh,          16, 16,  -8,  -8, PALETTE_JEWELS
sparkle_sprite: sprite  sparkle,       16, 16,  -8,  -8, PALETTE_JEWELS
falcon_sprite:  sprite  falcon,        32, 32, -16, -16, PALETTE_HAZARDS
meteor_sprite:  sprite  meteor,        24, 16,  -6,  -9, PALETTE_HAZARDS
tip_sprite:     sprite  obelisk_tip,   16, 16,  -8,   0, PALETTE_HAZARDS
shaft_sprite:   sprite  obelisk_shaft, 16, 32,  -8,   0, PALETTE_HAZARDS

| An orb that gets past the hero breaks the chain.
update_orb:
        moveq   #20,d0
        add.w   OBJECT_X(a3),d0
        cmp.w   hero_x,d0
        bge.s   1f
        bset    #0,OBJECT_PASSED(a3)
        bne.s   1f
        clr.w   chain
1:      move.w  OBJECT_AGE(a3),d2
        lsr.w   #2,d2
        and.w   #3,d2
        lea     orb_sprite(pc),a0
        bra     draw_object

gather_orb:
        bsr     extend_chain
        bra     turn_to_sparkle

update_ankh:
        moveq   #3,d0
        moveq   #12,d1
        bsr     sway_object
        moveq   #0,d2
        lea     ankh_sprite(pc),a0
        bra     draw_object

gather_ankh:
        cmp.w   #MAX_LIVES,lives
        beq.s   1f
        addq.w  #1,lives
1:      moveq   #ANKH_POINTS,d0
        bsr     add_points
        effect  fanfare_effect
        bra     turn_to_sparkle

update_falcon:
        sub.l   #0xC000,OBJECT_X(a3)            | three quarters of a pixel
        moveq   #2,d0
        moveq   #14,d1
        bsr     sway_object
        move.w  OBJECT_AGE(a3),d2
        lsr.w   #3,d2
        and.w   #3,d2
        lea     wing_beat(pc),a0
        move.b  (a0,d2.w),d2
        lea     falcon_sprite(pc),a0
        bra     draw_object

update_meteor:
        subq.w  #1,OBJECT_X(a3)
        addq.w  #1,OBJECT_Y(a3)
        cmp.w   #GROUND_Y - 16,OBJECT_Y(a3)
        blt.s   1f
        bsr     turn_to_sparkle
1:      moveq   #0,d2
        move.w  OBJECT_Y(a3),d2
        lsr.w   #2,d2
        divu    #3,d2
        swap    d2
        lea     meteor_sprite(pc),a0
        bra     draw_object

| A dash scatters whatever flies.
meet_flier:
        tst.w   dash_timer
        beq     hurt_hero
        moveq   #SCATTER_POINTS,d0
        bsr     add_points
        effect  scatter_effect
        bra     turn_to_sparkle

| Its position is its tip, and the shaft repeats down to the ground.
update_obelisk:
        move.l  d4,-(sp)
        moveq   #0,d2
        lea     tip_sprite(pc),a0
        bsr     draw_object
        moveq   #16,d4
        add.w   OBJECT_Y(a3),d4
1:      move.w  OBJECT_X(a3),d0
        move.w  d4,d1
        moveq   #0,d2
        lea     shaft_sprite(pc),a0
        bsr     draw_sprite
        add.w   #32,d4
        cmp.w   #GROUND_Y,d4
        blt.s   1b
        move.l  (sp)+,d4
        rts

meet_obelisk:
        tst.w   dash_timer
        beq     hurt_hero
        rts

turn_to_sparkle:
        move.l  #sparkle_kind,OBJECT_KIND(a3)
        clr.w   OBJECT_AGE(a3)
        rts

update_sparkle:
        move.w  OBJECT_AGE(a3),d2
        cmp.w   #SPARKLE_FRAMES,d2
        beq     remove_object
        lsr.w   #2,d2
        lea     sparkle_sprite(pc),a0
        bra     draw_object
