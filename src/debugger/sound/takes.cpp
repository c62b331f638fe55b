#include "debugger/sound/takes.hpp"

#include <algorithm>

#include "debugger/past/past.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::sound {

namespace {

class Taper final : public Witness {
public:
    // Without `hear`, the take runs on from frame to frame.
    explicit Taper(std::function<bool(const Take&)> hear = {}) : hear_{std::move(hear)} {}

    void attend(Attention& attention, const Machine& machine) override {
        attention.sound_writes = true;
        const SoundState& chips = machine.state().sound;
        begin(machine.state(), std::max(chips.fm.present, chips.psg.present));
    }

    void notice(const Event& event, const Sight& sight) override {
        const MachineState& state = sight.machine().state();
        if (const auto write = ChipWrite::of(event, state.sound)) {
            take_.writes.push_back(*write);
        } else if (event.kind == Event::Kind::Frame && hear_) {
            has_seen_enough = !hear_(end(state.vdp.clock));
            begin(state, state.vdp.clock);
        }
    }

    void edited(const Change& change, const Sight& sight) override {
        if (std::holds_alternative<PressReset>(change)) {
            const MachineState& state = sight.machine().state();
            take_.writes.push_back(
                {std::max(state.z80.clock, state.sound.fm.present), ChipWrite::Kind::FmReset});
        }
    }

    // Each chip's writes are in order, but one CPU may have been ahead of the other.
    const Take& end(Ticks time) {
        take_.end = std::max(time, take_.start);
        if (!std::ranges::is_sorted(take_.writes, {}, &ChipWrite::time)) {
            std::ranges::stable_sort(take_.writes, {}, &ChipWrite::time);
        }
        return take_;
    }

private:
    void begin(const MachineState& state, Ticks time) {
        take_.frame = state.schedule.frame;
        take_.start = time;
        take_.before = state.sound;
        take_.writes.clear();
    }

    std::function<bool(const Take&)> hear_;
    Take take_;
};

}  // namespace

void replay_takes(Past& past, s64 first, s64 last, const std::function<bool(const Take&)>& hear) {
    Taper taper{
        [&](const Take& take) { return take.frame < first || (hear(take) && take.frame < last); }};
    past.replay_frames(first, last, taper);
}

Take latest_take(Past& past, s64 frames) {
    const Scene& present = past.present();
    Taper taper;
    past.replay(std::max(present.moment.run - frames, past.first_run()), present.moment, taper);
    const MachineState& state = present.machine->state();
    return taper.end(std::max({state.vdp.clock, state.sound.fm.present, state.sound.psg.present}));
}

void write_to(ym2612::Chip& chip, const ChipWrite& write) {
    const unsigned port = 2 * bits<8, 8>(write.address);
    if (write.kind == ChipWrite::Kind::Fm) {
        chip.write(write.time, port, static_cast<u8>(write.address));
        chip.write(write.time, port + 1, write.value);
    } else if (write.kind == ChipWrite::Kind::FmReset) {
        chip.reset(write.time);
    }
}

void write_to(Sound& chips, const ChipWrite& write) {
    const unsigned port = 2 * bits<8, 8>(write.address);
    switch (write.kind) {
        case ChipWrite::Kind::Psg: return chips.write_psg(write.time, write.value);
        case ChipWrite::Kind::FmReset: return chips.reset_fm(write.time);
        case ChipWrite::Kind::Fm:
            chips.write_fm(write.time, port, static_cast<u8>(write.address));
            return chips.write_fm(write.time, port + 1, write.value);
    }
}

}  // namespace scarab::debugger::sound
