// Game Genie and Action Replay codes.
#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"

namespace scarab {

// Bytes that stand in for ROM, or that are written to RAM at the start of each frame.
struct Cheat {
    std::string code;  // in its usual spelling: "SCRA-BJX0" or "FFFE12:0009"
    u32 address = 0;   // 24 bits
    Bytes bytes;       // one or two

    bool operator==(const Cheat&) const = default;
};

// Forgives letter case, blanks and a missing dash. An error quotes the code and says what is wrong.
Result<Cheat> parse_cheat(std::string_view code);
// Codes with any of `separators` between them: all of them, or the error of the first bad one.
Result<std::vector<Cheat>> parse_cheats(std::string_view codes, std::string_view separators);

// In all of a demo, or at one moment of a state.
inline constexpr std::size_t most_cheat_codes = 100'000;

// Those of `more` that `cheats` lacks come last.
[[nodiscard]] std::vector<Cheat> joined(std::vector<Cheat> cheats, std::span<const Cheat> more);

}  // namespace scarab
