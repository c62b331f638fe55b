// Bus cycles from the three masters.
#include "machine/main_bus.hpp"

#include "m68k/cpu.hpp"
#include "m68k/refresh.hpp"
#include "machine/address_map.hpp"
#include "machine/probe.hpp"
#include "machine/scheduler.hpp"

namespace scarab {

namespace {

// From the start of a bus cycle to its data strobe.
constexpr Ticks strobe_delay = 2 * ticks_per_m68k_cycle;

// From the start of the VDP's first line until the 68000 leaves reset. A program that begins by
// choosing mode 5 then reads H = $21 from the HV counter, as on a console.
constexpr Ticks power_on_delay = 133 * ticks_per_m68k_cycle;

// What it costs each CPU when the Z80 borrows the bus. The 68000 loses 9 or 10 cycles by how the
// two clocks stand to each other, and 9.7 on average on a console.
constexpr Ticks z80_arbitration = 3 * ticks_per_z80_cycle;

constexpr Ticks m68k_arbitration(Ticks z80_clock) {
    return (static_cast<u64>(z80_clock) % ticks_per_m68k_cycle < 2 ? 9 : 10) * ticks_per_m68k_cycle;
}

// A finger lets go of the reset button anywhere in a frame, and games seed their random numbers
// from the HV counter just after. Multiples of the golden ratio spread successive frames evenly.
Ticks reset_duration(const MachineState& state) {
    constexpr u64 golden_ratio = 0x9E3779B9;
    const auto fraction = static_cast<u32>(static_cast<u64>(state.schedule.frame) * golden_ratio);
    return lines_per_frame(state.vdp.standard) * ticks_per_line * Ticks{fraction} >> 32;
}

}  // namespace

void MainBus::map_pages() {
    for (u32 page = 0; page < page_count; ++page) {
        const u32 address = page * page_size;
        if (area_of(address) == Area::Cartridge) {
            memory_pages_[page] = wiring_.cartridge.rom_page(address);
        } else if (area_of(address) == Area::WorkRam) {
            memory_pages_[page] = write_pages[page] = state_.work_ram.data();
        }
    }
    program_pages = read_pages = memory_pages_;
    wiring_.probe.unmap_watched_pages(Processor::M68k, *this);
    wait_loop.forget();
}

void MainBus::power_on() {
    state_.m68k.next_refresh = 0;
    start_m68k(power_on_delay);
}

void MainBus::press_reset() {
    state_.z80_control = {.bank = state_.z80_control.bank};
    wiring_.sound.reset_fm(state_.z80.clock);
    wiring_.cartridge.reset();
    map_pages();
    wiring_.scheduler.z80_control_changed();
    wiring_.probe.flowed(Processor::Z80, {.kind = FlowEvent::Kind::Reset});
    if (state_.lock_up.outlasts_reset()) {
        return;
    }
    state_.lock_up = {};
    start_m68k(state_.vdp.clock + reset_duration(state_));
}

void MainBus::start_m68k(Ticks time) {
    m68k::State& cpu = state_.m68k;
    hold_until<ticks_per_m68k_cycle>(cpu.clock, time);
    m68k::skip_refreshes(cpu);
    m68k::reset(cpu, *this);
}

MainBus::Cycle MainBus::m68k_cycle(u32 address, bool word) const {
    return {address, word, false, state_.m68k.clock + strobe_delay};
}

inline void MainBus::end_m68k_cycle(const Cycle& cycle) {
    if (state_.lock_up.happened()) {
        throw m68k::BusHang{};
    }
    const Area area = area_of(cycle.address);
    if (area != Area::Cartridge && area != Area::WorkRam) {
        m68k::hide_refreshes(state_.m68k, cycle.time - strobe_delay);
    }
}

inline u16 MainBus::read_for_m68k(u32 address, bool word, Direction direction) {
    const Cycle cycle = m68k_cycle(address, word);
    const u16 both_bytes = area_of(address) == Area::Vdp ? read_vdp(cycle) : read(cycle);
    const u16 value = word ? both_bytes : byte_in_word(address, both_bytes);
    wiring_.probe.read(Actor::M68k, {Space::M68k, address}, word ? 2 : 1, value, direction);
    end_m68k_cycle(cycle);
    return value;
}

inline void MainBus::write_for_m68k(u32 address, bool word, u16 value) {
    const Cycle cycle = m68k_cycle(address, word);
    wiring_.probe.write(Actor::M68k, {Space::M68k, address}, word ? 2 : 1, value, [&] {
        const u16 both_bytes = word ? value : value * 0x101;
        area_of(address) == Area::Vdp ? write_vdp(cycle, both_bytes) : write(cycle, both_bytes);
    });
    end_m68k_cycle(cycle);
}

u16 MainBus::fetch_word(u32 address) {
    return read_for_m68k(address, true, Direction::Fetch);
}

u8 MainBus::read_byte(u32 address, m68k::Space /*space*/) {
    return static_cast<u8>(read_for_m68k(address, false, Direction::Read));
}

u16 MainBus::read_word(u32 address, m68k::Space /*space*/) {
    return read_for_m68k(address, true, Direction::Read);
}

void MainBus::write_byte(u32 address, u8 value) {
    write_for_m68k(address, false, value);
}

void MainBus::write_word(u32 address, u16 value) {
    write_for_m68k(address, true, value);
}

// The bus arbiter does not know the read-modify-write cycle, so the write is lost.
void MainBus::write_after_test(u32 /*address*/, u8 /*value*/) {}

void MainBus::acknowledge_interrupt(int /*level*/) {
    wiring_.scheduler.catch_up_vdp(state_.m68k.clock);
    wiring_.vdp.acknowledge_interrupt();
    wiring_.scheduler.vdp_changed();
}

u16 MainBus::read_for_dma(u32 address) {
    const u16 value = read_memory(address);
    wiring_.probe.read(Actor::Dma, {Space::M68k, address}, 2, value);
    return value;
}

std::span<const u8> MainBus::bytes_for_dma(u32 address) {
    const u8* page = read_pages[address >> page_bits];
    return page != nullptr ? std::span{page, page_size}.subspan(address % page_size)
                           : std::span<const u8>{};
}

void MainBus::resume_after_dma(Ticks time) {
    m68k::State& cpu = state_.m68k;
    hold_until<ticks_per_m68k_cycle>(cpu.clock, time);
    m68k::skip_refreshes(cpu);
}

MainBus::Cycle MainBus::z80_cycle(u32 address) {
    wiring_.scheduler.wait_out_dma();
    lend_bus_to_z80();
    return {address, false, true, state_.z80.clock};
}

inline void MainBus::lend_bus_to_z80() {
    Ticks& clock = state_.z80.clock;
    const Ticks bus_free = std::max(state_.schedule.dma_ended_at, state_.schedule.stall_ended_at);
    if (clock < bus_free) {
        hold_until<ticks_per_z80_cycle>(clock, bus_free);
    } else if (state_.m68k.activity == m68k::Activity::Running) {
        state_.m68k.clock += m68k_arbitration(clock);
    }
    clock += z80_arbitration;
}

[[gnu::flatten]] const u8* MainBus::read_rom_for_z80(u32 address) {
    const u8* page = read_pages[address >> page_bits];
    if (area_of(address) != Area::Cartridge || page == nullptr ||
        wiring_.probe.wants_read({Space::M68k, address}, 1) ||
        !wiring_.vdp.is_over(vdp::Wait::BusRelease)) {
        return nullptr;
    }
    lend_bus_to_z80();
    return page + address % page_size;
}

u8 MainBus::read_for_z80(u32 address) {
    wiring_.scheduler.z80_reaches_out();
    const u8 value = byte_in_word(address, read(z80_cycle(address)));
    wiring_.probe.read(Actor::Z80, {Space::M68k, address}, 1, value);
    return value;
}

void MainBus::write_for_z80(u32 address, u8 value) {
    wiring_.scheduler.z80_reaches_out();
    const Cycle cycle = z80_cycle(address);
    wiring_.probe.write(Actor::Z80, {Space::M68k, address}, 1, value,
                        [&] { write(cycle, value * 0x101); });
    if (!is_psg(address)) {
        wait_loop.forget();
    }
}

// A 68000 that was kept waiting takes a whole bus cycle more to go on.
void MainBus::delay(const Cycle& cycle, Ticks until) {
    if (cycle.by_z80) {
        hold_until<ticks_per_z80_cycle>(state_.z80.clock, until);
    } else {
        hold_until<ticks_per_m68k_cycle>(state_.m68k.clock, until);
    }
}

// The 68000 finds its last fetch still on the lines that nothing drives. The Z80 finds them high.
u16 MainBus::open_bus(const Cycle& cycle) const {
    return cycle.by_z80 ? 0xFFFF : state_.m68k.open_bus();
}

u16 MainBus::lock_up(const Cycle& cycle, LockUp::Cause cause) {
    wiring_.scheduler.lock_up({cause, cycle.by_z80, cycle.address});
    return 0xFFFF;
}

u16 MainBus::read_memory(u32 address) const {
    address &= ~1U;
    if (const u8* page = memory_pages_[address >> page_bits]) {
        return load_be16(page + address % page_size);
    }
    if (area_of(address) == Area::Cartridge) {
        return wiring_.cartridge.read(address) << 8 | wiring_.cartridge.read(address + 1);
    }
    return state_.m68k.open_bus();
}

u16 MainBus::read(const Cycle& cycle) {
    switch (area_of(cycle.address)) {
        case Area::Vdp: return read_vdp(cycle);
        case Area::Z80: return read_z80_area(cycle);
        case Area::System: return read_system_area(cycle);
        case Area::Nothing: return lock_up(cycle, LockUp::Cause::NoDevice);
        // One console reads 0 in the low byte; as for $A11100, the games decide against it.
        case Area::Expansion: return open_bus(cycle);
        // Work RAM takes the Z80's writes, but is not switched on for its reads.
        case Area::WorkRam: return cycle.by_z80 ? open_bus(cycle) : read_memory(cycle.address);
        default: return read_memory(cycle.address);
    }
}

void MainBus::write(const Cycle& cycle, u16 value) {
    const u32 address = cycle.address;
    switch (area_of(address)) {
        case Area::Vdp: write_vdp(cycle, value); break;
        case Area::Z80: write_z80_area(cycle, value); break;
        case Area::System: write_system_area(cycle, value); break;
        case Area::Nothing: lock_up(cycle, LockUp::Cause::NoDevice); break;
        case Area::Expansion: break;
        case Area::Cartridge:
            cartridge_written = 1;
            if (wiring_.cartridge.write(address, value, cycle.word)) {
                map_pages();
            }
            break;
        case Area::WorkRam:
            for (u32 at = address; at <= address + (cycle.word ? 1 : 0); ++at) {
                state_.work_ram[at % page_size] = byte_in_word(at, value);
                written[at % page_size] = 1;
            }
            break;
    }
}

}  // namespace scarab
