#include "debugger/places.hpp"

#include <fmt/core.h>

#include "debugger/expressions/expression.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

bool is_switchable(const Machine& machine, Location where) {
    return where.space == Space::M68k && where.address < cartridge::address_space &&
           machine.cartridge().is_switchable(where.address);
}

}  // namespace

Result<> check_range(const Machine& machine, Location start, u64 length) {
    const u32 size = size_of(machine, start.space);
    if (start.address + length > size) {
        return Error{fmt::format("{} bytes from {} go past the end: there are {}", length,
                                 address_text(start), size - std::min(size, start.address))};
    }
    return {};
}

Result<> check_fits(s64 value, unsigned bits) {
    if (bits < 64 && (value >> (bits - 1) < -1 || value >> bits > 0)) {
        return Error{fmt::format("{} does not fit in {} bits", value, bits)};
    }
    return {};
}

u32 usual_length(Location start, const Inspector& inspector) {
    constexpr u32 largest_variable = 4;
    const u32 extent = inspector.symbols().extent_of(start).value_or(1);
    return extent <= largest_variable ? extent : 1;
}

std::string lasting_address(Location where, const Inspector& inspector) {
    const Location plain = code_location(inspector.machine(), where);
    const Label* label = inspector.symbols().at(plain);
    if (label == nullptr) {
        label = inspector.symbols().holder_of(plain);
    }
    if (label == nullptr) {
        return address_text(where);
    }
    const u32 offset = plain.address - label->where.address;
    return label_in_expression(label->name) + (offset == 0 ? "" : fmt::format("+${:X}", offset));
}

std::string typed_address(Location where, const Inspector& inspector) {
    const Label* label = inspector.symbols().at(inspector.without_mirrors(where));
    return label != nullptr ? label_in_expression(label->name) : address_text(where);
}

BreakpointSpec spec_at(Trigger trigger, Location where, const Inspector& inspector, u32 length) {
    BreakpointSpec spec;
    spec.trigger = trigger;
    spec.where = typed_address(where, inspector);
    spec.length = length;
    spec.cpu = processor_in(where.space);
    return spec;
}

Result<Processor> executor_of(Location where) {
    if (where.space == Space::Z80) {
        return Processor::Z80;
    }
    if (where.space != Space::M68k) {
        return Error{fmt::format("no code runs at {}", address_text(where))};
    }
    if (where.address % 2 != 0) {
        return Error{
            fmt::format("no instruction starts at the odd address {}", address_text(where))};
    }
    return Processor::M68k;
}

Location watched_location(const Machine& machine, Location where) {
    const bool is_banked = where.space == Space::Z80 ? where.address >= z80_map::bank_window
                                                     : is_switchable(machine, where);
    return is_banked ? where : without_mirrors(machine, where);
}

Location code_location(const Machine& machine, Location where) {
    const bool in_window = where.space == Space::Z80 && where.address >= z80_map::vdp_window;
    const Location plain = without_mirrors(machine, where);
    return in_window || is_switchable(machine, where) || plain.space != where.space ? where : plain;
}

}  // namespace scarab::debugger
