| The sprite table, built anew each frame. Earlier sprites cover later ones.

        .equ    MAX_SPRITES,    64
        .equ    SPRITE_BYTES,   8
        .equ    SPRITE_LINK,    3
        .equ    SPRITE_ORIGIN,  128             | the VDP's coordinate of the screen's corner

        .bss
sprite_table:   .space  MAX_SPRITES * SPRITE_BYTES
sprite_count:   .space  2

| Describes a sprite whose frames stand side by side in a picture. Left and top place its corner
| relative to the position given to draw_sprite.
        .macro  sprite picture, width, height, left, top, attributes
        .word   \left, \top
        .word   (\width / 8) * (\height / 8)
        .word   \picture\()_tile + \attributes
        .word   ((\width / 8 - 1) << 10) + ((\height / 8 - 1) << 8)
        .endm

        .text
begin_sprites:
        clr.w   sprite_count
        clr.l   sprite_table                    | if nothing is drawn: one sprite, above the screen
        rts

| Draws frame d2 of the sprite described at a0, at x = d0 and y = d1.
draw_sprite:
        add.w   (a0)+,d0
        add.w   (a0)+,d1
        cmp.w   #SCREEN_WIDTH,d0
        bge.s   2f
        cmp.w   #-32,d0
        ble.s   2f
        move.w  sprite_count,d3
        cmp.w   #MAX_SPRITES,d3
        beq.s   2f
        lea     sprite_table,a1
        lsl.w   #3,d3
        beq.s   1f
        add.w   d3,a1
        move.b  sprite_count + 1,SPRITE_LINK - SPRITE_BYTES(a1)
1:      addq.w  #1,sprite_count
        mulu    (a0)+,d2
        add.w   (a0)+,d2
        add.w   #SPRITE_ORIGIN,d0
        add.w   #SPRITE_ORIGIN,d1
        move.w  d1,(a1)+
        move.w  (a0),(a1)+                      | the size, and a link of 0 that ends the list
        move.w  d2,(a1)+
        move.w  d0,(a1)
2:      rts
