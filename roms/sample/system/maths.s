| Sines and random numbers at run time.

        .bss
random_state:   .space  2

        .text
| Returns in d0 the sine of d0, from -256 to 256. A turn is 256.
sine_of:
        and.w   #255,d0
        add.w   d0,d0
        move.w  sine_table(pc,d0.w),d0
        rts

sine_table:
        .set    .Langle, 0
        .rept   256
        sine    .Lvalue, .Langle
        .word   .Lvalue
        .set    .Langle, .Langle + 4
        .endr

| Returns in d0 a number from 0 to d0 - 1.
random_below:
        move.w  random_state,d1
        mulu    #25173,d1
        add.w   #13849,d1
        move.w  d1,random_state
        mulu    d1,d0
        swap    d0
        rts
