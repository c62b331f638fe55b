// Gens movies: a header of 64 bytes, then three bytes a frame in which 0 means pressed.
#include <algorithm>

#include "base/text.hpp"
#include "formats/demos/codecs.hpp"
#include "formats/little_endian.hpp"

namespace scarab::demos {

namespace {

namespace gmv {

constexpr std::size_t version_at = 0x0F;
constexpr std::size_t rerecords_at = 0x10;
constexpr std::size_t pad_kinds_at = 0x14;
constexpr std::size_t flags_at = 0x16;
constexpr std::size_t author_at = 0x18;
constexpr std::size_t header_size = 0x40;
constexpr std::size_t longest_author = header_size - author_at - 1;
constexpr std::size_t frame_size = 3;

constexpr u8 version_with_flags = 'A';
constexpr u8 fifty_hertz = 0x80;
constexpr u8 from_state = 0x40;
constexpr u8 three_players = 0x20;

// The author is in whichever code page Windows had, so only ASCII means the same everywhere.
std::string ascii_of(std::string_view text) {
    std::string ascii = printable(text);
    std::ranges::replace_if(
        ascii, [](u8 letter) { return letter > 0x7F; }, '?');
    return ascii;
}

void read_header(std::span<const u8> header, u8 flags, Demo& demo) {
    demo.rerecords = load_little_endian(header.subspan(rerecords_at, 4));
    const std::string_view author = text_of(header.subspan(author_at));
    demo.author = trimmed(ascii_of(author.substr(0, author.find('\0'))));

    const bool six_first = header[pad_kinds_at] == '6';
    const bool six_second = header[pad_kinds_at + 1] == '6';
    demo.pad_buttons = six_first || six_second ? 6 : 3;
    if (six_first != six_second) {
        demo.warnings.emplace_back("only one of its pads has six buttons, but here both will");
    }
    if ((flags & fifty_hertz) != 0) {
        demo.region = Region::Europe;
    }
    demo.needs_gens_state = (flags & from_state) != 0;
    if ((flags & three_players) != 0) {
        demo.warnings.emplace_back("it is for three players, and the third pad is left out");
    }
}

}  // namespace gmv

}  // namespace

Result<Demo> parse_gmv(std::span<const u8> bytes) {
    if (bytes.size() < gmv::header_size) {
        return Error{"the GMV file is cut short, inside its header"};
    }
    const std::size_t frames = (bytes.size() - gmv::header_size) / gmv::frame_size;
    if (frames > Demo::most_frames) {
        return too_many_frames();
    }
    Demo demo;
    demo.format = "gmv";
    const u8 flags = bytes[gmv::version_at] >= gmv::version_with_flags ? bytes[gmv::flags_at] : 0;
    gmv::read_header(bytes.first(gmv::header_size), flags, demo);

    demo.pads.resize(frames);
    const u8* frame = bytes.data() + gmv::header_size;
    for (Pads& pads : demo.pads) {
        const u8 extra = (flags & gmv::three_players) != 0 ? 0xFF : frame[2];
        pads[0].mask = (frame[0] | bits<3, 0>(extra) << 8) ^ 0xFFF;
        pads[1].mask = (frame[1] | bits<7, 4>(extra) << 8) ^ 0xFFF;
        frame += gmv::frame_size;
    }
    return demo;
}

Bytes gmv_bytes(const Demo& demo) {
    Bytes bytes(gmv::header_size);
    std::ranges::copy(gmv_signature, bytes.begin());
    bytes[gmv::version_at] = gmv::version_with_flags;
    for (unsigned index = 0; index < 4; ++index) {
        bytes[gmv::rerecords_at + index] = static_cast<u8>(demo.rerecords >> (8 * index));
    }
    bytes[gmv::pad_kinds_at] = bytes[gmv::pad_kinds_at + 1] = has_six_buttons(demo) ? '6' : '3';
    bytes[gmv::flags_at] = (demo.region == Region::Europe ? gmv::fifty_hertz : 0) |
                           (demo.needs_gens_state ? gmv::from_state : 0);
    std::ranges::copy(gmv::ascii_of(demo.author).substr(0, gmv::longest_author),
                      bytes.begin() + gmv::author_at);

    for (const Pads& pads : demo.pads) {
        bytes.push_back(static_cast<u8>(~pads[0].mask));
        bytes.push_back(static_cast<u8>(~pads[1].mask));
        bytes.push_back(
            static_cast<u8>(~(bits<11, 8>(pads[0].mask) | bits<11, 8>(pads[1].mask) << 4)));
    }
    return bytes;
}

}  // namespace scarab::demos
