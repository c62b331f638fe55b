| Plane B above the sand: sky, stars, clouds, sun and river. Positions are the screen's.

        .equ    HORIZON,        144
        .equ    SUN_X,          232
        .equ    SUN_Y,          131

        .set    .Lglow, 9                       | colours 1 to 9 run from overhead to the horizon
        .set    .Lsun_rim, 10
        .set    .Lsun_core, 11
        .set    .Lcloud, 12
        .set    .Lcloud_edge, 13
        .set    .Lstar, 14
        .set    .Ldeep_water, 15

| Picks a sky colour from a brightness in sixteenths. Neighbouring colours meet in stripes, which
| do not shimmer when a line scrolls.
        .macro  sky_shade brightness
        .set    .Link, 1 + (\brightness + (.Ly & 1) * 5 + (.Ly & 2)) / 16
        .if     .Link > .Lglow
        .set    .Link, .Lglow
        .endif
        .endm

        .macro  sky_pixel extra=0
        sky_shade (.Ly*(.Ly+90)/290+\extra)
        .endm

        .macro  stars_pixel
        sky_pixel
        scatter .Lchance, .Lx, .Ly
        .if     (.Ly > 5) && (.Ly < 18)         | none behind the status line
        .elseif (.Lchance == 77) && ((.Lx + .Ly) & 1)
        .set    .Link, .Lstar
        .elseif .Lchance == 140
        .set    .Link, 4
        .endif
        .endm

| A flat oval of cloud, lit from below.
        .macro  wisp x, y, radius_x, radius_y
        ellipse .Ldistance, \x, \y, \radius_x, \radius_y
        .if     .Ldistance < 240
        .set    .Link, .Lcloud
        ellipse .Ldistance, \x-3, \y-1, \radius_x, \radius_y
        .if     (.Ldistance >= 240) && (.Ly >= \y)
        .set    .Link, .Lcloud_edge
        .endif
        .endif
        .endm

        .macro  high_cloud_pixel
        sky_pixel
        wisp    58, 55, 22, 5
        wisp    84, 59, 42, 4
        wisp    42, 62, 40, 4
        wisp    78, 67, 30, 2
        .endm

        .macro  low_cloud_pixel
        sky_pixel
        wisp    40, 84, 20, 3
        wisp    58, 87, 36, 3
        wisp    26, 91, 24, 2
        .endm

        .macro  sun_pixel
        ellipse .Ldistance, SUN_X, SUN_Y, 64, 36
        sky_pixel ((.Ldistance<256)&((256-.Ldistance)/4))
        ellipse .Ldistance, SUN_X, SUN_Y, 27, 25
        .if     .Ldistance < 200
        .set    .Link, .Lsun_core
        .elseif .Ldistance < 250
        .set    .Link, .Lsun_rim
        .endif
        .endm

| The river mirrors the sky, darker towards the near bank, with ripples of 8 or 16 pixels.
        .macro  river_pixel
        .set    .Ldepth, .Ly - HORIZON
        scatter .Lshift, 0, .Ly
        scatter .Lripple, ((.Lx+.Lshift)&127)>>(3+.Ldepth/20), .Ly
        sky_shade (100-.Ldepth*3/2)
        .if     .Lripple < 12 + .Ldepth
        .set    .Link, .Link - 2
        .elseif .Lripple > 232
        .set    .Link, .Link + 1
        .endif
        .if     .Ldepth == 0
        .set    .Link, .Ldeep_water
        .endif
        .endm

        .macro  reflection_pixel
        river_pixel
        magnitude .Laside, .Lx-SUN_X
        .set    .Lreach, 14 + .Lshift / 12 - .Ldepth / 3
        .if     (.Ldepth > 0) && (.Ldepth % 3 != 0) && (.Lripple > .Ldepth * 2)
        .if     .Laside < .Lreach - 8
        .set    .Link, .Lsun_rim
        .elseif .Laside < .Lreach
        .set    .Link, .Lglow - 1
        .endif
        .endif
        .endm

|               name        left  top width height
        paint   sky,           0,   0,   8, 144, sky_pixel
        paint   stars,         0,   0, 256,  40, stars_pixel
        paint   high_cloud,    0,  48, 128,  24, high_cloud_pixel
        paint   low_cloud,     0,  80,  96,  16, low_cloud_pixel
        paint   sun,         168,  96, 128,  48, sun_pixel
        paint   river,         0, 144, 128,  40, river_pixel
        paint   reflection,  192, 144,  80,  40, reflection_pixel
