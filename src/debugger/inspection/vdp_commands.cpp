#include "debugger/inspection/vdp_commands.hpp"

#include <fmt/core.h>

#include "vdp/state.hpp"

namespace scarab::debugger {

namespace {

// clang-format off
constexpr std::array<std::string_view, 32> vdp_register_purposes{
    "mode 1",         "mode 2",          "plane A",        "window",
    "plane B",        "sprite table",    "sprite tiles",   "backdrop",
    "unused",         "unused",          "line interrupt", "mode 3",
    "mode 4",         "scroll table",    "plane tiles",    "increment",
    "plane size",     "window X",        "window Y",       "DMA length low",
    "DMA length high", "DMA source low", "DMA source middle", "DMA source high",
    "unused",         "unused",          "unused",         "unused",
    "unused",         "KDebug halt",     "KDebug text",    "KDebug timer",
};
// clang-format on

constexpr bool writes_vdp_register(u32 word) {
    return bits<15, 14>(word) == 0b10;
}

std::string_view vdp_access_name(u32 code) {
    switch (code) {
        case vdp::code::read_vram: return "VRAM read";
        case vdp::code::write_vram: return "VRAM write";
        case vdp::code::write_cram: return "CRAM write";
        case vdp::code::read_vsram: return "VSRAM read";
        case vdp::code::write_vsram: return "VSRAM write";
        case vdp::code::read_cram: return "CRAM read";
        case vdp::code::read_vram_byte: return "VRAM byte read";
        default: return "invalid VDP command";
    }
}

}  // namespace

std::string vdp_word_text(u16 word) {
    if (!writes_vdp_register(word)) {
        return {};
    }
    const u32 index = bits<12, 8>(word);
    return fmt::format("VDP register {} ({}) = ${:02X}", index, vdp_register_purposes[index],
                       bits<7, 0>(word));
}

std::string vdp_long_text(u32 words) {
    const auto first = static_cast<u16>(words >> 16);
    const auto second = static_cast<u16>(words);
    if (writes_vdp_register(first)) {
        const std::string rest =
            writes_vdp_register(second) ? vdp_word_text(second) : "half of a command";
        return fmt::format("{}, {}", vdp_word_text(first), rest);
    }
    const u32 address = bits<2, 0>(second) << 14 | bits<13, 0>(first);
    if (bits<7, 6>(second) == 0b11) {
        return fmt::format("VRAM copy to ${:04X}", address);
    }
    const u32 code = bits<5, 4>(second) << 2 | bits<15, 14>(first);
    return fmt::format("{} at ${:04X}{}", vdp_access_name(code), address,
                       bit<7>(second) ? " by DMA" : "");
}

}  // namespace scarab::debugger
