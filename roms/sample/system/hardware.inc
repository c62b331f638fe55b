| The console's addresses, and how this cartridge lays out video RAM.

        .equ    Z80_RAM,        0xA00000
        .equ    YM_PORTS,       0xA04000        | address and data for channels 1-3, then for 4-6
        .equ    IO_VERSION,     0xA10001
        .equ    IO_DATA1,       0xA10003
        .equ    IO_CONTROL1,    0xA10009
        .equ    Z80_BUSREQ,     0xA11100
        .equ    Z80_RESET,      0xA11200
        .equ    TMSS,           0xA14000
        .equ    VDP_DATA,       0xC00000
        .equ    VDP_CONTROL,    0xC00004
        .equ    PSG,            0xC00011
        .equ    WORK_RAM,       0xFFFF0000

        .equ    VERSION_PAL_BIT, 6

        .equ    DISPLAY_OFF,    0x14            | register 1: Genesis mode, DMA allowed
        .equ    DISPLAY_ON,     0x74            | the same with picture and vertical interrupt

        .equ    SCREEN_WIDTH,   320
        .equ    SCREEN_HEIGHT,  224
        .equ    PLANE_COLUMNS,  64
        .equ    PLANE_ROW_BYTES, PLANE_COLUMNS * 2
        .equ    TILE_BYTES,     32

        .equ    VRAM_PLANE_A,   0xC000          | tiles fill everything below
        .equ    VRAM_WINDOW,    0xD000
        .equ    VRAM_PLANE_B,   0xE000
        .equ    VRAM_SPRITES,   0xF000
        .equ    VRAM_SCROLL,    0xF400

| Added to a tile's number in a plane or a sprite.
        .equ    PALETTE_SKY,    0 << 13
        .equ    PALETTE_LAND,   1 << 13
        .equ    PALETTE_JEWELS, 2 << 13
        .equ    PALETTE_HAZARDS, 3 << 13
        .equ    IN_FRONT,       1 << 15

| Commands for VDP_CONTROL, at address 0.
        .equ    VRAM_WRITE,     0x40000000
        .equ    CRAM_WRITE,     0xC0000000
        .equ    VSRAM_WRITE,    0x40000010
        .equ    WITH_DMA,       0x00000080

        .macro  set_vdp_register number, value
        move.w  #0x8000 + ((\number) << 8) + (\value),VDP_CONTROL
        .endm

| Stops the Z80, which gives the 68000 its RAM and the YM2612.
        .macro  take_z80_bus
        move.w  #0x100,Z80_BUSREQ
.Lwait\@:
        btst    #0,Z80_BUSREQ
        bne.s   .Lwait\@
        .endm

        .macro  free_z80_bus
        move.w  #0,Z80_BUSREQ
        .endm
