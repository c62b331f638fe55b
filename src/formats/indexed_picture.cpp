#include "formats/indexed_picture.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "formats/dac_levels.hpp"

namespace scarab {

namespace {

constexpr std::size_t most_indexed_colours = 256;

constexpr u32 shaded_level(u32 intensity, Shade shade) {
    return dac_levels[intensity + (shade == Shade::Normal   ? intensity
                                   : shade == Shade::Shadow ? 0
                                                            : 7)];
}

u32 nearest_intensity(u32 level) {
    u32 intensity = 0;
    while (intensity < 7 && 2 * level > shaded_level(intensity, Shade::Normal) +
                                            shaded_level(intensity + 1, Shade::Normal)) {
        ++intensity;
    }
    return intensity;
}

// A byte for each of a row's eight pixels, in the order of memory.
u64 spread_tile_row(const u8* bytes, const TileLook& look) {
    static_assert(std::endian::native == std::endian::little);
    constexpr u64 each_byte = 0x0101'0101'0101'0101;
    u32 packed = 0;
    std::memcpy(&packed, bytes, sizeof packed);
    u64 pairs = (packed | u64{packed} << 16) & 0x0000'FFFF'0000'FFFF;
    pairs = (pairs | pairs << 8) & 0x00FF'00FF'00FF'00FF;
    const u64 row = ((pairs >> 4 | pairs << 8) & each_byte * 0xF) | each_byte * look.first_colour;
    return look.flips_x ? __builtin_bswap64(row) : row;
}

}  // namespace

u32 colour_of_cram(u16 word, Shade shade) {
    return 0xFF00'0000 | shaded_level(bits<3, 1>(word), shade) << 16 |
           shaded_level(bits<7, 5>(word), shade) << 8 | shaded_level(bits<11, 9>(word), shade);
}

u16 nearest_cram_word(u32 colour) {
    return static_cast<u16>(nearest_intensity(bits<7, 0>(colour)) << 9 |
                            nearest_intensity(bits<15, 8>(colour)) << 5 |
                            nearest_intensity(bits<23, 16>(colour)) << 1);
}

std::vector<u32> colours_of_cram(std::span<const u16> words, Shade shade) {
    std::vector<u32> colours(words.size());
    for (std::size_t index = 0; index < words.size(); ++index) {
        const u32 colour = colour_of_cram(words[index], shade);
        colours[index] = index % colours_per_line == 0 ? bits<23, 0>(colour) : colour;
    }
    return colours;
}

IndexedPicture IndexedPicture::blank(int width, int height, std::vector<u32> colours) {
    return {width, height, Bytes(static_cast<std::size_t>(width) * height), std::move(colours)};
}

void IndexedPicture::draw_tile(std::span<const u8> pattern, int x, int y, TileLook look) {
    const auto rows = static_cast<int>(pattern.size() / bytes_per_tile_row);
    const int left = std::max(-x, 0);
    const int right = std::min(width - x, tile_width);
    const bool is_plain = right - left == tile_width && !look.skips_clear;
    const std::ptrdiff_t stride = width;
    const u8* const source = pattern.data();
    u8* const target = pixels.data();
    for (int row = std::max(-y, 0), end = std::min(rows, height - y); row < end; ++row) {
        const u64 spread = spread_tile_row(
            source + (look.flips_y ? rows - 1 - row : row) * bytes_per_tile_row, look);
        const std::ptrdiff_t start = (y + row) * stride + x;
        if (is_plain) {
            std::memcpy(target + start, &spread, sizeof spread);
            continue;
        }
        for (int column = left; column < right; ++column) {
            const auto pixel = static_cast<u8>(spread >> column * 8);
            if (!look.skips_clear || pixel % colours_per_line != 0) {
                target[start + column] = pixel;
            }
        }
    }
}

void IndexedPicture::fill(const PixelArea& area, u8 colour) {
    const int left = std::max(area.x, 0);
    const int right = std::min(area.x + area.width, width);
    const int foot = std::min(area.y + area.height, height);
    for (int y = std::max(area.y, 0); y < foot && left < right; ++y) {
        std::fill_n(pixels.begin() + std::ptrdiff_t{y} * width + left, right - left, colour);
    }
}

void IndexedPicture::look_up(std::vector<u32>& output) const {
    std::array<u32, most_indexed_colours> table{};
    std::copy_n(colours.begin(), std::min(colours.size(), table.size()), table.begin());
    output.resize(pixels.size());
    const u8* const from = pixels.data();
    u32* const to = output.data();
    const std::size_t count = pixels.size();
#pragma GCC unroll 8
    for (std::size_t index = 0; index < count; ++index) {
        to[index] = table[from[index]];
    }
}

Result<Bytes> indexed_png(const IndexedPicture& picture) {
    if (picture.pixels.empty()) {
        return Error{"the picture is empty"};
    }
    std::vector<u32> colours = picture.colours;
    colours.resize(std::clamp<std::size_t>(colours.size(), std::ranges::max(picture.pixels) + 1,
                                           most_indexed_colours));

    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.width;
    image.height = picture.height;
    image.format = PNG_FORMAT_BGRA_COLORMAP;
    image.colormap_entries = colours.size();
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    Bytes png(size);
    if (png_image_write_to_memory(&image, png.data(), &size, 0, picture.pixels.data(), 0,
                                  colours.data()) == 0) {
        return Error{image.message};
    }
    png.resize(size);
    return png;
}

}  // namespace scarab
