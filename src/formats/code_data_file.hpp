// The file of a code/data log. docs/code-data-log.md specifies it.
#pragma once

#include "base/files.hpp"

namespace scarab {

inline constexpr std::size_t code_data_size_limit = 64 << 20;  // packed or not

struct CodeDataFile {
    u32 rom_crc = 0;
    s64 frames = 0;
    Bytes marks;  // one for each byte of the ROM

    bool operator==(const CodeDataFile&) const = default;
};

[[nodiscard]] Bytes code_data_bytes(const CodeDataFile& log);
// An error gives the cause alone.
Result<CodeDataFile> parse_code_data_file(std::span<const u8> file);
// Such a file cannot be parsed, but is not damaged.
[[nodiscard]] bool is_newer_code_data_file(std::span<const u8> file);

}  // namespace scarab
