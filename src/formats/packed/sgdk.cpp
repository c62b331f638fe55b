// The two formats of SGDK's resource compiler.
#include <algorithm>
#include <limits>

#include "formats/packed/stream.hpp"

namespace scarab::packed {

namespace {

constexpr u32 any_aplib_length = std::numeric_limits<u32>::max();

u32 aplib_gamma(Stream& stream, HighBits& input) {
    u32 value = 1;
    do {
        value = value << 1 | input.one();
        stream.require(value <= unpacked_limit, Fault::BadCode);
    } while (input.one() != 0 && stream.good());
    return value;
}

u32 aplib_length_bonus(u32 distance) {
    return distance < 128 || distance >= 32000 ? 2 : distance >= 1280 ? 1 : 0;
}

// What tells a packer's tokens from sound samples and from tables of pointers.
class Lz4wHabits {
public:
    void follow(u32 token, Stream& stream) {
        const bool is_long_match = bits<11, 8>(token) >= 6 || bits<11, 0>(token) >> 5 == 7;
        long_pairs_ += bits<15, 12>(token) >= 6 && is_long_match ? 1 : 0;
        stream.expect(long_pairs_ <= 4 + ++tokens_ / 7);
        const bool is_from_rom =
            token < 0xFF && !stream.ahead().empty() && bit<7>(stream.ahead()[0]);
        repeats_ = token == last_ && is_from_rom ? repeats_ + 1 : 0;
        stream.expect(repeats_ < 2 || tokens_ > 8);
        last_ = token;
    }

private:
    u32 tokens_ = 0;
    u32 long_pairs_ = 0;  // many literals and then a long match
    u32 last_ = 0;
    u32 repeats_ = 0;
};

void copy_lz4w_context(Stream& stream, std::size_t distance, std::size_t length) {
    const std::span<const u8> before = stream.before();
    stream.require(distance <= before.size() &&
                       length <= std::min(distance, before.size()) + stream.ahead().size(),
                   Fault::BeforeStart);
    for (std::size_t index = 0; index < length && stream.good(); ++index) {
        stream.put(index < distance ? before[before.size() - distance + index]
                                    : stream.ahead()[index - distance]);
    }
}

}  // namespace

void decode_aplib(Stream& stream) {
    HighBits input{stream};
    Matcher output{stream};
    output.literal();
    u32 distance = 0;
    bool after_match = false;
    while (stream.good()) {
        if (input.one() == 0) {
            output.literal();
            stream.note_waste((stream.good() && stream.output().back() == 0) ||
                              stream.repeats(1, 1) || stream.repeats(2, 1) || stream.repeats(4, 1));
            after_match = false;
        } else if (input.one() == 0) {
            const u32 high = aplib_gamma(stream, input) - 2;
            const bool reuses = !after_match && high == 0;
            distance = reuses ? distance : (high - (after_match ? 0 : 1)) << 8 | stream.byte();
            const u32 bonus = reuses ? 0 : aplib_length_bonus(distance);
            output.match(distance, aplib_gamma(stream, input) + bonus, any_aplib_length);
            after_match = true;
        } else if (input.one() == 0) {
            const u32 byte = stream.byte();
            distance = byte >> 1;
            if (distance == 0) {
                stream.expect(byte == 0 && input.unused() == 0);
                return;
            }
            output.match(distance, 2 + (byte & 1), any_aplib_length);
            after_match = true;
        } else {
            const u32 back = input.take(4);
            back == 0 ? stream.put(0) : stream.copy(back, 1);
            output.interrupt();
            after_match = false;
        }
    }
}

void decode_lz4w(Stream& stream) {
    Matcher output{stream, 2};
    Lz4wHabits habits;
    for (u32 token = stream.big_word(); token != 0 && stream.good(); token = stream.big_word()) {
        habits.follow(token, stream);
        for (u32 count = bits<15, 12>(token); count > 0; --count) {
            output.literal();
        }
        const u32 low = bits<7, 0>(token);
        if (bits<11, 8>(token) != 0) {
            output.match(low + 1, bits<11, 8>(token) + 1, 16);
        } else if (low != 0) {
            const u32 word = stream.big_word();
            const u32 distance = (-word & 0x7FFF) + 1;
            if (bit<15>(word)) {
                copy_lz4w_context(stream, 2 * distance, 2 * (low + 2));
                output.interrupt();
            } else {
                stream.note_waste(distance <= 256 && low + 2 <= 16);
                output.match(distance, low + 2, 257);
            }
        } else {
            // Only the last run of literals can be short without a match to follow.
            stream.expect(bits<15, 12>(token) == 15 ||
                          (stream.ahead().size() >= 2 && load_be16(stream.ahead().data()) == 0));
        }
    }
    const u32 last = stream.big_word();
    stream.expect(last == 0 || last >> 8 == 0x80);
    if (bit<15>(last)) {
        stream.put(last);
    }
}

}  // namespace scarab::packed
