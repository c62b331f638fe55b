#include "support/environment.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <string>

#include "support/catch.hpp"

namespace scarab::test {

namespace fs = std::filesystem;

void skip(std::string_view reason) {
    const char* ci = std::getenv("CI");
    if (ci != nullptr && std::string_view{ci} == "true") {
        FAIL("CI may not skip a test: " << reason);
    }
    fmt::print("SKIPPED: {}\n", reason);
}

fs::path project_path(std::string_view name) {
    return (fs::path{SCARAB_SOURCE_FOLDER} / name).lexically_normal();
}

std::optional<fs::path> shared_folder(std::string_view name) {
    const fs::path folder = project_path("../shared") / name;
    if (!fs::is_directory(folder)) {
        skip(fmt::format("the reference material in {} is not there", folder.string()));
        return std::nullopt;
    }
    return folder;
}

std::optional<fs::path> vectors_folder(std::string_view chip) {
    const char* chosen = std::getenv("SCARAB_VECTORS");
    return shared_folder(((chosen != nullptr ? fs::absolute(chosen) : "vectors") / chip).string());
}

ScratchFolder::ScratchFolder() {
    std::string name = (fs::temp_directory_path() / "scarab-test-XXXXXX").string();
    REQUIRE(mkdtemp(name.data()) != nullptr);
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace scarab::test
