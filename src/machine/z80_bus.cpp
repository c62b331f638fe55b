#include "machine/z80_bus.hpp"

#include "machine/main_bus.hpp"

namespace scarab {

namespace {

constexpr u16 fm_start = 0x4000;
constexpr u16 bank_register_start = 0x6000;
constexpr u16 bank_register_end = 0x6100;
constexpr u16 bank_window = 0x8000;

}  // namespace

// The 8 KB of RAM appear twice.
Z80Bus::Z80Bus(const Wiring& wiring) : wiring_{wiring}, state_{wiring.state} {
    for (u32 page = 0; page < fm_start / page_size; ++page) {
        program_pages[page] = read_pages[page] = write_pages[page] = state_.z80_ram.data();
    }
}

u32 Z80Bus::main_bus_address(u16 address) const {
    if (address < bank_window) {
        return 0xC00000 + address - vdp_window;
    }
    return u32{state_.z80_control.bank} << 15 | (address - bank_window);
}

u8 Z80Bus::read(u16 address) {
    return address < vdp_window ? read_local(address, state_.z80.clock)
                                : wiring_.main_bus.read_for_z80(main_bus_address(address));
}

void Z80Bus::write(u16 address, u8 value) {
    if (address < vdp_window) {
        write_local(address, value, state_.z80.clock);
    } else {
        wiring_.main_bus.write_for_z80(main_bus_address(address), value);
    }
}

u8 Z80Bus::read_local(u16 address, Ticks now) {
    if (address < fm_start) {
        return state_.z80_ram[address % page_size];
    }
    return address < bank_register_start ? wiring_.sound.read_fm(now, address % 4) : 0xFF;
}

void Z80Bus::write_local(u16 address, u8 value, Ticks now) {
    if (address < fm_start) {
        state_.z80_ram[address % page_size] = value;
    } else if (address < bank_register_start) {
        wiring_.sound.write_fm(now, address % 4, value);
    } else if (address < bank_register_end) {
        // A shift register: A15 is written first and A23 last.
        u16& bank = state_.z80_control.bank;
        bank = bank >> 1 | (value & 1) << 8;
    }
}

}  // namespace scarab
