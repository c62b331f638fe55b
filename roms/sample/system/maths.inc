| Arithmetic done while assembling. Each macro sets the symbol given as its first argument.
| In this assembler a true comparison is -1, and + stands for "or" because the bar starts a comment.

        .macro  magnitude result, value
        .set    \result, \value
        .if     \result < 0
        .set    \result, -\result
        .endif
        .endm

| From -256 to 256, for an angle of 1024 to the turn, by Bhaskara's approximation.
        .macro  sine result, angle
        .set    .Lturn, (\angle) & 1023
        .set    .Larch, (.Lturn & 511) * (512 - (.Lturn & 511))
        .set    \result, 1024 * .Larch / (327680 - .Larch)
        .if     .Lturn >= 512
        .set    \result, -\result
        .endif
        .endm

| From 0 to 255, without visible order, and always the same for the same x and y.
        .macro  scatter result, x, y
        .set    \result, ((\x) * 1619 + (\y) * 7919 + 1013) & 0x7FFF
        .set    \result, ((\result * \result >> 7) ^ \result) & 0x7FFF
        .set    \result, (\result * \result >> 9) & 255
        .endm
