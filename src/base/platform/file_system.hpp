// What the standard library lacks for files that several processes share.
#pragma once

#include <cstdio>
#include <filesystem>

namespace scarab::platform {

// For the name of a file that no other process may be writing.
[[nodiscard]] long process_id();

// Waits until the disk holds what has been flushed. A failure sets errno.
[[nodiscard]] bool sync_to_disk(std::FILE* file);

// Waits for, and then holds off, others that lock the folder. Where it cannot lock, it goes on
// without.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int descriptor_;
};

}  // namespace scarab::platform
