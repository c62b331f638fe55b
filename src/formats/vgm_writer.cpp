#include "formats/vgm_writer.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>

#include "formats/little_endian.hpp"

namespace scarab {

namespace {

namespace vgm {

constexpr s64 sample_rate = 44'100;
constexpr u32 header_size = 0x40;
constexpr std::size_t size_limit = 256 << 20;

constexpr u8 psg = 0x50;
constexpr u8 fm = 0x52;  // and 1 for the second bank
constexpr u8 long_wait = 0x61;
constexpr u8 end = 0x66;
constexpr u8 data_block = 0x67;
constexpr u8 short_wait = 0x70;  // and 1 less than the samples
constexpr u8 next_level = 0x80;  // and the samples to wait after it
constexpr u8 seek = 0xE0;
constexpr s64 longest_short_wait = 16;

constexpr std::size_t length_of(u8 command) {
    return command >= short_wait ? 1 : command == psg ? 2 : 3;
}

// The DAC's levels, which a player reads in order unless it is told to seek.
class LevelBank {
public:
    explicit LevelBank(std::size_t levels)
        : places_(std::bit_ceil(std::clamp<std::size_t>(levels, 1, most_places))) {}

    // Makes the player come to the first of these, and gives where it has to seek for that.
    std::optional<u32> take(std::span<const u8> coming) {
        const std::size_t expected = cursor_;
        if (cursor_ == bytes.size() || bytes[cursor_] != coming[0]) {
            cursor_ = find(coming).value_or(bytes.size());
        }
        if (cursor_ == bytes.size()) {
            append(coming[0]);
        }
        const auto place = static_cast<u32>(cursor_++);
        return place == expected ? std::nullopt : std::optional{place};
    }

    Bytes bytes;

private:
    // Going there and back costs 10 bytes.
    static constexpr std::size_t shortest_match = 24;
    static constexpr std::size_t most_places = 1 << 22;

    u32& place_of(std::span<const u8> run) {
        return places_[std::hash<std::string_view>{}(text_of(run)) & (places_.size() - 1)];
    }

    std::optional<std::size_t> find(std::span<const u8> coming) {
        if (coming.size() < shortest_match || bytes.size() < shortest_match) {
            return std::nullopt;
        }
        const auto run = coming.first(shortest_match);
        const u32 place = place_of(run);
        const bool is_there = std::ranges::equal(run, std::span{bytes}.subspan(place, run.size()));
        return is_there ? std::optional{place} : std::nullopt;
    }

    void append(u8 level) {
        bytes.push_back(level);
        if (bytes.size() >= shortest_match) {
            place_of(std::span{bytes}.last(shortest_match)) =
                static_cast<u32>(bytes.size() - shortest_match);
        }
    }

