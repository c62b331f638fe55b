| The game's four modes, and the changes between them.

        .equ    MODE_TITLE,     0
        .equ    MODE_PLAYING,   1
        .equ    MODE_PAUSED,    2
        .equ    MODE_GAME_OVER, 3

        .equ    WINDOW_ROW_REGISTER, 18
        .equ    WINDOW_BELOW,   0x80
        .equ    PANEL_ROW,      21              | the window shows the instructions from here down
        .equ    STATUS_ROWS,    2               | or, in a game, the score in these top rows
        .equ    MESSAGE_ROW,    8               | in plane A, which stands still above the pyramids
        .equ    PROMPT_ROW,     10

        .bss
game_mode:      .space  2

        .text
update_game:
        move.w  game_mode,d0
        lsl.w   #2,d0
        move.l  mode_routines(pc,d0.w),a0
        jmp     (a0)

mode_routines:
        .long   update_title, update_playing, update_paused, update_game_over

enter_title:
        move.w  #MODE_TITLE,game_mode
        lea     dusk_colours,a0
        bsr     set_palette
        move.l  #FIRST_SPEED,flight_speed
        lea     title_layout(pc),a0
        bsr     place_pictures
        locate  VRAM_PLANE_A, 12, 7
        write   WHITE, "THE SUN GATHERER"
        locate  VRAM_WINDOW, 2, PANEL_ROW+1
        write   GOLD+ON_PANEL, "D-PAD "
        write   WHITE+ON_PANEL, "FLY   "
        write   GOLD+ON_PANEL, "A/B/C "
        write   WHITE+ON_PANEL, "DASH   "
        write   GOLD+ON_PANEL, "START "
        write   WHITE+ON_PANEL, "PAUSE"
        locate  VRAM_WINDOW, 4, PANEL_ROW+3
        write   WHITE+ON_PANEL, "GATHER SUNS. DASH THROUGH DANGER"
        set_vdp_register WINDOW_ROW_REGISTER, WINDOW_BELOW+PANEL_ROW
        bsr     reset_hero
        lea     theme_song,a0
        bra     play_song

title_layout:
        place   left_wing,  VRAM_PLANE_A,  3, 2, PALETTE_JEWELS
        place   logo_left,  VRAM_PLANE_A, 11, 2, PALETTE_JEWELS
        place   logo_right, VRAM_PLANE_A, 20, 2, PALETTE_JEWELS
        place   right_wing, VRAM_PLANE_A, 29, 2, PALETTE_JEWELS
        place   frieze,     VRAM_WINDOW,   0, PANEL_ROW, PALETTE_JEWELS, 20
        place   panel,      VRAM_WINDOW,   0, (PANEL_ROW+1), PALETTE_JEWELS, 40
        place   panel,      VRAM_WINDOW,   0, (PANEL_ROW+3), PALETTE_JEWELS, 40
        .word   0

update_title:
        bsr     scroll_scenery
        bsr     begin_sprites
        bsr     draw_hero
        bra     offer_game

| Makes the prompt glint, and starts a game when Start is pressed.
offer_game:
        test_buttons pad_pressed, BUTTON_START
        bne     enter_playing
        locate  VRAM_PLANE_A, 14, PROMPT_ROW
        btst    #5,frame_count + 1
        bne.s   1f
        write   GOLD, "PRESS  START"
        rts
1:      write   WHITE, "PRESS  START"
        rts

enter_playing:
        move.w  #MODE_PLAYING,game_mode
        move.w  frame_count,random_state        | the moment of the press picks the course
        set_vdp_register WINDOW_ROW_REGISTER, STATUS_ROWS
        locate  VRAM_PLANE_A, 0, 0
        move.w  #(PROMPT_ROW + 1) * PLANE_ROW_BYTES / 4,d1
        bsr     write_zeros
        bsr     reset_hero
        bsr     reset_score
        bsr     remove_objects
        bsr     reset_waves
        lea     theme_song,a0
        bra     play_song

update_playing:
        test_buttons pad_pressed, BUTTON_START
        bne     enter_paused
        bsr     draw_status
        bsr     update_level
        bsr     update_hero
        bsr     send_waves
        bsr     update_world
        tst.w   lives
        beq     enter_game_over
        rts

update_world:
        bsr     scroll_scenery
        bsr     begin_sprites
        bsr     draw_hero
        bra     update_objects

enter_paused:
        move.w  #MODE_PAUSED,game_mode
        bsr     stop_music
        effect  pause_effect
        bsr     clear_message
        locate  VRAM_PLANE_A, 17, MESSAGE_ROW
        write   WHITE, "PAUSED"
        rts

update_paused:
        test_buttons pad_pressed, BUTTON_START
        beq.s   1f
        move.w  #MODE_PLAYING,game_mode
        bsr     clear_message
        bra     resume_music
1:      rts

enter_game_over:
        move.w  #MODE_GAME_OVER,game_mode
        move.l  #FIRST_SPEED / 2,flight_speed
        bsr     draw_status
        locate  VRAM_PLANE_A, 15, MESSAGE_ROW
        write   WHITE, "GAME  OVER"
        lea     farewell_song,a0
        bra     play_song

update_game_over:
        bsr     drop_hero
        bsr     update_world
        bra     offer_game

clear_message:
        locate  VRAM_PLANE_A, 0, MESSAGE_ROW
        moveq   #PLANE_ROW_BYTES / 4,d1
        bra     write_zeros
