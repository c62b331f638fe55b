#include "cli/game_files.hpp"

#include <fmt/core.h>

#include <map>

#include "base/files.hpp"

namespace scarab::cli {

Result<> check_files_differ(std::span<const FileUse> uses) {
    namespace fs = std::filesystem;
    std::map<fs::path, const FileUse*> first_uses;
    std::error_code reported_when_opened;
    for (const FileUse& use : uses) {
        if (!use.path || *use.path == "-" || fs::is_other(*use.path, reported_when_opened)) {
            continue;
        }
        const fs::path place = fs::weakly_canonical(fs::absolute(*use.path, reported_when_opened),
                                                    reported_when_opened);
        const FileUse& first = *first_uses.emplace(place, &use).first->second;
        if (&first != &use && !place.empty() && (first.written || use.written)) {
            return file_error(*use.path,
                              fmt::format("named for both {} and {}", first.name, use.name));
        }
    }
    return {};
}

}  // namespace scarab::cli
