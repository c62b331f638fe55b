#pragma once

#include <random>

#include "vdp/rig.hpp"

namespace scarab::debugger {

// Sparse tiles, so that every layer shows somewhere, and sprites that crowd the lines.
inline void fill_with_random_scene(vdp::Rig& rig, std::mt19937& random) {
    for (u8& byte : rig.state.vram) {
        byte = random() % 3 == 0 ? random() : 0;
    }
    for (u32 colour = 0; colour < vdp::cram_words; ++colour) {
        rig.state.cram[colour] = (colour & 7) << 1 | (colour >> 3) << 5 | 0x600;
    }
    for (u16& scroll : rig.state.vsram) {
        scroll = random() & vdp::vsram_bits;
    }
    rig.vdp.state_replaced();
    const auto any = [&](u32 below) { return static_cast<u16>(random() % below); };
    const bool interlaced = any(4) == 0;
    for (u16 sprite = 0; sprite < 64; ++sprite) {
        rig.write(vdp::code::write_vram, vdp::Rig::sprite_table + 8 * sprite,
                  {static_cast<u16>((120 + any(70)) * (interlaced ? 2 : 1)),
                   static_cast<u16>(any(16) << 8 | (sprite + 1) % 64), any(0x10000),
                   any(30) == 0 ? u16{0} : static_cast<u16>(100 + any(350))});
    }
    rig.set(0, 0x04 | (any(2) << 5));
    rig.set(7, any(64));
    rig.set(11, any(8));
    rig.set(12, any(2) * 0x81 | any(2) << 3 | (interlaced ? 6 : 0));
    rig.set(16, any(4) << 4 | any(4));
    rig.set(17, any(2) << 7 | any(18));
    rig.set(18, any(2) == 0 ? 0 : any(2) << 7 | any(28));
    rig.set(1, vdp::Rig::display_on);
}

}  // namespace scarab::debugger
