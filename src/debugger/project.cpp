#include "debugger/project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/kept_file.hpp"
#include "base/text.hpp"
#include "debugger/project_json.hpp"
#include "debugger/symbols/label.hpp"
#include "debugger/symbols/source_files.hpp"
#include "formats/checksum.hpp"

namespace scarab::debugger {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t project_size_limit = 64 << 20;

std::string project_file_name(const std::string& rom_path) {
    if (rom_path.empty()) {
        return "sample.json";
    }
    constexpr std::size_t longest_stem = 64;
    std::string stem = fs::path{rom_path}.stem().string().substr(0, longest_stem);
    for (char& letter : stem) {
        const bool kept = (to_lower(letter) >= 'a' && to_lower(letter) <= 'z') ||
                          (letter >= '0' && letter <= '9') || letter == '-';
        letter = kept ? letter : '_';
    }
    return fmt::format("{}-{:08x}.json", stem, crc32_of(bytes_of(rom_path)));
}

Result<StoredProject> read_project(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) {
        return file_error(path, "not a file that can be read");
    }
    const auto text = read_text_file(path, project_size_limit);
    if (!text) {
        return text.error();
    }
    auto stored = project_from_json(*text);
    if (!stored) {
        return file_error(path, stored.error().message);
    }
    return stored;
}

// `merged` compares each entry with all others, so it is given only those that may be the same.
std::vector<Note> merged_notes(const std::vector<Note>& own, const std::vector<Note>& base,
                               const std::vector<Note>& other) {
    if (other == base) {
        return own;
    }
    const std::array lists{&own, &base, &other};
    std::map<std::pair<u64, std::string_view>, std::array<std::vector<Note>, 3>> groups;
    for (std::size_t list = 0; list < lists.size(); ++list) {
        for (const Note& note : *lists[list]) {
            groups[{place_order(note.where), note.text}][list].push_back(note);
        }
    }
    std::vector<Note> notes;
    for (const auto& [key, group] : groups) {
        std::ranges::move(merged(group[0], group[1], group[2]), std::back_inserter(notes));
    }
    return notes;
}

// Another Scarab may have the game open. What it has added or removed since `base` stays so.
Project merged_project(const Project& own, const Project& base, const Project& other) {
    return {merged_notes(own.labels, base.labels, other.labels),
            merged_notes(own.comments, base.comments, other.comments),
            merged(own.breakpoints, base.breakpoints, other.breakpoints),
            merged(own.watches, base.watches, other.watches),
            merged(own.symbol_files, base.symbol_files, other.symbol_files)};
}

}  // namespace

Result<ProjectFile> ProjectFile::open(const fs::path& folder,
                                      const std::optional<fs::path>& rom_path,
                                      std::span<const u8> rom) {
    ProjectFile file;
    std::error_code failure;
    if (rom_path) {
        // A link that is pointed at each new build stays one game, so only its folder is resolved.
        const fs::path absolute = fs::absolute(*rom_path, failure);
        const fs::path resolved = fs::weakly_canonical(absolute.parent_path(), failure);
        file.rom_path_ = failure ? absolute.lexically_normal() : resolved / absolute.filename();
    }
    file.rom_crc_ = crc32_of(rom);
    file.path_ = folder / project_file_name(file.rom_path_);
    auto stored = read_kept_file(file.path_, read_project, file.warning_);
    file.aside_.look_at(file.path_);
    if (!stored) {
        return stored.error();
    }
    if (!*stored) {
        if (!file.warning_) {
            file.copy_from_same_rom(folder);
        }
        return file;
    }
    file.contents_ = std::move((*stored)->project);
    file.has_file_ = true;
    file.up_to_date_ = (*stored)->rom_crc == file.rom_crc_;
    return file;
}

void ProjectFile::copy_from_same_rom(const fs::path& folder) {
    auto newest = fs::file_time_type::min();
    for (const fs::path& path : entries_of(folder)) {
        std::error_code ignored;
        const auto written = fs::last_write_time(path, ignored);
        if (path.extension() != ".json" || written < newest) {
            continue;
        }
        auto stored = read_project(path);
        if (stored && stored->rom_crc == rom_crc_ && stored->project != Project{}) {
            newest = written;
            original_ = path;
            contents_ = std::move(stored->project);
            has_file_ = true;
            up_to_date_ = false;
        }
    }
}

void ProjectFile::set_rom(std::span<const u8> rom) {
    const u32 crc = crc32_of(rom);
    up_to_date_ = up_to_date_ && crc == rom_crc_;
    rom_crc_ = crc;
}

Result<> ProjectFile::store(const Project& project) {
    // An emptied project keeps its file, or else it would start again as a copy of another.
    if (project == contents_ && (up_to_date_ || !has_file_)) {
        return {};
    }
    const platform::FolderLock lock = lock_folder_of(path_);
    const auto on_disk = read_kept_file(path_, read_project, warning_);
    if (!on_disk) {
        return on_disk.error();
    }
    if (aside_.look_at(path_)) {
        contents_ = {};
        up_to_date_ = false;
    }
    const StoredProject whole{
        rom_path_, rom_crc_,
        *on_disk ? merged_project(project, contents_, (*on_disk)->project) : project};
    if (const Result<> within = check_project_limits(whole.project); !within) {
        return file_error(path_, "cannot write: " + within.error().message);
    }
    const std::string text = project_to_json(whole);
    if (text.size() > project_size_limit) {
        return file_error(path_, fmt::format("cannot write: larger than the limit of {} MB",
                                             project_size_limit >> 20));
    }
    auto written = write_file(path_, bytes_of(text));
    if (written) {
        contents_ = project;
        has_file_ = true;
        up_to_date_ = true;
    }
    return written;
}

}  // namespace scarab::debugger
