// Searches of the console's memories. The ROM is searched whole, whichever banks are switched in.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "debugger/inspector.hpp"

namespace scarab::debugger::search {

// As commands and JSON spell it: "ram", "rom", "sram", "z80", "vram", "cram" or "vsram".
[[nodiscard]] std::string_view memory_word(const MemoryArea& area);
// An error lists those that the console has.
Result<MemoryArea> memory_called(const Inspector& inspector, std::string_view word);

struct Match {
    std::string_view memory;        // a `memory_word`
    u32 offset = 0;                 // in that memory
    std::optional<Location> where;  // none in a bank that is not switched in
    Bytes bytes;
    std::string note;  // what stands there, or how it was read
    bool is_instruction = false;

    // The address, or such as "ROM offset $480000".
    [[nodiscard]] std::string place_text() const;
};

struct Matches {
    static constexpr std::size_t most = 10'000;

    std::vector<Match> first;  // by memory, then by offset
    s64 count = 0;
};

// None means all.
using Scope = std::optional<MemoryArea>;

inline constexpr std::size_t longest_pattern = 256;

// Pairs of hex digits, with "?" for any digit.
Result<Matches> find_bytes(const Inspector& inspector, std::string_view pattern,
                           const Scope& scope = {});
// ASCII in any letter case, with a byte or a word to a letter.
Result<Matches> find_text(const Inspector& inspector, std::string_view text,
                          const Scope& scope = {});
// In any alphabet that keeps the order of the capitals, the small letters and the digits. Any other
// character matches anything.
Result<Matches> find_relative(const Inspector& inspector, std::string_view text,
                              const Scope& scope = {});
// To any of `length` bytes: pointers, instructions that name one, and commands for the VDP.
Result<Matches> find_pointers(const Inspector& inspector, Location target, u32 length,
                              const Scope& scope = {});

}  // namespace scarab::debugger::search
