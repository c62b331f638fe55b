#include "machine/written_bytes.hpp"

#include <algorithm>
#include <utility>

#include "machine/address_map.hpp"

namespace scarab {

namespace {

// Where the bits of each space begin, in the order of `Space`, and where the last ends.
constexpr std::array<u32, 7> first_bits{0, 0x10000, 0x12000, 0x22000, 0x22080, 0x22100, 0x22101};

}  // namespace

void WrittenBytes::take(Space space, std::span<u8> marks) {
    const u32 first = first_bits[static_cast<unsigned>(space)];
    // Most of a memory is not written, so that is passed over a group at a time.
    static constexpr std::array<u8, 64> unmarked{};
    for (std::size_t start = 0; start < marks.size(); start += unmarked.size()) {
        const std::size_t end = std::min(start + unmarked.size(), marks.size());
        if (std::equal(&marks[start], marks.data() + end, unmarked.begin())) {
            continue;
        }
        for (std::size_t offset = start; offset < end; ++offset) {
            if (std::exchange(marks[offset], 0) != 0) {
                bits_[first + offset] = true;
            }
        }
    }
}

bool WrittenBytes::may_include(Location start, u32 length) const {
    if (start.space == Space::Sram) {
        return bits_[first_bits[static_cast<unsigned>(Space::Sram)]];
    }
    const auto space = static_cast<unsigned>(start.space);
    const u32 offset = start.address - (start.space == Space::M68k ? work_ram_start : 0);
    if (u64{offset} + length > first_bits[space + 1] - first_bits[space]) {
        return true;
    }
    for (u32 index = 0; index < length; ++index) {
        if (bits_[first_bits[space] + offset + index]) {
            return true;
        }
    }
    return false;
}

}  // namespace scarab
