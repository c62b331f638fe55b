// What a live viewer knows of each frame. It replays a little at a time, beside the game.
#pragma once

#include <chrono>
#include <map>
#include <memory>

#include "debugger/timing/stretch.hpp"

namespace scarab::debugger::timing {

struct FrameWish {
    FrameRange frames;
    s64 foremost = 0;  // comes first, and need not be one of them
    // Then only the foremost is replayed, and only now and then.
    bool game_runs = false;
    std::chrono::microseconds slice{};
};

// The part of a `FrameStore` that does not depend on what is stored.
class FrameFetcher {
public:
    // The fewest frames from one sample to the next, while the game runs.
    static constexpr s64 sampling_interval = 10;

    FrameFetcher();
    FrameFetcher(const FrameFetcher&) = delete;
    FrameFetcher& operator=(const FrameFetcher&) = delete;
    virtual ~FrameFetcher();

    // One slice of work. Returns whether there was any.
    bool fetch(const Session& session, const FrameWish& wish);
    void clear();
    // Rises when frames come or go.
    [[nodiscard]] u64 version() const { return version_; }

protected:
    enum class Known : u8 { No, InPart, Whole };

    [[nodiscard]] virtual Known known(s64 frame) const = 0;
    virtual void record(Past& past, FrameRange frames, const Replaying& how) = 0;
    virtual void keep_only(FrameRange frames, s64 foremost) = 0;
    // It must come before the end of anything that `record` uses.
    void give_up();
    void count_changes(u64 count) { version_ += count; }

private:
    [[nodiscard]] FrameRange next_stretch(const Session& session, const FrameWish& wish) const;
    void begin(const Session& session, FrameRange frames);

    std::unique_ptr<Job> job_;
    FrameRange under_way_;
    Moment farthest_;  // when that was begun
    u64 past_revision_ = 0;
    u64 version_ = 0;
};

// A `Value` has a `frame` and `is_whole`.
template <typename Value>
class FrameStore final : public FrameFetcher {
public:
    using Keep = std::function<void(Value)>;
    using Recorder = std::function<void(Past&, FrameRange, const Keep&, const Replaying&)>;

    explicit FrameStore(Recorder recorder) : recorder_{std::move(recorder)} {}
    ~FrameStore() override { give_up(); }

    [[nodiscard]] const std::map<s64, Value>& all() const { return frames_; }
    // That frame's, or else the latest before it, or null.
    [[nodiscard]] const Value* at_or_before(s64 frame) const {
        const auto later = frames_.upper_bound(frame);
        return later == frames_.begin() ? nullptr : &std::prev(later)->second;
    }

private:
    [[nodiscard]] Known known(s64 frame) const override {
        const auto found = frames_.find(frame);
        return found == frames_.end()   ? Known::No
               : found->second.is_whole ? Known::Whole
                                        : Known::InPart;
    }

    void record(Past& past, FrameRange frames, const Replaying& how) override {
        const Keep keep = [this](Value value) {
            frames_[value.frame] = std::move(value);
            count_changes(1);
        };
        recorder_(past, frames, keep, how);
    }

    // What is on show stays until the foremost has come.
    void keep_only(FrameRange frames, s64 foremost) override {
        const Value* shown = at_or_before(foremost);
        count_changes(std::erase_if(frames_, [&](const auto& entry) {
            return !frames.holds(entry.first) && &entry.second != shown;
        }));
    }

    Recorder recorder_;
    std::map<s64, Value> frames_;
};

}  // namespace scarab::debugger::timing
