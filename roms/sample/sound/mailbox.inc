/* What the 68000 and the Z80 share. Both assemblers read this file. */

        .equ    MAILBOX_REQUEST, 0x1F00         /* in Z80 RAM: set to start a sample */
        .equ    MAILBOX_ADDRESS, 0x1F01         /* its address: three bytes, lowest first */

        .equ    PCM_RATE,       16000           /* bytes a second: unsigned, 128 is silence */
        .equ    PCM_END,        0               /* the byte that ends a sample */
