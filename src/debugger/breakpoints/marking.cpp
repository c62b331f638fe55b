#include "debugger/breakpoints/marking.hpp"

#include "debugger/places.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

struct MarkedRange {
    u32 first;
    u32 length;

    [[nodiscard]] bool overlaps(u32 start, u32 size) const {
        return start < first + length && first < start + size;
    }
};

struct BusMarks {
    Attention::OfBus::Marks& addresses;
    Attention::OfBus::Pages& pages;
};

BusMarks marks_of(Attention::OfBus& bus, Direction direction) {
    return direction == Direction::Write ? BusMarks{bus.written, bus.written_pages}
                                         : BusMarks{bus.read, bus.read_pages};
}

// Whether a page of the cartridge shows a part of the range, or may come to.
bool may_show(const Machine& machine, u32 page_address, MarkedRange range) {
    using cartridge::page_size;
    const cartridge::Layout& layout = machine.rom().layout();
    const bool banked = layout.board->map == cartridge::RomMap::Banked;
    const u32 end = std::min(range.first + range.length, cartridge::address_space);
    for (u32 watched = range.first - range.first % page_size; watched < end; watched += page_size) {
        const auto is_mirror = [&](bool switched) {
            return layout.rom_offset(watched, switched) ==
                   layout.rom_offset(page_address, switched);
        };
        if (is_mirror(false) || is_mirror(true) ||
            (banked &&
             (page_address - watched) % std::min(cartridge::bank_size, layout.rom_size) == 0)) {
            return true;
        }
    }
    return false;
}

void mark_main_bus(BusMarks marks, const Machine& machine, MarkedRange range) {
    constexpr u32 page_size = m68k::Bus::page_size;
    constexpr u32 vdp_mirror_stride = 0x100;
    const u32 stride = area_of(range.first) == Area::Vdp ? vdp_mirror_stride : page_size;
    for (u32 mirror = 0; mirror < page_size; mirror += stride) {
        for (u32 offset = 0; offset < std::min(range.length, page_size); ++offset) {
            marks.addresses.set(static_cast<u16>(range.first + mirror + offset));
        }
    }
    for (u32 page = 0; page < m68k::Bus::page_count; ++page) {
        const u32 address = page * page_size;
        const Area area = area_of(address);
        if ((area == Area::WorkRam && range.overlaps(work_ram_start, page_size)) ||
            (area == Area::Cartridge && may_show(machine, address, range))) {
            marks.pages.set(page);
        }
    }
}

// No page that holds save RAM is read directly, and none of the cartridge's is written so.
void mark_save_ram(BusMarks marks, const cartridge::Layout& layout, MarkedRange range) {
    const u32 first = layout.save_ram->first;
    for (u32 address = first; address < std::min(layout.ram_end, first + cartridge::page_size);
         ++address) {
        if (const auto cell = layout.ram_cell(address); cell && range.overlaps(*cell, 1)) {
            marks.addresses.set(static_cast<u16>(address));
        }
    }
}

void mark_z80_bus(BusMarks marks, const Machine& machine, MarkedRange range) {
    for (u32 address = 0; address < marks.addresses.size(); ++address) {
        const Location place = watched_location(machine, {Space::Z80, address});
        if (place.space == Space::Z80 && range.overlaps(place.address, 1)) {
            marks.addresses.set(address);
            marks.pages.set(address / z80::Bus::page_size);
        }
    }
}

bool is_data_cycle(const Event& event) {
    return (event.kind == Event::Kind::BusCycle || event.kind == Event::Kind::Borrowed) &&
           event.direction != Direction::Fetch;
}

}  // namespace

void mark_execution(Attention& attention, Processor cpu, Location where) {
    Attention::OfBus& bus = attention.buses[cpu];
    bus.any_executed = true;
    bus.executed.set(static_cast<u16>(where.address));
    if (cpu == Processor::Z80 && where.address < z80_map::ram_size) {
        bus.executed.set(where.address + z80_map::ram_size);
    }
}

void mark_range(Attention& attention, const Machine& machine, Location start, u32 length,
                Direction direction) {
    const BusMarks main_bus = marks_of(attention.buses.m68k, direction);
    switch (start.space) {
        case Space::M68k: mark_main_bus(main_bus, machine, {start.address, length}); break;
        case Space::Sram:
            if (machine.rom().board().eeprom != nullptr) {
                attention.buses.m68k.written.set();  // any write to its latch may move a byte
            } else {
                mark_save_ram(main_bus, machine.rom().layout(), {start.address, length});
            }
            break;
        case Space::Z80:
            mark_z80_bus(marks_of(attention.buses.z80, direction), machine,
                         {start.address, length});
            break;
        default: attention.video_accesses = true; break;
    }
}

bool join_accesses(Event& access, const Event& next) {
    const bool follows = next.where == access.where + access.size;
    const bool precedes = access.where == next.where + next.size;
    if (access.size + next.size > 4 || access.direction != next.direction ||
        !(follows || precedes)) {
        return false;
    }
    const bool next_is_low = follows != (access.where.space == Space::Z80);
    const Event high = next_is_low ? access : next;
    const Event low = next_is_low ? next : access;
    access.where = follows ? access.where : next.where;
    access.value = high.value << (8 * low.size) | low.value;
    access.old = high.old << (8 * low.size) | low.old;
    access.size += next.size;
    return true;
}

std::optional<Location> banked_address_of(const Event& event, const Machine& machine) {
    if (!is_data_cycle(event) || event.where.address >= cartridge::address_space) {
        return std::nullopt;
    }
    const Location watched = watched_location(machine, event.where);
    return watched != without_mirrors(machine, event.where) ? std::optional{watched} : std::nullopt;
}

std::optional<Event> eeprom_access_of(const Event& event, const Machine& machine) {
    const auto& access = machine.cartridge().eeprom_access();
    if (!access || !is_data_cycle(event) || event.direction != Direction::Write ||
        event.where.space != Space::M68k || event.where.address >= cartridge::address_space) {
        return std::nullopt;
    }
    return Event{event.kind,
                 event.actor,
                 access->written ? Direction::Write : Direction::Read,
                 1,
                 {Space::Sram, access->cell},
                 access->value,
                 access->old};
}

std::optional<Location> landing_of(const Event& event, const Machine& machine) {
    if (event.kind == Event::Kind::VideoAccess) {
        return event.where;
    }
    if (!is_data_cycle(event)) {
        return std::nullopt;
    }
    const Location landing = without_mirrors(machine, event.where);
    const bool crosses = (event.where.space == Space::Z80) != (landing.space == Space::Z80);
    return crosses ? std::nullopt : std::optional{landing};
}

}  // namespace scarab::debugger
