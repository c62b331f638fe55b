// The formats of Sega's own games, known by the names of those who worked them out.
#include <algorithm>

#include "formats/packed/stream.hpp"

namespace scarab::packed {

namespace {

// From little-endian words, the lowest first. The next is fetched as soon as one is used up.
class KosinskiFlags {
public:
    explicit KosinskiFlags(Stream& stream) : stream_{stream}, held_{fetch()} {}

    u32 one() {
        const u32 flag = held_ & 1;
        held_ = held_ >> 1 == 1 ? fetch() : held_ >> 1;
        return flag;
    }

private:
    u32 fetch() { return 0x10000 | stream_.little_word(); }

    Stream& stream_;
    u32 held_;  // below a marking bit
};

// A run is its length less one, above its colour.
class NemesisCodes {
public:
    explicit NemesisCodes(Stream& stream) : stream_{stream} {
        u32 colour = 0;
        for (u32 entry = stream.byte(); stream.good() && entry != 0xFF; entry = stream.byte()) {
            if (bit<7>(entry)) {
                stream.expect(entry < 0x90 && (count_ == 0 || bits<3, 0>(entry) > colour));
                colour = bits<3, 0>(entry);
            } else {
                add(bits<3, 0>(entry), stream.byte(), (entry & 0x70) | colour);
            }
        }
        stream.expect(count_ >= 3);
    }

    u32 next_run(HighBits& input) {
        for (u32 code = 2 | input.one(); code < 2 * longest; code = code << 1 | input.one()) {
            if (code == inline_mark) {
                const u32 run = input.take(7);
                stream_.note_waste(is_coded_[run]);
                return run;
            }
            if (runs_[code] != 0) {
                return runs_[code] - 1;
            }
        }
        stream_.require(false, Fault::BadCode);
        return 0;
    }

private:
    // Codes are kept below a marking bit.
    static constexpr u32 longest = 1 << 8;
    static constexpr u32 inline_mark = 0b1'111111;

    void add(u32 length, u32 code, u32 run) {
        stream_.require(length >= 1 && length <= 8 && code >> length == 0, Fault::BadHeader);
        if (stream_.good()) {
            stream_.expect(runs_[1 << length | code] == 0 && !is_coded_[run]);
            runs_[1 << length | code] = static_cast<u8>(run + 1);
            is_coded_[run] = true;
            ++count_;
        }
    }

