| Power-on, the main loop and the vertical interrupt.

        .section .stack, "aw", @nobits
stack_bottom:   .space  0x400
stack_top:

        .bss
frame_count:    .space  2
frame_ready:    .space  2                       | set while a finished frame waits to be shown
lag_frames:     .space  2                       | frames that were not finished in time
pal_countdown:  .space  2

        .text
        .globl  start
start:
        move.w  #0x2700,sr
        moveq   #0x0F,d0
        and.b   IO_VERSION,d0
        beq.s   1f                              | the first consoles have no TMSS
        move.l  #0x53454741,TMSS                | "SEGA" unlocks the VDP
1:      lea     WORK_RAM,a0
        moveq   #0,d0
        move.w  #0x10000 / 16 - 1,d1
2:      .rept   4
        move.l  d0,(a0)+
        .endr
        dbra    d1,2b

        bsr     init_video
        bsr     silence_effects
        bsr     init_pcm
        bsr     init_fm
        bsr     init_pad
        bsr     load_font
        bsr     load_pictures
        bsr     draw_scenery
        bsr     enter_title
        bsr     update_game
        set_vdp_register 1, DISPLAY_ON
        move.w  #0x2000,sr
        bsr     wait_for_frame
        clr.w   lag_frames                      | an interrupt from during the loading was waiting

main_loop:
        bsr     update_sound
        bsr     update_game
        bsr     blend_palette
        addq.w  #1,frame_count
        bsr     wait_for_frame
        bra.s   main_loop

wait_for_frame:
        move.w  #1,frame_ready
1:      tst.w   frame_ready
        bne.s   1b
        rts

| Sound ticks 60 times a second everywhere: a 50 Hz console ticks twice in every fifth frame.
update_sound:
        btst    #VERSION_PAL_BIT,IO_VERSION
        beq.s   tick_sound
        subq.w  #1,pal_countdown
        bpl.s   tick_sound
        move.w  #4,pal_countdown
        bsr     tick_sound
tick_sound:
        bsr     tick_music
        bra     tick_effects

| A late frame is left alone, because the main loop may be using the VDP or the Z80's bus.
vertical_interrupt:
        tst.w   frame_ready
        bne.s   1f
        addq.w  #1,lag_frames
        rte
1:      movem.l d0-d3/a0-a2,-(sp)
        take_z80_bus                            | a Z80 reading the cartridge can upset DMA and pads
        bsr     upload_frame
        bsr     read_pad
        free_z80_bus
        clr.w   frame_ready
        movem.l (sp)+,d0-d3/a0-a2
        rte

| Any other exception turns the screen red and stops, with its stack frame intact for a debugger.
crash:
        move.w  #0x2700,sr
        tst.w   VDP_CONTROL
        set_vdp_register 1, DISPLAY_OFF
        move.l  #CRAM_WRITE,VDP_CONTROL
        move.w  #0x006,VDP_DATA
1:      bra.s   1b
