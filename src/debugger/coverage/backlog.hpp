// The play that the code/data log has yet to replay. It outlasts the timeline that it came from,
// so a rewind, a loaded state or quitting loses none.
#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "base/buttons.hpp"
#include "base/files.hpp"

namespace scarab {
class Playhead;
struct Keyframe;
struct SavedState;
}  // namespace scarab

namespace scarab::debugger::coverage {

// The frames from `first` to before `end`.
struct Take {
    s64 first = 0;
    s64 end = 0;
    std::shared_ptr<SavedState> start;  // with all the edits; null while it is only in its file
    std::vector<Pads> pads;             // from the state's frame on
    u64 strand = 0;                     // shared by takes that one unbroken play was cut into
    std::filesystem::path file;         // empty until it is stored
    s64 frames_in_file = 0;

    [[nodiscard]] s64 frames() const { return end - first; }
};

[[nodiscard]] Bytes take_file(const Take& take);
// Without `whole`, it has no state and no pads.
Result<Take> read_take(const std::filesystem::path& file, bool whole);
// Such a file cannot be read, but is not damaged.
[[nodiscard]] bool is_newer_take(const std::filesystem::path& file);

class Backlog {
public:
    static constexpr std::size_t most_takes = 256;

    // Copies what has been played since the last call.
    void follow(const Playhead& playhead);
    // The game may now go otherwise from that frame on.
    void doubt(s64 frame) { doubted_ = std::min(doubted_.value_or(frame), frame); }
    // Moves the growing take to the closed ones.
    void cut(const Playhead& playhead);
    [[nodiscard]] s64 frames() const;

    std::deque<Take> closed;  // oldest first
    Take growing;

private:
    // How far a timeline has been copied.
    struct Copied {
        std::shared_ptr<const Keyframe> root;
        u64 rewrites = 0;
        s64 end = 0;
    };

    void close();
    void begin_at(s64 frame, const Playhead& playhead);

    Copied present_;
    Copied earlier_;  // the one that undoing a load brings back
    std::optional<s64> doubted_;
    std::size_t edits_copied_ = 0;
    u64 strands_ = 0;
};

}  // namespace scarab::debugger::coverage
