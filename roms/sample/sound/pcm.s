| Starting the Z80 and asking it for samples.

        .text
init_pcm:
        move.w  #0x100,Z80_RESET                | the bus is not granted during reset
        take_z80_bus
        lea     pcm_player(pc),a0
        lea     Z80_RAM,a1
        move.w  #pcm_player_end - pcm_player - 1,d0
1:      move.b  (a0)+,(a1)+                     | the Z80's bus takes only bytes
        dbra    d0,1b
        move.b  #0,Z80_RAM + MAILBOX_REQUEST
        move.w  #0,Z80_RESET
        free_z80_bus
        moveq   #24,d0                          | the YM2612 resets too, and needs 192 cycles
2:      dbra    d0,2b
        move.w  #0x100,Z80_RESET
        rts

| Plays the sample at a0 in place of any other.
play_sample:
        move.l  a0,d0
        lea     Z80_RAM + MAILBOX_ADDRESS,a1
        take_z80_bus
        .rept   3
        move.b  d0,(a1)+
        lsr.l   #8,d0
        .endr
        move.b  #1,Z80_RAM + MAILBOX_REQUEST
        free_z80_bus
        rts

pcm_player:
        .incbin "pcm_player.bin"
pcm_player_end:
        .even
