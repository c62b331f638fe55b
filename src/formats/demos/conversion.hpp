// A demo in another format, and what that format cannot hold.
#pragma once

#include "formats/demos/stream.hpp"

namespace scarab::demos {

enum class Format : u8 { Scarab, Input, Gmv, Bk2, PadBytes, Aladdin, PadRuns };

// In the order of `Format`.
inline constexpr std::array<std::string_view, 7> format_names{
    "scarab", "input", "gmv", "bk2", "pad-bytes", "aladdin", "pad-runs"};

[[nodiscard]] constexpr std::string_view format_name(Format format) {
    return format_names[static_cast<unsigned>(format)];
}

[[nodiscard]] constexpr bool is_stream(Format format) {
    return format >= Format::PadBytes;
}

struct StreamOptions {
    StreamLayout pad_bytes;  // the other streams have layouts of their own
    StreamPlace place;
};

// Errors and warnings give the cause alone.
Result<Demo> decode(std::span<const u8> bytes, Format format, const StreamOptions& options);

struct Encoded {
    Bytes bytes;
    s64 frames = 0;
    std::vector<std::string> losses;  // such as "the second pad"
};

Result<Encoded> encode(const Demo& demo, Format format, const StreamOptions& options = {});

}  // namespace scarab::demos
