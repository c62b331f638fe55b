// Where in VRAM, CRAM and VSRAM a command lands, and what they hold.
#pragma once

#include <cstring>
#include <optional>

#include "base/location.hpp"
#include "vdp/state.hpp"

namespace scarab::vdp {

// A byte, or a word at an even address.
struct Access {
    Location where;
    u8 size = 0;
    u16 value = 0;
};

// CRAM and VSRAM decode six address bits.
[[nodiscard]] constexpr u32 word_index(u32 address) {
    return bits<6, 1>(address);
}

// The console has only the half of a 128 KB memory that takes the low byte, at a shuffled address.
[[nodiscard]] constexpr u32 address_in_128k_mode(u32 address) {
    return bits<16, 11>(address) << 10 | bits<9, 2>(address) << 2 | bits<10, 10>(address) << 1 |
           (bit<1>(address) ? 0 : 1);
}

// Where a byte that is moved alone, by a fill, a copy or a byte read, lies in VRAM.
[[nodiscard]] constexpr u32 lone_byte_address(const Registers& registers, u32 address) {
    return registers.vram_128k() ? address_in_128k_mode(address) : (address ^ 1) % vram_size;
}

// In 128 KB mode nothing drives the high byte, and the low one is seen twice.
[[nodiscard]] inline u16 fetch_word(const State& state, u32 address) {
    return state.registers.vram_128k() ? state.vram[address_in_128k_mode(address)] * 0x101
                                       : state.vram_word(address);
}

// From 64 KB, and a multiple of four.
[[nodiscard]] inline u32 vram_long(const State& state, u32 address) {
    u32 bytes = 0;
    std::memcpy(&bytes, &state.vram[address % vram_size], sizeof bytes);
    return __builtin_bswap32(bytes);
}

// What one slot fetches for the picture, from a multiple of four.
[[nodiscard]] inline u32 fetch_long(const State& state, u32 address) {
    if (state.registers.vram_128k()) [[unlikely]] {
        return u32{fetch_word(state, address)} << 16 | fetch_word(state, address + 2);
    }
    return vram_long(state, address);
}

[[nodiscard]] constexpr Access vram_byte(u32 address, u32 value) {
    return {{Space::Vram, address % vram_size}, 1, static_cast<u8>(value)};
}

// Nothing if the word reaches no memory.
[[nodiscard]] std::optional<Access> write_of(const State& state, const FifoEntry& entry);
[[nodiscard]] u16 replaced_by(const State& state, const Access& write);
// What the full read buffer holds.
[[nodiscard]] Access buffered_read(const State& state);
[[nodiscard]] Location dma_target(const State& state);

// With the words that wait in the FIFO. The address is inside its memory.
[[nodiscard]] u8 peek(const State& state, Location where);

}  // namespace scarab::vdp
