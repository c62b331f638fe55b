// A ROM cut into ranges by what the log knows of them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "debugger/coverage/rom_marks.hpp"

namespace scarab::debugger::coverage {

// A byte with several uses has the first. Only untouched bytes count as header or padding.
enum class Use : u8 { Code, Video, Z80, Data, Unused, Padding, Header };

inline constexpr std::array all_uses{Use::Code,   Use::Video,   Use::Z80,   Use::Data,
                                     Use::Unused, Use::Padding, Use::Header};

template <typename Value>
using PerUse = std::array<Value, all_uses.size()>;

// As commands and JSON spell it.
[[nodiscard]] constexpr std::string_view use_word(Use use) {
    return std::array{
        "code", "video", "z80", "data", "unused", "padding", "header"}[static_cast<unsigned>(use)];
}

// Such as "sent to the VDP".
[[nodiscard]] std::string_view use_phrase(Use use);

struct UsedRange {
    u32 offset = 0;
    u32 length = 0;
    Use use = Use::Unused;

    [[nodiscard]] u32 end() const { return offset + length; }
    bool operator==(const UsedRange&) const = default;
};

struct Survey {
    u64 revision = 0;               // of the marks
    std::vector<UsedRange> ranges;  // in order, and without gaps
    PerUse<u32> totals{};
    bool has_checksum = false;

    [[nodiscard]] u32 size() const { return ranges.back().end(); }
    [[nodiscard]] u32 total_of(Use use) const { return totals[static_cast<unsigned>(use)]; }
    // The last, for an offset past the end.
    [[nodiscard]] const UsedRange& range_at(u32 offset) const;
    // At most `most` of at least `shortest` bytes, the longest first.
    [[nodiscard]] std::vector<UsedRange> longest(Use use, u32 shortest, std::size_t most) const;
};

[[nodiscard]] Survey survey_of(const RomMarks& marks, std::span<const u8> rom);

// One colour for every `step` bytes from `first` on, mixed from those of their uses. Past the
// ROM's end they are 0.
[[nodiscard]] std::vector<u32> map_colours(const Survey& survey, u32 first, u32 step, u32 count,
                                           const PerUse<u32>& colours);

// The first words in it that read as text, or nothing.
[[nodiscard]] std::string text_within(std::span<const u8> bytes);

}  // namespace scarab::debugger::coverage
