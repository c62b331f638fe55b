| The YM2612. Channels 1 to 5 play notes, and channel 6 is the Z80's DAC.
| A channel is given in d3, counted from 0. All but init_fm need claim_fm first.

        .equ    FM_CHANNELS,    5

        .equ    YM_LFO,         0x22
        .equ    YM_TIMERS,      0x27
        .equ    YM_KEY,         0x28
        .equ    YM_DAC,         0x2A
        .equ    YM_DAC_ENABLE,  0x2B
        .equ    YM_OPERATORS,   0x30            | seven registers each, 0x10 apart
        .equ    YM_PITCH_LOW,   0xA0
        .equ    YM_PITCH_HIGH,  0xA4
        .equ    YM_ALGORITHM,   0xB0
        .equ    YM_STEREO,      0xB4

        .macro  set_ym register, value
        move.b  #\register,d0
        move.b  #\value,d1
        bsr     write_ym
        .endm

        .macro  wait_for_ym
.Lbusy\@:
        tst.b   YM_PORTS
        bmi.s   .Lbusy\@
        .endm

        .text
init_fm:
        bsr     claim_fm
        set_ym  YM_LFO, 0x0A                    | vibrato at 6 Hz
        set_ym  YM_TIMERS, 0
        set_ym  YM_DAC, 0x80
        set_ym  YM_DAC_ENABLE, 0x80
        moveq   #FM_CHANNELS,d3
        move.b  #YM_STEREO,d0
        move.b  #0xC0,d1                        | the DAC plays on both sides
        bsr     write_channel
        lea     instruments,a0
        moveq   #0,d3
1:      bsr     load_instrument
        addq.w  #1,d3
        cmp.w   #FM_CHANNELS,d3
        bne.s   1b
        bra     release_fm

claim_fm:
        take_z80_bus
        rts

| Hands the chip back as the Z80 expects it: idle, with the DAC's register selected.
release_fm:
        wait_for_ym
        move.b  #YM_DAC,YM_PORTS
        free_z80_bus
        rts

| Loads the instrument at a0, and moves a0 past it.
load_instrument:
        move.b  #YM_ALGORITHM,d0
        move.b  (a0)+,d1
        bsr     write_channel
        move.b  #YM_STEREO,d0
        move.b  (a0)+,d1
        bsr     write_channel
        .irp    offset, 0, 8, 4, 12             | the registers hold operators 1, 3, 2, 4
        moveq   #YM_OPERATORS + \offset,d2
        bsr     load_operator
        .endr
        rts

load_operator:
        move.b  d2,d0
        move.b  (a0)+,d1
        bsr     write_channel
        add.b   #0x10,d2
        cmp.b   #YM_PITCH_LOW,d2
        blo.s   load_operator
        rts

| Starts note d2, whose high digit is the octave and low digit the semitone.
start_note:
        bsr     stop_note
        moveq   #0x0F,d0
        and.w   d2,d0
        add.w   d0,d0
        and.w   #0x70,d2
        lsl.w   #7,d2
        or.w    semitones(pc,d0.w),d2
        move.b  #YM_PITCH_HIGH,d0               | waits in a latch for the low byte
        move.w  d2,d1
        lsr.w   #8,d1
        bsr     write_channel
        move.b  #YM_PITCH_LOW,d0
        move.b  d2,d1
        bsr     write_channel
        move.b  #0xF0,d1                        | all four operators
        bra     write_key

semitones:
        .word   644, 682, 723, 766, 811, 859, 910, 965, 1022, 1083, 1147, 1215

stop_note:
        moveq   #0,d1
write_key:
        add.b   d3,d1
        cmp.w   #3,d3
        blo.s   1f
        addq.b  #1,d1                           | this register numbers the channels 0-2 and 4-6
1:      moveq   #YM_KEY,d0
        bra     write_ym

| Writes d1 to the channel's register d0.
write_channel:
        add.b   d3,d0
        cmp.w   #3,d3
        blo.s   write_ym
        subq.b  #3,d0
        lea     YM_PORTS + 2,a1
        bra.s   write_ym_port

| Writes d1 to register d0.
write_ym:
        lea     YM_PORTS,a1
write_ym_port:
        wait_for_ym
        move.b  d0,(a1)
        wait_for_ym
        move.b  d1,1(a1)
        rts
