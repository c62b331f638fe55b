// The devices on the 68000's bus: the Z80's area, the system registers and the VDP.
#include "machine/address_map.hpp"
#include "machine/main_bus.hpp"
#include "machine/probe.hpp"
#include "machine/scheduler.hpp"
#include "machine/z80_bus.hpp"
#include "vdp/forecast.hpp"
#include "z80/cpu.hpp"

namespace scarab {

namespace {

using Cause = LockUp::Cause;

// Address bits 15-8 within $A1xxxx.
constexpr u32 io_page = 0x00;
constexpr u32 bus_request_page = 0x11;
constexpr u32 z80_reset_page = 0x12;
constexpr u32 cartridge_page = 0x30;

// The arbiter also answers for the memory mode register, the expansion port, TMSS and add-ons.
constexpr bool is_answered(u32 page) {
    return page == io_page || (page >= 0x10 && page <= 0x13) || page == 0x20 ||
           page == cartridge_page || page == 0x40 || page == 0x41 || page == 0x44 || page == 0x50;
}

constexpr bool is_io_register(u32 address) {
    return bits<15, 5>(address) == 0;
}

constexpr u16 undriven_in_status = 0xFC00;
constexpr u16 sprite_flags = 0x0060;

// Address bits 4-2.
enum class VdpPort : u8 {
    Data,
    Control,
    HvCounter,
    HvCounterMirror,
    Psg,
    PsgMirror,
    DebugSelect,
    Debug
};

constexpr VdpPort vdp_port(u32 address) {
    return static_cast<VdpPort>(bits<4, 2>(address));
}

}  // namespace

// False unless the cycle gets through to the Z80's bus.
bool MainBus::enter_z80_area(const Cycle& cycle) {
    if (cycle.by_z80) {
        lock_up(cycle, Cause::Z80WindowLoop);
        return false;
    }
    wiring_.scheduler.catch_up_z80(cycle.time);
    if (!state_.z80_control.bus_granted()) {
        return false;
    }
    if (z80_map::local_address(cycle.address) >= z80_map::vdp_window) {
        lock_up(cycle, Cause::Z80WindowLoop);
        return false;
    }
    state_.m68k.clock += ticks_per_m68k_cycle;
    return true;
}

// That bus is 8 bits wide: a word read doubles the byte, and a word write stores its high byte.
u16 MainBus::read_z80_area(const Cycle& cycle) {
    if (!enter_z80_area(cycle)) {
        return open_bus(cycle) & 0xFF00;
    }
    const u16 address = z80_map::local_address(cycle.address);
    const u8 value = wiring_.z80_bus.read_local(address, cycle.time);
    wiring_.probe.read(Actor::M68k, {Space::Z80, address}, 1, value);
    return value * 0x101;
}

void MainBus::write_z80_area(const Cycle& cycle, u16 value) {
    if (enter_z80_area(cycle)) {
        const u16 address = z80_map::local_address(cycle.address);
        wiring_.probe.write(Actor::M68k, {Space::Z80, address}, 1, value >> 8,
                            [&] { wiring_.z80_bus.write_local(address, value >> 8, cycle.time); });
    }
}

bool MainBus::reaches_tmss(const Cycle& cycle) const {
    return state_.tmss.present && cycle.word && Tmss::holds(cycle.address);
}

u16 MainBus::read_system_area(const Cycle& cycle) {
    const u32 page = bits<15, 8>(cycle.address);
    const u16 undriven = open_bus(cycle);
    if (is_io_register(cycle.address)) {
        const unsigned index = bits<4, 1>(cycle.address);
        state_.pads_were_read |= index == 1 || index == 2;
        const u8 hardware_version = index == 0 && state_.tmss.present ? 1 : 0;
        return (state_.io.read(index, cycle.time) | hardware_version) * 0x101;
    }
    if (reaches_tmss(cycle)) {
        return state_.tmss.key[bit<1>(cycle.address)];
    }
    // One console reads 0 in the low byte, but Time Killers waits for the prefetched word's bit 0.
    // Sources differ on a Z80 in reset; on the die it grants nothing until it is let go.
    if (page == bus_request_page) {
        return (undriven & ~0x100) | (state_.z80_control.bus_granted() ? 0 : 0x100);
    }
    return is_answered(page) ? undriven & 0xFF00 : lock_up(cycle, Cause::NoDevice);
}

void MainBus::write_system_area(const Cycle& cycle, u16 value) {
    const u32 page = bits<15, 8>(cycle.address);
    const bool high_lane = cycle.address % 2 == 0;
    const bool low_lane = cycle.word || !high_lane;
    if (!is_answered(page)) {
        lock_up(cycle, Cause::NoDevice);
        return;
    }
    if (is_io_register(cycle.address)) {
        if (low_lane) {
            state_.io.write(bits<4, 1>(cycle.address), static_cast<u8>(value), cycle.time);
        }
        return;
    }
    if (reaches_tmss(cycle)) {
        state_.tmss.key[bit<1>(cycle.address)] = value;
        return;
    }

    wiring_.scheduler.catch_up_z80(cycle.time);
    if (page == bus_request_page && high_lane) {
        state_.z80_control.bus_requested = bit<8>(value);
        wiring_.scheduler.z80_control_changed();
    } else if (page == z80_reset_page && high_lane) {
        set_z80_reset(!bit<8>(value), cycle.time);
        wiring_.scheduler.z80_control_changed();
    } else if (page == cartridge_page && low_lane) {
        wiring_.cartridge.write_register(static_cast<u8>(cycle.address | 1),
                                         static_cast<u8>(value));
        map_pages();
        wiring_.probe.bank_switched({Space::M68k, cycle.address | 1}, static_cast<u8>(value));
    }
}

// The FM chip shares the Z80's reset line.
void MainBus::set_z80_reset(bool held, Ticks now) {
    if (held && !state_.z80_control.held_in_reset) {
        wiring_.sound.reset_fm(now);
        wiring_.probe.sound_written(SoundPort::FmReset, 0);
    } else if (!held && state_.z80_control.held_in_reset) {
        z80::reset(state_.z80);
        wiring_.probe.flowed(Processor::Z80, {.kind = FlowEvent::Kind::Reset});
    }
    state_.z80_control.held_in_reset = held;
}

// The cycle keeps the bus until the VDP answers. False if it never can.
bool MainBus::stall_for_vdp(const Cycle& cycle, vdp::Wait wait) {
    if (!wiring_.scheduler.wait_for_vdp(wait)) {
        return false;
    }
    if (state_.vdp.clock > cycle.time) {
        delay(cycle, state_.vdp.clock);
        state_.schedule.stall_ended_at = state_.vdp.clock;
    }
    return true;
}

u16 MainBus::read_vdp(const Cycle& cycle) {
    Scheduler& scheduler = wiring_.scheduler;
    if (vdp_port(cycle.address) == VdpPort::Data) {
        scheduler.catch_up_busy_z80(cycle.time);
    }
    scheduler.catch_up_vdp(cycle.time);
    if (state_.tmss.locks_vdp()) {
        return lock_up(cycle, Cause::TmssLocked);
    }
    switch (vdp_port(cycle.address)) {
        case VdpPort::Data:
            if (!stall_for_vdp(cycle, vdp::Wait::ReadData)) {
                return lock_up(cycle, Cause::VdpNotReading);
            }
            return wiring_.vdp.read_data();
        case VdpPort::Control:
            return (open_bus(cycle) & undriven_in_status) | wiring_.vdp.read_status();
        case VdpPort::HvCounter:
        case VdpPort::HvCounterMirror: return wiring_.vdp.read_hv_counter();
        case VdpPort::Psg:
        case VdpPort::PsgMirror: return lock_up(cycle, Cause::NoDevice);
        default: return open_bus(cycle);
    }
}

std::optional<m68k::SteadyWord> MainBus::foresee(u32 address, u16 tested, u16 undriven) const {
    const bool is_status = area_of(address) == Area::Vdp && vdp_port(address) == VdpPort::Control;
    if (!is_status || (tested & sprite_flags) != 0 || state_.vdp.command.half_written ||
        state_.tmss.locks_vdp() || wiring_.probe.wants_read({Space::M68k, address}, 2)) {
        return std::nullopt;
    }
    const auto value = static_cast<u16>((undriven & undriven_in_status) | wiring_.vdp.status());
    return m68k::SteadyWord{value, vdp::status_steady_until(state_.vdp, tested)};
}

inline void MainBus::write_vdp_control(const Cycle& cycle, u16 value) {
    Scheduler& scheduler = wiring_.scheduler;
    scheduler.catch_up_vdp(cycle.time);
    wiring_.vdp.write_control(value);
    // Only a register bears on interrupts or on the length of a line's stages.
    if (bits<15, 14>(value) == 0b10) {
        scheduler.vdp_changed();
    }
    scheduler.wait_out_dma();
    delay(cycle, state_.schedule.dma_ended_at);
}

void MainBus::write_vdp(const Cycle& cycle, u16 value) {
    Scheduler& scheduler = wiring_.scheduler;
    scheduler.catch_up_busy_z80(cycle.time);
    if (state_.tmss.locks_vdp()) {
        lock_up(cycle, Cause::TmssLocked);
        return;
    }
    switch (vdp_port(cycle.address)) {
        case VdpPort::Data:
            scheduler.catch_up_vdp(cycle.time);
            if ((!state_.vdp.fifo.full() && state_.vdp.clock <= cycle.time) ||
                stall_for_vdp(cycle, vdp::Wait::FifoRoom)) {
                wiring_.vdp.write_data(value);
            }
            break;
        case VdpPort::Control: write_vdp_control(cycle, value); break;
        case VdpPort::HvCounter:
        case VdpPort::HvCounterMirror: lock_up(cycle, Cause::NoDevice); break;
        case VdpPort::Psg:
        case VdpPort::PsgMirror:
            if (cycle.word || cycle.address % 2 != 0) {
                wiring_.sound.write_psg(cycle.time, static_cast<u8>(value));
                wiring_.probe.sound_written(SoundPort::Psg, static_cast<u8>(value));
            }
            break;
        case VdpPort::DebugSelect: wiring_.vdp.select_debug(value); break;
        case VdpPort::Debug:
            scheduler.catch_up_vdp(cycle.time);
            wiring_.vdp.write_debug(value);
            break;
    }
}

}  // namespace scarab
