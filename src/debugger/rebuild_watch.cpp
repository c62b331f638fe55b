#include "debugger/rebuild_watch.hpp"

#include <algorithm>
#include <utility>

namespace scarab::debugger {

// A missing file has a stamp too.
RebuildWatch::Stamp RebuildWatch::stamp_of(const std::filesystem::path& path) {
    std::error_code ignored;
    return {path, std::filesystem::last_write_time(path, ignored),
            std::filesystem::file_size(path, ignored)};
}

std::vector<RebuildWatch::Stamp> RebuildWatch::stamps(const SymbolRequest& request) {
    const Stamp folder = stamp_of(request.rom.value_or("").parent_path());
    if (std::exchange(folder_, folder) != folder) {
        files_ = request.files();
        if (request.rom) {
            files_.push_back(*request.rom);
        }
    }
    std::vector<Stamp> now(files_.size());
    std::ranges::transform(files_, now.begin(), stamp_of);
    return now;
}

void RebuildWatch::remember(const SymbolRequest& request) {
    folder_.reset();
    loaded_ = stamps(request);
}

bool RebuildWatch::has_news(const SymbolRequest& request) {
    const std::vector<Stamp> now = stamps(request);
    const auto present = std::filesystem::file_time_type::clock::now();
    const auto is_fresh = [&](const Stamp& stamp) {
        return stamp.time <= present && stamp.time > present - settling_time;
    };
    // A build may begin by removing the ROM.
    std::error_code ignored;
    return now != loaded_ && std::ranges::none_of(now, is_fresh) &&
           (!request.rom || std::filesystem::exists(*request.rom, ignored));
}

}  // namespace scarab::debugger
