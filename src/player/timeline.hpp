// A game's past: keyframes, and all that came from outside. Any moment since power-on is a
// keyframe and a replay.
//
// The machine goes in runs, each to the first instruction boundary after a frame has ended, and a
// run is named by the frame in which it begins. Only a long DMA makes one last several frames.
#pragma once

#include <any>
#include <memory>
#include <variant>
#include <vector>

#include "machine/machine.hpp"

namespace scarab {

// The start of a run, or an event in it. It is the same whatever is being observed.
struct Moment {
    s64 run = 0;
    Ticks progress = 0;  // the sum of both CPUs' clocks and the VDP's; zero at the start
    Event::Kind kind{};
    Actor actor{};
    Location where{};

    [[nodiscard]] static Moment of(s64 run, const Event& event, const MachineState& state) {
        return {run, state.m68k.clock + state.z80.clock + state.vdp.clock, event.kind, event.actor,
                event.where};
    }

    bool operator==(const Moment&) const = default;
};

struct PressReset {};

struct Poke {
    Location start;
    Bytes bytes;
};

struct SetRegister {
    const Register* which = nullptr;
    u32 value = 0;
};

using Change = std::variant<PressReset, Poke, SetRegister>;

struct Edit {
    Moment moment;
    Change change;
};

// At the start of a run, before any edit there.
struct Keyframe {
    MachineState state;
    std::shared_ptr<const cartridge::Rom> rom;
    std::any notes;  // a follower's, such as the call stacks

    [[nodiscard]] s64 frame() const { return state.schedule.frame; }
};

class Timeline {
public:
    static constexpr std::size_t usual_budget = 256 << 20;

    // The budget is for keyframes, in bytes.
    explicit Timeline(std::size_t budget = usual_budget) : budget_{budget} {}

    // The others are thinned out by their distance from this one.
    void keep(std::shared_ptr<const Keyframe> keyframe);
    // The first one, for a frame before it.
    [[nodiscard]] std::shared_ptr<const Keyframe> keyframe_at_or_before(s64 frame) const;
    [[nodiscard]] std::size_t keyframe_count() const { return keyframes_.size(); }

    // A run that has been played keeps its pads. A new one gets `held`.
    Pads pads_for(s64 run, Pads held);
    // Every frame up to this one has begun.
    [[nodiscard]] s64 last_frame() const { return last_frame_; }
    void reach(s64 frame) { last_frame_ = std::max(last_frame_, frame); }

    [[nodiscard]] std::span<const Edit> edits() const { return edits_; }
    [[nodiscard]] std::size_t edits_before(s64 run) const;
    // After `drop_future`.
    void add(Edit edit) { edits_.push_back(std::move(edit)); }
    // `frame` is the moment's own, and `edits_done` have been made by then.
    void drop_future(const Moment& present, s64 frame, std::size_t edits_done);

private:
    void thin_out(s64 present);

    std::size_t budget_;
    std::vector<std::shared_ptr<const Keyframe>> keyframes_;  // by frame
    s64 widest_spacing_ = 240;
    std::vector<Pads> pads_;  // by frame
    std::vector<Edit> edits_;
    s64 last_frame_ = 0;
};

}  // namespace scarab
