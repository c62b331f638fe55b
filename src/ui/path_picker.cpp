#include "ui/path_picker.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace scarab::ui {

namespace fs = std::filesystem;

namespace {

bool listed_before(const PathPicker::Entry& one, const PathPicker::Entry& other) {
    if (one.is_folder != other.is_folder) {
        return one.is_folder;
    }
    return to_lower(one.name) < to_lower(other.name);
}

}  // namespace

bool has_rom_extension(const fs::path& name) {
    const std::string extension = to_lower(name.extension().string());
    constexpr std::array known{".bin", ".md", ".gen", ".smd", ".zip", ".7z", ".gz"};
    return std::ranges::find(known, extension) != known.end();
}

PathPicker::PathPicker(fs::path home, const fs::path& folder, bool only_roms)
    : home_{std::move(home)}, only_roms_{only_roms} {
    enter(folder);
}

void PathPicker::set_text(std::string text) {
    for (const char* fresh_start : {"//", "/~/"}) {
        if (const std::size_t at = text.rfind(fresh_start); at != std::string::npos) {
            text.erase(0, at + 1);
        }
    }
    text_ = std::move(text);

    const fs::path typed = text_.starts_with("~/") ? home_ / text_.substr(2) : fs::path{text_};
    std::error_code ignored;
    const fs::path folder = fs::absolute(typed.parent_path() / ".", ignored).lexically_normal();
    filter_ = typed.filename().string();
    if (folder != folder_) {
        folder_ = folder;
        read_folder();
    }
    match();
}

void PathPicker::enter(const fs::path& folder) {
    set_text((folder / "").lexically_normal().string());
}

void PathPicker::go_up() {
    const std::string left = folder_.parent_path().filename().string();
    enter(folder_ / "..");
    const auto found = std::ranges::find(matches_, left, &Entry::name);
    select(found != matches_.end() ? static_cast<int>(found - matches_.begin()) : 0);
}

void PathPicker::select(int index) {
    selected_ = std::max(0, std::min(index, static_cast<int>(matches_.size()) - 1));
}

void PathPicker::complete() {
    if (!matches_.empty()) {
        const Entry& entry = matches_[selected_];
        set_text((folder_ / entry.name).string() + (entry.is_folder ? "/" : ""));
    }
}

std::optional<fs::path> PathPicker::accept() {
    if (filter_ == "..") {
        go_up();
    } else if (!matches_.empty()) {
        const fs::path path = folder_ / matches_[selected_].name;
        if (!matches_[selected_].is_folder) {
            return path;
        }
        enter(path);
    }
    return std::nullopt;
}

std::string PathPicker::why_empty() const {
    if (failure_) {
        return "This folder cannot be read: " + failure_.message();
    }
    if (!filter_.empty()) {
        return "No name here matches";
    }
    return only_roms_ ? "No folders, ROMs or archives here" : "This folder is empty";
}

void PathPicker::read_folder() {
    listing_.clear();
    for (fs::directory_iterator item{folder_, failure_}; !failure_ && item != fs::end(item);
         item.increment(failure_)) {
        std::error_code ignored;
        const std::string name = item->path().filename().string();
        if (item->is_directory(ignored)) {
            listing_.push_back({name, true, 0});
        } else if (item->is_regular_file(ignored)) {
            listing_.push_back({name, false, item->file_size(ignored)});
        }
    }
    std::ranges::sort(listing_, listed_before);
}

void PathPicker::match() {
    const std::string filter = to_lower(filter_);
    matches_.clear();
    selected_ = 0;
    int best_fit = 0;
    for (const Entry& entry : listing_) {
        const bool exact = entry.name == filter_;
        const bool hidden = entry.name.starts_with('.') && !filter.starts_with('.');
        const std::size_t at = to_lower(entry.name).find(filter);
        if (at == std::string::npos || hidden ||
            !(exact || entry.is_folder || !only_roms_ || has_rom_extension(entry.name))) {
            continue;
        }
        // The whole name fits better than its start, and its start better than its middle.
        if (const int fit = (exact ? 1 : 0) + (at == 0 ? 1 : 0); fit > best_fit) {
            best_fit = fit;
            selected_ = static_cast<int>(matches_.size());
        }
        matches_.push_back(entry);
    }
}

}  // namespace scarab::ui
