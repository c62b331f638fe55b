// What tests need from the computer they run on.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace scarab::test {

// Marks the running test as skipped for CTest; the caller then returns. With CI=true it fails.
void skip(std::string_view reason);

// The reference results for "m68k", "z80" or "ym2612", or nothing after a `skip`.
[[nodiscard]] std::optional<std::filesystem::path> vectors_folder(std::string_view chip);

// A folder of the reference material beside the project, such as "samples", or nothing after a
// `skip`.
[[nodiscard]] std::optional<std::filesystem::path> shared_folder(std::string_view name);

// A file or folder of the project itself.
[[nodiscard]] std::filesystem::path project_path(std::string_view name);

// An empty folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
        return path_ / name;
    }

private:
    std::filesystem::path path_;
};

}  // namespace scarab::test
