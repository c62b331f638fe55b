// The console: a `MachineState`, and the chips and buses that move it forward.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "machine/main_bus.hpp"
#include "machine/scheduler.hpp"
#include "machine/state.hpp"
#include "machine/z80_bus.hpp"

namespace scarab {

struct ConsoleSetup {
    Region region = Region::Us;
    PadKind pad = PadKind::ThreeButton;
    ym2612::Model fm = ym2612::Model::Ym2612;
};

// About 200 KB, so keep it off a small stack.
class Machine {
public:
    Machine(std::shared_ptr<const cartridge::Rom> rom, const ConsoleSetup& setup);
    Machine(const Machine& other);
    Machine& operator=(const Machine&) = delete;
    ~Machine() = default;

    [[nodiscard]] const MachineState& state() const { return state_; }
    [[nodiscard]] const cartridge::Rom& rom() const { return *rom_; }
    void restore(const MachineState& state);

    void set_pads(Pads pads);
    void load_save_ram(const cartridge::SaveRam& contents) { state_.cartridge.save_ram = contents; }
    // Like the console's button, it leaves RAM and the VDP as they are.
    void press_reset();

    // Runs to the first instruction boundary after a frame has ended. A long DMA holds the 68000
    // inside one instruction, so the sink can get several frames.
    void run_frame(FrameSink& sink) { scheduler_.run_frame(sink); }

    // Why the 68000 will not go on until a reset, if that is so.
    [[nodiscard]] std::optional<std::string> why_frozen() const;

private:
    explicit Machine(std::shared_ptr<const cartridge::Rom> rom);

    [[nodiscard]] Wiring wiring() {
        return {state_, cartridge_, vdp_, sound_, main_bus_, z80_bus_, scheduler_};
    }

    std::shared_ptr<const cartridge::Rom> rom_;
    MachineState state_;
    cartridge::Cartridge cartridge_{*rom_, state_.cartridge};
    Sound sound_{state_.sound};
    MainBus main_bus_{wiring()};
    Z80Bus z80_bus_{wiring()};
    vdp::Vdp vdp_{state_.vdp, main_bus_};
    Scheduler scheduler_{wiring()};
};

}  // namespace scarab
