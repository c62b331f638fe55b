| Macros that make pictures, either drawn as rows of letters or painted by a formula.
| In the cartridge a picture is three words, then its lines of pixels, two pixels to a byte.

        .equ    PICTURE_TILE,    0              | where it goes in video RAM
        .equ    PICTURE_COLUMNS, 2
        .equ    PICTURE_ROWS,    4
        .equ    PICTURE_PIXELS,  6

        .equ    FONT_TILE,      1               | tile 0 stays blank
        .equ    GLYPHS,         48
        .equ    FIRST_CHARACTER, 44
        .set    .Lnext_tile, FONT_TILE + 2 * GLYPHS
        .set    .Lpixel_pair, 1

| Starts a picture and gives it the next free tiles, from NAME_tile on. Sizes are multiples of 8.
        .macro  picture name, width, height
        .equ    \name\()_tile, .Lnext_tile
        .set    .Lnext_tile, .Lnext_tile + (\width / 8) * (\height / 8)
        .set    .Lpixels_left, \width * \height
\name:  .word   \name\()_tile, \width / 8, \height / 8
        .endm

| Ends a drawn picture.
        .macro  end_picture
        .if     .Lpixels_left
        .error  "the rows do not add up to the picture's size"
        .endif
        .endm

| The leading 1 in .Lpixel_pair reaches bit 8 when a byte is full.
        .macro  pixel colour
        .set    .Lpixel_pair, .Lpixel_pair * 16 + \colour
        .if     .Lpixel_pair >= 256
        .byte   .Lpixel_pair - 256
        .set    .Lpixel_pair, 1
        .endif
        .endm

| Names the colours of a palette, from 0 up, with one letter each.
        .macro  inks letters
        .set    .Lcolour, 0
        .irpc   letter, \letters
        .set    .Link_\letter, .Lcolour
        .set    .Lcolour, .Lcolour + 1
        .endr
        .endm

| One line of pixels. Spaces only set frames or glyphs apart.
        .macro  row parts:vararg
        .irp    part, \parts
        .irpc   letter, \part
        pixel   .Link_\letter
        .set    .Lpixels_left, .Lpixels_left - 1
        .endr
        .endr
        .endm

| Makes a picture by calling the macro `painter` for each pixel, with its position in .Lx and .Ly.
| The painter sets .Link, which starts out transparent.
        .macro  paint name, left, top, width, height, painter
        picture \name, \width, \height
        .set    .Ly, \top
        .rept   \height
        .set    .Lx, \left
        .rept   \width
        .set    .Link, 0
        \painter
        pixel   .Link
        .set    .Lx, .Lx + 1
        .endr
        .set    .Ly, .Ly + 1
        .endr
        .endm

| For painters: how far the pixel is from the centre of an ellipse, squared. The rim is at 256.
        .macro  ellipse result, x, y, radius_x, radius_y
        .set    \result, (.Lx - (\x)) * (.Lx - (\x)) * 256 / (\radius_x * \radius_x)
        .set    \result, \result + (.Ly - (\y)) * (.Ly - (\y)) * 256 / (\radius_y * \radius_y)
        .endm
