#include "formats/picture.hpp"

#include <png.h>

#include <algorithm>
#include <unordered_map>

namespace scarab {

double television_aspect(const Picture& picture, VideoStandard standard) {
    // Pixels would be square at these dot clocks, which are half the usual 12.27 and 14.75 MHz
    // since there are half the lines.
    const double square_pixel_clock = standard == VideoStandard::Ntsc ? 135e6 / 22 : 7.375e6;
    const double seconds = static_cast<double>(picture.width * ticks_per_pixel(picture)) /
                           static_cast<double>(ticks_per_second(standard));
    return seconds * square_pixel_clock * rows_per_line(picture) / picture.height;
}

Picture with_border(const Picture& picture, VideoStandard standard) {
    // In pixels of either width.
    constexpr int left = 13;
    constexpr int right = 14;
    // Around 224 lines. A picture of 240 takes eight from each.
    const int top_lines = standard == VideoStandard::Ntsc ? 11 : 38;
    const int bottom_lines = standard == VideoStandard::Ntsc ? 8 : 32;

    const int rows = rows_per_line(picture);
    const int top = top_lines * rows - (picture.height - 224 * rows) / 2;
    Picture framed{left + picture.width + right, (top_lines + 224 + bottom_lines) * rows, {}};
    std::vector<u32>& pixels = framed.pixels;
    const auto size_of = [&](int height) {
        return static_cast<std::size_t>(height) * framed.width;
    };
    pixels.reserve(size_of(framed.height));
    pixels.resize(size_of(top), picture.backdrop.above);
    const std::vector<u32>& sides = picture.backdrop.lines;
    for (int y = 0; y < picture.height; ++y) {
        const std::size_t line = y / rows;
        const u32 side = line < sides.size() ? sides[line] : 0;
        const auto row = picture.pixels.begin() + std::ptrdiff_t{y} * picture.width;
        pixels.insert(pixels.end(), left, side);
        pixels.insert(pixels.end(), row, row + picture.width);
        pixels.insert(pixels.end(), right, side);
    }
    pixels.resize(size_of(framed.height), picture.backdrop.below);
    return framed;
}

u64 picture_hash(const Picture& picture) {
    constexpr u64 fnv_prime = 0x100'0000'01B3;
    u64 hash = 0xCBF2'9CE4'8422'2325;
    std::unordered_map<u32, u16> numbers;
    u32 previous = ~0U;
    u16 number = 0;
    for (const u32 colour : picture.pixels) {
        if (colour != previous) {
            number = numbers.try_emplace(colour, static_cast<u16>(numbers.size())).first->second;
            previous = colour;
        }
        hash = (hash ^ bits<7, 0>(number)) * fnv_prime;
        hash = (hash ^ bits<15, 8>(number)) * fnv_prime;
    }
    return hash;
}

Result<> write_png(const std::filesystem::path& path, const Picture& picture) {
    Bytes rgb;
    rgb.reserve(picture.pixels.size() * 3);
    for (const u32 colour : picture.pixels) {
        for (const unsigned shift : {16, 8, 0}) {
            rgb.push_back(static_cast<u8>(colour >> shift));
        }
    }

    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.width;
    image.height = picture.height;
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    Bytes png(size);
    if (png_image_write_to_memory(&image, png.data(), &size, 0, rgb.data(), 0, nullptr) == 0) {
        return file_error(path, image.message);
    }
    return write_file(path, std::span{png}.first(size));
}

}  // namespace scarab
