| Words and numbers in a plane's cells.

| Styles: the cell that shows the first glyph. The font is loaded twice, clear and on a dark panel.
        .equ    WHITE,          FONT_TILE + PALETTE_JEWELS + IN_FRONT
        .equ    GOLD,           FONT_TILE + PALETTE_HAZARDS + IN_FRONT
        .equ    ON_PANEL,       GLYPHS

        .equ    SHADOW_PIXELS,  0x11111111      | colour 1 is dark in both of those palettes

| Makes the next cells go to a place in a plane. Changes d0.
        .macro  locate plane, column, row
        move.w  #\plane + (\row) * PLANE_ROW_BYTES + (\column) * 2,d0
        bsr     seek_vram
        .endm

| Writes text where the last cell ended.
        .macro  write style, text
        .pushsection .text, 1
.Ltext\@:
        .asciz  "\text"
        .popsection
        lea     .Ltext\@(pc),a0
        move.w  #\style,d2
        bsr     write_text
        .endm

        .text
load_font:
        move.w  #FONT_TILE * TILE_BYTES,d0
        bsr     seek_vram
        moveq   #0,d2
        bsr     load_glyphs
        move.l  #SHADOW_PIXELS,d2

| Sends every glyph, with a shadow below and to the right, over the background pixels in d2.
load_glyphs:
        moveq   #0,d3
1:      moveq   #7,d0                           | a sheet holds 8 glyphs in 8 lines of 32 bytes
        and.w   d3,d0
        lsl.w   #2,d0
        move.w  d3,d1
        lsr.w   #3,d1
        lsl.w   #8,d1
        add.w   d1,d0
        lea     font,a0
        add.w   d0,a0
        lea     8 * 32(a0),a1
        moveq   #0,d0
2:      lsr.l   #4,d0                           | the line above casts the shadow
        and.l   #SHADOW_PIXELS,d0
        or.l    d2,d0
        or.l    (a0),d0
        move.l  d0,VDP_DATA
        move.l  (a0),d0
        lea     32(a0),a0
        cmp.l   a1,a0
        bne.s   2b
        addq.w  #1,d3
        cmp.w   #GLYPHS,d3
        bne.s   1b
        rts

| Writes the text at a0, which ends with a zero byte, in style d2.
write_text:
        moveq   #0,d0
        move.b  (a0)+,d0
        beq.s   1f
        bsr     write_character
        bra.s   write_text
1:      rts

| Writes character d0 in style d2. One that the font lacks is a space. Changes only d0.
write_character:
        sub.w   #FIRST_CHARACTER,d0
        cmp.w   #GLYPHS,d0
        blo.s   1f
        moveq   #0,d0
1:      add.w   d2,d0
        move.w  d0,VDP_DATA
        rts

| Writes the word d1 in style d2. d3 is the worth of the first digit: 10000 gives five digits.
write_number:
        moveq   #0,d0
        move.w  d1,d0
        divu    d3,d0
        move.l  d0,d1
        swap    d1
        add.w   #'0',d0
        bsr     write_character
        ext.l   d3
        divu    #10,d3
        tst.w   d3
        bne.s   write_number
        rts
