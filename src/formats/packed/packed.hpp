// The compression formats of Genesis games. Errors give the cause alone.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "base/files.hpp"

namespace scarab::packed {

enum class Format : u8 {
    Rnc1,
    Rnc2,
    Kosinski,
    KosinskiModuled,
    Nemesis,
    Enigma,
    Saxman,
    Aplib,
    Lz4w
};

inline constexpr std::array<std::string_view, 9> format_names{
    "rnc1", "rnc2", "kosinski", "kosinski-moduled", "nemesis", "enigma", "saxman", "aplib", "lz4w"};

[[nodiscard]] constexpr std::string_view format_name(Format format) {
    return format_names[static_cast<unsigned>(format)];
}
[[nodiscard]] std::optional<Format> format_named(std::string_view name);

// Nothing else has a signature or a checksum.
[[nodiscard]] constexpr bool is_rnc(Format format) {
    return format == Format::Rnc1 || format == Format::Rnc2;
}

inline constexpr std::size_t unpacked_limit = 16 << 20;

// Up to four hex digits, perhaps after "$" or "0x".
[[nodiscard]] std::optional<u16> parse_key(std::string_view text);

struct Request {
    std::size_t offset = 0;
    std::optional<Format> format{};  // none for RNC of either method
    std::optional<u16> key{};        // of RNC
    std::optional<u32> length{};     // of a Saxman block that does not begin with its size
};

struct Block {
    Format format = Format::Rnc1;
    std::size_t packed_size = 0;
    Bytes bytes;
};

// `file` is the whole of it, since LZ4W may copy from before the block.
Result<Block> unpack(std::span<const u8> file, const Request& request);

}  // namespace scarab::packed
