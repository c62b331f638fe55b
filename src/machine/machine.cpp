#include "machine/machine.hpp"

#include <random>

#include "machine/address_map.hpp"

namespace scarab {

namespace {

// The standard fixes what this generator gives, so every build agrees.
void fill_with_noise(MachineState& state, u32 seed) {
    std::mt19937 noise{seed};
    const auto fill = [&](auto& memory, u32 mask) {
        for (auto& cell : memory) {
            cell = noise() & mask;
        }
    };
    fill(state.work_ram, 0xFF);
    fill(state.z80_ram, 0xFF);
    fill(state.vdp.vram, 0xFF);
    fill(state.vdp.cram, vdp::cram_bits);
    fill(state.vdp.vsram, vdp::vsram_bits);
}

}  // namespace

Machine::Machine(std::shared_ptr<const cartridge::Rom> rom) : rom_{std::move(rom)} {
    z80_bus_.map_pages();
}

Machine::Machine(std::shared_ptr<const cartridge::Rom> rom, const ConsoleSetup& setup)
    : Machine{std::move(rom)} {
    state_.vdp = vdp::power_on(video_standard(setup.region));
    state_.io.region = setup.region;
    state_.io.plugged = setup.ports;
    for (controller::Pad& pad : state_.io.pads) {
        pad.kind = setup.pad;
    }
    state_.cartridge = cartridge::power_on(*rom_);
    state_.tmss.present = setup.tmss;
    state_.sound.fm.model = setup.fm;
    if (setup.power_on.random_seed) {
        fill_with_noise(state_, *setup.power_on.random_seed);
    }
    restore(state_);
    main_bus_.power_on();
}

Machine::Machine(const Machine& other) : Machine{other.rom_} {
    restore(other.state_);
    set_fast_paths(other.fast_paths_);
}

void Machine::restore(const MachineState& state) {
    state_ = state;
    main_bus_.map_pages();
    vdp_.state_replaced();
    sound_.state_replaced();
    scheduler_.state_replaced();
    main_bus_.wait_loop.start_afresh();
    z80_bus_.wait_loop.start_afresh();
}

void Machine::restore(const MachineState& state, std::shared_ptr<const cartridge::Rom> rom) {
    replace_rom(std::move(rom));
    restore(state);
}

void Machine::show(const Machine& other) {
    restore(other.state_, other.rom_);
    probe_.show(other.probe_);
    set_fresh_ram(other.fresh_ram());
}

void Machine::replace_rom(std::shared_ptr<const cartridge::Rom> rom) {
    rom_ = std::move(rom);
    cartridge_.replace_rom(*rom_);
    main_bus_.map_pages();
}

void Machine::observe(Observer* observer, const Attention* attention) {
    probe_.attach(observer, attention);
}

void Machine::take_writes(WrittenBytes& bytes) {
    fresh_ram_ = fresh_ram();
    bytes.take(Space::M68k, main_bus_.written);
    bytes.take(Space::Z80, z80_bus_.written);
    bytes.take(Space::Vram, vdp_.written.vram);
    bytes.take(Space::Cram, vdp_.written.cram);
    bytes.take(Space::Vsram, vdp_.written.vsram);
    bytes.take(Space::Sram, {&main_bus_.cartridge_written, 1});
}

bool Machine::is_fresh(Location where) const {
    const auto is_in = [&](Space space, std::span<const u8> marks) {
        const u32 offset = where.address % marks.size();
        return fresh_ram_.has(space, offset) && !FreshRam::counts(marks[offset]);
    };
    if (where.space == Space::Z80) {
        return where.address < z80_map::fm && is_in(Space::Z80, z80_bus_.written);
    }
    return where.space == Space::M68k && area_of(where.address) == Area::WorkRam &&
           is_in(Space::M68k, main_bus_.written);
}

FreshRam Machine::fresh_ram() const {
    FreshRam fresh = fresh_ram_;
    fresh.remove(Space::M68k, main_bus_.written);
    fresh.remove(Space::Z80, z80_bus_.written);
    return fresh;
}

void Machine::set_fresh_ram(FreshRam fresh) {
    fresh_ram_ = std::move(fresh);
    fresh_ram_.disown(Space::M68k, main_bus_.written);
    fresh_ram_.disown(Space::Z80, z80_bus_.written);
}

void Machine::set_fast_paths(FastPaths paths) {
    fast_paths_ = paths;
    main_bus_.skips_loops = z80_bus_.skips_loops = paths.wait_loops;
    forget_wait_loops();
    scheduler_.allow_putting_off(paths.wait_loops);
    vdp_.set_fast_paths(paths);
    sound_.set_fast_paths(paths);
}

void Machine::set_outputs(Outputs outputs) {
    vdp_.set_drawing(outputs.picture);
    sound_.set_mixing(outputs.sound);
}

void Machine::forget_wait_loops() {
    main_bus_.wait_loop.forget();
    z80_bus_.wait_loop.forget();
}

void Machine::set_pads(Pads pads) {
    state_.pads_were_read = false;
    state_.io.take(pads);
}

void Machine::press_reset() {
    main_bus_.press_reset();
}

std::optional<std::string> Machine::why_frozen() const {
    if (state_.lock_up.happened()) {
        return state_.lock_up.describe();
    }
    if (state_.m68k.activity == m68k::Activity::Halted) {
        return "The 68000 halted on a double fault: an address error while it was starting up or "
               "handling another.";
    }
    return std::nullopt;
}

u32 Machine::pc(Processor cpu) const {
    const bool under_way = inside_instruction(cpu);
    if (cpu == Processor::Z80) {
        const bool locked = state_.lock_up.happened() && state_.lock_up.by_z80;
        return under_way || locked ? state_.z80.opcode_address : state_.z80.instruction_address();
    }
    const m68k::State& m68k = state_.m68k;
    const bool halted = m68k.activity == m68k::Activity::Halted;
    return bits<23, 0>(under_way || halted ? m68k.opcode_address : m68k.instruction_address());
}

}  // namespace scarab
