#include "formats/avi_stream.hpp"

#include <initializer_list>

#include "formats/little_endian.hpp"

namespace scarab {

namespace {

constexpr u32 avi_sample_size = 4;

constexpr u32 word_pair(u16 first, u16 second) {
    return first | u32{second} << 16;
}

constexpr u32 four_letters(std::string_view name) {
    return name[0] | name[1] << 8 | name[2] << 16 | name[3] << 24;
}

Bytes avi_longs(std::initializer_list<u32> values) {
    Bytes bytes;
    for (const u32 value : values) {
        append_little_endian(bytes, value, 4);
    }
    return bytes;
}

Bytes avi_joined(std::initializer_list<Bytes> parts) {
    Bytes bytes;
    for (const Bytes& part : parts) {
        bytes.insert(bytes.end(), part.begin(), part.end());
    }
    return bytes;
}

Bytes avi_chunk(std::string_view name, const Bytes& body) {
    return avi_joined({avi_longs({four_letters(name), static_cast<u32>(body.size())}), body});
}

Bytes avi_list(std::string_view kind, std::initializer_list<Bytes> chunks) {
    return avi_chunk("LIST", avi_joined({avi_longs({four_letters(kind)}), avi_joined(chunks)}));
}

// `count` items last `seconds`. An item's size is 0 where each has a chunk of its own.
Bytes avi_track(std::string_view kind, u32 count, u32 seconds, u32 item_size, const Bytes& format) {
    const Bytes header =
        avi_longs({four_letters(kind), 0, 0, 0, 0, seconds, count, 0, 0, 0, 0, item_size, 0, 0});
    return avi_list("strl", {avi_chunk("strh", header), avi_chunk("strf", format)});
}

}  // namespace

Bytes avi_header(const AviFormat& format) {
    constexpr u32 interleaved = 0x100;
    constexpr u16 pcm = 1;
    const u32 width = format.width;
    const u32 height = format.height;
    const auto microseconds = static_cast<u32>(u64{1'000'000} * format.seconds / format.frames);
    const Bytes main =
        avi_longs({microseconds, 0, 0, interleaved, 0, 0, 2, 0, width, height, 0, 0, 0, 0});
    // A negative height puts the top row first.
    const Bytes bitmap = avi_longs({40, width, -height, word_pair(1, 32), 0, 0, 0, 0, 0, 0});
    const Bytes wave =
        avi_longs({word_pair(pcm, 2), format.sample_rate, format.sample_rate * avi_sample_size,
                   word_pair(avi_sample_size, 16)});
    // The lengths of the file and of its data are 0, for unknown.
    return avi_joined(
        {avi_longs({four_letters("RIFF"), 0, four_letters("AVI ")}),
         avi_list("hdrl", {avi_chunk("avih", main),
                           avi_track("vids", format.frames, format.seconds, 0, bitmap),
                           avi_track("auds", format.sample_rate, 1, avi_sample_size, wave)}),
         avi_longs({four_letters("LIST"), 0, four_letters("movi")})});
}

Bytes avi_picture_start(const AviFormat& format) {
    return avi_longs({four_letters("00dc"), static_cast<u32>(4 * format.width * format.height)});
}

Bytes avi_sound(std::span<const StereoSample> samples) {
    Bytes body;
    for (const StereoSample& sample : samples) {
        append_little_endian(body, word_pair(sample.left, sample.right), avi_sample_size);
    }
    return avi_chunk("01wb", body);
}

}  // namespace scarab
