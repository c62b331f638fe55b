// Zip, 7z and gzip files, in memory.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace scarab {

inline constexpr std::size_t archive_member_limit = 10'000;

struct ArchiveMember {
    std::string name;  // with its folders; printable UTF-8, and empty if the archive holds none
    Bytes bytes;

    bool operator==(const ArchiveMember&) const = default;
};

// "zip", "7z" or "gz", by the first bytes.
[[nodiscard]] std::optional<std::string_view> archive_kind(std::span<const u8> bytes);
[[nodiscard]] inline bool is_archive(std::span<const u8> bytes) {
    return archive_kind(bytes).has_value();
}

// The plain files, in the archive's order. `size_limit` is for all of them together, unpacked. An
// error gives the cause alone.
Result<std::vector<ArchiveMember>> read_archive(std::span<const u8> bytes, std::size_t size_limit);

// The member that `likeness` rates highest, and above 0. For none, or several that differ, the
// error lists the names and says that one `wanted` was looked for.
Result<ArchiveMember> pick_from_archive(std::span<const u8> bytes, std::size_t size_limit,
                                        std::string_view wanted,
                                        int (*likeness)(const ArchiveMember&));

// Deflated and without dates, so the same members give the same bytes.
Result<Bytes> make_zip(std::span<const ArchiveMember> members);

}  // namespace scarab
