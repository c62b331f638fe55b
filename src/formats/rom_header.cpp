#include "formats/rom_header.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sstream>

#include "base/files.hpp"
#include "base/platform/shift_jis.hpp"
#include "base/text.hpp"

namespace scarab {

namespace {

std::string text_field(std::span<const u8> rom, std::size_t start, std::size_t size) {
    std::string raw{text_of(rom.subspan(start, size))};
    std::ranges::replace(raw, '\0', ' ');
    std::istringstream words{platform::shift_jis_to_utf8(raw)};
    std::string text;
    for (std::string word; words >> word;) {
        text += (text.empty() ? "" : " ") + word;
    }
    return printable(text);
}

// The field is a word, some of the letters JUE, or one hex digit. A lone E is the letter, and
// Korea's K is a console like Japan's.
std::vector<Region> parse_regions(std::string field) {
    std::ranges::transform(field, field.begin(), [](u8 letter) { return std::toupper(letter); });
    for (const auto& [word, region] : {std::pair{"EUR", Region::Europe},
                                       {"JAP", Region::Japan},
                                       {"JPN", Region::Japan},
                                       {"KOR", Region::Japan},
                                       {"USA", Region::Us}}) {
        if (field.starts_with(word)) {
            return {region};
        }
    }

    field.resize(std::min<std::size_t>(field.size(), 4));
    std::ranges::replace(field, 'K', 'J');
    unsigned digit = 0;
    if (field.find_first_of("JUE") == std::string::npos && !field.empty()) {
        std::from_chars(field.data(), field.data() + 1, digit, 16);
    }
    std::vector<Region> regions;
    for (const Region region : all_regions) {
        const auto index = static_cast<unsigned>(region);
        if (field.find("UJE"[index]) != std::string::npos ||
            (digit & std::array{4, 1, 8}[index]) != 0) {
            regions.push_back(region);
        }
    }
    return regions;
}

std::optional<DeclaredSaveRam> parse_save_ram(std::span<const u8> rom) {
    if (text_of(rom.subspan(0x1B0, 2)) != "RA") {
        return std::nullopt;
    }
    constexpr std::array lanes{ByteLanes::Both, ByteLanes::Both, ByteLanes::Even, ByteLanes::Odd};
    const u32 first = load_be32(&rom[0x1B4]);
    const u32 last = load_be32(&rom[0x1B8]);
    // An EEPROM has a type of its own, but some games only give it a range of one word.
    const bool one_word = first / 2 == 0x200000 / 2 && last / 2 == first / 2;
    return DeclaredSaveRam{.first = first,
                           .last = last,
                           .lanes = lanes[bits<4, 3>(rom[0x1B2])],
                           .serial = rom[0x1B2] == 0xE8 || one_word};
}

}  // namespace

bool has_sega_mark(std::span<const u8> rom) {
    return rom.size() >= rom_header_end &&
           text_of(rom.subspan(0x100, 16)).find("SEGA") != std::string_view::npos;
}

RomHeader parse_rom_header(std::span<const u8> rom) {
    if (!has_sega_mark(rom)) {
        return {};
    }
    return {.system = text_field(rom, 0x100, 16),
            .copyright = text_field(rom, 0x110, 16),
            .domestic_title = text_field(rom, 0x120, 48),
            .overseas_title = text_field(rom, 0x150, 48),
            .serial = text_field(rom, 0x180, 14),
            .devices = text_field(rom, 0x190, 16),
            .checksum = load_be16(&rom[0x18E]),
            .regions = parse_regions(text_field(rom, 0x1F0, 16)),
            .save_ram = parse_save_ram(rom)};
}

u16 compute_checksum(std::span<const u8> rom) {
    u16 sum = 0;
    for (std::size_t at = rom_header_end; at < rom.size(); ++at) {
        sum += at % 2 == 0 ? rom[at] << 8 : rom[at];
    }
    return sum;
}

}  // namespace scarab
