#pragma once

#include <random>
#include <vector>

#include "base/clock.hpp"

namespace scarab::ym2612 {

struct Write {
    Ticks time;
    unsigned address;
    unsigned value;
};

// Any register, with enough key presses, loud levels and quick attacks to make a noise.
inline std::vector<Write> random_song(std::mt19937& random) {
    std::vector<Write> song;
    Ticks time = 0;
    for (int i = 0; i < 900; ++i) {
        time += random() % 40 == 0 ? random() % 1'200'000 : random() % 4000;
        unsigned address = (0x30 + random() % 0x88) | (random() % 2) << 8;
        unsigned value = random() % 256;
        if (random() % 3 == 0) {
            address = random() % 2 == 0 ? 0x28 : 0x20 + random() % 16;
        }
        if ((address & 0xF0) == 0x40) {
            value %= 32;
        } else if ((address & 0xF0) == 0x50 && random() % 2 == 0) {
            value |= 0x18;
        } else if (address == 0x2C && random() % 8 != 0) {
            value &= ~0x20U;  // the loud DAC hides the channels
        }
        song.push_back({time, address, value});
    }
    song.push_back({time + 5'000'000, 0x00, 0});
    return song;
}

}  // namespace scarab::ym2612
