#include "debugger/pixels/who_drew.hpp"

#include <random>

#include "../debugged.hpp"
#include "../random_scene.hpp"
#include "vdp/picture/palette.hpp"

namespace scarab::debugger::pixels {

namespace {

PixelOrigin drawn_at(const Debugged& game, int x, int y) {
    return *Debugged::sure(game.ask([&](Past& past) { return who_drew(past, x, y); }));
}

// Plane A is at $C000, and its first cell shows tile 1. `loading` puts that tile in place.
std::string one_tile_program(std::string_view loading) {
    return R"(
        vdp_register 0, 0x14
        vdp_register 1, 0x54
        vdp_register 2, 0x30
        vdp_register 4, 7
        vdp_register 5, 0x78
        vdp_register 10, 3
        vdp_register 12, 0x81
        vdp_register 13, 0x3F
        vdp_register 15, 2
)" + std::string{loading} +
           R"(
        move.l  #0x40000003,VDP_CTRL
place:  move.w  #0x2001,VDP_DATA
        move.l  #0xC0220000,VDP_CTRL
paint:  move.w  red,VDP_DATA
        idle
red:    .word   0x000E
art:    .fill   8,4,0
tile:   .long   0x11111111, 0x12345678, 0x10000001, 0x10000002
        .long   0x10000003, 0x10000004, 0x10000005, 0x11111111
packed: .byte   32, 0, 32, 0x11, 0, 0
)";
}

}  // namespace

TEST_CASE("The dot that is explained is the one that the VDP drew", "[who-drew]") {
    std::mt19937 random{7};
    std::array<int, 5> seen{};
    for (int scene = 0; scene < 40; ++scene) {
        vdp::Rig rig;
        fill_with_random_scene(rig, random);
        rig.finish_frame();
        const auto line = static_cast<u16>(random() % 70);
        rig.go_to_line(line);
        const vdp::Sprites sprites = rig.state.sprites;
        rig.go_to_line(line + 1);
        const vdp::State state = rig.state;
        const Picture& picture = rig.finish_frame();
        vdp::Palette palette;
        palette.decode_all(state);
        for (int x = 0; x < picture.width; ++x) {
            const Dot dot = dot_at(state, sprites, line, x);
            ++seen[static_cast<std::size_t>(dot.shown.layer)];
            const u32 drawn = picture.pixels[state.beam.picture_line(line) * picture.width + x];
            if (drawn != palette[dot.shown.colour + 0x40 * static_cast<int>(dot.shade)]) {
                FAIL("scene " << scene << " differs at " << x << "," << line);
            }
            const u8 byte = state.vram[dot.shown.byte_address];
            if (dot.shown.layer != LayerKind::Backdrop && byte / 16 != dot.shown.colour % 16 &&
                byte % 16 != dot.shown.colour % 16) {
                FAIL("scene " << scene << " names another byte at " << x << "," << line);
            }
        }
    }
    CHECK(std::ranges::min(seen) > 100);
}

