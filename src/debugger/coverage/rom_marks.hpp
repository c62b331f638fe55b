// What has been done with each byte of a ROM's image.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/location.hpp"

namespace scarab {
class Machine;
}

namespace scarab::debugger {

// These bits are the file format.
namespace rom_mark {
inline constexpr u8 code = 0x01;     // a part of an instruction that the 68000 ran
inline constexpr u8 read = 0x02;     // by the 68000
inline constexpr u8 video = 0x04;    // it went to VRAM, CRAM or VSRAM
inline constexpr u8 z80 = 0x08;      // it went to the Z80's RAM, or the Z80 read it
inline constexpr u8 start = 0x10;    // of an instruction
inline constexpr u8 entry = 0x20;    // a call or an exception led here
inline constexpr u8 summed = 0x40;   // a checksum read it, which is no use
inline constexpr u8 summing = 0x80;  // the instruction that starts here reads for a checksum

inline constexpr u8 data = read | video | z80;
inline constexpr u8 used = code | data;
}  // namespace rom_mark

// Marks are only ever added. Offsets past the end have none and take none.
class RomMarks {
public:
    explicit RomMarks(std::size_t size = 0) : marks_(size) {}

    [[nodiscard]] u32 size() const { return static_cast<u32>(marks_.size()); }
    [[nodiscard]] const Bytes& all() const { return marks_; }
    [[nodiscard]] u8 at(u32 offset) const { return offset < size() ? marks_[offset] : 0; }
    // Rises with each new mark.
    [[nodiscard]] u64 revision() const { return revision_; }

    void add(u32 offset, u8 marks, u32 length = 1) {
        for (const u32 end = offset + length; offset < end && offset < size(); ++offset) {
            revision_ += (marks_[offset] & marks) != marks ? 1 : 0;
            marks_[offset] |= marks;
        }
    }

    void merge(std::span<const u8> others);

private:
    Bytes marks_;
    u64 revision_ = 0;
};

// By the present banks. Nothing where the ROM does not answer.
[[nodiscard]] std::optional<u32> rom_offset_at(const Machine& machine, Location where);
// Nothing for a byte whose bank is not switched in.
[[nodiscard]] std::optional<Location> place_of_rom_offset(const Machine& machine, u32 offset);
// Whichever banks are switched in, and with the user's edits.
[[nodiscard]] Bytes rom_bytes_at(const Machine& machine, u32 offset, u32 length);

}  // namespace scarab::debugger
