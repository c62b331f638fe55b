// A game being played: the console and its timeline, battery save, states and demos.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>

#include "base/buttons.hpp"
#include "player/frame.hpp"
#include "player/play_options.hpp"

namespace scarab {

class Machine;
class Playhead;
struct Demo;
struct Mark;

namespace cartridge {
class Rom;
}

// What an overlay or an input panel shows of one frame.
struct FrameInput {
    Pads pads{};
    bool lagged = false;  // the game read neither pad
    s64 lag_count = 0;    // up to and including this frame
};

// The frames that the timeline holds.
struct TimeSpan {
    s64 first = 0;
    s64 last = 0;       // the latest that has begun
    s64 input_end = 0;  // later than that while a demo lies ahead

    [[nodiscard]] s64 end() const { return std::max(last, input_end); }
};

class Player {
public:
    static Result<std::unique_ptr<Player>> open(const std::filesystem::path& rom,
                                                const PlayOptions& options);
    static Result<std::unique_ptr<Player>> open_sample(const PlayOptions& options);
    [[nodiscard]] static bool has_sample();
    ~Player();

    // Runs one frame with these buttons held, unless the timeline has others for it. The result is
    // valid until the next call.
    const Frame& next_frame(Pads pads);
    // For one who would hold the game, edit it or go back, in place of `next_frame`.
    [[nodiscard]] Playhead& playhead();
    [[nodiscard]] const Playhead& playhead() const;

    void set_low_pass(LowPass low_pass);
    void set_muted(SoundChannels muted);

    // States. Loading starts a new timeline and ends a recording; a failure changes nothing.
    [[nodiscard]] Bytes state() const;
    // With `contents`, the file is only a name.
    Result<> load_state(const std::filesystem::path& file, bool force,
                        const Bytes* contents = nullptr);
    // Back to the timeline before the last state or demo, and forth again.
    [[nodiscard]] bool can_undo_load() const;
    Result<> undo_load();

    // Demos. Playing one is like loading a state.
    Result<> play_demo(const std::filesystem::path& file, bool force);
    [[nodiscard]] bool is_replaying() const;
    // Of the demo that the timeline began with, if it did.
    [[nodiscard]] std::optional<s64> demo_end() const;
    // The first frame in which it differed. A warning tells of it.
    [[nodiscard]] std::optional<s64> departure_frame() const;
    // It or an earlier one has departed, and neither an edit nor a rebuilt ROM excuses that.
    [[nodiscard]] bool is_out_of_step() const;
    // All the input of the timeline. Gives the number of frames.
    Result<s64> save_demo(const std::filesystem::path& file);
    enum class From : u8 { TimelineStart, Present };
    Result<> start_recording(const std::filesystem::path& file, From from);
    // Gives the number of frames, which end with the latest that was played.
    Result<s64> stop_recording();
    [[nodiscard]] std::optional<std::filesystem::path> recording() const;
    [[nodiscard]] std::optional<std::filesystem::path> demo_file() const;
    [[nodiscard]] std::optional<std::filesystem::path> battery_file() const;

    // Writes a recording when that is due, and the battery file if the game has changed its save
    // RAM. Cheap when there is nothing to do.
    enum class When : u8 { Due, Now };
    Result<> store_recording(When when = When::Due);
    Result<> store_battery_save();
    // Sentences for the user that have come up since the last call.
    [[nodiscard]] std::vector<std::string> take_warnings();

    [[nodiscard]] std::string title() const;  // printable UTF-8, never empty
    // "TITLE/NAME", which outlasts a rebuild, for files that belong to this game.
    [[nodiscard]] std::filesystem::path shelf() const;
    [[nodiscard]] Region region() const;
    [[nodiscard]] PadKind pad_kind() const;
    [[nodiscard]] const Ports& ports() const;
    [[nodiscard]] std::string_view board_name() const;
    [[nodiscard]] const std::vector<Cheat>& cheats() const;
    [[nodiscard]] s64 frames_played() const;
    [[nodiscard]] TimeSpan time_span() const;
    [[nodiscard]] FrameInput input_in(s64 frame) const;
    [[nodiscard]] double frame_rate() const;
    [[nodiscard]] double sample_rate() const;
    // Why the console has frozen, if it has.
    [[nodiscard]] std::optional<std::string> lock_up() const;
    [[nodiscard]] const Machine& machine() const;

private:
    struct Parts;
    struct Story;

    explicit Player(std::unique_ptr<Parts> parts);

    static Result<std::unique_ptr<Player>> start(std::shared_ptr<const cartridge::Rom> rom,
                                                 const std::filesystem::path& path,
                                                 const PlayOptions& options);
    Result<> begin(const PlayOptions& options, const Bytes* state = nullptr);
    Result<> leave_story();
    [[nodiscard]] Demo recorded_demo() const;
    [[nodiscard]] Demo demo_from(const Mark& start, s64 end_frame) const;
    Result<s64> written(const Result<>& result, const Demo& demo,
                        const std::filesystem::path& file);

    std::unique_ptr<Parts> parts_;
};

}  // namespace scarab
