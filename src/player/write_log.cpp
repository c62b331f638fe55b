#include "player/write_log.hpp"

#include "machine/machine.hpp"

namespace scarab {

namespace {

// The usual spacing of old keyframes.
constexpr s64 frames_in_a_stretch = 240;

}  // namespace

void WriteLog::begin_run(s64 run, Machine& machine) {
    if (run / frames_in_a_stretch != open_stretch_) {
        catch_up(machine);
        open_stretch_ = run / frames_in_a_stretch;
    }
}

void WriteLog::catch_up(Machine& machine) {
    if (open_stretch_ >= 0) {
        std::shared_ptr<const WrittenBytes>& stretch = stretches_.edit()[open_stretch_];
        auto bytes = std::make_shared<WrittenBytes>(stretch ? *stretch : WrittenBytes{});
        machine.take_writes(*bytes);
        stretch = std::move(bytes);
    }
}

bool WriteLog::may_touch(Location start, u32 length, s64 first, s64 end) const {
    // A word may wait in the FIFO until the next run.
    const bool is_video = start.space >= Space::Vram && start.space <= Space::Vsram;
    const s64 last = (is_video ? end : end - 1) / frames_in_a_stretch;
    for (auto stretch = stretches_->lower_bound(first / frames_in_a_stretch);
         stretch != stretches_->end() && stretch->first <= last; ++stretch) {
        if (stretch->second->may_include(start, length)) {
            return true;
        }
    }
    return false;
}

}  // namespace scarab
