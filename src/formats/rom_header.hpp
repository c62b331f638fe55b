// What a cartridge says about itself at $100-$1FF. Much of it is often wrong or missing.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/region.hpp"

namespace scarab {

inline constexpr std::size_t rom_header_end = 0x200;

// Which half of each word a save RAM chip is wired to.
enum class ByteLanes : u8 { Both, Even, Odd };

struct DeclaredSaveRam {
    u32 first = 0;
    u32 last = 0;
    ByteLanes lanes = ByteLanes::Both;
    bool serial = false;  // an EEPROM rather than RAM
};

// Text is printable UTF-8 with single spaces.
struct RomHeader {
    std::string system;
    std::string copyright;
    std::string domestic_title;
    std::string overseas_title;
    std::string serial;
    std::string devices;
    u16 checksum = 0;
    std::vector<Region> regions;  // preferred first; empty if the header names none
    std::optional<DeclaredSaveRam> save_ram;

    [[nodiscard]] const std::string& title() const {
        return overseas_title.empty() ? domestic_title : overseas_title;
    }
    [[nodiscard]] Region preferred_region() const {
        return regions.empty() ? Region::Us : regions[0];
    }
    [[nodiscard]] bool supports_six_buttons() const {
        return devices.find('6') != std::string::npos;
    }
};

// Whether the system name holds "SEGA".
[[nodiscard]] bool has_sega_mark(std::span<const u8> rom);

// Empty for a ROM without that mark, where those bytes are most likely code.
[[nodiscard]] RomHeader parse_rom_header(std::span<const u8> rom);

// Sega's checksum: the sum of the words after the header.
[[nodiscard]] u16 compute_checksum(std::span<const u8> rom);

}  // namespace scarab
