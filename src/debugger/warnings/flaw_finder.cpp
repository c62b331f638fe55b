#include "debugger/warnings/flaw_finder.hpp"

#include "debugger/warnings/idle_reads.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

// The FM chip holds one write until its target's turn comes round.
constexpr Ticks fm_channel_round = ticks_per_fm_sample / 4;
constexpr Ticks fm_operator_round = ticks_per_fm_sample / 2;
constexpr Ticks fm_key_round = ticks_per_fm_sample;
constexpr u16 fm_key_register = 0x28;

// The registers below $30 take their data at once, and each fourth above them is a gap.
constexpr Ticks fm_holding_time(u16 fm_register) {
    const u8 low = fm_register & 0xFF;
    if (low < 0x30 || low > 0xB6 || low % 4 == 3) {
        return 0;
    }
    return low < 0xA0 ? fm_operator_round : fm_channel_round;
}

u32 keys_down(const ym2612::State& chip) {
    u32 keys = 0;
    for (const auto& channel : chip.channels) {
        for (const auto& op : channel.operators) {
            keys = keys << 1 | u32{op.next_key};
        }
    }
    return keys;
}

bool dma_wraps(const Event& dma, const vdp::Registers& registers) {
    return registers.dma_kind() == vdp::DmaKind::FromBus &&
           registers.dma_source_counter() + dma.value > 0x10000;
}

// Save RAM counts as such on both byte lanes, and while it is switched out.
bool is_plain_rom(u32 address, const cartridge::Rom& rom) {
    constexpr u32 first_latch = 0x200000;
    return !rom.layout().ram_cell(address & ~1U) && !rom.layout().ram_cell(address | 1) &&
           (rom.board().port == cartridge::SerialPort::None || address < first_latch);
}

// A byte that is there already is not missed.
bool loses_low_byte(const Event& cycle, const MachineState& state) {
    const u16 address = z80_map::local_address(cycle.where.address);
    return cycle.direction == Direction::Write && cycle.size == 2 && address < z80_map::fm &&
           state.z80_ram[(address + 1) % z80_map::ram_size] != (cycle.value & 0xFF);
}

bool uses_unwritten_ram(const Event& cycle, const Inspector& inspector) {
    return cycle.direction == Direction::Read && inspector.machine().is_fresh(cycle.where) &&
           !is_idle_read(cycle, inspector);
}

class UnseenFrames final : public FrameSink {
    void frame_finished(const Picture& /*picture*/,
                        std::span<const StereoSample> /*sound*/) override {}
};

// Correct start-up code skips the write on a console without TMSS, so only starting the cartridge
// on one with it can tell.
std::optional<Location> try_with_tmss(const Machine& machine) {
    constexpr s64 longest_start_up = 300;  // frames
    const auto trial = std::make_unique<Machine>(
        machine.shared_rom(), ConsoleSetup{.region = machine.state().io.region, .tmss = true});
    const MachineState& state = trial->state();
    trial->set_outputs(Outputs::none());
    UnseenFrames unseen;
    while (state.tmss.locks_vdp() && !trial->why_frozen() &&
           state.schedule.frame < longest_start_up) {
        trial->run_frame(unseen);
    }
    if (state.lock_up.cause != LockUp::Cause::TmssLocked) {
        return std::nullopt;
    }
    const Processor cpu = state.lock_up.by_z80 ? Processor::Z80 : Processor::M68k;
    return Location{space_of(cpu), trial->pc(cpu)};
}

}  // namespace

void FlawFinder::mark_ports(Attention& attention) {
    attention.buses.m68k.read.set();
    attention.buses.m68k.written.set();
    for (u32 address = z80_map::fm; address < z80_map::bank_register; ++address) {
        attention.buses.z80.written.set(address);
    }
}

void FlawFinder::mark_ram(Attention& attention, Processor cpu, bool wanted) {
    Attention::OfBus& bus = attention.buses[cpu];
    if (cpu == Processor::M68k) {
        for (u32 page = 0; page < m68k::Bus::page_count; ++page) {
            if (area_of(page * m68k::Bus::page_size) == Area::WorkRam) {
                bus.read_pages[page] = wanted;
            }
        }
        return;
    }
    for (u32 address = 0; address < z80_map::fm; ++address) {
        bus.read[address] = bus.read_pages[address / z80::Bus::page_size] = wanted;
    }
}

