#pragma once

#include "machine/machine.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab {

// Keeps every frame's hash and all the sound.
struct Recorder final : FrameSink {
    std::vector<u64> pictures;
    std::vector<StereoSample> sound;

    void frame_finished(const Picture& picture, std::span<const StereoSample> samples) override {
        pictures.push_back(picture_hash(picture));
        sound.insert(sound.end(), samples.begin(), samples.end());
    }
};

// A console that has run a program for some frames.
struct Console {
    test::ScratchFolder folder;
    Machine machine;
    const MachineState& state = machine.state();
    Recorder recorder;

    explicit Console(std::string_view program, int frames = 2, const ConsoleSetup& setup = {})
        : machine{*cartridge::Rom::load(test::assemble_cartridge(folder, program)), setup} {
        run(frames);
    }

    void run(int frames) {
        for (const s64 end = state.schedule.frame + frames; state.schedule.frame < end;) {
            machine.run_frame(recorder);
        }
    }

    [[nodiscard]] u32 d(unsigned number) const { return state.m68k.d(number); }
};

}  // namespace scarab
