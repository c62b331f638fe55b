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

std::optional<fs::path> vectors_folder(std::string_view chip) {
    const char* chosen = std::getenv("SCARAB_VECTORS");
    const fs::path root = chosen != nullptr ? chosen : SCARAB_SOURCE_FOLDER "/../shared/vectors";
    if (!fs::is_directory(root / chip)) {
        skip(fmt::format("no reference results in {} (SCARAB_VECTORS names another folder)",
                         (root / chip).lexically_normal().string()));
        return std::nullopt;
    }
    return root / chip;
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
