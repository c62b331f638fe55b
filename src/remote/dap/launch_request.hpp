// What an editor's launch configuration asks for.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace scarab::remote::dap {

struct LaunchRequest {
    std::filesystem::path rom;
    std::vector<std::string> symbol_files;
    std::vector<std::string> options;  // as on the command line
    std::filesystem::path folder;      // to work in; or empty
    bool has_window = true;

    bool operator==(const LaunchRequest&) const = default;
};

}  // namespace scarab::remote::dap
