/* What the 68000 and the Z80 share, by its address in the Z80's RAM. Both assemblers read this. */

        .equ    MAILBOX_REQUEST,  0x1F00  /* set to start a sample; the Z80 clears it */
        .equ    MAILBOX_ADDRESS,  0x1F01  /* where it is in the cartridge: three bytes, lowest first */
        .equ    MAILBOX_YM_TAKEN, 0x1F04  /* not zero while the Z80 is in the middle of a YM2612 write */

        .equ    PCM_END, 0                /* the byte that ends a sample */
