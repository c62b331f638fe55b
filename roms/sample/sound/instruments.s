| The FM instruments, one for each channel in order.

        .set    .Lleft_side, 0x80
        .set    .Lright_side, 0x40
        .set    .Lboth_sides, 0xC0

        .macro  instrument algorithm, feedback, sides, vibrato
        .byte   (\feedback << 3) + \algorithm, \sides + \vibrato
        .endm

| Four of these follow each instrument. `level` and `sustain` are attenuations; the rest are rates.
        .macro  operator multiple, detune, level, attack, decay, sustain, fade, release
        .byte   (\detune << 4) + \multiple, \level, \attack, \decay, \fade
        .byte   (\sustain << 4) + \release, 0
        .endm

| Algorithm 4 is two pairs, in each of which the first operator colours the second.
        .macro  reed_flute sides, softer
        instrument 4, 5, \sides, 3
|                mul det level    att dec sus fade rel
        operator  2,  0, 38,       20,  8,  1,  0,  6
        operator  1,  0, 19+\softer, 20, 6,  1,  2,  8
        operator  1,  1, 33,       24, 10,  1,  0,  6
        operator  1,  1, 25+\softer, 19, 6,  1,  2,  8
        .endm

instruments:
lead_instrument:
        reed_flute .Lboth_sides, 0

echo_instrument:
        reed_flute .Lright_side, 12

bass_instrument:
        instrument 4, 4, .Lboth_sides, 0
        operator  1,  0, 23,       31, 11,  3,  4,  8
        operator  1,  0, 15,       31,  6,  2,  5,  9
        operator  3,  0, 30,       31, 15,  6,  6,  8
        operator  2,  0, 25,       31, 10,  3,  6,  9

harp_instrument:
        instrument 4, 3, .Lleft_side, 0
        operator  3,  2, 31,       31, 14,  5,  8,  7
        operator  1,  0, 23,       31, 12,  4, 10,  7
        operator  1,  5, 28,       31, 12,  4,  8,  7
        operator  2,  0, 31,       31, 14,  5, 10,  7

| Its two pairs sound a fifth apart, an octave above the written note.
strings_instrument:
        instrument 4, 5, .Lboth_sides, 2
        operator  2,  3, 31,       14,  2,  1,  0,  5
        operator  2,  0, 32,       13,  2,  1,  0,  6
        operator  3,  7, 35,       14,  2,  1,  0,  5
        operator  3,  0, 35,       12,  2,  1,  0,  6
