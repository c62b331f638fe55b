#include "debugger/running/recent_writes.hpp"

#include "debugger/breakpoints/marking.hpp"
#include "machine/address_map.hpp"

namespace scarab::debugger {

namespace {

// No memory that can be written is larger.
constexpr u32 stamps_per_memory = 0x10000;

bool has_stamp(Location where) {
    return where.space != Space::M68k || where.address >= work_ram_start;
}

}  // namespace

void RecentWrites::mark(Attention& attention) {
    for (const Processor cpu : all_processors) {
        attention.buses[cpu].written.set();
        attention.buses[cpu].written_pages.set();
    }
    attention.video_accesses = true;
}

void RecentWrites::notice(const Event& event, const Machine& machine) {
    if (event.kind == Event::Kind::Frame) {
        ++now_;
    }
    const auto landing =
        event.direction == Direction::Write ? landing_of(event, machine) : std::nullopt;
    if (landing && has_stamp(*landing)) {
        std::vector<u32>& stamps = stamps_[static_cast<unsigned>(landing->space)];
        stamps.resize(stamps_per_memory);
        for (u32 offset = 0; offset < event.size; ++offset) {
            stamps[(landing->address + offset) % stamps_per_memory] = now_;
        }
    }
}

bool RecentWrites::contains(Location where) const {
    const std::vector<u32>& stamps = stamps_[static_cast<unsigned>(where.space)];
    if (stamps.empty() || !has_stamp(where)) {
        return false;
    }
    const u32 stamp = stamps[where.address % stamps_per_memory];
    return stamp >= oldest_ && now_ - stamp <= frames_remembered;
}

}  // namespace scarab::debugger
