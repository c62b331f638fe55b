#include "debugger/coverage/sweeps.hpp"

#include <algorithm>

namespace scarab::debugger::coverage {

namespace {

// In an unrolled loop, each instruction reads one word of many.
constexpr u32 widest_sweep_step = 256;
constexpr Ticks longest_sweep_pause = 16 * ticks_per_line;

}  // namespace

void Sweeps::add(RomSpan read, u32 reader, Ticks now) {
    const Sweep fresh{read.offset, read.offset, read.offset};
    Sweep& sweep = sweeps_.try_emplace(reader, fresh).first->second;
    if (read.offset - sweep.last + widest_sweep_step > 2 * widest_sweep_step) {
        release(sweep);
        sweep = fresh;
    }
    sweep.last = read.offset;
    if (read.offset < sweep.low || read.end() > sweep.high) {
        sweep.low = std::min(sweep.low, read.offset);
        sweep.high = std::max(sweep.high, read.end());
        sweep.grew_at = now;
        sweep.passed_code |= (marks_.at(read.offset) & rom_mark::code) != 0;
        if (!sweep.is_checksum && seems_checksum(sweep, reader)) {
            sweep.is_checksum = true;
            release(sweep);
        }
    }
    if (sweep.is_checksum) {
        marks_.add(read.offset, rom_mark::summed, read.length);
        marks_.add(reader, rom_mark::summing);
    } else if ((marks_.at(read.offset) & marks_.at(read.end() - 1) & rom_mark::read) == 0) {
        std::vector<RomSpan>& held = sweep.held_back;
        if (!held.empty() && held.back().end() == read.offset) {
            held.back().length += read.length;
        } else if (held.empty() || held.back() != read) {
            held.push_back(read);
        }
        // It reads the same bytes again and again, as no checksum does.
        if (held.size() > sweep.extent()) {
            release(sweep);
        }
    }
}

// A replay may begin in the middle of a checksum, past all the code. Its loop is known by then.
bool Sweeps::seems_checksum(const Sweep& sweep, u32 reader) const {
    constexpr u32 work_ram_size = 0x10000;
    constexpr u32 least_of_known_loop = 0x400;
    return (sweep.passed_code && sweep.extent() > std::min(work_ram_size, marks_.size() / 2)) ||
           (sweep.extent() >= least_of_known_loop && (marks_.at(reader) & rom_mark::summing) != 0);
}

void Sweeps::settle(Ticks now) {
    for (auto entry = sweeps_.begin(); entry != sweeps_.end();) {
        if (now - entry->second.grew_at > longest_sweep_pause) {
            release(entry->second);
            entry = sweeps_.erase(entry);
        } else {
            ++entry;
        }
    }
}

void Sweeps::release(Sweep& sweep) {
    for (const RomSpan& span : sweep.held_back) {
        marks_.add(span.offset, sweep.is_checksum ? rom_mark::summed : rom_mark::read, span.length);
    }
    sweep.held_back.clear();
}

}  // namespace scarab::debugger::coverage
