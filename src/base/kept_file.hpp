// The files that Scarab keeps for the user, which another Scarab may be keeping too.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/files.hpp"
#include "base/platform/file_system.hpp"

namespace scarab {

// Holds other Scarabs off, from reading a file to writing it. It makes the folder if need be.
[[nodiscard]] platform::FolderLock lock_folder_of(const std::filesystem::path& file);

// Its name without the extension, cut so that file systems take it with Scarab's endings.
[[nodiscard]] std::string short_stem(const std::filesystem::path& file);

// "FILE.KIND-N", with the lowest number that no file has.
[[nodiscard]] std::filesystem::path free_name_beside(const std::filesystem::path& file,
                                                     std::string_view kind);

// Writes what a file has held to "FILE.bak", or else to "FILE.bak-N", unless one of them has it.
Result<> back_up(const std::filesystem::path& file, std::span<const u8> old);

// Renames a file that cannot be read to "FILE.unread-N", and gives the fault with that name added.
// If the file is still in its place, the error is the fault.
Result<std::string> set_aside(const std::filesystem::path& file, const Error& fault);

// How the refusal of a newer Scarab's file ends.
inline constexpr std::string_view advice_on_newer_file = "; open it with a newer one";

// Nothing if there is no such file, or if `read` has failed and it is set aside, as `warning` then
// tells. A newer Scarab's stays in its place, and gives the error.
template <typename Contents>
Result<std::optional<Contents>> read_kept_file(
    const std::filesystem::path& file, Result<Contents> (*read)(const std::filesystem::path&),
    std::optional<std::string>& warning) {
    if (std::error_code ignored;
        std::filesystem::status(file, ignored).type() == std::filesystem::file_type::not_found) {
        return std::optional<Contents>{};
    }
    Result<Contents> contents = read(file);
    if (contents) {
        return std::optional{std::move(*contents)};
    }
    const Error& fault = contents.error();
    const auto aside =
        fault.message.ends_with(advice_on_newer_file) ? fault : set_aside(file, fault);
    if (!aside) {
        return aside.error();
    }
    warning = *aside;
    return std::optional<Contents>{};
}

// Tells whether a file has been set aside since the last look. What it then lacks, nobody has
// removed.
class AsideWatch {
public:
    bool look_at(const std::filesystem::path& file) {
        const std::filesystem::path next = free_name_beside(file, "unread");
        return std::exchange(next_name_, next) != next;
    }

private:
    std::filesystem::path next_name_;
};

// `own`, with what `other` has added to `base` and without what it has removed.
template <typename Entry>
[[nodiscard]] std::vector<Entry> merged(std::vector<Entry> own, const std::vector<Entry>& base,
                                        const std::vector<Entry>& other) {
    if (other == base) {
        return own;
    }
    const auto has = [](const std::vector<Entry>& list, const Entry& entry) {
        return std::ranges::find(list, entry) != list.end();
    };
    std::erase_if(own, [&](const Entry& entry) { return has(base, entry) && !has(other, entry); });
    for (const Entry& entry : other) {
        if (!has(base, entry) && !has(own, entry)) {
            own.push_back(entry);
        }
    }
    return own;
}

// Whether it is a name that a `GuardedFile` of `file` may go on in.
[[nodiscard]] bool is_conflict_of(const std::filesystem::path& name,
                                  const std::filesystem::path& file);

// A file whose versions cannot be merged. Once another program has changed it, it stays that one's,
// and this goes on in "FILE.conflict-N".
class GuardedFile {
public:
    GuardedFile(std::filesystem::path path, std::size_t size_limit)
        : path_{std::move(path)}, size_limit_{size_limit} {}

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    // As last read or written. Nothing if there was no such file.
    [[nodiscard]] const std::optional<Bytes>& contents() const { return contents_; }

    Result<> read();
    Result<> write(std::span<const u8> bytes);
    Result<> remove();
    // That it has gone on in another file, or that an earlier Scarab has; once.
    [[nodiscard]] std::optional<std::string> take_warning() { return std::exchange(warning_, {}); }

private:
    [[nodiscard]] bool holds_anothers(std::span<const u8> own) const;

    std::filesystem::path path_;
    std::size_t size_limit_;
    std::optional<Bytes> contents_;
    std::optional<std::string> warning_;
};

}  // namespace scarab
