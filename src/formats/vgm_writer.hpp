// VGM 1.50, the log of sound chip writes that music players read, for a YM2612 and Sega's PSG.
#pragma once

#include <string>

#include "base/clock.hpp"
#include "base/files.hpp"

namespace scarab {

// In UTF-8.
struct VgmTags {
    std::string track;
    std::string game;
    std::string notes;
};

// Times count from the start of the log. One before the last means the last.
class VgmWriter {
public:
    explicit VgmWriter(VideoStandard standard) : standard_{standard} {}

    // From $100 in the second bank.
    void write_fm(Ticks time, u16 address, u8 value);
    void write_dac(Ticks time, u8 level);
    void write_psg(Ticks time, u8 value);

    // Whether the log has passed 256 MB, or the 27 hours that the format can count.
    [[nodiscard]] bool is_full() const;
    // A run of DAC levels that has been played before is stored once.
    [[nodiscard]] Bytes finish(Ticks end, const VgmTags& tags);

private:
    void wait_until(Ticks time);

    VideoStandard standard_;
    s64 samples_ = 0;
    Bytes commands_;  // without the seeks among the levels
    Bytes levels_;
    bool ends_with_level_ = false;  // whose command has room for a short wait
};

// What a .vgz file holds.
[[nodiscard]] Result<Bytes> gzipped(std::span<const u8> bytes);

}  // namespace scarab
