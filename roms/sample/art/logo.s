| The title screen: the name between two wings, and the frieze over the instructions.

        inks    .xdtqplbzgycrosW

| A wing of three tiers of feathers under a gold edge. `out` is the distance from its root.
        .macro  wing_pixel out
        .set    .Lout, \out
        .set    .Lbelow, .Ly - 4 + .Lout * .Lout / 1200
        .set    .Lspan, 20 - .Lout * .Lout / 230
        .set    .Lquill, (.Lout + 60 - .Lbelow * (.Lout + 10) / 40) % 5
        .if     (.Lbelow < 0) + (.Lbelow > .Lspan)
        .elseif (.Lbelow == 0) + (.Lbelow == .Lspan) + (.Lout == 0)
        .set    .Link, .Link_x
        .elseif .Lbelow == 1
        .set    .Link, .Link_c
        .elseif (.Lbelow == 2) + (.Lquill == 0)
        .set    .Link, .Link_g
        .elseif .Lbelow * 5 < .Lspan * 2
        .set    .Link, .Link_r
        .elseif .Lbelow * 3 < .Lspan * 2
        .set    .Link, .Link_b + (.Lquill == 1)
        .else
        .set    .Link, .Link_q + (.Lquill == 1)
        .endif
        .endm

        .macro  left_wing_pixel
        wing_pixel 63-.Lx
        .endm

        .macro  right_wing_pixel
        wing_pixel .Lx
        .endm

        paint   left_wing,  0, 0, 64, 24, left_wing_pixel
        paint   right_wing, 0, 0, 64, 24, right_wing_pixel

        picture logo_left, 72, 32
        row     ........................ ........................ ........................
        row     ........xxxxxxxx........ .........xxxxxxxx....... ..........xxxx..........
        row     ......xxWWWWWWWWxx...... ........xWWWWWWWWxx..... .........xWWWWx.........
        row     .....xWWccccccccWWx..... ......xxWccccccccWWx.... ........xWccccWx........
        row     ....xWccccccccccccWx.... .....xWWcccccccccccWx... ........xccccczx........
        row     ...xWccccccccccccccWx... ....xWccccccccccccccWx.. ........xccccczx........
        row     ..xWccccccczzcccccccWx.. ....xccccccczzcccccczx.. .......xWccccccWx.......
        row     ..xcccccczzxxzzccccczx.. ...xWccccczzxxzzcccczx.. .......xccccccczx.......
        row     ..xccccczxxxxxxzcccczx.. ...xccccczxxxxxxcccczx.. .......xccccccczx.......
        row     ..xcyyyzxxx..xxxzyyzxx.. ..xWyyyyyzxx..xxzzzzxx.. ......xWyyyyyyyyWx......
        row     ..xcyyyzx......xxzzxx... ..xcyyyyzxx....xxxxxx... ......xcyyyyyyyyzx......
        row     ..xcyyyyWxx.....xxxx.... ..xcyyyyzx......xxxx.... ......xcyyyyyyyyzx......
        row     ..xcyyyyyWWxxxxx.xx..... .xWyyyyzxx.............. .....xWyyyyyyyyyyWx.....
        row     ..xzyyyyyyyWWWWWxx...... .xcyyyyzx............... .....xcyyyyyyyyyyzx.....
        row     ..xxzyyyyyyyyyyyWWx..... .xcyyyyzx............... .....xcyyyyzzyyyyzx.....
        row     ...xxzyyyyyyyyyyyyWx.... .xcyyyyzx............... ....xWyyyyzxxcyyyyWx....
        row     ....xxzzyyyyyyyyyyyWx... .xcyyyyzx............... ....xcyyyyzxxcyyyyzx....
        row     .....xxxzzzzzgggggggWx.. .xcggggzx............... ....xcggggzxxcggggzx....
        row     ......xxxxxxxzzgggggzx.. .xzggggzx............... ...xWggggggWWggggggWx...
        row     .....xx.xxxxxxxzggggzx.. .xxcggggWx.............. ...xcggggggggggggggzx...
        row     ....xWWx.....xxxcgggzx.. ..xcggggzx......xxxx.... ..xWggggggggggggggggWx..
        row     ...xWggWx......xcgggzx.. ..xzgggggWx....xWWWWx... ..xcggggggggggggggggzx..
        row     ..xWggggWxx..xxWggggzx.. ..xxcggggzxx..xxcgggWx.. ..xcgggggzzzzzzgggggzx..
        row     ..xcgggggWWxxWWgggggzx.. ...xzgggggWWxxWWggggzx.. .xWgggggzxxxxxxzgggggWx.
        row     ..xzoooooooWWooooooozx.. ...xxcooooooWWoooooozx.. .xcoooozxxxxxxxxcoooozx.
        row     ..xxzoooooooooooooozxx.. ....xzoooooooooooooozx.. .xcoooozx......xcoooozx.
        row     ...xxzoooooooooooozxx... ....xxzzooooooooooozxx.. .xcoooozx......xzoooozx.
        row     ....xxzzoooooooozzxx.... .....xxxzoooooooozzxx... .xcooozxx......xxcooozx.
        row     .....xxxzzzzzzzzxxx..... ......xxxzzzzzzzzxxx.... .xzzzzzx........xzzzzzx.
        row     ......xxxxxxxxxxxx...... ........xxxxxxxxxxx..... .xxxxxxx........xxxxxxx.
        row     ........xxxxxxxx........ .........xxxxxxxx....... ..xxxxx..........xxxxx..
        row     ........................ ........................ ........................
        end_picture

        picture logo_right, 72, 32
        row     ........................ ........................ ........................
        row     ...xxxxxxxxxxxxx........ ..........xxxx.......... ...xxxxxxxxxxxxx........
        row     ..xWWWWWWWWWWWWWxx...... .........xWWWWx......... ..xWWWWWWWWWWWWWxx......
        row     ..xcccccccccccccWWx..... ........xWccccWx........ ..xcccccccccccccWWx.....
        row     ..xcccccccccccccccWx.... ........xccccczx........ ..xcccccccccccccccWx....
        row     ..xccccccccccccccccWx... ........xccccczx........ ..xccccccccccccccczx....
        row     ..xccccczzzzzcccccczx... .......xWccccccWx....... ..xccccczzzzzccccccWx...
        row     ..xcccczxxxxxzzcccccWx.. .......xccccccczx....... ..xcccczxxxxxzzcccczx...
        row     ..xcccczxxxxxxxccccczx.. .......xccccccczx....... ..xcccczxxxxxxxcccccWx..
        row     ..xcyyyzx....xxzyyyyzx.. ......xWyyyyyyyyWx...... ..xcyyyzx....xxcyyyyzx..
        row     ..xcyyyzx.....xxcyyyzx.. ......xcyyyyyyyyzx...... ..xcyyyzx.....xcyyyyzx..
        row     ..xcyyyzx.....xWyyyyzx.. ......xcyyyyyyyyzx...... ..xcyyyzxxxxxxWyyyyyzx..
        row     ..xcyyyzx....xxcyyyyzx.. .....xWyyyyyyyyyyWx..... ..xcyyyyWWWWWWyyyyyzxx..
        row     ..xcyyyzxxxxxWWyyyyyzx.. .....xcyyyyyyyyyyzx..... ..xcyyyyyyyyyyyyyyyzx...
        row     ..xcyyyyWWWWWyyyyyyzxx.. .....xcyyyyzzyyyyzx..... ..xcyyyyyyyyyyyyyyzxx...
        row     ..xcyyyyyyyyyyyyyyyzx... ....xWyyyyzxxcyyyyWx.... ..xcyyyyyyyyyyyyyyyWx...
        row     ..xcyyyyyyyyyyyyyyzxx... ....xcyyyyzxxcyyyyzx.... ..xcyyyyyyyyyyyyyyyyWx..
        row     ..xcgggggggggggggzxx.... ....xcggggzxxcggggzx.... ..xcggggzzzzzzzgggggzx..
        row     ..xcggggzzzgggggzxx..... ...xWggggggWWggggggWx... ..xcgggzxxxxxxxzgggggWx.
        row     ..xcgggzxxxzgggggWx..... ...xcggggggggggggggzx... ..xcgggzxxxxxxxxcggggzx.
        row     ..xcgggzxxxxcgggggWx.... ..xWggggggggggggggggWx.. ..xcgggzx......xcggggzx.
        row     ..xcgggzx..xzgggggzx.... ..xcggggggggggggggggzx.. ..xcgggzx......xcggggzx.
        row     ..xcgggzx..xxzgggggWx... ..xcgggggzzzzzzgggggzx.. ..xcgggzx....xxWgggggzx.
        row     ..xcgggzx...xxcgggggWx.. .xWgggggzxxxxxxzgggggWx. ..xcgggzxxxxxWWgggggzxx.
        row     ..xcooozx....xzooooozx.. .xcoooozxxxxxxxxcoooozx. ..xcooooWWWWWooooooozx..
        row     ..xcooozx....xxzoooooWx. .xcoooozx......xcoooozx. ..xcooooooooooooooozxx..
        row     ..xcooozx.....xxcoooozx. .xcoooozx......xzoooozx. ..xcoooooooooooooozzx...
        row     ..xcooozx......xzoooozx. .xcooozxx......xxcooozx. ..xcooooooooooooozxxx...
        row     ..xzzzzzx......xxzzzzxx. .xzzzzzx........xzzzzzx. ..xzzzzzzzzzzzzzzxxx....
        row     ..xxxxxxx.......xxxxxx.. .xxxxxxx........xxxxxxx. ..xxxxxxxxxxxxxxxx......
        row     ...xxxxx.........xxxx... ..xxxxx..........xxxxx.. ...xxxxxxxxxxxxxx.......
        row     ........................ ........................ ........................
        end_picture

        picture frieze, 16, 8
        row     yyyyyyyyyyyyyyyy
        row     zzzzzzzzzzzzzzzz
        row     qqqxgxbbbxgxrxgx
        row     tttxgxlllxgxrxgx
        row     gggggggggggggggg
        row     xxxxxxxxxxxxxxxx
        row     xxxxxxxxxxxxxxxx
        row     xxxxxxxxxxxxxxxx
        end_picture

        picture panel, 8, 32
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        row     xxxxxxxx
        end_picture
