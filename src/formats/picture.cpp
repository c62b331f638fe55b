#include "formats/picture.hpp"

#include <png.h>

#include <unordered_map>

namespace scarab {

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
