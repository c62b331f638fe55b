#pragma once

#include <array>

#include "base/fields.hpp"

namespace scarab::vdp {

enum class Plane : u8 { A, B };
enum class Interlace : u8 { Off, SameResolution, DoubleResolution };
enum class DmaKind : u8 { FromBus, Fill, Copy };

struct Registers {
    static constexpr unsigned count = 24;

    // The line counter powers on at $FF.
    std::array<u8, count> raw{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF};

    [[nodiscard]] constexpr bool left_column_blanked() const { return bit<5>(raw[0]); }
    [[nodiscard]] constexpr bool line_interrupt_enabled() const { return bit<4>(raw[0]); }
    [[nodiscard]] constexpr bool full_colour() const { return bit<2>(raw[0]); }
    [[nodiscard]] constexpr bool hv_counter_frozen() const { return bit<1>(raw[0]); }

    [[nodiscard]] constexpr bool vram_128k() const { return bit<7>(raw[1]); }
    [[nodiscard]] constexpr bool display_enabled() const { return bit<6>(raw[1]); }
    [[nodiscard]] constexpr bool frame_interrupt_enabled() const { return bit<5>(raw[1]); }
    [[nodiscard]] constexpr bool dma_enabled() const { return bit<4>(raw[1]); }
    [[nodiscard]] constexpr bool v30() const { return bit<3>(raw[1]); }
    [[nodiscard]] constexpr bool mode5() const { return bit<2>(raw[1]); }
    [[nodiscard]] constexpr int height() const { return v30() ? 240 : 224; }

    // Tables and patterns have an A16, which counts only in 128 KB mode.
    [[nodiscard]] constexpr u32 vram_mask() const { return vram_128k() ? 0x1FFFF : 0xFFFF; }
    [[nodiscard]] constexpr bool upper_sprite_patterns() const { return bit<5>(raw[6]); }

    [[nodiscard]] constexpr bool upper_patterns(Plane plane) const {
        return plane == Plane::A ? bit<0>(raw[14]) : bit<4>(raw[14]);
    }

    [[nodiscard]] constexpr u32 name_table_address(Plane plane) const {
        return (plane == Plane::A ? bits<6, 3>(raw[2]) : bits<3, 0>(raw[4])) << 13 & vram_mask();
    }

    // H40's window is 64 cells wide, so its table aligns to 4 KB instead of 2 KB.
    [[nodiscard]] constexpr u32 window_table_address() const {
        return (raw[3] & (h40() ? 0x7CU : 0x7EU)) << 10 & vram_mask();
    }

    // H40's 80 sprites need 640 bytes, so the table aligns to 1 KB instead of 512 bytes.
    [[nodiscard]] constexpr u32 sprite_table_address() const {
        return (raw[5] & (h40() ? 0xFEU : 0xFFU)) << 9 & vram_mask();
    }

    // Mode 4 always takes it from the second palette line.
    [[nodiscard]] constexpr u8 backdrop() const {
        return mode5() ? bits<5, 0>(raw[7]) : 16 + bits<3, 0>(raw[7]);
    }

    [[nodiscard]] constexpr u8 line_interrupt_interval() const { return raw[10]; }

    [[nodiscard]] constexpr bool column_scroll() const { return bit<2>(raw[11]); }

    // The bits of the line number that choose an entry of the horizontal scroll table.
    [[nodiscard]] constexpr u32 scroll_line_mask() const {
        return (bit<1>(raw[11]) ? 0xF8U : 0U) | (bit<0>(raw[11]) ? 0x07U : 0U);
    }

    [[nodiscard]] constexpr bool h40() const { return bit<0>(raw[12]); }
    [[nodiscard]] constexpr int width() const { return h40() ? 320 : 256; }
    [[nodiscard]] constexpr bool shadow_highlight() const { return bit<3>(raw[12]); }

    [[nodiscard]] constexpr Interlace interlace() const {
        if (!bit<1>(raw[12])) {
            return Interlace::Off;
        }
        return bit<2>(raw[12]) ? Interlace::DoubleResolution : Interlace::SameResolution;
    }

    [[nodiscard]] constexpr u32 scroll_table_address() const {
        return bits<6, 0>(raw[13]) << 10 & vram_mask();
    }

    [[nodiscard]] constexpr u8 auto_increment() const { return raw[15]; }

    // 0, 1 and 3 mean 32, 64 and 128 cells.
    [[nodiscard]] constexpr u32 plane_width_code() const { return bits<1, 0>(raw[16]); }
    [[nodiscard]] constexpr u32 plane_height_code() const { return bits<5, 4>(raw[16]); }

    [[nodiscard]] constexpr u8 window_horizontal() const { return raw[17]; }
    [[nodiscard]] constexpr u8 window_vertical() const { return raw[18]; }

    [[nodiscard]] constexpr u16 dma_length() const { return raw[20] << 8 | raw[19]; }

    // Counts words on the 68000's bus and bytes for a copy. It carries no further, so a transfer
    // wraps inside 128 KB.
    [[nodiscard]] constexpr u16 dma_source_counter() const { return raw[22] << 8 | raw[21]; }

    [[nodiscard]] constexpr u32 dma_bus_address() const {
        return (bits<6, 0>(raw[23]) << 16 | dma_source_counter()) << 1;
    }

    [[nodiscard]] constexpr DmaKind dma_kind() const {
        if (!bit<7>(raw[23])) {
            return DmaKind::FromBus;
        }
        return bit<6>(raw[23]) ? DmaKind::Copy : DmaKind::Fill;
    }

    constexpr void count_dma_steps(u32 steps) {
        const u32 length = dma_length() - steps;
        const u32 source = dma_source_counter() + steps;
        raw[19] = bits<7, 0>(length);
        raw[20] = bits<15, 8>(length);
        raw[21] = bits<7, 0>(source);
        raw[22] = bits<15, 8>(source);
    }

    bool operator==(const Registers&) const = default;

    static void fields(auto& self, auto& visit) { visit("raw", self.raw); }
};

}  // namespace scarab::vdp
