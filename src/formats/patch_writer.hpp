// IPS and BPS patches, made from a ROM and its changed copy.
#pragma once

#include <span>
#include <vector>

#include "base/files.hpp"

namespace scarab {

enum class PatchFormat : u8 { Ips, Bps };

struct ByteRun {
    u32 offset = 0;
    u32 length = 0;

    [[nodiscard]] u32 end() const { return offset + length; }
    bool operator==(const ByteRun&) const = default;
};

// Where `target` differs from `source` or goes beyond it, in order.
[[nodiscard]] std::vector<ByteRun> differing_runs(std::span<const u8> source,
                                                  std::span<const u8> target);

// `target` is no shorter than `source`. An error gives the cause alone.
Result<Bytes> make_rom_patch(std::span<const u8> source, std::span<const u8> target,
                             PatchFormat format);

}  // namespace scarab
