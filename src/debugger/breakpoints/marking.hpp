// From places without mirrors to the bus addresses that reach them, and back.
#pragma once

#include <optional>

#include "machine/observer.hpp"

namespace scarab {
class Machine;
}

namespace scarab::debugger {

void mark_execution(Attention& attention, Processor cpu, Location where);
void mark_range(Attention& attention, const Machine& machine, Location start, u32 length,
                Direction direction);

// Into one of up to four bytes, in the byte order of their CPU. False unless they are neighbours.
bool join_accesses(Event& access, const Event& next);

// Where an access lands, without mirrors. Nothing for an event that is no access to data, or that
// is reported again from the other CPU's bus.
[[nodiscard]] std::optional<Location> landing_of(const Event& event, const Machine& machine);
// Its address on the bus, if banks take turns there.
[[nodiscard]] std::optional<Location> banked_address_of(const Event& event, const Machine& machine);
// The byte that a write to an EEPROM's lines made the chip store or fetch.
[[nodiscard]] std::optional<Event> eeprom_access_of(const Event& event, const Machine& machine);

}  // namespace scarab::debugger
