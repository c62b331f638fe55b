#include "base/kept_file.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace scarab {

namespace fs = std::filesystem;

namespace {

// Also by a link that leads nowhere, through which a write would go.
bool is_taken(const fs::path& name) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(name, ignored));
}

}  // namespace

platform::FolderLock lock_folder_of(const fs::path& file) {
    const fs::path folder = absolute_path(file).parent_path();
    std::error_code reported_by_the_write;
    fs::create_directories(folder, reported_by_the_write);
    return platform::FolderLock{folder};
}

std::string short_stem(const fs::path& file) {
    constexpr std::size_t longest = 200;
    return std::string{first_letters(file.stem().string(), longest)};
}

fs::path free_name_beside(const fs::path& file, std::string_view kind) {
    fs::path name;
    for (int count = 1; name.empty() || is_taken(name); ++count) {
        name = fmt::format("{}.{}-{}", file.string(), kind, count);
    }
    return name;
}

Result<> back_up(const fs::path& file, std::span<const u8> old) {
    std::error_code ignored;
    fs::path name = fs::path{file} += ".bak";
    for (int count = 1; is_taken(name); ++count) {
        const auto kept =
            fs::is_regular_file(name, ignored) ? read_file(name, old.size()) : Error{};
        if (kept && std::ranges::equal(*kept, old)) {
            return {};
        }
        name = fmt::format("{}.bak-{}", file.string(), count);
    }
    Result<> written = write_file(name, old);
    if (const auto original = fs::status(file, ignored); written && fs::exists(original)) {
        fs::permissions(name, original.permissions(), ignored);
    }
    return written;
}

Result<std::string> set_aside(const fs::path& file, const Error& fault) {
    std::error_code failure;
    if (!fs::is_regular_file(file, failure)) {
        return fault;
    }
    const fs::path aside = free_name_beside(file, "unread");
    fs::rename(file, aside, failure);
    if (failure) {
        return fault;
    }
    return fmt::format("{}. It is set aside as {}.", fault.message,
                       printable(aside.filename().string()));
}

bool is_conflict_of(const fs::path& name, const fs::path& file) {
    return name.string().starts_with(file.string() + ".conflict-");
}

Result<> GuardedFile::read() {
    contents_.reset();
    std::error_code unreadable;
    const fs::path file = absolute_path(path_);
    for (fs::directory_iterator entry{file.parent_path(), unreadable}; entry != end(entry);
         entry.increment(unreadable)) {
        if (is_conflict_of(*entry, file)) {
            warning_ = file_error(path_, fmt::format("another version of it is in {}: rename that "
                                                     "to use it, or delete it",
                                                     printable(entry->path().filename().string())))
                           .message;
        }
    }
    if (std::error_code ignored; fs::status(path_, ignored).type() == fs::file_type::not_found) {
        return {};
    }
    auto bytes = read_file(path_, size_limit_);
    if (!bytes) {
        return bytes.error();
    }
    contents_ = std::move(*bytes);
    return {};
}

bool GuardedFile::holds_anothers(std::span<const u8> own) const {
    if (std::error_code ignored; !fs::is_regular_file(path_, ignored)) {
        return false;
    }
    const auto found = read_file(path_, size_limit_);
    return !found || (*found != contents_ && !std::ranges::equal(*found, own));
}

Result<> GuardedFile::write(std::span<const u8> bytes) {
    const platform::FolderLock lock = lock_folder_of(path_);
    const fs::path target = holds_anothers(bytes) ? free_name_beside(path_, "conflict") : path_;
    if (auto written = write_file(target, bytes); !written) {
        return written;
    }
    if (target != path_) {
        warning_ = file_error(path_, fmt::format("another Scarab or another program has changed "
                                                 "it, so this one now saves to {}",
                                                 printable(target.filename().string())))
                       .message;
        path_ = target;
    }
    contents_.emplace(bytes.begin(), bytes.end());
    return {};
}

Result<> GuardedFile::remove() {
    const platform::FolderLock lock = lock_folder_of(path_);
    std::error_code failure;
    if (!holds_anothers({})) {
        fs::remove(path_, failure);
    }
    if (failure) {
        return file_error(path_, "cannot remove: " + failure.message());
    }
    contents_.reset();
    return {};
}

}  // namespace scarab
