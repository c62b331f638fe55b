// The console: a `MachineState`, and the chips and buses that move it forward.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/fast_paths.hpp"
#include "formats/console_setup.hpp"
#include "machine/fresh_ram.hpp"
#include "machine/main_bus.hpp"
#include "machine/probe.hpp"
#include "machine/registers.hpp"
#include "machine/scheduler.hpp"
#include "machine/state.hpp"
#include "machine/written_bytes.hpp"
#include "machine/z80_bus.hpp"

namespace scarab {

struct ConsoleSetup {
    Region region = Region::Us;
    PadKind pad = PadKind::ThreeButton;
    ym2612::Model fm = ym2612::Model::Ym2612;
    PowerOn power_on{};
    Ports ports{};
    bool tmss = false;
};

// About 500 KB, so keep it off a small stack.
class Machine {
public:
    Machine(std::shared_ptr<const cartridge::Rom> rom, const ConsoleSetup& setup);
    Machine(const Machine& other);
    Machine& operator=(const Machine&) = delete;
    ~Machine() = default;

    [[nodiscard]] const MachineState& state() const { return state_; }
    [[nodiscard]] const cartridge::Rom& rom() const { return *rom_; }
    [[nodiscard]] const std::shared_ptr<const cartridge::Rom>& shared_rom() const { return rom_; }
    [[nodiscard]] const cartridge::Cartridge& cartridge() const { return cartridge_; }
    void restore(const MachineState& state);
    void restore(const MachineState& state, std::shared_ptr<const cartridge::Rom> rom);
    // Becomes a picture of another machine, even of one inside an instruction. It cannot run on
    // from there.
    void show(const Machine& other);

    // Null ends it. The attention must stay valid; call again when its pages have changed. An
    // observer may call this and the editing functions at any event.
    void observe(Observer* observer, const Attention* attention);

    // Edits. They take no time and have no side effects, and pass over ports and gaps.
    void poke(Location start, std::span<const u8> bytes);
    void patch_rom(std::span<const cartridge::Rom::Patch> patches);
    // Not while that CPU is inside an instruction.
    void set_register(const Register& which, u32 value);

    // Adds those since the last call, which need no observer.
    void take_writes(WrittenBytes& bytes);
    // Whether it is a byte of either CPU's RAM that nothing has written since power-on.
    [[nodiscard]] bool is_fresh(Location where) const;
    [[nodiscard]] FreshRam fresh_ram() const;
    // It belongs with a state that has been restored.
    void set_fresh_ram(FreshRam fresh);

    // These change what is heard and seen, and nothing in the state.
    void set_low_pass(LowPass low_pass) { sound_.set_low_pass(low_pass); }
    void set_muted(SoundChannels muted) { sound_.set_muted(muted); }
    void hide_layers(vdp::HiddenLayers hidden) { vdp_.hide_layers(hidden); }

    // Between runs. A copy of the machine keeps the fast paths, and has both outputs.
    void set_fast_paths(FastPaths paths);
    void set_outputs(Outputs outputs);

    void set_pads(Pads pads);
    // Like the console's button, it leaves RAM and the VDP as they are.
    void press_reset();

    // Runs to the first instruction boundary after a frame has ended. A long DMA holds the 68000
    // inside one instruction, so the sink can get several frames.
    void run_frame(FrameSink& sink) { scheduler_.run_frame(sink); }

    // Why the 68000 will not go on until a reset, if that is so.
    [[nodiscard]] std::optional<std::string> why_frozen() const;
    // The instruction under way or frozen in, or else the next.
    [[nodiscard]] u32 pc(Processor cpu) const;
    [[nodiscard]] bool inside_instruction(Processor cpu) const { return probe_.inside(cpu); }
    [[nodiscard]] bool held_by_dma() const { return !vdp_.is_over(vdp::Wait::BusRelease); }

private:
    explicit Machine(std::shared_ptr<const cartridge::Rom> rom);

    [[nodiscard]] Wiring wiring() {
        return {state_, cartridge_, vdp_, sound_, main_bus_, z80_bus_, scheduler_, probe_};
    }
    void replace_rom(std::shared_ptr<const cartridge::Rom> rom);
    void forget_wait_loops();
    void refill_prefetch_queue();
    void follow_edit_of_code(u32 code_before);

    std::shared_ptr<const cartridge::Rom> rom_;
    MachineState state_;
    cartridge::Cartridge cartridge_{*rom_, state_.cartridge};
    Sound sound_{state_.sound};
    MainBus main_bus_{wiring()};
    Z80Bus z80_bus_{wiring()};
    vdp::Vdp vdp_{state_.vdp, main_bus_};
    Scheduler scheduler_{wiring()};
    Probe probe_{wiring(), *this};
    FastPaths fast_paths_;
    FreshRam fresh_ram_;  // but for what the buses have marked since
};

}  // namespace scarab
