// Which device each address belongs to, on both buses.
#pragma once

#include "cartridge/rom.hpp"

namespace scarab {

enum class Area : u8 { Cartridge, Expansion, Z80, System, Vdp, WorkRam, Nothing };

[[nodiscard]] constexpr Area area_of(u32 address) {
    if (address >= 0xE00000) {
        return Area::WorkRam;
    }
    if (address < 0x800000) {
        return address < cartridge::address_space ? Area::Cartridge : Area::Expansion;
    }
    if ((address & 0xE700E0) == 0xC00000) {
        return Area::Vdp;
    }
    switch (address >> 16) {
        case 0xA0: return Area::Z80;
        case 0xA1: return Area::System;
        default: return Area::Nothing;
    }
}

[[nodiscard]] constexpr bool is_psg(u32 address) {
    return area_of(address) == Area::Vdp && bits<4, 3>(address) == 2;
}

inline constexpr u32 vdp_ports = 0xC00000;
inline constexpr u32 work_ram_start = 0xFF0000;

namespace z80_map {

inline constexpr u16 ram_size = 0x2000;  // it appears twice
inline constexpr u16 fm = 0x4000;
inline constexpr u16 bank_register = 0x6000;
inline constexpr u16 bank_register_end = 0x6100;
inline constexpr u16 vdp_window = 0x7F00;
inline constexpr u16 bank_window = 0x8000;

// For an address in either window.
[[nodiscard]] constexpr u32 main_bus_address(u16 address, u16 bank) {
    return address < bank_window ? vdp_ports + address - vdp_window
                                 : u32{bank} << 15 | (address - bank_window);
}

// For an address of the 68000 in `Area::Z80`.
[[nodiscard]] constexpr u16 local_address(u32 address) {
    return bits<14, 0>(address);
}

}  // namespace z80_map

}  // namespace scarab
