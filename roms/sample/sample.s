| Scarab's sample cartridge.
        .include "header.s"
        .bss
game_mode:      .space  2
hero_x:         .space  2
hero_y:         .space  2
score:          .space  2
                .space  256
stack_top:
        .text
        .globl  start
start:  moveq   #0x0F,d0
        and.b   0xA10001,d0
        beq.s   1f
        move.l  #0x53454741,0xA14000
1:      move.l  #0x80048144,0xC00004
        move.l  #0xC0000000,0xC00004
        move.w  #0x0624,0xC00000
crash:  bra.s   crash
vertical_interrupt:
        rte