std::optional<Flaw> FlawFinder::find(const Event& event, const Inspector& inspector) {
    const Machine& machine = inspector.machine();
    if (event.kind == Event::Kind::Dma && dma_wraps(event, machine.state().vdp.registers)) {
        return Flaw{WarningKind::DmaWraps, event};
    }
    if ((event.kind != Event::Kind::BusCycle && event.kind != Event::Kind::Borrowed) ||
        event.actor == Actor::Dma || event.direction == Direction::Fetch) {
        return std::nullopt;
    }
    const u32 address = event.where.address;
    if (event.where.space == Space::M68k) {
        const auto kind = on_main_bus(event, inspector);
        return kind ? std::optional{Flaw{*kind, event}} : std::nullopt;
    }
    if (address < z80_map::fm && uses_unwritten_ram(event, inspector)) {
        return Flaw{WarningKind::UnwrittenRam, event};
    }
    const bool is_fm = address >= z80_map::fm && address < z80_map::bank_register;
    return is_fm && event.direction == Direction::Write ? on_fm_write(event, machine)
                                                        : std::nullopt;
}

std::optional<WarningKind> FlawFinder::on_main_bus(const Event& cycle, const Inspector& inspector) {
    using enum WarningKind;
    const auto only_if = [](bool holds, WarningKind kind) {
        return holds ? std::optional{kind} : std::nullopt;
    };
    const Machine& machine = inspector.machine();
    const bool by_z80 = cycle.actor == Actor::Z80;
    const bool writes = cycle.direction == Direction::Write;
    switch (area_of(cycle.where.address)) {
        case Area::WorkRam:
            return by_z80 ? only_if(!writes, Z80ReadsWorkRam)
                          : only_if(uses_unwritten_ram(cycle, inspector), UnwrittenRam);
        case Area::Cartridge:
            return only_if(writes && is_plain_rom(cycle.where.address, machine.rom()), RomWrite);
        case Area::Z80:
            return machine.state().z80_control.bus_granted()
                       ? only_if(loses_low_byte(cycle, machine.state()), Z80WordWrite)
                       : only_if(!by_z80, Z80WithoutBus);
        case Area::Vdp: return only_if(fails_tmss(cycle, machine), NoTmss);
        default: return std::nullopt;
    }
}

// The busy flag stays set for longer than any of these rounds, and after harmless writes too.
std::optional<Flaw> FlawFinder::on_fm_write(const Event& write, const Machine& machine) {
    const ym2612::State& chip = machine.state().sound.fm;
    const auto displaced = [&](const FmWrite& earlier, Ticks round) -> std::optional<Flaw> {
        if (chip.present >= earlier.time + round || chip.present >= chip.busy_until) {
            return std::nullopt;
        }
        return Flaw{WarningKind::FmBusy, write, earlier.fm_register,
                    static_cast<u16>(chip.present - earlier.time)};
    };
    const u32 keys_before = std::exchange(keys_down_, keys_down(chip));
    const bool is_data = bit<0>(write.where.address);
    if (!is_data) {
        const FmWrite earlier = std::exchange(fm_data_, {});
        return displaced(earlier, fm_holding_time(earlier.fm_register));
    }
    fm_data_ = {chip.present, chip.address, static_cast<u8>(write.value)};
    if (chip.address != fm_key_register) {
        return std::nullopt;
    }
    if (fm_keys_.value == fm_data_.value && keys_down_ == keys_before) {
        return std::nullopt;
    }
    const FmWrite at_risk = keys_down_ != keys_before ? fm_data_ : FmWrite{};
    return displaced(std::exchange(fm_keys_, at_risk), fm_key_round);
}

bool FlawFinder::fails_tmss(const Event& cycle, const Machine& machine) {
    if (const Tmss& tmss = machine.state().tmss; tmss.present) {
        return tmss.locks_vdp();
    }
    if (tried_rom_ != machine.shared_rom()) {
        tried_rom_ = machine.shared_rom();
        tmss_victim_ = try_with_tmss(machine);
    }
    const Processor cpu = processor_of(cycle.actor);
    return tmss_victim_ && *tmss_victim_ == Location{space_of(cpu), machine.pc(cpu)};
}

}  // namespace scarab::debugger
