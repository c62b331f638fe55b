/* Work RAM is named by its sign-extended address, as most cartridges do. The image is padded with
   the value of blank EPROM to a multiple of 128 KB. */
ENTRY(start)

SECTIONS
{
    .text 0 : { *(.text) *(.rodata) . = ALIGN(0x20000); rom_end = .; } = 0xFFFFFFFF
    .bss 0xFFFF8000 (NOLOAD) : { *(.bss) *(.stack) }
}
