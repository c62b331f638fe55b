| Sound effects on the PSG. An effect is a channel and a list of steps, each of which dies away.

        .equ    PSG_CLOCK,      3579545
        .equ    PSG_CHANNELS,   4
        .equ    NOISE_CHANNEL,  3
        .equ    PSG_SILENT,     15              | attenuation, in steps of 2 dB
        .equ    PSG_SET_TONE,   0x80
        .equ    PSG_SET_VOLUME, 0x90

        .equ    VOICE_STEP,     0               | the next step's address, or 0 when idle
        .equ    VOICE_TICKS,    4
        .equ    VOICE_FADE,     6               | attenuation, doubled: it grows by one a tick
        .equ    VOICE_BYTES,    8

        .bss
psg_voices:     .space  PSG_CHANNELS * VOICE_BYTES

        .macro  effect name
        lea     \name(pc),a0
        bsr     play_effect
        .endm

        .text
silence_effects:
        .irp    channel, 0, 1, 2, 3
        move.b  #PSG_SET_VOLUME + (\channel << 5) + PSG_SILENT,PSG
        .endr
        rts

| Starts the effect at a0 in place of any other on its channel.
play_effect:
        move.w  (a0)+,d0
        mulu    #VOICE_BYTES,d0
        lea     psg_voices,a1
        add.w   d0,a1
        move.l  a0,VOICE_STEP(a1)
        clr.w   VOICE_TICKS(a1)
        rts

tick_effects:
        lea     psg_voices,a1
        moveq   #0,d3
1:      tst.l   VOICE_STEP(a1)
        beq.s   2f
        bsr     tick_voice
2:      addq.l  #VOICE_BYTES,a1
        add.w   #1 << 5,d3
        cmp.w   #PSG_CHANNELS << 5,d3
        bne.s   1b
        rts

| Advances the voice at a1, whose channel is in bits 5 and 6 of d3.
tick_voice:
        subq.w  #1,VOICE_TICKS(a1)
        bgt.s   1f
        bsr     start_step
1:      move.w  VOICE_FADE(a1),d0
        addq.w  #1,VOICE_FADE(a1)
        lsr.w   #1,d0
        cmp.w   #PSG_SILENT,d0
        bls.s   2f
        moveq   #PSG_SILENT,d0
2:      or.b    d3,d0
        or.b    #PSG_SET_VOLUME,d0
        move.b  d0,PSG
        rts

start_step:
        move.l  VOICE_STEP(a1),a0
        move.w  (a0)+,VOICE_TICKS(a1)
        bne.s   1f
        clr.l   VOICE_STEP(a1)
        move.w  #PSG_SILENT * 2,VOICE_FADE(a1)
        rts
1:      move.w  (a0)+,VOICE_FADE(a1)
        move.w  (a0)+,d1
        move.l  a0,VOICE_STEP(a1)
        moveq   #0x0F,d0
        and.w   d1,d0
        or.b    d3,d0
        or.b    #PSG_SET_TONE,d0
        move.b  d0,PSG
        cmp.w   #NOISE_CHANNEL << 5,d3
        beq.s   2f
        lsr.w   #4,d1                           | a tone's period has six more bits
        move.b  d1,PSG
2:      rts

        .macro  on_channel channel
        .word   \channel
        .endm

        .macro  tone hertz, attenuation, ticks
        .word   \ticks, \attenuation * 2, (PSG_CLOCK / 32 + (\hertz) / 2) / (\hertz)
        .endm

| White noise. Depth 0 is the brightest and 2 the lowest.
        .macro  hiss depth, attenuation, ticks
        .word   \ticks, \attenuation * 2, 4 + \depth
        .endm

        .macro  end_effect
        .word   0
        .endm

| One for each orb of a chain, climbing through D, G, A, C and D to suit the music.
chime_effects:
        .irp    hertz, 1175, 1568, 1760, 2093, 2349
        on_channel 0
        tone    \hertz/2, 1, 2
        tone    \hertz, 0, 24
        end_effect
        .endr
        .equ    CHIME_BYTES, (. - chime_effects) / CHAIN_LENGTH

fanfare_effect:
        on_channel 1
        .irp    hertz, 587, 880, 1175, 880, 1175
        tone    \hertz, 0, 4
        .endr
        tone    1760, 0, 26
        end_effect

pause_effect:
        on_channel 1
        tone    1175, 2, 5
        tone    880, 2, 22
        end_effect

hurt_effect:
        on_channel 2
        .irp    hertz, 587, 440, 494, 370, 392, 294, 311, 220
        tone    \hertz, 0, 2
        .endr
        tone    147, 0, 24
        end_effect

scatter_effect:
        on_channel 2
        .irp    hertz, 294, 440, 587
        tone    \hertz, 0, 2
        .endr
        tone    880, 1, 20
        end_effect

dash_effect:
        on_channel NOISE_CHANNEL
        hiss    2, 5, 2
        hiss    1, 2, 4
        hiss    0, 2, 22
        end_effect
