// Rob Northen's ProPack, methods 1 and 2.
#include <algorithm>
#include <bit>
#include <utility>

#include "formats/packed/stream.hpp"

namespace scarab::packed {

namespace {

class RncLiterals {
public:
    RncLiterals(Stream& stream, u16 key) : stream_{stream}, key_{key} {}

    void put_run(u32 count) {
        for (u32 index = 0; index < count && stream_.good(); ++index) {
            stream_.put(stream_.byte() ^ key_);
        }
        key_ = std::rotr(key_, count == 0 ? 0 : 1);
    }

private:
    Stream& stream_;
    u16 key_;
};

// From little-endian words, the lowest first.
class RncWordBits {
public:
    explicit RncWordBits(Stream& stream) : stream_{stream} {}

    u32 one() {
        if (left_ == 0) {
            // The last word may lack its second byte.
            left_ = stream_.ahead().size() == 1 ? 8 : 16;
            held_ = left_ == 8 ? stream_.byte() : stream_.little_word();
        }
        --left_;
        return std::exchange(held_, held_ >> 1) & 1;
    }
    u32 take(u32 count) {
        u32 value = 0;
        for (u32 index = 0; index < count; ++index) {
            value |= one() << index;
        }
        return value;
    }

private:
    Stream& stream_;
    u32 held_ = 0;
    u32 left_ = 0;
};

// A canonical Huffman code for the number of bits in a value.
class RncTable {
public:
    RncTable(Stream& stream, RncWordBits& input) : stream_{stream}, input_{input} {
        std::array<u32, 32> lengths{};
        const u32 count = input.take(5);
        std::generate_n(lengths.begin(), count, [&] { return input.take(4); });
        std::size_t place = 0;
        for (u32 length = 1; length < counts_.size(); ++length) {
            for (u32 symbol = 0; symbol < count; ++symbol) {
                if (lengths[symbol] == length) {
                    ++counts_[length];
                    symbols_[place++] = symbol;
                }
            }
        }
    }

    u32 value() {
        u32 code = 0;  // less the first code of its length
        u32 shorter = 0;
        for (u32 length = 1; length < counts_.size(); ++length) {
            code = code << 1 | input_.one();
            if (code < counts_[length]) {
                const u32 symbol = symbols_[shorter + code];
                return symbol < 2 ? symbol : 1U << (symbol - 1) | input_.take(symbol - 1);
            }
            code -= counts_[length];
            shorter += counts_[length];
        }
        stream_.require(false, Fault::BadCode);
        return 0;
    }

private:
    Stream& stream_;
    RncWordBits& input_;
    std::array<u32, 16> counts_{};  // by the length of the code
    std::array<u32, 32> symbols_{};
};

void decode_rnc_chunk(Stream& stream, RncWordBits& input, RncLiterals& literals) {
    RncTable runs{stream, input};
    RncTable distances{stream, input};
    RncTable lengths{stream, input};
    for (u32 left = input.take(16); left > 0 && stream.good(); --left) {
        literals.put_run(runs.value());
        if (left > 1) {
            const u32 distance = distances.value() + 1;
            stream.copy(distance, lengths.value() + 2);
        }
    }
}

u32 rnc2_distance(Stream& stream, HighBits& input) {
    u32 high = 0;
    if (input.one() != 0) {
        high = input.one();
        if (input.one() != 0) {
            high = 4 | high << 1 | input.one();
            high = input.one() != 0 ? high : high << 1 | input.one();
        } else if (high == 0) {
            high = 2 + input.one();
        }
    }
    return (high << 8 | stream.byte()) + 1;
}

void decode_rnc_chunk(Stream& stream, HighBits& input, RncLiterals& literals) {
    while (stream.good()) {
        if (input.one() == 0) {
            literals.put_run(1);
        } else if (input.one() == 0) {
            u32 length = 4 + input.one();
            length = input.one() == 0 ? length : 2 * (length - 1) + input.one();
            length == 9 ? literals.put_run(12 + 4 * input.take(4))
                        : stream.copy(rnc2_distance(stream, input), length);
        } else if (input.one() == 0) {
            stream.copy(stream.byte() + 1, 2);
        } else if (input.one() == 0) {
            stream.copy(rnc2_distance(stream, input), 3);
        } else if (const u32 count = stream.byte(); count != 0) {
            stream.copy(rnc2_distance(stream, input), count + 8);
        } else {
            input.one();  // whether another chunk follows, which the size tells too
            return;
        }
    }
}

// Gives whether it is keyed.
template <typename BitReader>
bool decode_rnc_body(Stream& stream, std::size_t size, std::optional<u16> key) {
    BitReader input{stream};
    input.one();  // "locked", which only keeps ProPack itself from unpacking it
    const bool keyed = input.one() != 0;
    stream.require(!keyed || key, Fault::NeedsKey);
    RncLiterals literals{stream, keyed ? key.value_or(0) : u16{0}};
    while (stream.good() && stream.size() < size) {
        decode_rnc_chunk(stream, input, literals);
    }
    return keyed;
}

}  // namespace

u16 rnc_checksum(std::span<const u8> bytes) {
    static constexpr auto table = [] {
        std::array<u16, 256> entries{};
        for (u32 index = 0; index < entries.size(); ++index) {
            u32 value = index;
            for (int step = 0; step < 8; ++step) {
                value = value >> 1 ^ (bit<0>(value) ? 0xA001 : 0);
            }
            entries[index] = static_cast<u16>(value);
        }
        return entries;
    }();
    u16 crc = 0;
    for (const u8 byte : bytes) {
        crc = crc >> 8 ^ table[(crc ^ byte) & 0xFF];
    }
    return crc;
}

std::optional<Format> rnc_signature(std::span<const u8> bytes) {
    if (bytes.size() < 4 || !text_of(bytes).starts_with("RNC") || bytes[3] < 1 || bytes[3] > 2) {
        return std::nullopt;
    }
    return bytes[3] == 1 ? Format::Rnc1 : Format::Rnc2;
}

void decode_rnc(Stream& stream, std::optional<u16> key) {
    const std::optional<Format> method = rnc_signature(stream.ahead());
    stream.require(method.has_value(), Fault::BadHeader);
    std::array<u8, rnc_header_size> header{};
    std::ranges::generate(header, [&] { return static_cast<u8>(stream.byte()); });
    const u32 size = load_be32(&header[4]);
    stream.end_after(load_be32(&header[8]));
    stream.require(rnc_checksum(stream.ahead()) == load_be16(&header[14]), Fault::PackedChecksum);
    stream.require(size <= unpacked_limit, Fault::TooLarge);

    const bool keyed = method == Format::Rnc1 ? decode_rnc_body<RncWordBits>(stream, size, key)
                                              : decode_rnc_body<HighBits>(stream, size, key);
    stream.require(stream.size() == size, Fault::WrongSize);
    stream.require(rnc_checksum(stream.output()) == load_be16(&header[12]),
                   keyed ? Fault::WrongKey : Fault::UnpackedChecksum);
    while (stream.good() && !stream.ahead().empty()) {
        stream.byte();  // padding
    }
}

}  // namespace scarab::packed
