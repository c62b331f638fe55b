#include "formats/picture.hpp"

#include <png.h>

#include <algorithm>
#include <unordered_map>

#include "formats/picture_place.hpp"

namespace scarab {

namespace {

// Appends the colours of `count` pixels, the first of which starts at `time`.
void append_border(const Border::Changes& changes, Ticks time, int count, Ticks pixel_ticks,
                   std::vector<u32>& pixels) {
    auto next = std::ranges::upper_bound(changes, time, {}, &Border::Change::time);
    u32 colour = changes.empty() ? 0 : next[next == changes.begin() ? 0 : -1].colour;
    for (int x = 0; x < count; ++x, time += pixel_ticks) {
        for (; next != changes.end() && next->time <= time; ++next) {
            colour = next->colour;
        }
        pixels.push_back(colour);
    }
}

}  // namespace

double television_aspect(const Picture& picture, VideoStandard standard) {
    // Pixels would be square at these dot clocks, which are half the usual 12.27 and 14.75 MHz
    // since there are half the lines.
    const double square_pixel_clock = standard == VideoStandard::Ntsc ? 135e6 / 22 : 7.375e6;
    const double seconds = static_cast<double>(picture.width * ticks_per_pixel(picture)) /
                           static_cast<double>(ticks_per_second(standard));
    return seconds * square_pixel_clock * rows_per_line(picture) / picture.height;
}

PixelArea area_with_border(const Picture& picture, VideoStandard standard) {
    // Around 224 lines. A picture of 240 takes eight from each.
    const int top_lines = standard == VideoStandard::Ntsc ? 11 : 38;
    const int bottom_lines = standard == VideoStandard::Ntsc ? 8 : 32;

    const int rows = rows_per_line(picture);
    const int lines = picture.height / rows;
    const int first_line = (picture.runs_into_border ? 0 : (lines - 224) / 2) - top_lines;
    return {-Border::left, first_line * rows, Border::left + picture.width + Border::right,
            (top_lines + 224 + bottom_lines) * rows};
}

Picture with_border(const Picture& picture, VideoStandard standard) {
    const PixelArea area = area_with_border(picture, standard);
    const int rows = rows_per_line(picture);
    const int lines = picture.height / rows;
    const int first_line = area.y / rows;
    const Ticks pixel_ticks = ticks_per_pixel(picture);
    Picture framed{area.width, area.height, {}};
    std::vector<u32>& pixels = framed.pixels;
    pixels.reserve(static_cast<std::size_t>(framed.height) * framed.width);
    for (int y = 0; y < framed.height; ++y) {
        const int line = first_line + y / rows;
        const Border& border = picture.borders[y % rows];
        const auto append = [&](const Border::Changes& changes, int x, int count) {
            append_border(changes, line * ticks_per_line + x * pixel_ticks, count, pixel_ticks,
                          pixels);
        };
        if (line < 0 || line >= lines) {
            append(line < 0 ? border.above : border.below, -Border::left, framed.width);
        } else {
            const auto row =
                picture.pixels.begin() + std::ptrdiff_t{line * rows + y % rows} * picture.width;
            append(border.beside, -Border::left, Border::left);
            pixels.insert(pixels.end(), row, row + picture.width);
            append(border.beside, picture.width, Border::right);
        }
    }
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
