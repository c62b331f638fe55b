| The colours at each time of day. A colour is three digits from 0 to 7: red, green, blue.

        .macro  colours list:vararg
        .irp    rgb, \list
        .word   ((0x\rgb & 7) << 9) + ((0x\rgb & 0x70) << 1) + ((0x\rgb & 0x700) >> 7)
        .endr
        .endm

| Sprites and text look the same all day.
        .macro  sprite_colours
        colours 000, 001                        | jewels: outline
        colours 023, 044, 165, 476              | turquoise: d t q p
        colours 115, 237                        | lapis: l b
        colours 420, 640, 761, 775              | gold: z g y c
        colours 702, 730, 467, 777              | ruby r, orange o, wing s, white W

        colours 000, 001                        | hazards: outline
        colours 201, 411, 621, 742              | feathers: d m r o
        colours 321, 532, 653, 764              | stone: k s t l
        colours 640, 776, 700, 035, 000, 761    | gold g, white W, red e, blue b, spare, yellow y
        .endm

dusk_colours:
        colours 000                             | sky: the backdrop
        colours 102, 203, 303, 413, 523, 633, 742, 752, 763 | from overhead to the sun's glow
        colours 774, 776                        | sun
        colours 414, 744                        | cloud and its lit edge
        colours 667, 213                        | stars, deep water

        colours 000                             | land
        colours 413                             | far dunes
        colours 212, 202, 422, 412              | pyramids: shaded and lit, each with its joints
        colours 101, 112, 232                   | plants
        colours 422, 532, 642                   | sand
        colours 212, 312, 631, 752              | near dunes
        sprite_colours

night_colours:
        colours 000
        colours 001, 002, 102, 103, 113, 114, 124, 235, 346
        colours 567, 777
        colours 113, 335
        colours 777, 002

        colours 000
        colours 113
        colours 102, 002, 335, 224
        colours 001, 012, 123
        colours 113, 223, 334
        colours 001, 102, 224, 446
        sprite_colours

dawn_colours:
        colours 000
        colours 114, 125, 235, 335, 445, 545, 655, 754, 765
        colours 775, 777
        colours 556, 766
        colours 346, 124

        colours 000
        colours 534
        colours 433, 423, 753, 643
        colours 011, 122, 242
        colours 532, 642, 753
        colours 322, 422, 752, 774
        sprite_colours
