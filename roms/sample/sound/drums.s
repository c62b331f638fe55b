| PCM samples, computed while assembling: a goblet drum's three strokes, and a boom.

| A sine that slides from one pitch to another, an overtone, and noise, all dying away. `tone` and
| `noise` are loudnesses that add up to at most 127; a larger `dullness` filters the noise more.
        .macro  drum milliseconds, from_hertz, to_hertz, tone, noise, dullness
        .set    .Llength, PCM_RATE * \milliseconds / 1000
        .set    .Ltime, 0
        .set    .Lphase, 0
        .set    .Lseed, 1
        .set    .Lhiss, 0
        .rept   .Llength
        .set    .Lleft, 256 - .Ltime * 256 / .Llength
        .set    .Lfade, .Lleft * .Lleft / 256
        .set    .Lsnap, .Lfade * .Lfade / 256
        .set    .Lhertz, \to_hertz + (\from_hertz - \to_hertz) * .Lsnap * .Lsnap / 65536
        .set    .Lphase, .Lphase + .Lhertz * 16384 / PCM_RATE
        sine    .Lskin, .Lphase/16
        sine    .Lring, .Lphase/7
        .set    .Lseed, (.Lseed * 25173 + 13849) & 0xFFFF
        .set    .Lhiss, .Lhiss + (.Lseed / 128 - 256 - .Lhiss) / \dullness
        .set    .Lbody, (.Lskin * .Lfade * 3 + .Lring * .Lsnap) / 4
        .byte   128 + (.Lbody * \tone + .Lhiss * .Lsnap * \noise) / 65536
        .set    .Ltime, .Ltime + 1
        .endr
        .byte   PCM_END
        .endm

| The Z80 sees 32 KB of the cartridge at a time, and its player never changes bank in mid-sample.
        .balign 0x8000
|                        ms  from   to tone noise dullness
dum_sample:     drum    220,  170,  73, 100,  15,  4
tek_sample:     drum    110,  640, 587,  42,  46,  1
ka_sample:      drum     60,  480, 440,  22,  28,  2
boom_sample:    drum    560,  120,  40,  42,  85,  3

        .if     . - dum_sample > 0x8000
        .error  "the samples do not fit in one bank"
        .endif
        .even
