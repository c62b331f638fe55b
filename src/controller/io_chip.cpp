#include "controller/io_chip.hpp"

#include <algorithm>

namespace scarab::controller {

namespace {

constexpr unsigned first_data = 1;
constexpr unsigned first_control = 4;
constexpr unsigned first_serial = 7;  // transmit, receive and control for each port in turn

constexpr u8 th_pin = 0x40;

// Let go while low, TH is pulled up slowly. Games need more than 15 cycles and fewer than 70.
constexpr Ticks th_pull_up_time = 30 * ticks_per_m68k_cycle;

// Bit 5 says that no expansion unit is attached; the low bits are 0 on a console without TMSS.
constexpr u8 version(Region region) {
    return (region == Region::Japan ? 0 : 0x80) | (region == Region::Europe ? 0x40 : 0) | 0x20;
}

}  // namespace

u8 IoChip::read(unsigned index, Ticks now) const {
    if (index < first_data) {
        return version(region);
    }
    if (index < first_control) {
        return read_pins(index - first_data, now);
    }
    if (index < first_serial) {
        return ports[index - first_control].control;
    }
    const Port& port = ports[(index - first_serial) / 3];
    return std::array{port.serial_data, u8{0}, port.serial_control}[(index - first_serial) % 3];
}

void IoChip::write(unsigned index, u8 value, Ticks now) {
    if (index >= first_serial) {
        Port& port = ports[(index - first_serial) / 3];
        if ((index - first_serial) % 3 == 0) {
            port.serial_data = value;
        } else if ((index - first_serial) % 3 == 2) {
            port.serial_control = value & 0xF8;  // the rest is status
        }
    } else if (index >= first_control) {
        ports[index - first_control].control = value;
        drive_th(index - first_control, now);
    } else if (index >= first_data) {
        ports[index - first_data].data = value;
        drive_th(index - first_data, now);
    }
}

u8 IoChip::read_pins(unsigned number, Ticks now) const {
    const Port& port = ports[number];
    const bool th = now >= port.th_high_from;
    const u8 inputs =
        (th ? th_pin : 0) | (number < pads.size() ? pads[number].pins(th, now) : 0x3F);
    // Bit 7 has no pin and reads back as written.
    const u8 outputs = port.control | 0x80;
    return (port.data & outputs) | (inputs & ~outputs);
}

void IoChip::drive_th(unsigned number, Ticks now) {
    Port& port = ports[number];
    const bool driven = (port.control & th_pin) != 0;
    if (driven && (port.data & th_pin) == 0) {
        port.th_high_from = never;
        return;
    }
    const bool was_driven_low = port.th_high_from == never;
    port.th_high_from = std::min(port.th_high_from, driven ? now : now + th_pull_up_time);
    if (was_driven_low && number < pads.size()) {
        pads[number].th_rose(now);
    }
}

}  // namespace scarab::controller
