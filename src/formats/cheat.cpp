#include "formats/cheat.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "base/text.hpp"

namespace scarab {

namespace {

constexpr u32 cheat_rom_end = 0x400000;
constexpr u32 cheat_ram_start = 0xE00000;  // with its mirrors
constexpr std::size_t cheat_length_limit = 64;
constexpr std::size_t genie_length = 8;
constexpr std::size_t replay_length = 10;
constexpr std::string_view genie_letters = "ABCDEFGHJKLMNPRSTVWXYZ0123456789";

Bytes cheat_word(u32 value) {
    return {static_cast<u8>(value >> 8), static_cast<u8>(value)};
}

// In capitals, without blanks and dashes.
std::string bare_code(std::string_view code) {
    std::string bare;
    for (const char letter : code) {
        if (letter != ' ' && letter != '\t' && letter != '-') {
            bare += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
    }
    return bare;
}

Result<Cheat> parse_game_genie(std::string_view letters) {
    u64 code = 0;
    for (const char letter : letters) {
        const std::size_t value = genie_letters.find(letter);
        if (value == std::string_view::npos) {
            return Error{"a Game Genie code has only digits, and letters other than I, O, Q and U"};
        }
        code = code << 5 | value;
    }
    // The bits are ijklmnop IJKLMNOP ABCDEFGH defghabc QRSTUVWX: address A to X, word a to p.
    const auto byte = [&](int index) {
        return bits<7, 0>(static_cast<u32>(code >> (32 - 8 * index)));
    };
    const u32 high = bits<2, 0>(byte(3)) << 5 | bits<7, 3>(byte(3));
    const u32 address = byte(2) << 16 | byte(1) << 8 | byte(4);
    // The cartridge slot has no address line 0.
    return Cheat{fmt::format("{}-{}", letters.substr(0, 4), letters.substr(4)), address & ~1U,
                 cheat_word(high << 8 | byte(0))};
}

std::optional<u32> cheat_number(std::string_view digits) {
    digits.remove_prefix(digits.starts_with('$') ? 1 : digits.starts_with("0X") ? 2 : 0);
    return whole_number<u32>(digits, 16);
}

Result<Cheat> parse_action_replay(std::string_view address_digits, std::string_view value_digits) {
    const auto written_address = cheat_number(address_digits);
    const auto value = cheat_number(value_digits);
    if (!written_address || !value || *value > 0xFFFF) {
        return Error{"an Action Replay code is an address and up to four digits, all hexadecimal"};
    }
    // Assemblers and SGDK write RAM as $FFFFxxxx and $E0FFxxxx.
    const u32 address = bits<23, 0>(*written_address);
    if (address != *written_address && address < cheat_ram_start) {
        return Error{fmt::format("${:X} has more than 24 bits", *written_address)};
    }
    const bool in_ram = address >= cheat_ram_start;
    const bool one_byte = in_ram ? *value <= 0xFF : value_digits.size() <= 2;
    if (!one_byte && address % 2 != 0) {
        return Error{fmt::format("a word cannot stand at the odd address ${:06X}", address)};
    }
    return Cheat{fmt::format("{:06X}:{:0{}X}", address, *value, one_byte && !in_ram ? 2 : 4),
                 address, one_byte ? Bytes{static_cast<u8>(*value)} : cheat_word(*value)};
}

Result<Cheat> parse_any_cheat(std::string_view code) {
    const Error unknown{"a code looks like SCRA-BJX0 (Game Genie) or FFFE12:0009 (Action Replay)"};
    if (code.size() > cheat_length_limit) {
        return unknown;
    }
    const std::string bare = bare_code(code);
    const std::string_view text = bare;
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        return parse_action_replay(text.substr(0, colon), text.substr(colon + 1));
    }
    // "FFFE12 09" has eight letters too, but no Game Genie code is split there.
    const bool split_after_address = code.find_first_of(" \t-") == 6;
    if (text.size() == replay_length || (text.size() == genie_length && split_after_address)) {
        return parse_action_replay(text.substr(0, 6), text.substr(6));
    }
    return text.size() == genie_length ? parse_game_genie(text) : unknown;
}

}  // namespace

Result<Cheat> parse_cheat(std::string_view code) {
    code = trimmed(code);
    auto cheat = parse_any_cheat(code);
    if (cheat && cheat->address >= cheat_rom_end && cheat->address < cheat_ram_start) {
        cheat = Error{fmt::format("${:06X} is neither ROM nor work RAM", cheat->address)};
    }
    if (!cheat) {
        return Error{
            fmt::format("{} is not a cheat code: {}", quoted_excerpt(code), cheat.error().message)};
    }
    return cheat;
}

Result<std::vector<Cheat>> parse_cheats(std::string_view codes, std::string_view separators) {
    std::vector<Cheat> cheats;
    while (!codes.empty()) {
        if (const std::string_view code = take_field(codes, separators); !trimmed(code).empty()) {
            auto cheat = parse_cheat(code);
            if (!cheat) {
                return cheat.error();
            }
            cheats.push_back(std::move(*cheat));
        }
    }
    return cheats;
}

std::vector<Cheat> joined(std::vector<Cheat> cheats, std::span<const Cheat> more) {
    std::set<std::string_view> lacking;
    for (const Cheat& cheat : more) {
        lacking.insert(cheat.code);
    }
    for (const Cheat& cheat : cheats) {
        lacking.erase(cheat.code);
    }
    for (const Cheat& cheat : more) {
        if (lacking.erase(cheat.code) != 0) {
            cheats.push_back(cheat);
        }
    }
    return cheats;
}

}  // namespace scarab
