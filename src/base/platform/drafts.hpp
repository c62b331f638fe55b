// The files that are renamed into place when they are whole. Each folder has one series of names
// for them, so that what a killed process has left goes with the next write there.
#pragma once

#include <cstdio>
#include <filesystem>

namespace scarab::platform {

struct Draft {
    std::filesystem::path path;
    std::FILE* file = nullptr;  // null after a failure, which sets errno
};

// An empty "scarab-draft-N.part" beside `target`, which is refused if it is read-only. Others leave
// the draft alone for as long as this process, or a child of it, has it open: rename or remove it
// before closing it.
[[nodiscard]] Draft create_draft(const std::filesystem::path& target);

}  // namespace scarab::platform
