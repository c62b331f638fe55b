// What the user has noted about one game, and the file that keeps it.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/kept_file.hpp"
#include "debugger/breakpoints/breakpoint.hpp"

namespace scarab::debugger {

// A label or a comment.
struct Note {
    Location where;      // without mirrors; where it was when last seen
    std::string anchor;  // "name" or "name+$1A" by a symbol file, to follow a rebuild; or empty
    std::string text;

    bool operator==(const Note&) const = default;
};

struct SymbolSource {
    std::filesystem::path path;  // absolute
    Space space = Space::M68k;

    bool operator==(const SymbolSource&) const = default;
};

struct Project {
    std::vector<Note> labels;
    std::vector<Note> comments;
    std::vector<BreakpointSpec> breakpoints;
    std::vector<std::string> watches;
    std::vector<SymbolSource> symbol_files;  // those that the user loaded

    bool operator==(const Project&) const = default;
};

class ProjectFile {
public:
    // The one for a ROM at this path; failing that, it starts as a copy of one for a ROM with the
    // same bytes. No path means the sample. A damaged file is set aside. It fails for one that
    // must be left alone, such as a newer Scarab's.
    static Result<ProjectFile> open(const std::filesystem::path& folder,
                                    const std::optional<std::filesystem::path>& rom_path,
                                    std::span<const u8> rom);

    [[nodiscard]] const Project& contents() const { return contents_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    // The project that this one has begun as a copy of, or empty.
    [[nodiscard]] const std::filesystem::path& original() const { return original_; }
    // That a file was set aside, once.
    [[nodiscard]] std::optional<std::string> take_warning() { return std::exchange(warning_, {}); }
    // For after the ROM was rebuilt.
    void set_rom(std::span<const u8> rom);
    // Writes only what differs from the last time, and no file for a game without notes.
    Result<> store(const Project& project);

private:
    void copy_from_same_rom(const std::filesystem::path& folder);

    std::filesystem::path path_;
    std::filesystem::path original_;
    std::string rom_path_;  // empty for the sample
    u32 rom_crc_ = 0;
    Project contents_;
    AsideWatch aside_;
    std::optional<std::string> warning_;
    bool has_file_ = false;  // its own, or the one that it was copied from
    bool up_to_date_ = true;
};

}  // namespace scarab::debugger
