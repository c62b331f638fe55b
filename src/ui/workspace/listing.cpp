#include "ui/workspace/listing.hpp"

#include <algorithm>
#include <utility>

#include "ui/workspace/desk.hpp"

namespace scarab::ui {

using debugger::Inspector;
using debugger::Line;

namespace {

constexpr int rows_kept_below = 3;

int rows_of(const Line& line) {
    return line.label.empty() ? 1 : 2;
}

}  // namespace

std::vector<Line> Listing::lines(const Inspector& inspector, int rows) const {
    std::vector<Line> found;
    for (u32 address = top_; rows > 0 && address < inspector.size_of(space_of(cpu_));) {
        found.push_back(inspector.disassemble(cpu_, address));
        rows -= rows_of(found.back());
        address = end_of(inspector, found.back());
    }
    return found;
}

u32 Listing::after(const Inspector& inspector, u32 address) const {
    const u32 next = end_of(inspector, inspector.disassemble(cpu_, address));
    return next < inspector.size_of(space_of(cpu_)) ? next : address;
}

u32 Listing::before(const Inspector& inspector, u32 address) const {
    u32 start = std::min(inspector.instruction_before(cpu_, address), address);
    for (u32 next = after(inspector, start); next < address && next > start;) {
        start = next;
        next = after(inspector, start);
    }
    return start;
}

void Listing::scroll(const Inspector& inspector, int count) {
    for (int line = 0; line < std::abs(count); ++line) {
        top_ = count > 0 ? after(inspector, top_) : before(inspector, top_);
    }
}

void Listing::scroll_to(u32 address) {
    top_ = cpu_ == Processor::M68k ? address & ~1U : address;
}

void Listing::reveal(const Inspector& inspector, Location where, int rows) {
    const Processor cpu = processor_in(where.space);
    const bool same_cpu = std::exchange(cpu_, cpu) == cpu;
    anchor_ = where.address;
    const int upper_rows = std::max(rows - rows_kept_below, 2);
    if (!same_cpu || !shows(inspector, anchor_, upper_rows)) {
        top_ = anchor_;
        scroll(inspector, -rows / 3);
        keep_in_sight(inspector, anchor_, upper_rows);
    }
}

void Listing::keep_in_sight(const Inspector& inspector, u32 address, int rows) {
    if (shows(inspector, address, rows)) {
        return;
    }
    const bool below = address > top_;
    anchor_ = top_ = address;
    for (int line = 0; below && line < rows; ++line) {
        const u32 lower = std::exchange(top_, before(inspector, top_));
        if (!shows(inspector, address, rows)) {
            top_ = lower;
            break;
        }
    }
}

u32 Listing::end_of(const Inspector& inspector, const Line& line) const {
    const u32 start = line.instruction.address;
    const u32 step = cpu_ == Processor::M68k ? 2 : 1;
    const u32 pc = inspector.pc(cpu_);
    u32 end = start + 1;
    for (; end < start + line.instruction.size && end != anchor_ && end != pc; ++end) {
        const Location inside = inspector.without_mirrors({space_of(cpu_), end});
        if (end % step == 0 && inspector.symbols().at(inside) != nullptr) {
            break;
        }
    }
    return end;
}

bool Listing::shows(const Inspector& inspector, u32 address, int rows) const {
    for (const Line& line : lines(inspector, rows)) {
        rows -= rows_of(line);
        if (line.instruction.address == address) {
            return rows >= 0;
        }
    }
    return false;
}

}  // namespace scarab::ui
