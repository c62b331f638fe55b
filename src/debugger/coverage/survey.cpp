#include "debugger/coverage/survey.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/text.hpp"

namespace scarab::debugger::coverage {

namespace {

constexpr u32 rom_header_end = 0x200;
// Eight blank tiles in a row may still be a part of a picture.
constexpr u32 shortest_padding = 512;

// The first offset before `end` whose masked byte is not that at `offset`.
u32 end_of_likeness(std::span<const u8> bytes, u32 offset, u32 end, u8 mask) {
    constexpr u64 each_byte = 0x0101010101010101;
    const u8 value = bytes[offset] & mask;
    for (u64 eight = 0; offset + sizeof eight <= end; offset += sizeof eight) {
        std::memcpy(&eight, &bytes[offset], sizeof eight);
        if ((eight & mask * each_byte) != value * each_byte) {
            break;
        }
    }
    while (offset < end && (bytes[offset] & mask) == value) {
        ++offset;
    }
    return offset;
}

Use use_by_marks(u8 marks) {
    return (marks & rom_mark::code) != 0    ? Use::Code
           : (marks & rom_mark::video) != 0 ? Use::Video
           : (marks & rom_mark::z80) != 0   ? Use::Z80
                                            : Use::Data;
}

void extend_survey(Survey& survey, u32 end, Use use) {
    const u32 offset = survey.ranges.empty() ? 0 : survey.size();
    if (end <= offset) {
        return;
    }
    survey.totals[static_cast<unsigned>(use)] += end - offset;
    if (!survey.ranges.empty() && survey.ranges.back().use == use) {
        survey.ranges.back().length += end - offset;
    } else {
        survey.ranges.push_back({offset, end - offset, use});
    }
}

// Padding is one value for a long way, or zeros or $FF from end to end.
void survey_untouched(Survey& survey, std::span<const u8> rom, u32 offset, u32 end) {
    extend_survey(survey, std::min(end, rom_header_end), Use::Header);
    offset = std::max(offset, rom_header_end);
    if (offset < end && (rom[offset] == 0 || rom[offset] == 0xFF) &&
        end_of_likeness(rom, offset, end, 0xFF) == end) {
        extend_survey(survey, end, Use::Padding);
        return;
    }
    // Any run that is long enough holds one of these probes.
    for (u32 probe = offset; probe < end; probe += shortest_padding / 2) {
        u32 first = probe;
        while (first > offset && rom[first - 1] == rom[probe]) {
            --first;
        }
        if (const u32 last = end_of_likeness(rom, probe, end, 0xFF);
            last - first >= shortest_padding) {
            extend_survey(survey, first, Use::Unused);
            extend_survey(survey, last, Use::Padding);
            probe = offset = last;
        }
    }
    extend_survey(survey, end, Use::Unused);
}

// Tiles and code hold printable runs too, but of few letters, or in a jumble of cases and signs.
bool reads_as_text(std::string_view text) {
    constexpr std::size_t shortest = 10;
    if (text.size() < shortest || trimmed(text).find(' ') == std::string_view::npos) {
        return false;
    }
    std::size_t oddities = 0;
    u32 letters = 0;  // a bit for each that occurs
    char before = ' ';
    for (const char letter : text) {
        const char lower = to_lower(letter);
        const bool is_letter = lower >= 'a' && lower <= 'z';
        const bool breaks_case = lower != letter && before >= 'a' && before <= 'z';
        oddities += breaks_case ? 2 : is_letter || letter == ' ' ? 0 : 1;
        letters |= is_letter ? 1U << (lower - 'a') : 0;
        before = letter;
    }
    return oddities * 5 <= text.size() && std::popcount(letters) >= 6;
}

}  // namespace

std::string_view use_phrase(Use use) {
    return std::array{
        "ran",           "went to the VDP", "went to the Z80",   "read as data",
        "never touched", "padding",         "vectors and header"}[static_cast<unsigned>(use)];
}

const UsedRange& Survey::range_at(u32 offset) const {
    return *(std::ranges::upper_bound(ranges, offset, {}, &UsedRange::offset) - 1);
}

std::vector<UsedRange> Survey::longest(Use use, u32 shortest, std::size_t most) const {
    std::vector<UsedRange> found;
    std::ranges::copy_if(ranges, std::back_inserter(found), [&](const UsedRange& range) {
        return range.use == use && range.length >= shortest;
    });
    std::ranges::stable_sort(found, std::greater{}, &UsedRange::length);
    found.resize(std::min(found.size(), most));
    return found;
}

Survey survey_of(const RomMarks& marks, std::span<const u8> rom) {
    Survey survey;
    survey.revision = marks.revision();
    const Bytes& all = marks.all();
    for (u32 offset = 0; offset < marks.size();) {
        const u32 end = end_of_likeness(all, offset, marks.size(), rom_mark::used);
        if ((all[offset] & rom_mark::used) != 0) {
            extend_survey(survey, end, use_by_marks(all[offset]));
        } else {
            survey_untouched(survey, rom, offset, end);
        }
        survey.has_checksum |= (all[offset] & rom_mark::summed) != 0;
        offset = end;
    }
    return survey;
}

std::vector<u32> map_colours(const Survey& survey, u32 first, u32 step, u32 count,
                             const PerUse<u32>& colours) {
    std::vector<u32> mixed(count);
    const UsedRange* range = &survey.range_at(first);
    for (u32 cell = 0, offset = first; cell < count && offset < survey.size(); ++cell) {
        const u32 end = std::min(offset + step, survey.size());
        std::array<u32, 3> sums{};
        u32 weights = 0;
        while (offset < end) {
            range += offset == range->end() ? 1 : 0;
            const u32 length = std::min(end, range->end()) - offset;
            // A few bytes that were used must show among many that were not.
            const u32 weight = length * (range->use < Use::Unused ? 4 : 1);
            for (u32 channel = 0; channel < sums.size(); ++channel) {
                sums[channel] +=
                    weight * bits<7, 0>(colours[static_cast<unsigned>(range->use)] >> 8 * channel);
            }
            weights += weight;
            offset += length;
        }
        weights = std::max(weights, 1U);
        mixed[cell] =
            0xFF000000 | sums[2] / weights << 16 | sums[1] / weights << 8 | sums[0] / weights;
    }
    return mixed;
}

std::string text_within(std::span<const u8> bytes) {
    constexpr std::size_t longest = 60;
    const std::string_view all = text_of(bytes);
    for (std::size_t start = 0, end = 0; start < all.size(); start = end + 1) {
        for (end = start; end < all.size() && all[end] >= ' ' && all[end] <= '~';) {
            ++end;
        }
        if (const std::string_view words = all.substr(start, end - start); reads_as_text(words)) {
            return std::string{trimmed(words).substr(0, longest)};
        }
    }
    return {};
}

}  // namespace scarab::debugger::coverage
