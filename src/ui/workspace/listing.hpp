// The stretch of code that a disassembly shows, and how it scrolls.
#pragma once

#include <vector>

#include "debugger/inspector.hpp"

namespace scarab::ui {

// A line with a label takes two rows.
class Listing {
public:
    [[nodiscard]] Processor cpu() const { return cpu_; }
    [[nodiscard]] u32 top() const { return top_; }

    // At least enough lines to fill the rows, unless the space ends first. Bytes can be decoded in
    // several ways, so a line always starts at a label, at PC and at the address last revealed.
    [[nodiscard]] std::vector<debugger::Line> lines(const debugger::Inspector& inspector,
                                                    int rows) const;
    // Where the line after or before the one at `address` starts; at the ends, `address`.
    [[nodiscard]] u32 after(const debugger::Inspector& inspector, u32 address) const;
    [[nodiscard]] u32 before(const debugger::Inspector& inspector, u32 address) const;

    void scroll(const debugger::Inspector& inspector, int count);
    void scroll_to(u32 address);
    // Stays as it is if `where` is well in sight, or else puts it a third of the way down.
    void reveal(const debugger::Inspector& inspector, Location where, int rows);
    // Scrolls as little as it can.
    void keep_in_sight(const debugger::Inspector& inspector, u32 address, int rows);

private:
    [[nodiscard]] u32 end_of(const debugger::Inspector& inspector,
                             const debugger::Line& line) const;
    [[nodiscard]] bool shows(const debugger::Inspector& inspector, u32 address, int rows) const;

    Processor cpu_ = Processor::M68k;
    u32 top_ = 0;
    u32 anchor_ = 0;
};

}  // namespace scarab::ui
