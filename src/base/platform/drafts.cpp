#include "base/platform/drafts.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace scarab::platform {

namespace {

namespace fs = std::filesystem;

// More than are ever written to one folder at a time.
constexpr int drafts_swept = 16;

fs::path draft_path(const fs::path& target, int number) {
    return target.parent_path() / fmt::format("scarab-draft-{}.part", number);
}

// Until a file is locked, another process may take its name away.
bool has_name(int descriptor, const fs::path& path) {
    struct stat opened {};
    struct stat named {};
    return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

void remove_if_abandoned(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return;
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && has_name(descriptor, path)) {
        unlink(path.c_str());
    }
    close(descriptor);
}

}  // namespace

Draft create_draft(const fs::path& target) {
    if (faccessat(AT_FDCWD, target.c_str(), W_OK, AT_EACCESS) != 0 && errno != ENOENT) {
        return {};
    }
    for (int number = 1; number <= drafts_swept; ++number) {
        remove_if_abandoned(draft_path(target, number));
    }
    for (int number = 1;; ++number) {
        fs::path path = draft_path(target, number);
        std::FILE* const file = std::fopen(path.c_str(), "wbx");
        if (file != nullptr) {
            flock(fileno(file), LOCK_EX);
            if (has_name(fileno(file), path)) {
                return {std::move(path), file};
            }
            std::fclose(file);
        } else if (errno != EEXIST) {
            return {};
        }
    }
}

}  // namespace scarab::platform
