// A project as the text of its file. docs/projects.md describes the format.
#pragma once

#include <string>
#include <string_view>

#include "debugger/project.hpp"

namespace scarab::debugger {

struct StoredProject {
    std::string rom_path;
    u32 rom_crc = 0;
    Project project;
};

[[nodiscard]] std::string project_to_json(const StoredProject& stored);
// Fails if it holds more than `project_from_json` would take.
[[nodiscard]] Result<> check_project_limits(const Project& project);
// An error names the entry, but not the file.
[[nodiscard]] Result<StoredProject> project_from_json(std::string_view text);

}  // namespace scarab::debugger
