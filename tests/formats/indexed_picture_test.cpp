#include "formats/indexed_picture.hpp"

#include <png.h>

#include "formats/picture_place.hpp"
#include "support/catch.hpp"

namespace scarab {
namespace {

const Bytes two_tile_rows{0x12, 0x34, 0x56, 0x70, 0x89, 0xAB, 0xCD, 0xEF};

TEST_CASE("A tile's left pixel is in the high half of a byte, and a name flips it") {
    auto picture = IndexedPicture::blank(8, 2, {});
    picture.draw_tile(two_tile_rows, 0, 0);
    CHECK(picture.pixels == Bytes{1, 2, 3, 4, 5, 6, 7, 0, 8, 9, 10, 11, 12, 13, 14, 15});
    picture.draw_tile(two_tile_rows, 0, 0, TileLook::of({0x3800}));
    CHECK(picture.pixels == Bytes{31, 30, 29, 28, 27, 26, 25, 24, 16, 23, 22, 21, 20, 19, 18, 17});
}

TEST_CASE("A tile is cut at the picture's edges, and may leave what is under its clear pixels") {
    auto picture = IndexedPicture::blank(3, 2, {});
    picture.fill({-5, -5, 100, 100}, 99);
    picture.draw_tile(two_tile_rows, -6, 1, {.skips_clear = true});
    picture.draw_tile(two_tile_rows, 2, -1);
    picture.draw_tile(two_tile_rows, 3, 0);
    picture.draw_tile(two_tile_rows, -100, 0);
    CHECK(picture.pixels == Bytes{99, 99, 8, 7, 99, 99});
}

TEST_CASE("Every colour of the console is the nearest to itself") {
    CHECK(colour_of_cram(0x000E) == 0xFFFF0000);
    CHECK(colour_of_cram(0x0EEE, Shade::Shadow) == colour_of_cram(0, Shade::Highlight));
    for (u16 word = 0; word < 0x1000; ++word) {
        REQUIRE(nearest_cram_word(colour_of_cram(word)) == (word & 0xEEE));
    }
}

TEST_CASE("An indexed PNG keeps the numbers of equal colours apart, and its clear ones clear") {
    for (const std::size_t count : {16, 64}) {
        auto picture = IndexedPicture::blank(8, 2, colours_of_cram(std::vector<u16>(count, 0x00E)));
        picture.draw_tile(two_tile_rows, 0, 0, {.first_colour = static_cast<int>(count) - 16});
        const auto png = indexed_png(picture);
        REQUIRE(png);

        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        REQUIRE(png_image_begin_read_from_memory(&image, png->data(), png->size()) != 0);
        CHECK((image.format & PNG_FORMAT_FLAG_COLORMAP) != 0);
        image.format = PNG_FORMAT_BGRA_COLORMAP;
        auto read = IndexedPicture::blank(8, 2, std::vector<u32>(image.colormap_entries));
        REQUIRE(png_image_finish_read(&image, nullptr, read.pixels.data(), 0,
                                      read.colours.data()) != 0);
        CHECK(read == picture);
        CHECK(read.colours[count - 16] == 0x00FF0000);
    }
    CHECK_FALSE(indexed_png({}));
}

TEST_CASE("A picture lies in its border where the border says") {
    for (const VideoStandard standard : {VideoStandard::Ntsc, VideoStandard::Pal}) {
        for (const int height : {224, 240, 448}) {
            Picture picture{256, height, std::vector<u32>(std::size_t{256} * height)};
            picture.pixels[0] = 0xFFFFFF;
            const Picture framed = with_border(picture, standard);
            const PixelArea area = area_with_border(picture, standard);
            CHECK(framed.pixels.at(-area.y * framed.width - area.x) == 0xFFFFFF);
        }
    }
}

}  // namespace
}  // namespace scarab
