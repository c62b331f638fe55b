// Demos out of a timeline.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

#include "formats/demos/demo.hpp"

namespace scarab {

class Playhead;
struct Mark;

// From `start` to `end_frame`. `power_on` is given if the timeline's root is that. A debugger's
// edits are left out, with a warning.
[[nodiscard]] Demo demo_of(const Playhead& playhead, const Mark& start, s64 end_frame,
                           const RomIdentity& rom, const std::optional<PowerOn>& power_on);

// Backs up a file that is there, since a recording replaces it before the first frame.
Result<> keep_earlier_recording(const std::filesystem::path& file);

// A file that is replaced, whole, again and again, so that a crash costs a moment of it at most.
class Recording {
public:
    explicit Recording(std::filesystem::path path) : path_{std::move(path)} {}

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    // A pipe or a device can be written only once.
    [[nodiscard]] bool can_be_rewritten() const;
    [[nodiscard]] bool is_due() const { return Clock::now() >= due_; }
    Result<> write(const Demo& demo);

private:
    using Clock = std::chrono::steady_clock;

    std::filesystem::path path_;
    Clock::time_point due_;
    std::size_t written_hash_ = 0;
};

}  // namespace scarab