TEST_CASE("A tile that a DMA brought is found in the ROM, with its cell and colour", "[who-drew]") {
    const Debugged game{one_tile_program(R"(
        vdp_register 19, 32
        vdp_register 20, 0
        move.l  #art,d0
        lsr.l   #1,d0
        move.w  #0x9500,d1
        move.b  d0,d1
        move.w  d1,VDP_CTRL
        lsr.w   #8,d0
        or.w    #0x9600,d0
        move.w  d0,VDP_CTRL
        vdp_register 23, 0
send:   move.l  #0x40000080,VDP_CTRL)")};
    game.run(Goal::Kind::Frames, 3);

    const PixelOrigin origin = drawn_at(game, 0, 2);

    CHECK(origin.frame == 2);
    CHECK(origin.dot.shown.layer == LayerKind::PlaneA);
    CHECK(origin.dot.shown.tile == 1);
    CHECK(origin.dot.shown.colour == 17);
    CHECK(origin.rgb == 0xFF0000);
    CHECK(origin.is_certain);
    CHECK(origin.pattern->steps[0].write.author == Write::Author::Dma);
    CHECK(origin.pattern->steps[0].write.site->label == "send");
    CHECK(origin.pattern->rom->offset == game.value("tile + 8"));
    CHECK(origin.pattern->rom->is_plain);
    CHECK(origin.placing->steps[0].write.site->label == "place");
    CHECK(origin.colour.steps[0].write.site->label == "paint");
    CHECK(origin.colour.rom->offset == game.value("red"));

    const PixelOrigin beside = drawn_at(game, 3, 2);
    CHECK(beside.dot.shown.layer == LayerKind::Backdrop);
    CHECK_FALSE(beside.pattern);
}

TEST_CASE("A tile that was unpacked leads to the start of its packed block", "[who-drew]") {
    const Debugged game{one_tile_program(R"(
        lea     packed,a0
        lea     0xFF0000,a1
1:      move.b  (a0)+,d0
        beq.s   3f
        move.b  (a0)+,d1
2:      move.b  d1,(a1)+
        subq.b  #1,d0
        bne.s   2b
        bra.s   1b
3:      dma     0xFF0000, 32)")};
    game.run(Goal::Kind::Frames, 3);

    const auto rom = drawn_at(game, 5, 5).pattern->rom;

    REQUIRE(rom);
    CHECK(rom->offset == game.value("packed + 3"));
    CHECK(rom->is_copy);
    CHECK_FALSE(rom->is_plain);
    CHECK(rom->read_from == game.place("packed"));
}

TEST_CASE("A tile that was packed in a known format leads to its block", "[who-drew]") {
    // As LZ4W: a zero word, 15 copies of it, the words $1234 and $5678, 14 more of those, the end.
    const Debugged game{one_tile_program(R"(
        lea     block,a0
        lea     0xFF0000,a1
1:      moveq   #0,d0
        moveq   #0,d1
        move.b  (a0)+,d0
        move.b  (a0)+,d1
        tst.b   d0
        beq.s   4f
        moveq   #15,d2
        and.w   d0,d2
        lsr.w   #4,d0
2:      move.w  (a0)+,(a1)+
        subq.w  #1,d0
        bne.s   2b
        not.w   d1
        add.w   d1,d1
        lea     (a1,d1.w),a2
3:      move.w  (a2)+,(a1)+
        dbra    d2,3b
        bra.s   1b
block:  .word   0x1E00, 0, 0x2D01, 0x1234, 0x5678, 0, 0
4:      dma     0xFF0000, 32)")};
    game.run(Goal::Kind::Frames, 3);

    const auto rom = drawn_at(game, 5, 5).pattern->rom;

    REQUIRE((rom && rom->package));
    CHECK(rom->package->format == packed::Format::Lz4w);
    CHECK(rom->package->start == game.place("block"));
    CHECK(rom->package->position == 32);
}

TEST_CASE("A colour that changes down the screen is the one of the pixel's line", "[who-drew]") {
    const Debugged game{R"(
        vdp_register 0, 0x14
        vdp_register 1, 0x64
        vdp_register 10, 99
        move.w  #0x2000,sr
        idle
on_line:
        move.l  #0xC0000000,VDP_CTRL
water:  move.w  #0xE00,VDP_DATA
        rte
on_frame:
        move.l  #0xC0000000,VDP_CTRL
sky:    move.w  #0x0E0,VDP_DATA
        rte)"};
    game.run(Goal::Kind::Frames, 4);

    CHECK(drawn_at(game, 200, 50).colour.steps[0].write.site->label == "sky");
    CHECK(drawn_at(game, 200, 150).colour.steps[0].write.site->label == "water");
    for (const int y : {98, 99, 100, 101}) {
        CHECK(drawn_at(game, 250, y).is_certain);
    }
}

TEST_CASE("who-drew refuses a pixel that is not there", "[who-drew]") {
    const Debugged game{"idle"};
    const auto failure_at = [&](int x, int y) {
        return game.ask([&](Past& past) { return who_drew(past, x, y); }).error().message;
    };
    CHECK_THAT(failure_at(0, 0), Catch::Contains("not drawn a picture"));
    game.run(Goal::Kind::Frames, 2);
    CHECK(failure_at(256, 0) == "256,0 is outside the picture, which is 256 by 224");
}

TEST_CASE("The sample's hero leads to his picture in the ROM", "[who-drew]") {
    Debugged game{"idle"};
    if (!game.open_sample()) {
        return;
    }
    game.run(Goal::Kind::Frames, 200);
    const MachineState before = game.state();

    const PixelOrigin origin = drawn_at(game, 70, 105);

    CHECK(origin.dot.shown.layer == LayerKind::Sprite);
    REQUIRE(origin.pattern->rom);
    CHECK(game->inspector().label_of(origin.pattern->rom->where).starts_with("scarab_body"));
    CHECK(origin.placing->steps[1].write.site->label.starts_with("draw_sprite"));
    check_same(game.state(), before);
}

}  // namespace scarab::debugger::pixels
