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
            (area == Area::Cartridge &&
             range.overlaps(machine.rom().offset_of(address), page_size))) {
            marks.pages.set(page);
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
            mark_main_bus(main_bus, machine,
                          {machine.rom().save_ram()->first + start.address, length});
            break;
        case Space::Z80:
            mark_z80_bus(marks_of(attention.buses.z80, direction), machine,
                         {start.address, length});
            break;
        default: attention.video_accesses = true; break;
    }
}

std::optional<Location> banked_address_of(const Event& event, const Machine& machine) {
    if (!is_data_cycle(event) || event.where.address >= cartridge::address_space) {
        return std::nullopt;
    }
    const Location watched = watched_location(machine, event.where);
    return watched != without_mirrors(machine, event.where) ? std::optional{watched} : std::nullopt;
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
