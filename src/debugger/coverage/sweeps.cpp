#include "debugger/coverage/sweeps.hpp"

#include <algorithm>

namespace scarab::debugger::coverage {

namespace {

constexpr std::size_t most_sweeps = 8;
// An unrolled loop may read its words in any order.
constexpr u32 widest_sweep_step = 64;
constexpr Ticks longest_sweep_pause = 16 * ticks_per_line;

}  // namespace

void Sweeps::add(RomSpan read, u32 reader, Ticks now) {
    Sweep& sweep = sweep_near(read.offset);
    sweep.last = read.offset;
    sweep.read_at = now;
    if (read.offset < sweep.low || read.end() > sweep.high) {
        sweep.low = std::min(sweep.low, read.offset);
        sweep.high = std::max(sweep.high, read.end());
        sweep.grew_at = now;
        sweep.instructions_passed += (marks_.at(read.offset) & rom_mark::start) != 0 ? 1 : 0;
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
    }
}

// A replay may begin in the middle of a checksum, past all the code. Its loop is known by then.
bool Sweeps::seems_checksum(const Sweep& sweep, u32 reader) const {
    constexpr u32 work_ram_size = 0x10000;
    constexpr u32 least_instructions = 4;
    constexpr u32 least_of_known_loop = 0x400;
    return (sweep.instructions_passed >= least_instructions &&
            sweep.extent() > std::min(work_ram_size, marks_.size() / 2)) ||
           (sweep.extent() >= least_of_known_loop && (marks_.at(reader) & rom_mark::summing) != 0);
}

Sweeps::Sweep& Sweeps::sweep_near(u32 offset) {
    for (Sweep& sweep : sweeps_) {
        if (offset - sweep.last + widest_sweep_step <= 2 * widest_sweep_step) {
            return sweep;
        }
    }
    if (sweeps_.size() < most_sweeps) {
        return sweeps_.emplace_back(Sweep{offset, offset, offset});
    }
    // The longest stays, so that it outlasts an interrupt that reads many tables.
    std::iter_swap(sweeps_.begin(), std::ranges::max_element(sweeps_, {}, &Sweep::extent));
    Sweep& oldest =
        *std::ranges::min_element(sweeps_.begin() + 1, sweeps_.end(), {}, &Sweep::read_at);
    release(oldest);
    oldest = {
        .last = offset, .low = offset, .high = offset, .held_back = std::move(oldest.held_back)};
    return oldest;
}

void Sweeps::settle(Ticks now) {
    const auto has_stopped = [&](const Sweep& sweep) {
        return now - sweep.grew_at > longest_sweep_pause;
    };
    for (Sweep& sweep : sweeps_) {
        if (has_stopped(sweep)) {
            release(sweep);
        }
    }
    std::erase_if(sweeps_, has_stopped);
}

void Sweeps::release(Sweep& sweep) {
    for (const RomSpan& span : sweep.held_back) {
        marks_.add(span.offset, sweep.is_checksum ? rom_mark::summed : rom_mark::read, span.length);
    }
    sweep.held_back.clear();
}

}  // namespace scarab::debugger::coverage
