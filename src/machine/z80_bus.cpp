#include "machine/z80_bus.hpp"

#include "machine/address_map.hpp"
#include "machine/main_bus.hpp"
#include "machine/probe.hpp"

namespace scarab {

void Z80Bus::map_pages() {
    for (u32 page = 0; page < z80_map::fm / page_size; ++page) {
        program_pages[page] = read_pages[page] = write_pages[page] = state_.z80_ram.data();
    }
    wiring_.probe.unmap_watched_pages(Processor::Z80, *this);
    wait_loop.forget();
}

u8 Z80Bus::read_for(u16 address, Direction direction) {
    const u8 value = address < z80_map::vdp_window
                         ? read_local(address, state_.z80.clock)
                         : wiring_.main_bus.read_for_z80(
                               z80_map::main_bus_address(address, state_.z80_control.bank));
    wiring_.probe.read(Actor::Z80, {Space::Z80, address}, 1, value, direction);
    return value;
}

// A driver that plays samples reads the cartridge a thousand times a frame.
inline u8 Z80Bus::read_quickly(u16 address, Direction direction) {
    if (address >= z80_map::bank_window && !wiring_.probe.wants_read({Space::Z80, address}, 1)) {
        const u32 target = z80_map::main_bus_address(address, state_.z80_control.bank);
        if (const u8* byte = wiring_.main_bus.read_rom_for_z80(target)) {
            return *byte;
        }
    }
    return read_for(address, direction);
}

u8 Z80Bus::fetch(u16 address) {
    return read_quickly(address, Direction::Fetch);
}

u8 Z80Bus::read(u16 address) {
    return read_quickly(address, Direction::Read);
}

void Z80Bus::write(u16 address, u8 value) {
    wiring_.probe.write(Actor::Z80, {Space::Z80, address}, 1, value, [&] {
        if (address < z80_map::vdp_window) {
            write_local(address, value, state_.z80.clock);
        } else {
            wiring_.main_bus.write_for_z80(
                z80_map::main_bus_address(address, state_.z80_control.bank), value);
        }
    });
}

std::optional<z80::SteadyByte> Z80Bus::foresee(u16 address) const {
    if (address < z80_map::fm || address >= z80_map::bank_register ||
        wiring_.probe.wants_read({Space::Z80, address}, 1)) {
        return std::nullopt;
    }
    const std::optional<u8> status = wiring_.sound.fm_status(address % 4);
    if (!status) {
        return std::nullopt;
    }
    return z80::SteadyByte{*status, wiring_.sound.fm_status_steady_until()};
}

u8 Z80Bus::read_local(u16 address, Ticks now) {
    if (address < z80_map::fm) {
        return state_.z80_ram[address % page_size];
    }
    return address < z80_map::bank_register ? wiring_.sound.read_fm(now, address % 4) : 0xFF;
}

void Z80Bus::write_local(u16 address, u8 value, Ticks now) {
    if (address < z80_map::fm) {
        state_.z80_ram[address % page_size] = value;
        written[address % page_size] = 1;
    } else if (address < z80_map::bank_register) {
        wiring_.sound.write_fm(now, address % 4, value);
        wiring_.probe.sound_written(static_cast<SoundPort>(address % 4), value);
    } else if (address < z80_map::bank_register_end) {
        // A shift register: A15 is written first and A23 last.
        u16& bank = state_.z80_control.bank;
        bank = bank >> 1 | (value & 1) << 8;
        wiring_.probe.bank_switched({Space::Z80, z80_map::bank_register}, bank);
    }
}

}  // namespace scarab
