#pragma once

#include <bitset>

namespace scarab {

// FM 1 to 6, the DAC that can take the place of the sixth, the PSG's three tones and its noise.
inline constexpr unsigned dac_sound_channel = 6;
inline constexpr unsigned first_psg_sound_channel = 7;
inline constexpr unsigned sound_channel_count = 11;

using SoundChannels = std::bitset<sound_channel_count>;

}  // namespace scarab
