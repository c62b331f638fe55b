| The song player. A song is a table of rows, as in a tracker: one byte a row in each track.

        .equ    TICKS_PER_ROW,  7               | a row is a sixteenth, at 129 beats a minute
        .equ    HOLD,           0
        .equ    REST,           1

        .equ    SONG_ROWS,      0
        .equ    SONG_REPEATS,   2
        .equ    SONG_TRACKS,    4               | an address for each FM channel, then the drums

        .bss
song:           .space  4
song_row:       .space  2
row_timer:      .space  2
music_playing:  .space  2
drum_rest:      .space  2                       | rows for which a boom keeps the DAC

        .text
| Starts the song at a0.
play_song:
        move.l  a0,song
        clr.w   song_row
        clr.w   row_timer
resume_music:
        move.w  #1,music_playing
        rts

stop_music:
        clr.w   music_playing
        bsr     claim_fm
        moveq   #FM_CHANNELS - 1,d3
1:      bsr     stop_note
        dbra    d3,1b
        bra     release_fm

play_boom:
        move.w  #4,drum_rest
        lea     boom_sample,a0
        bra     play_sample

tick_music:
        tst.w   music_playing
        beq.s   2f
        subq.w  #1,row_timer
        bpl.s   2f
        move.w  #TICKS_PER_ROW - 1,row_timer
        move.l  song,a2
        move.w  song_row,d0
        cmp.w   SONG_ROWS(a2),d0
        blo.s   1f
        tst.w   SONG_REPEATS(a2)
        beq.s   stop_music
        clr.w   song_row
1:      addq.l  #SONG_TRACKS,a2
        bsr     play_notes
        bsr     play_drum
        addq.w  #1,song_row
2:      rts

| Returns in d2 this row's byte of the track whose address is at a2, and moves a2 to the next.
read_track:
        move.l  (a2)+,a0
        add.w   song_row,a0
        moveq   #0,d2
        move.b  (a0),d2
        rts

| The Z80 is stopped for one note at a time, so that its sample has no long gap.
play_notes:
        moveq   #0,d3
1:      bsr     read_track
        beq.s   4f
        bsr     claim_fm
        cmp.w   #REST,d2
        beq.s   2f
        bsr     start_note
        bra.s   3f
2:      bsr     stop_note
3:      bsr     release_fm
4:      addq.w  #1,d3
        cmp.w   #FM_CHANNELS,d3
        bne.s   1b
        rts

play_drum:
        tst.w   drum_rest
        beq.s   1f
        subq.w  #1,drum_rest
        rts
1:      bsr     read_track
        beq.s   2f
        lsl.w   #2,d2
        move.l  drum_kit - 4(pc,d2.w),a0
        bra     play_sample
2:      rts

drum_kit:
        .long   dum_sample, tek_sample, ka_sample