    Stream& stream_;
    std::array<u8, 2 * longest> runs_{};  // each plus one
    std::array<bool, 128> is_coded_{};
    u32 count_ = 0;
};

}  // namespace

void decode_kosinski(Stream& stream) {
    KosinskiFlags flags{stream};
    Matcher output{stream};
    while (stream.good()) {
        if (flags.one() != 0) {
            output.literal();
        } else if (flags.one() == 0) {
            const u32 high = flags.one();
            const u32 length = 2 + 2 * high + flags.one();
            output.match(256 - stream.byte(), length, 256);
        } else {
            const u32 word = stream.little_word();
            const u32 distance = 8192 - (bits<15, 11>(word) << 8 | bits<7, 0>(word));
            const u32 count = bits<10, 8>(word) != 0 ? bits<10, 8>(word) + 1 : stream.byte();
            if (count == 0) {
                stream.expect(word == 0xF000 || word == 0xF800);
                return;
            }
            if (count == 1) {
                stream.expect(word == 0xF000 || word == 0xF800);
            } else {
                output.match(distance, count + 1, 253);
            }
        }
    }
}

void decode_kosinski_moduled(Stream& stream) {
    constexpr std::size_t module_size = 4096;
    const u32 stated = stream.big_word();
    const std::size_t size = stated == 0xA000 ? 0x8000 : stated;  // as the games' own code has it
    stream.require(size != 0, Fault::BadHeader);
    while (stream.good() && stream.size() < size) {
        while (stream.good() && (stream.taken() - 2) % 16 != 0) {
            stream.byte();
        }
        const std::size_t end = std::min(size, stream.size() + module_size);
        stream.forget_output();
        decode_kosinski(stream);
        stream.require(stream.size() == end, Fault::WrongSize);
    }
}

void decode_nemesis(Stream& stream) {
    const u32 header = stream.big_word();
    const std::size_t size = 32 * bits<14, 0>(header);
    stream.require(size != 0, Fault::BadHeader);
    stream.expect(size <= 0x10000 && !stream.ahead().empty() && stream.ahead()[0] >> 4 == 8);
    if (!stream.good()) {
        return;
    }
    NemesisCodes codes{stream};
    HighBits input{stream};
    u32 row = 0;
    u32 row_before = 0;
    u32 pixels = 0;
    while (stream.good() && stream.size() < size) {
        const u32 run = codes.next_run(input);
        for (u32 count = 0; count <= run >> 4 && stream.size() < size; ++count) {
            row = row << 4 | bits<3, 0>(run);
            if (++pixels % 8 == 0) {
                row_before = bit<15>(header) ? row ^ row_before : row;
                stream.put_word(row_before >> 16);
                stream.put_word(row_before);
            }
        }
    }
}

void decode_enigma(Stream& stream) {
    const u32 width = stream.byte();
    const u32 mask = stream.byte();
    stream.require(width <= 16 && mask < 32, Fault::BadHeader);
    stream.expect(width >= 1 && width <= 11);
    u32 counter = stream.big_word();
    const u32 common = stream.big_word();
    stream.expect(((counter | common) & ~(mask << 11)) >> (width & 15) == 0);
    HighBits input{stream};
    const auto next_value = [&] {
        u32 flags = 0;
        for (u32 flag = 16; flag != 0; flag >>= 1) {
            flags |= (mask & flag) != 0 && input.one() != 0 ? flag : 0;
        }
        return (flags << 11) + input.take(width);
    };
    enum Mode : u32 { Counter, Common, Repeat = 4, Rise, Fall, Values };
    std::optional<u32> unfinished;  // the mode before, if it could have gone on
    while (stream.good()) {
        const u32 mode = input.one() == 0 ? input.one() : 4 | input.take(2);
        const u32 count = input.take(4) + 1;
        if (mode == Values && count == 16) {
            stream.expect(input.unused() == 0);
            return;
        }
        stream.note_waste((mode <= Common || mode == Values) && mode == unfinished);
        unfinished = count < 15 ? std::optional{mode} : std::nullopt;
        u32 value = mode == Counter ? counter : mode == Common ? common : next_value();
        stream.note_waste(mode == Repeat && value == common);
        stream.note_waste((mode == Rise || mode == Fall) && count == 1);
        for (u32 index = 1; index <= count; ++index) {
            stream.put_word(value);
            if (mode == Values && index < count) {
                value = next_value();
                stream.note_waste(stream.repeats(2, 4));
            }
            value += mode == Counter || mode == Rise ? 1 : mode == Fall ? 0xFFFF : 0;
        }
        counter += mode == Counter ? count : 0;
    }
}

void decode_saxman(Stream& stream, std::optional<u32> length) {
    constexpr u32 window = 4096;
    stream.end_after(length ? *length : stream.little_word());
    Matcher output{stream};
    u32 flags = 1;  // below a marking bit
    while (stream.good() && !stream.ahead().empty()) {
        if (flags == 1) {
            flags = 0x100 | stream.byte();
            continue;
        }
        if (bit<0>(flags)) {
            output.literal();
        } else if (stream.ahead().size() == 1) {
            stream.byte();  // the games' code stops here too
        } else {
            const u32 word = stream.little_word();
            const u32 position = (bits<15, 12>(word) << 8 | bits<7, 0>(word)) + 18;
            const u32 distance = (stream.size() - position - 1) % window + 1;
            const u32 count = bits<11, 8>(word) + 3;
            if (distance <= stream.size()) {
                output.match(distance, count, 18);
            } else {
                stream.expect(position % window >= window - 36);
                for (u32 index = 0; index < count; ++index) {
                    stream.put(0);
                }
                output.interrupt();
            }
        }
        flags >>= 1;
    }
    stream.expect((flags & (flags - 1)) == 0);
}

}  // namespace scarab::packed
