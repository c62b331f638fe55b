| The VDP: setting it up, loading and placing pictures, colours, and the transfers of each frame.

        .equ    COLOURS,        64

        .bss
palette:        .space  COLOURS * 2
palette_goal:   .space  4                       | the colours that palette is moving towards
line_scroll:    .space  SCREEN_HEIGHT * 4       | for each line: plane A, plane B

| Copies from work RAM to the VDP. The Z80 must be stopped.
        .macro  dma source, words, command, address
        move.l  #\source,d0
        move.w  #\words,d1
        move.l  #\command + WITH_DMA + ((\address & 0x3FFF) << 16) + (\address >> 14),d2
        bsr     run_dma
        .endm

        .text
video_registers:
        .byte   0x04                            | no horizontal interrupt
        .byte   DISPLAY_OFF
        .byte   VRAM_PLANE_A >> 10
        .byte   VRAM_WINDOW >> 10
        .byte   VRAM_PLANE_B >> 13
        .byte   VRAM_SPRITES >> 9
        .byte   0
        .byte   0                               | the backdrop is colour 0
        .byte   0, 0
        .byte   0xFF                            | lines between horizontal interrupts
        .byte   0x03                            | each line has its own horizontal scroll
        .byte   0x81                            | 40 cells wide
        .byte   VRAM_SCROLL >> 10
        .byte   0
        .byte   2                               | the address steps by a word
        .byte   0x01                            | planes of 64 by 32 cells
        .byte   0, 0                            | no window
        .equ    VIDEO_REGISTER_COUNT, . - video_registers
        .even

init_video:
        move.w  VDP_CONTROL,d0                  | the reset button may have cut a command in half
        btst    #1,d0                           | or left a DMA running
        bne.s   init_video
        lea     video_registers(pc),a0
        move.w  #0x8000,d0
        moveq   #VIDEO_REGISTER_COUNT - 1,d1
1:      move.b  (a0)+,d0
        move.w  d0,VDP_CONTROL
        add.w   #0x100,d0
        dbra    d1,1b

        move.l  #CRAM_WRITE,VDP_CONTROL
        moveq   #COLOURS / 2,d1
        bsr     write_zeros
        move.l  #VSRAM_WRITE,VDP_CONTROL
        moveq   #40 / 2,d1
        bsr     write_zeros
        move.l  #VRAM_WRITE,VDP_CONTROL
        move.w  #0x10000 / 4,d1
        bra     write_zeros

| Writes d1 long words of zero to the VDP.
write_zeros:
        lea     VDP_DATA,a1
        moveq   #0,d0
        subq.w  #1,d1
1:      move.l  d0,(a1)
        dbra    d1,1b
        rts

| Makes the next writes go to video RAM address d0. Changes only d0.
seek_vram:
        and.l   #0xFFFF,d0
        lsl.l   #2,d0
        lsr.w   #2,d0
        swap    d0
        or.l    #VRAM_WRITE,d0
        move.l  d0,VDP_CONTROL
        rts

| Cuts each picture into tiles, column by column, which is the order that sprites need.
load_pictures:
        lea     pictures,a0
        lea     VDP_DATA,a2
1:      move.w  PICTURE_TILE(a0),d0
        mulu    #TILE_BYTES,d0
        bsr     seek_vram
        move.w  PICTURE_COLUMNS(a0),d2
        move.w  PICTURE_ROWS(a0),d3
        lea     PICTURE_PIXELS(a0),a0
        move.w  d2,d1
        lsl.w   #2,d1                           | bytes in a line of pixels
2:      move.l  a0,a1
        move.w  d3,d0
        lsl.w   #3,d0
        subq.w  #1,d0
3:      move.l  (a1),(a2)
        add.w   d1,a1
        dbra    d0,3b
        addq.l  #4,a0
        subq.w  #1,d2
        bne.s   2b
        lea     4(a1),a0                        | the next picture follows the last line
        sub.w   d1,a0
        cmp.l   #pictures_end,a0
        blo.s   1b
        rts

| One entry for place_pictures: a picture, repeated to the right, in a plane's cells.
        .macro  place picture, plane, column, row, attributes, times=1
        .word   \times
        .long   \picture
        .word   \plane + \row * PLANE_ROW_BYTES + \column * 2, \attributes
        .endm

| Draws the list of `place` entries at a0, which ends with a zero word.
place_pictures:
        movem.l d4-d5,-(sp)
        set_vdp_register 15, PLANE_ROW_BYTES    | each write steps down a row
        bra.s   3f
1:      move.l  (a0)+,a1
        move.w  (a0)+,d3
        move.w  (a0)+,d4
        add.w   PICTURE_TILE(a1),d4
2:      bsr     place_picture
        subq.w  #1,d5
        bne.s   2b
3:      move.w  (a0)+,d5
        bne.s   1b
        set_vdp_register 15, 2
        movem.l (sp)+,d4-d5
        rts

| Draws picture a1, whose first cell is d4, at address d3, and moves d3 past it.
place_picture:
        move.w  d4,-(sp)
        move.w  PICTURE_COLUMNS(a1),d2
1:      move.w  d3,d0
        bsr     seek_vram
        move.w  PICTURE_ROWS(a1),d1
2:      move.w  d4,VDP_DATA
        addq.w  #1,d4
        subq.w  #1,d1
        bne.s   2b
        addq.w  #2,d3
        subq.w  #1,d2
        bne.s   1b
        move.w  (sp)+,d4
        rts

| Shows the colours at a0 at once.
set_palette:
        move.l  a0,palette_goal
        lea     palette,a1
        moveq   #COLOURS - 1,d0
1:      move.w  (a0)+,(a1)+
        dbra    d0,1b
        rts

| Every fourth frame, moves the red, green and blue of each colour one step towards the goal.
blend_palette:
        moveq   #3,d0
        and.w   frame_count,d0
        bne.s   2f
        lea     palette,a0
        move.l  palette_goal,a1
        moveq   #COLOURS - 1,d3
1:      move.w  (a0),d2
        .irp    shift, 1, 5, 9
        move.w  #7 << \shift,d0
        move.w  d0,d1
        and.w   d2,d0
        and.w   (a1),d1
        cmp.w   d1,d0
        beq.s   4f
        blo.s   3f
        sub.w   #2 << \shift,d2
3:      add.w   #1 << \shift,d2
4:
        .endr
        move.w  d2,(a0)+
        addq.l  #2,a1
        dbra    d3,1b
2:      rts

upload_frame:
        dma     line_scroll, SCREEN_HEIGHT*2, VRAM_WRITE, VRAM_SCROLL
        dma     sprite_table, MAX_SPRITES*4, VRAM_WRITE, VRAM_SPRITES
        dma     palette, COLOURS, CRAM_WRITE, 0
        rts

| Sends d1 words from address d0 with command d2.
run_dma:
        lea     VDP_CONTROL,a0
        move.w  #0x9300,d3                      | registers 19 and 20: length
        .rept   2
        move.b  d1,d3
        move.w  d3,(a0)
        add.w   #0x100,d3
        lsr.w   #8,d1
        .endr
        and.l   #0xFFFFFF,d0                    | registers 21 to 23: source, counted in words
        lsr.l   #1,d0
        .rept   3
        move.b  d0,d3
        move.w  d3,(a0)
        add.w   #0x100,d3
        lsr.l   #8,d0
        .endr
        move.l  d2,-(sp)                        | the word that starts a DMA must come from RAM
        move.w  (sp)+,(a0)
        move.w  (sp)+,(a0)
        rts
