| The pad in port 1. Read once a frame, a 6-button pad answers just as a 3-button one does.

        .equ    BUTTON_UP,      0x01
        .equ    BUTTON_DOWN,    0x02
        .equ    BUTTON_LEFT,    0x04
        .equ    BUTTON_RIGHT,   0x08
        .equ    BUTTON_B,       0x10
        .equ    BUTTON_C,       0x20
        .equ    BUTTON_A,       0x40
        .equ    BUTTON_START,   0x80

        .equ    PAD_TH,         0x40            | the line that selects which buttons are read

        .bss
pad_held:       .space  2
pad_pressed:    .space  2                       | held now, but not a frame ago

| Clears the Z flag if any of the buttons is in pad_held or pad_pressed. Changes d0.
        .macro  test_buttons state, buttons
        move.w  \state,d0
        and.w   #\buttons,d0
        .endm

        .text
init_pad:
        move.b  #PAD_TH,IO_DATA1
        move.b  #PAD_TH,IO_CONTROL1
        rts

read_pad:
        lea     IO_DATA1,a0
        move.b  #0,(a0)
        nop                                     | the pad takes a moment to switch
        nop
        moveq   #0x30,d0                        | Start, A
        and.b   (a0),d0
        lsl.b   #2,d0
        move.b  #PAD_TH,(a0)
        nop
        nop
        moveq   #0x3F,d1                        | C, B, right, left, down, up
        and.b   (a0),d1
        or.b    d1,d0
        not.b   d0                              | a pressed button reads as 0
        move.w  pad_held,d1
        move.w  d0,pad_held
        not.w   d1
        and.w   d1,d0
        move.w  d0,pad_pressed
        rts
