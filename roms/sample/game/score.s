| Points, and the status line.

        .equ    ORB_POINTS,     10
        .equ    CHAIN_LENGTH,   5
        .equ    MAX_SCORE,      65000
        .equ    STATUS_ROW,     1

        .bss
score:          .space  2
best_score:     .space  2
chain:          .space  2                       | orbs gathered in a row

        .text
reset_score:
        clr.w   score
        clr.w   chain
        rts

| Each orb of a chain is worth more and rings higher than the one before.
extend_chain:
        move.w  chain,d0
        mulu    #CHIME_BYTES,d0
        lea     chime_effects(pc),a0
        add.w   d0,a0
        bsr     play_effect
        addq.w  #1,chain
        move.w  chain,d0
        cmp.w   #CHAIN_LENGTH,d0
        bne.s   1f
        clr.w   chain
1:      mulu    #ORB_POINTS,d0

| Adds d0 points.
add_points:
        add.w   score,d0
        cmp.w   #MAX_SCORE,d0
        bls.s   1f
        move.w  #MAX_SCORE,d0
1:      move.w  d0,score
        cmp.w   best_score,d0
        bls.s   2f
        move.w  d0,best_score
2:      rts

draw_status:
        locate  VRAM_WINDOW, 1, STATUS_ROW
        write   GOLD, "SCORE "
        move.w  score,d1
        bsr     write_points
        locate  VRAM_WINDOW, 15, STATUS_ROW
        bsr     write_lives
        locate  VRAM_WINDOW, 22, STATUS_ROW
        bsr     write_dash_lamp
        locate  VRAM_WINDOW, 29, STATUS_ROW
        write   GOLD, "BEST "
        move.w  best_score,d1

| Writes d1 as five digits.
write_points:
        move.w  #WHITE,d2
        move.w  #10000,d3
        bra     write_number

write_lives:
        move.w  #GOLD,d2
        moveq   #0,d1
1:      moveq   #'@',d0
        cmp.w   lives,d1
        blo.s   2f
        moveq   #' ',d0
2:      bsr     write_character
        addq.w  #1,d1
        cmp.w   #MAX_LIVES,d1
        bne.s   1b
        rts

write_dash_lamp:
        tst.w   recharge_timer
        bne.s   1f
        write   WHITE, "DASH"
        rts
1:      write   WHITE, "----"
        rts