    std::vector<u32> places_;  // of the latest run with each hash
    std::size_t cursor_ = 0;
};

Bytes body_of(std::span<const u8> commands, std::span<const u8> levels) {
    LevelBank bank{levels.size()};
    Bytes played;
    if (!levels.empty()) {
        played = {seek, 0, 0, 0, 0};
    }
    while (!commands.empty()) {
        if (commands[0] >= next_level) {
            if (const auto place = bank.take(levels)) {
                played.push_back(seek);
                append_little_endian(played, *place, 4);
            }
            levels = levels.subspan(1);
        }
        const auto command = commands.first(length_of(commands[0]));
        played.insert(played.end(), command.begin(), command.end());
        commands = commands.subspan(command.size());
    }
    played.push_back(end);
    if (bank.bytes.empty()) {
        return played;
    }
    Bytes body{data_block, end, 0};
    append_little_endian(body, static_cast<u32>(bank.bytes.size()), 4);
    body.insert(body.end(), bank.bytes.begin(), bank.bytes.end());
    body.insert(body.end(), played.begin(), played.end());
    return body;
}

// With its terminator. A control character, and what lies outside the basic plane or is no UTF-8,
// becomes U+FFFD.
void append_utf16(Bytes& bytes, std::string_view text) {
    while (!text.empty()) {
        const int lead_bits = std::countl_one(static_cast<u8>(text[0]));
        u32 letter = static_cast<u8>(text[0]) & (0x7FU >> lead_bits);
        int length = 1;
        for (; length < lead_bits && length < std::ssize(text) && (text[length] & 0xC0) == 0x80;
             ++length) {
            letter = letter << 6 | (text[length] & 0x3F);
        }
        const bool is_whole = lead_bits == 0 || (length == lead_bits && length > 1 && length < 4);
        const bool is_control = letter < 0x20 || (letter >= 0x7F && letter < 0xA0);
        append_little_endian(bytes, is_whole && !is_control ? letter : 0xFFFD, 2);
        text.remove_prefix(length);
    }
    append_little_endian(bytes, 0, 2);
}

Bytes gd3_of(const VgmTags& tags) {
    // Track, game, system and composer, each in English and Japanese; date, logger and notes.
    Bytes texts;
    for (const std::string_view text : std::initializer_list<std::string_view>{
             tags.track, "", tags.game, "", "Sega Mega Drive / Genesis", "", "", "", "", "Scarab",
             tags.notes}) {
        append_utf16(texts, text);
    }
    Bytes tag;
    append_text(tag, "Gd3 ");
    append_little_endian(tag, 0x100, 4);
    append_little_endian(tag, static_cast<u32>(texts.size()), 4);
    tag.insert(tag.end(), texts.begin(), texts.end());
    return tag;
}

// An offset counts from its own field.
Bytes header_of(VideoStandard standard, s64 samples, std::size_t body_size, std::size_t tag_size) {
    const Ticks master = ticks_per_second(standard);
    const auto tag_place = static_cast<s64>(header_size + body_size);
    Bytes header;
    const auto field = [&](s64 value) { append_little_endian(header, static_cast<u32>(value), 4); };
    const auto offset = [&](s64 place) { field(place - std::ssize(header)); };
    append_text(header, "Vgm ");
    offset(tag_place + static_cast<s64>(tag_size));
    field(0x150);
    field(master / ticks_per_z80_cycle);  // the PSG's clock
    field(0);                             // no YM2413
    offset(tag_place);
    field(samples);
    field(0);  // no loop
    field(0);
    field(standard == VideoStandard::Ntsc ? 60 : 50);
    field(16 << 16 | 0x0009);  // the noise shifter's width and taps
    field(master / ticks_per_m68k_cycle);
    field(0);  // no YM2151
    offset(header_size);
    header.resize(header_size);
    return header;
}

}  // namespace vgm

}  // namespace

void VgmWriter::write_fm(Ticks time, u16 address, u8 value) {
    wait_until(time);
    commands_.push_back(vgm::fm + bits<8, 8>(address));
    commands_.push_back(bits<7, 0>(address));
    commands_.push_back(value);
    ends_with_level_ = false;
}

void VgmWriter::write_dac(Ticks time, u8 level) {
    wait_until(time);
    commands_.push_back(vgm::next_level);
    levels_.push_back(level);
    ends_with_level_ = true;
}

void VgmWriter::write_psg(Ticks time, u8 value) {
    wait_until(time);
    commands_.push_back(vgm::psg);
    commands_.push_back(value);
    ends_with_level_ = false;
}

void VgmWriter::wait_until(Ticks time) {
    const Ticks second = ticks_per_second(standard_);
    const s64 sample = (time * vgm::sample_rate + second / 2) / second;
    while (samples_ < sample) {
        s64 wait = std::min<s64>(sample - samples_, 0xFFFF);
        if (ends_with_level_ && wait < 2 * vgm::longest_short_wait) {
            wait = std::min(wait, vgm::longest_short_wait - 1);
            commands_.back() += wait;
        } else if (wait <= vgm::longest_short_wait) {
            commands_.push_back(vgm::short_wait + wait - 1);
        } else {
            commands_.push_back(vgm::long_wait);
            append_little_endian(commands_, static_cast<u32>(wait), 2);
        }
        ends_with_level_ = false;
        samples_ += wait;
    }
}

bool VgmWriter::is_full() const {
    return commands_.size() + levels_.size() > vgm::size_limit ||
           samples_ > std::numeric_limits<u32>::max();
}

Bytes VgmWriter::finish(Ticks end, const VgmTags& tags) {
    wait_until(end);
    const Bytes body = vgm::body_of(commands_, levels_);
    const Bytes tag = vgm::gd3_of(tags);
    Bytes file = vgm::header_of(standard_, samples_, body.size(), tag.size());
    file.insert(file.end(), body.begin(), body.end());
    file.insert(file.end(), tag.begin(), tag.end());
    return file;
}

Result<Bytes> gzipped(std::span<const u8> bytes) {
    constexpr int window_with_gzip_header = MAX_WBITS + 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_with_gzip_header,
                     MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
        return Error{"there is no memory to compress it"};
    }
    Bytes packed(deflateBound(&stream, bytes.size()));
    stream.next_in = const_cast<u8*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = packed.data();
    stream.avail_out = static_cast<uInt>(packed.size());
    const bool is_whole = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return is_whole ? Result<Bytes>{std::move(packed)} : Error{"it could not be compressed"};
}

}  // namespace scarab
