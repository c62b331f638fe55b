// Stretches of frames, and the replay of one. A frame runs from the start of vertical blank to the
// picture's last pixel.
#pragma once

#include <functional>

#include "debugger/past/past.hpp"

namespace scarab::debugger {
class Session;
}

namespace scarab::debugger::timing {

struct FrameRange {
    s64 first = 0;
    s64 last = -1;

    [[nodiscard]] s64 count() const { return last - first + 1; }
    [[nodiscard]] bool empty() const { return last < first; }
    [[nodiscard]] bool holds(s64 frame) const { return frame >= first && frame <= last; }

    bool operator==(const FrameRange&) const = default;
};

[[nodiscard]] const Timeline& timeline_of(const Session& session);
// Those ahead of a game that has gone back too.
[[nodiscard]] FrameRange ended_frames(const Session& session);
// The frame that the game stands inside, or else the one that has just ended.
[[nodiscard]] std::optional<s64> frame_in_hand(const Session& session);
// The game read neither pad.
[[nodiscard]] bool has_lagged(const Timeline& timeline, s64 frame);

// How a stretch is replayed.
struct Replaying {
    // Called on each line. False gives the replay up.
    std::function<bool()> breathe{};
    // Whether a copy of the game plays what lies beyond the farthest moment reached. Otherwise the
    // last frame may be cut short there.
    bool looks_ahead = false;
};

class FrameWitness : public Witness {
public:
    void watch(Past& past, FrameRange frames, const Replaying& how);

protected:
    ~FrameWitness() = default;

    // It comes a frame before the first wanted one, if there is such a frame, and perhaps inside an
    // instruction. The other three come only after it.
    virtual void wake(const Machine& machine) = 0;
    virtual void see(const Event& event, const Sight& sight) = 0;
    virtual void follow(Processor cpu, const FlowEvent& event, const Sight& sight) = 0;
    virtual void end_frame(const Machine& machine, bool is_whole) = 0;

    [[nodiscard]] s64 frame() const { return frame_; }
    [[nodiscard]] bool is_wanted() const { return frames_.holds(frame_); }
    [[nodiscard]] Attention& attention() const { return *attention_; }

    void attend(Attention& attention, const Machine& machine) override;

private:
    void notice(const Event& event, const Sight& sight) final;
    void flowed(Processor cpu, const FlowEvent& event, const Sight& sight) final;
    void begin_frame(const Machine& machine);

    FrameRange frames_;
    const Replaying* how_ = nullptr;
    Attention* attention_ = nullptr;
    Moment until_;
    s64 frame_ = 0;
    bool is_awake_ = false;
};

}  // namespace scarab::debugger::timing
