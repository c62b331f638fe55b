#include "base/platform/file_system.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace scarab::platform {

long process_id() {
    return getpid();
}

bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

// `flock` is BSD's. POSIX's own locks need a file that is open for writing.
FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)} {
    flock(descriptor_, LOCK_EX);
}

FolderLock::~FolderLock() {
    close(descriptor_);
}

}  // namespace scarab::platform
