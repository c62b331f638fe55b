| The music, in the Hijaz scale on D (D Eb F# G A Bb C), over the maqsum rhythm.
| A line is a bar of sixteenths. Fs is F sharp, _ holds the note before, and x is silence.

        .set    .Lsemitone, 0
        .irp    name, C, Cs, D, Eb, E, F, Fs, G, Ab, A, Bb, B
        .irp    octave, 1, 2, 3, 4, 5, 6
        .set    .Lnote_\name\octave, \octave * 16 + .Lsemitone
        .endr
        .set    .Lsemitone, .Lsemitone + 1
        .endr
        .set    .Lnote__, HOLD
        .set    .Lnote_x, REST
        .set    .Lnote_dum, 1                   | places in drum_kit
        .set    .Lnote_tek, 2
        .set    .Lnote_ka, 3

        .macro  notes names:vararg
        .irp    name, \names
        .byte   .Lnote_\name
        .endr
        .endm

| The accompaniment calls one of these with each bar's chord.
        .macro  bass_bar root, fifth, octave, low, middle, high, top
        notes   \root _ _ \root x _ \fifth _ \octave _ x \root \root _ \fifth _
        .endm

        .macro  harp_bar root, fifth, octave, low, middle, high, top
        notes   \low _ \high \middle \top _ \high \middle
        notes   \low _ \high \middle \top \high \middle \high
        .endm

        .macro  strings_bar root, fifth, octave, low, middle, high, top
        notes   \octave _ _ _ _ _ _ _ _ _ _ _ _ _ _ x
        .endm

        .macro  chord_D bar
        \bar    D2, A2, D3, D4, Fs4, A4, D5
        .endm

        .macro  chord_Cm bar
        \bar    C2, G2, C3, C4, Eb4, G4, C5
        .endm

        .macro  chord_Gm bar
        \bar    G2, D2, G2, D4, G4, Bb4, D5
        .endm

        .macro  chord_F bar
        \bar    F2, C2, F2, C4, F4, A4, C5
        .endm

        .macro  chord_Eb bar
        \bar    Eb2, Bb2, Eb3, Bb3, Eb4, G4, Bb4
        .endm

        .macro  theme_chords bar
        .irp    chord, D, D, Cm, D, D, Gm, Cm, D, Gm, F, Eb, D, Gm, F, Eb, D
        chord_\chord \bar
        .endr
        .endm

| Starts NAME_song, whose tracks are NAME_lead, NAME_echo and so on.
        .macro  begin_song name, bars, repeats
        .even
\name\()_song:
        .word   \bars * 16, \repeats
        .irp    track, lead, echo, bass, harp, strings, drums
        .long   \name\()_\track
        .endr
        .endm

        begin_song theme, bars=16, repeats=1

theme_echo:                                     | the lead again, three rows late
        notes   x   _   _
theme_lead:
        notes   D5  _   _   _   Fs5 _   G5  _   A5  _   _   _   _   _   A5  _
        notes   Bb5 _   A5  _   G5  _   Fs5 G5  A5  _   _   _   _   _   x   _
        notes   G5  _   _   _   G5  _   A5  G5  Eb5 _   _   _   G5  _   A5  G5
        notes   Fs5 _   G5  Fs5 Eb5 _   Fs5 Eb5 D5  _   _   _   _   _   x   _

        notes   D5  _   _   _   Fs5 _   G5  _   A5  _   _   _   _   _   A5  _
        notes   Bb5 _   A5  _   Bb5 _   C6  _   D6  _   _   _   _   _   Bb5 _
        notes   C6  _   Bb5 A5  G5  _   _   _   A5  _   G5  Fs5 Eb5 _   _   _
        notes   Fs5 _   _   G5  Fs5 _   Eb5 _   D5  _   _   _   x   _   A5  C6

        notes   D6  _   _   _   _   _   Bb5 _   G5  _   _   _   Bb5 _   D6  _
        notes   C6  _   _   _   _   _   A5  _   F5  _   _   _   A5  _   C6  _
        notes   Bb5 _   _   _   _   _   G5  _   Eb5 _   _   _   G5  _   Bb5 _
        notes   A5  _   Bb5 A5  G5  _   Fs5 G5  A5  _   _   _   _   _   x   _

        notes   D6  _   _   _   _   _   Eb6 _   D6  _   C6  _   Bb5 _   D6  _
        notes   C6  _   _   _   _   _   D6  _   C6  _   Bb5 _   A5  _   C6  _
        notes   Bb5 _   _   _   A5  _   G5  _   Bb5 _   A5  G5  Eb5 _   G5  _
        notes   Fs5 _   G5  Fs5 Eb5 _   Fs5 Eb5 D5  _   _   _   x   _   _   _

theme_bass:
        theme_chords bass_bar
theme_harp:
        theme_chords harp_bar
theme_strings:
        theme_chords strings_bar

theme_drums:
        .rept   4
        notes   dum _   tek _   _   _   tek _   dum _   _   _   tek _   _   _
        notes   dum _   tek _   ka  ka  tek _   dum _   ka  ka  tek _   _   _
        notes   dum _   tek _   _   _   tek _   dum _   _   _   tek _   ka  _
        notes   dum _   tek _   ka  ka  tek _   dum _   tek ka  tek ka  tek ka
        .endr

        begin_song farewell, bars=2, repeats=0

farewell_echo:
        notes   x   _   _
farewell_lead:
        notes   x   _   _   _   Bb5 _   A5  _   G5  _   _   Fs5 Eb5 _   _   _
        notes   D5  _   _   _   _   _   _   _   _   _   _   _   x   _   _   _
farewell_bass:
        notes   x   _   _   _   G2  _   _   _   C2  _   _   _   Eb2 _   _   _
        notes   D2  _   _   _   _   _   _   _   _   _   _   _   _   _   _   _
farewell_harp:
        notes   x   _   _   _   D4  _   G4  _   Eb4 _   G4  _   Bb4 _   G4  _
        notes   D4  Fs4 A4  D5  Fs5 A5  D6  _   _   _   _   _   _   _   _   _
farewell_strings:
        notes   x   _   _   _   G2  _   _   _   C3  _   _   _   _   _   _   _
        notes   D3  _   _   _   _   _   _   _   _   _   _   _   _   _   _   _
farewell_drums:
        notes   _   _   _   _   _   _   _   _   _   _   _   _   _   _   ka  ka
        notes   dum _   _   _   _   _   _   _   _   _   _   _   _   _   _   _
        .even
