// The registers at $A10000-$A1001F: the console's version, two pad ports and the empty third port.
// The serial registers keep what is written, but nothing is sent or received.
#pragma once

#include <array>

#include "controller/pad.hpp"
#include "formats/region.hpp"

namespace scarab::controller {

struct Port {
    u8 data = 0x7F;
    u8 control = 0;  // a set bit makes its pin an output; bit 7 enables TH's interrupt
    u8 serial_data = 0xFF;
    u8 serial_control = 0;
    Ticks th_high_from = 0;  // `never` while it is driven low

    bool operator==(const Port&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("data", self.data);
        visit("control", self.control);
        visit("serial_data", self.serial_data);
        visit("serial_control", self.serial_control);
        visit("th_high_from", self.th_high_from);
    }
};

struct IoChip {
    Region region = Region::Us;
    std::array<Port, 3> ports{};
    std::array<Pad, 2> pads{};

    // `index` is address bits 4-1.
    [[nodiscard]] u8 read(unsigned index, Ticks now) const;
    void write(unsigned index, u8 value, Ticks now);
    void reset() { ports = {}; }

    bool operator==(const IoChip&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("region", self.region, Between{Region::Us, Region::Europe});
        visit("ports", self.ports);
        visit("pads", self.pads);
    }

private:
    [[nodiscard]] u8 read_pins(unsigned number, Ticks now) const;
    void drive_th(unsigned number, Ticks now);
};

}  // namespace scarab::controller
