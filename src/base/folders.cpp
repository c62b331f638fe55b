#include "base/folders.hpp"

#include "base/text.hpp"

namespace scarab {

namespace fs = std::filesystem;

std::string Folders::abbreviate(const fs::path& path) const {
    const std::string text = path.string();
    const std::string prefix = (home / "").string();
    const bool at_home = prefix != "/" && text.starts_with(prefix);
    return printable(at_home ? "~/" + text.substr(prefix.size()) : text);
}

}  // namespace scarab
