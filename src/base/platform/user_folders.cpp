#include <cstdlib>

#include "base/folders.hpp"

namespace scarab {

namespace fs = std::filesystem;

namespace {

// The specification says to ignore a value that is empty or relative.
fs::path folder_named_by(const char* variable, const fs::path& otherwise) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? value : otherwise;
}

}  // namespace

Folders Folders::from_environment() {
    const fs::path home = folder_named_by("HOME", "/");
    return {home, folder_named_by("XDG_CONFIG_HOME", home / ".config") / "scarab",
            folder_named_by("XDG_DATA_HOME", home / ".local/share") / "scarab"};
}

}  // namespace scarab
