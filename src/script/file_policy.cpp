#include "script/file_policy.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace scarab::script {

namespace fs = std::filesystem;
using debugger::FileAccess;

namespace {

constexpr std::size_t largest_source = 16 << 20;

// Kinds that no program runs.
constexpr std::array<std::string_view, 21> data_extensions{
    ".txt", ".csv", ".tsv", ".json", ".log", ".dat", ".bin", ".sav", ".pool", ".state", ".demo",
    ".gmv", ".bk2", ".png", ".wav",  ".vgm", ".vgz", ".ips", ".bps", ".cdl",  ".trace"};
// Files of those kinds that make a build tool run commands, whatever their extension here.
constexpr std::array<std::string_view, 9> build_file_stems{
    "cmakelists", "cmakecache", "cmakepresets", "cmakeuserpresets", "compile_commands",
    "package",    "composer",   "conanfile",    "requirements"};

bool is_among(const auto& names, const fs::path& name) {
    return std::ranges::find(names, to_lower(name.string())) != names.end();
}

}  // namespace

FilePolicy::FilePolicy(const debugger::Session& session, const fs::path& folder, bool unsafe)
    : session_{session}, unsafe_{unsafe} {
    std::error_code nothing_is_then_inside;
    folder_ = fs::canonical(folder, nothing_is_then_inside);
}

Result<fs::path> FilePolicy::admit(const fs::path& name, FileAccess access) const {
    if (name.empty() || name.string().find('\0') != std::string::npos) {
        return Error{"that is not a file's name"};
    }
    // Scripts from Windows part folders by backslashes.
    std::string with_slashes = name.string();
    std::ranges::replace(with_slashes, '\\', '/');
    fs::path file = folder_ / with_slashes;
    if (!unsafe_) {
        // A folder that is not there stops the following of links, and ".." may then undo it.
        std::error_code failure;
        file = fs::weakly_canonical(file.lexically_normal(), failure);
        const std::string objection = failure ? failure.message() : objection_to(file, access);
        if (!objection.empty()) {
            return file_error(name, objection + (failure ? "" : "; --lua-unsafe allows it"));
        }
    }
    const Result<> is_free =
        access == FileAccess::Write ? session_.check_is_free(file) : Result<>{};
    return is_free ? Result<fs::path>{file} : is_free.error();
}

std::string FilePolicy::objection_to(const fs::path& file, FileAccess access) const {
    if (access == FileAccess::Symbols) {
        return "a script may not load symbol files";
    }
    const fs::path inside = file.lexically_relative(folder_);
    if (folder_.empty() || inside.empty() || *inside.begin() == "..") {
        return "a script may use only the files in its own folder";
    }
    if (std::ranges::any_of(inside, [](const fs::path& part) { return part.string()[0] == '.'; })) {
        return "a script may not use hidden files";
    }
    // A link that is left leads nowhere yet.
    std::error_code missing;
    const fs::file_status status = fs::symlink_status(file, missing);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        return "a script may use only plain files";
    }
    if (access == FileAccess::Write &&
        (!is_among(data_extensions, file.extension()) || is_among(build_file_stems, file.stem()))) {
        return "a script may write only data files, such as .txt, .csv, .bin, .png and .state";
    }
    return {};
}

Result<std::string> read_source(const fs::path& file) {
    auto text = read_text_file(file, largest_source);
    if (!text) {
        const auto start = read_file(file, largest_source);
        if (start && text_of(*start).starts_with("\x1BLua")) {
            return file_error(file, "it is compiled Lua, and Scarab runs only source");
        }
    }
    if (text && text->starts_with('#')) {
        text->erase(0, text->find_first_of("\r\n"));
    }
    return text;
}

}  // namespace scarab::script
