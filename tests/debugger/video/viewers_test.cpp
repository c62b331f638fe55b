#include <algorithm>
#include <set>

#include "../random_scene.hpp"
#include "debugger/video/register_fields.hpp"
#include "debugger/video/scrolling.hpp"
#include "debugger/video/sprites.hpp"
#include "debugger/video/tiles.hpp"
#include "debugger/video/vram_map.hpp"
#include "vdp/picture/palette.hpp"
#include "vdp/scene.hpp"

namespace scarab::debugger::video {
namespace {

// Its backdrop is a colour that no tile can have.
void set_up_unshaded_scene(vdp::Rig& rig, unsigned seed) {
    std::mt19937 random{seed};
    fill_with_random_scene(rig, random);
    rig.set(0, 0x04);
    rig.set(7, 0);
    rig.set(12, rig.state.registers.raw[12] & ~8);
}

const Picture& drawn_without(vdp::Rig& rig, vdp::HiddenLayers hidden) {
    rig.vdp.hide_layers(hidden);
    rig.finish_frame();
    rig.finish_frame();
    return rig.finish_frame();
}

u32 over_backdrop(const IndexedPicture& picture, int x, int y) {
    const u8 index = picture.at(x, y);
    return bits<23, 0>(picture.colours[index % colours_per_line == 0 ? 0 : index]);
}

TEST_CASE("The viewers' colours are the VDP's, in all three shades") {
    vdp::Rig rig;
    set_up_unshaded_scene(rig, 1);
    vdp::Palette palette;
    palette.decode_all(rig.state);
    const IndexedPicture plain = palettes_picture(rig.state);
    rig.set(12, 0x89);
    const IndexedPicture shaded = palettes_picture(rig.state);
    CHECK(plain.height * 3 == shaded.height);
    for (int index = 0; index < 192; ++index) {
        REQUIRE(shaded.colours[shaded.at(index % 16 * 8, index / 16 * 8)] ==
                (0xFF000000 | palette[index]));
    }
}

TEST_CASE("The visible part of each plane is what the VDP draws of it, in every mode") {
    for (unsigned seed = 0; seed < 24; ++seed) {
        vdp::Rig rig;
        set_up_unshaded_scene(rig, seed);
        rig.set(1, vdp::Rig::display_on | (seed % 8 == 7 ? 0x80 : 0));
        const Registers& registers = rig.state.registers;
        const Scrolling scrolling = scrolling_of(rig.state);
        int covered = 0;
        for (const Plane plane : all_planes) {
            CAPTURE(seed, plane);
            const Picture& screen = drawn_without(
                rig, {plane != Plane::A, plane != Plane::B, plane != Plane::Window, true});
            const IndexedPicture whole = plane_picture(rig.state, plane);
            int wrong = 0;
            for (const Stretch& one : stretches_of(scrolling, registers, plane)) {
                covered += one.length;
                // Beside a window at the left, the VDP shows a wrong column.
                const int after = scrolling[one.y / rows_in_line(registers)].window.right;
                for (int along = 0, x = one.x; along < one.length; ++along, ++x) {
                    wrong +=
                        !(plane == Plane::A && after > 0 && x >= after && x < after + 16) &&
                        screen.pixels[one.y * screen.width + x] !=
                            over_backdrop(whole, (one.plane_x + along) % whole.width, one.plane_y);
                }
            }
            CHECK(wrong == 0);
        }
        CHECK(covered == 2 * std::ssize(rig.vdp.picture().pixels));
    }
}

TEST_CASE("The outline of the visible area wraps round the plane") {
    vdp::Rig rig;
    rig.write(vdp::code::write_vram, vdp::Rig::scroll_table, {100});
    rig.write(vdp::code::write_vsram, 0, {200});
    const Registers& registers = rig.state.registers;
    const VisibleArea area = visible_area(scrolling_of(rig.state), registers, Plane::A);
    CHECK(area.unseen ==
          std::vector<PixelArea>{{220, 0, 192, 168}, {0, 168, 512, 32}, {220, 200, 192, 56}});
    for (const PixelArea& edge :
         {PixelArea{412, 200, 0, 56}, {412, 200, 100, 0}, {0, 168, 220, 0}, {220, 0, 0, 168}}) {
        CHECK(std::ranges::count(area.edges, edge) == 1);
    }
    CHECK(scrolling_text(scrolling_of(rig.state), registers, Plane::A) == "X 412, Y 200");
    rig.set(11, 7);
    CHECK(scrolling_text(scrolling_of(rig.state), registers, Plane::A) == "X by line, Y by column");
    CHECK(scrolling_text(scrolling_of(rig.state), registers, Plane::Window) == "not on the screen");
}

TEST_CASE("Sprites lie where the VDP draws them, and those that it drops or masks are told") {
    std::set<std::string> remarks;
    for (unsigned seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        vdp::Rig rig;
        set_up_unshaded_scene(rig, seed);
        const Picture& screen = drawn_without(rig, {true, true, true, false});
        const SpriteList list = sprites_of(rig.state);
        CHECK(rig.state.sprites.overflow >= (list.overflowing_rows() > 0));
        std::vector<bool> taken(screen.pixels.size());
        int wrong = 0;
        for (const int number : list.order) {
            const Sprite& sprite = list.table[number];
            const IndexedPicture picture = sprite_picture(rig.state, sprite);
            const bool is_whole = sprite.rows_dropped + sprite.rows_masked == 0;
            remarks.insert(remark_on(sprite).substr(0, 6));
            for (int at = 0; at < picture.width * picture.height; ++at) {
                const int x = sprite.area.x + at % picture.width;
                const int y = sprite.area.y + at / picture.width;
                if (picture.pixels[at] % colours_per_line != 0 &&
                    PixelArea{0, 0, screen.width, screen.height}.contains(x, y) &&
                    !taken[y * screen.width + x]) {
                    taken[y * screen.width + x] = true;
                    const bool is_sure =
                        is_whole || !(list.loads[y].overflows || list.loads[y].masked);
                    wrong += is_sure && screen.pixels[y * screen.width + x] !=
                                            bits<23, 0>(picture.colours[picture.pixels[at]]);
                }
            }
        }
        CHECK(wrong == 0);
    }
    CHECK(remarks == std::set<std::string>{"", "a mask", "droppe", "masked", "off sc"});
}

TEST_CASE("A line takes 20 sprites or 320 pixels, and in H32 16 or 256") {
    for (const bool h40 : {false, true}) {
        vdp::Scene scene;
        scene.set(12, h40 ? 0x81 : 0);
        const int most = h40 ? 20 : 16;
        int number = 0;
        for (int count = 0; count <= most; ++count) {
            scene.sprite(number++, count * 8, 10, vdp::red_tile);
        }
        for (int count = 0; count <= most / 2; ++count) {
            scene.sprite(number++, count * 8, 50, vdp::red_tile, 0xC);
        }
        const SpriteList list = sprites_of(scene.state);
        CHECK(std::ssize(list.table) == 4 * most);
        CHECK(list.overflowing_rows() == 16);
        CHECK(list.loads[10] == SpriteLoad{most + 1, 8 * most + 8, true});
        CHECK(list.loads[57] == SpriteLoad{most / 2 + 1, 16 * most + 32, true});
        for (const int last : {most, number - 1}) {
            CHECK(remark_on(list.table[last - 1]).empty());
            CHECK(remark_on(list.table[last]) == "dropped on 8 lines");
        }
    }
}

TEST_CASE("The sprite list tells of links that loop, and of a table that moved from its copy") {
    vdp::Scene scene;
    scene.sprite(0, 0, 0, vdp::red_tile);
    scene.sprite(1, 0, 20, vdp::red_tile);
    scene.write(vdp::code::write_vram, vdp::Rig::sprite_table + 10, {1});
    const SpriteList list = sprites_of(scene.state);
    CHECK(list.loops);
    CHECK(list.order == std::vector{0, 1});
    CHECK(list.loads[20].sprites == 79);
    CHECK(list.at(7, 27) == &list.table[1]);

    scene.set(5, 0x50);
    CHECK(sprites_of(scene.state).table[1].area.y == 20);
    CHECK(remark_on(sprites_of(scene.state).table[1]) == "not as in VRAM");
}

TEST_CASE("In shadow/highlight mode a sprite's last two colours are half clear") {
    vdp::Scene scene;
    const auto opacity = [&](int index) {
        return sprite_picture(scene.state, sprites_of(scene.state).table[0]).colours[index] >> 24;
    };
    CHECK(opacity(62) == 0xFF);
    scene.set(12, 0x89);
    CHECK((opacity(61) == 0xFF && opacity(62) == 0x80 && opacity(63) == 0x80));

    scene.cell(vdp::Rig::plane_a, 0, 0, vdp::red_tile);
    scene.cell(vdp::Rig::plane_a, 1, 0, vdp::red_tile | vdp::priority);
    scene.show();
    const IndexedPicture plane = plane_picture(scene.state, Plane::A, true);
    CHECK(over_backdrop(plane, 0, 0) == scene.at(0, 0));
    CHECK(over_backdrop(plane, 8, 0) == vdp::red);
}

TEST_CASE("A tile is shown in the palette of what uses it, and is twice as high when interlaced") {
    vdp::Scene scene;
    scene.cell(vdp::Rig::plane_b, 5, 6, 0x4000 | vdp::green_tile);
    scene.cell(vdp::Rig::window, 0, 0, vdp::green_tile);
    scene.sprite(0, 0, 0, 0x2000 | vdp::blue_tile, 1);
    CHECK(users_of(scene.state, vdp::green_tile).text() == "1 cell of plane B");
    CHECK(users_of(scene.state, vdp::blue_tile + 1).text() == "sprite 0");
    CHECK(users_of(scene.state, vdp::blue_tile + 2).text() == "nothing");
    const auto cell =
        cell_holding(scene.state, users_of(scene.state, vdp::green_tile).cells[0].address + 1);
    CHECK((cell && cell->plane == Plane::B && cell->column == 5 && cell->row == 6));
    const IndexedPicture tiles = tiles_picture(scene.state, TilePalette::AsUsed, 16);
    CHECK((tiles.at(16, 0) == 32 + 2 && tiles.at(24, 0) == 16 + 3));

    scene.set(18, 1);
    CHECK(users_of(scene.state, vdp::green_tile).text() ==
          "1 cell of plane B, 1 cell of the window");
    scene.set(12, 0x87);
    const IndexedPicture tall = tiles_picture(scene.state, TilePalette::Line0, 16);
    CHECK((tall.at(8, 7) == 2 && tall.at(8, 8) == 3));
}

TEST_CASE("Tables overlap only in what the VDP reads of them") {
    vdp::Scene scene;
    scene.set(3, vdp::Rig::sprite_table >> 10);
    CHECK(vram_map_of(scene.state).overlaps().empty());
    CHECK(vram_map_of(scene.state).size_of(Use::Other) == 4 * 32);

    scene.set(18, 1);
    scene.cell(vdp::Rig::plane_a, 0, 0, (vdp::Rig::scroll_table + 32) / 32);
    scene.set(11, 3);
    const VramMap map = vram_map_of(scene.state);
    const std::vector<VramRange> overlaps = map.overlaps();
    REQUIRE(overlaps.size() == 2);
    CHECK((overlaps[0].address == vdp::Rig::sprite_table && overlaps[0].size == 96));
    CHECK(overlaps[0].uses.text() == "Window and sprite table");
    CHECK(overlaps[1].uses.text() == "Scroll table and plane tiles");
    CHECK(map.size_of(Use::ScrollTable) == 224 * 4);
    CHECK(map.size_of(Use::SpriteTable) == 640);
}

TEST_CASE("Every value of every register has words") {
    Registers registers;
    const auto words = [&](std::string_view key) {
        return std::ranges::find(register_fields(), key, &RegisterField::key)->text(registers);
    };
    std::array<unsigned, Registers::count> told{};
    for (const RegisterField& field : register_fields()) {
        CHECK((told[field.index] & field.most() << field.low) == 0);
        told[field.index] |= field.most() << field.low;
        for (u32 value = 0; value <= field.most(); ++value) {
            registers.raw[field.index] = field.with_value(registers, value);
            REQUIRE((field.value_in(registers) == value && !field.text(registers).empty()));
        }
    }
    CHECK(std::ranges::count(told, 0U) == 0);

    registers = {};
    registers.raw[5] = 0x7D;
    registers.raw[17] = 0x85;
    CHECK(words("sprite_table") == "$FA00");
    registers.raw[12] = 0x87;
    CHECK(words("sprite_table") == "$F800");
    CHECK(words("interlace") == "mode 2, double rows");
    CHECK(words("window_x") == "from X 80");
    CHECK(words("window_y") == "none");
}

}  // namespace
}  // namespace scarab::debugger::video
