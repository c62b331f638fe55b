// What the decoders share: packed bytes in, unpacked bytes out, and the first fault. After a fault
// reads give zeros, so a decoder need only look for one in its loops.
#pragma once

#include <span>

#include "formats/packed/packed.hpp"

namespace scarab::packed {

enum class Fault : u8 {
    None,
    CutShort,
    TooLarge,
    BeforeStart,
    BadHeader,
    BadCode,
    WrongSize,
    PackedChecksum,
    UnpackedChecksum,
    NeedsKey,
    WrongKey,
    Unlikely,  // only while guessing
};

class Stream {
public:
    // The output can fill `room`. While `guessing`, it also fails on what no packer would write.
    Stream(std::span<const u8> file, std::size_t start, std::span<u8> room, bool guessing = false)
        : file_{file}, start_{start}, next_{start}, room_{room}, guessing_{guessing} {}

    [[nodiscard]] bool good() const { return fault_ == Fault::None; }
    [[nodiscard]] Fault fault() const { return fault_; }
    void require(bool holds, Fault otherwise) {
        if (!holds && good()) {
            fault_ = otherwise;
        }
    }
    // For what decodes, but that every packer avoids.
    void expect(bool holds) { require(holds || !guessing_, Fault::Unlikely); }
    // For a place where a packer could have saved room. A few of those are usual.
    void note_waste(bool wasted) {
        if (wasted && guessing_) {
            expect(++wastes_ <= 2 + taken() / 32);
        }
    }
    [[nodiscard]] std::size_t wastes() const { return wastes_; }

    [[nodiscard]] std::size_t taken() const { return next_ - start_; }
    [[nodiscard]] std::span<const u8> before() const { return file_.first(next_); }
    [[nodiscard]] std::span<const u8> ahead() const { return file_.subspan(next_); }
    // The input ends that far ahead.
    void end_after(std::size_t count) {
        require(count <= ahead().size(), Fault::CutShort);
        file_ = file_.first(next_ + (good() ? count : 0));
    }

    u32 byte() {
        require(next_ < file_.size(), Fault::CutShort);
        return good() ? file_[next_++] : 0;
    }
    u32 big_word() {
        const u32 high = byte();
        return high << 8 | byte();
    }
    u32 little_word() {
        const u32 low = byte();
        return byte() << 8 | low;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const u8> output() const { return room_.first(size_); }
    // Later copies cannot reach what has been put so far.
    void forget_output() { floor_ = size_; }

    void put(u32 value) {
        require(size_ < room_.size(), Fault::TooLarge);
        if (good()) {
            room_[size_++] = static_cast<u8>(value);
        }
    }
    void put_word(u32 value) {
        put(value >> 8);
        put(value);
    }
    // A byte at a time, so it may read what it writes.
    void copy(std::size_t distance, std::size_t length) {
        require(distance != 0 && distance <= size_ - floor_, Fault::BeforeStart);
        require(length <= room_.size() - size_, Fault::TooLarge);
        for (u8 *to = room_.data() + size_, *end = to + (good() ? length : 0); to != end; ++to) {
            *to = *(to - distance);
        }
        size_ += good() ? length : 0;
    }
    // Whether the last `count` bytes of the output are a copy of those `distance` before them.
    [[nodiscard]] bool repeats(std::size_t distance, std::size_t count) const {
        bool same = distance != 0 && distance + count <= size_ - floor_;
        for (std::size_t back = 1; same && back <= count; ++back) {
            same = room_[size_ - back] == room_[size_ - back - distance];
        }
        return same;
    }

private:
    std::span<const u8> file_;
    std::size_t start_;
    std::size_t next_;
    std::span<u8> room_;
    std::size_t size_ = 0;
    std::size_t floor_ = 0;
    std::size_t wastes_ = 0;
    bool guessing_;
    Fault fault_ = Fault::None;
};

// Bits from bytes, the highest first. A byte is fetched only when a bit of it is needed.
class HighBits {
public:
    explicit HighBits(Stream& stream) : stream_{stream} {}

    u32 one() {
        if (left_ == 0) {
            held_ = stream_.byte();
            left_ = 8;
        }
        return held_ >> --left_ & 1;
    }
    u32 take(u32 count) {
        u32 value = 0;
        while (count-- > 0) {
            value = value << 1 | one();
        }
        return value;
    }
    [[nodiscard]] u32 unused() const { return held_ & ((1U << left_) - 1); }

private:
    Stream& stream_;
    u32 held_ = 0;
    u32 left_ = 0;
};

// Writes literals and matches of `unit` bytes, and notes where a packer would have done better.
class Matcher {
public:
    explicit Matcher(Stream& stream, u32 unit = 1) : stream_{stream}, unit_{unit} {}

    void literal() {
        for (u32 index = 0; index < unit_; ++index) {
            stream_.put(stream_.byte());
        }
        // It would have lengthened the match before it, or is the third of a run.
        ++literals_;
        stream_.note_waste(literals_ == 1 ? stream_.repeats(open_distance_, unit_)
                                          : literals_ > 2 && stream_.repeats(unit_, 3 * unit_));
        stream_.expect(stream_.taken() < 128 + stream_.size() * 33 / 32);
    }
    // `longest` is what this kind of match could have been.
    void match(u32 distance, u32 length, u32 longest) {
        stream_.note_waste(length < longest &&
                           (literals_ == 0 ? distance * unit_ == open_distance_
                                           : stream_.repeats(distance * unit_, unit_)));
        stream_.copy(std::size_t{distance} * unit_, std::size_t{length} * unit_);
        open_distance_ = length < longest ? distance * unit_ : 0;
        literals_ = 0;
    }
    // After output that was neither.
    void interrupt() { open_distance_ = literals_ = 0; }

private:
    Stream& stream_;
    u32 unit_;
    u32 open_distance_ = 0;  // of the last match, if it could have been longer
    u32 literals_ = 0;       // since then
};

inline constexpr std::size_t rnc_header_size = 18;

[[nodiscard]] std::optional<Format> rnc_signature(std::span<const u8> bytes);
[[nodiscard]] u16 rnc_checksum(std::span<const u8> bytes);

void decode_rnc(Stream& stream, std::optional<u16> key);
void decode_kosinski(Stream& stream);
void decode_kosinski_moduled(Stream& stream);
void decode_nemesis(Stream& stream);
void decode_enigma(Stream& stream);
void decode_saxman(Stream& stream, std::optional<u32> length);
void decode_aplib(Stream& stream);
void decode_lz4w(Stream& stream);

// By any of those.
void decode(Stream& stream, Format format, const Request& request = {});

}  // namespace scarab::packed
