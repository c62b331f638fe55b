#include "player/battery_file.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace scarab {

namespace fs = std::filesystem;

namespace {

// A header can hold anything, so only its letters and digits become part of a path.
std::string folder_name_for(std::string_view title) {
    std::string name;
    bool in_gap = false;
    for (const u8 letter : title) {
        const bool kept = letter < 0x80 && std::isalnum(letter) != 0;
        if (kept) {
            name += in_gap && !name.empty() ? "-" : "";
            name += to_lower(static_cast<char>(letter));
        }
        in_gap = !kept;
    }
    return name.empty() ? "untitled" : name;
}

// SGDK builds every game as out/rom.bin under one default title. The project's folder tells them
// apart.
std::string game_name(const fs::path& rom) {
    if (rom.stem() != "rom") {
        return rom.stem().string();
    }
    constexpr std::array build_folders{"out", "release", "debug", "build"};
    std::error_code ignored;
    fs::path project = fs::absolute(rom, ignored).lexically_normal().parent_path();
    while (std::ranges::count(build_folders, project.filename().string()) != 0) {
        project = project.parent_path();
    }
    return project.filename().string() + "-rom";
}

}  // namespace

fs::path usual_battery_name(const fs::path& rom, const RomHeader& header) {
    return fs::path{folder_name_for(header.title())} / (game_name(rom) + ".srm");
}

Result<BatteryFile> BatteryFile::open(const fs::path& path, const cartridge::SaveRamRange& range) {
    BatteryFile file;
    file.path_ = path;
    file.size_ = range.span();
    std::error_code ignored;
    if (fs::status(path, ignored).type() != fs::file_type::not_found) {
        const auto bytes = read_file(path, file.stored_.size());
        if (!bytes) {
            return bytes.error();
        }
        std::ranges::copy(*bytes, file.stored_.begin());
        file.needs_backup_ = bytes->size() != file.size_;
        file.size_ = std::max(file.size_, bytes->size());
    }
    return file;
}

Result<> BatteryFile::store(const cartridge::SaveRam& contents) {
    if (contents == stored_) {
        return {};
    }
    if (needs_backup_) {
        const fs::path backup = fs::path{path_} += ".bak";
        std::error_code failure;
        fs::copy_file(path_, backup, fs::copy_options::skip_existing, failure);
        if (failure && failure != std::errc::no_such_file_or_directory) {
            return file_error(backup, "cannot write: " + failure.message());
        }
        needs_backup_ = false;
    }
    std::error_code reported_by_the_write;
    fs::create_directories(path_.parent_path(), reported_by_the_write);
    auto written = write_file(path_, std::span{contents}.first(size_));
    if (written) {
        stored_ = contents;
    }
    return written;
}

}  // namespace scarab
