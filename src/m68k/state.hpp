// Everything the 68000 remembers from one instruction to the next.
#pragma once

#include <array>
#include <utility>

#include "base/clock.hpp"
#include "base/fields.hpp"

namespace scarab::m68k {

// Only an interrupt or a reset ends Stopped. Halted follows a double fault or a bus cycle that
// never completes, and only a reset ends it.
enum class Activity : u8 { Running, Stopped, Halted };

// The condition codes, one byte each, so that an instruction stores them without reading first.
struct Flags {
    bool carry = false;
    bool overflow = false;
    bool zero = false;
    bool negative = false;
    bool extend = false;

    bool operator==(const Flags&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("carry", self.carry);
        visit("overflow", self.overflow);
        visit("zero", self.zero);
        visit("negative", self.negative);
        visit("extend", self.extend);
    }
};

struct State {
    std::array<u32, 16> registers{};  // D0-D7, then A0-A7
    u32 inactive_stack_pointer = 0;   // whichever of USP and SSP is not A7

    // The prefetch queue. Between instructions it holds the next opcode and the word after it.
    u32 prefetch_address = 2;  // where `prefetched` came from
    u16 next_opcode = 0;
    u16 prefetched = 0;
    u16 opcode = 0;          // of the instruction under way, for an address error to report
    u32 opcode_address = 0;  // only for a debugger

    Flags flags;
    u8 mask = 7;
    bool supervisor = true;
    bool trace = false;
    bool trace_pending = false;  // the instruction under way ends in a trace exception
    Activity activity = Activity::Running;

    Ticks clock = 0;
    // The first instruction to start at or after this time waits for memory refresh. A bus call may
    // put it off.
    Ticks next_refresh = never;

    [[nodiscard]] constexpr u32& d(unsigned number) { return registers[number]; }
    [[nodiscard]] constexpr u32 d(unsigned number) const { return registers[number]; }
    [[nodiscard]] constexpr u32& a(unsigned number) { return registers[std::size_t{8} + number]; }
    [[nodiscard]] constexpr u32 a(unsigned number) const {
        return registers[std::size_t{8} + number];
    }
    [[nodiscard]] constexpr u32 usp() const { return supervisor ? inactive_stack_pointer : a(7); }
    [[nodiscard]] constexpr u32 ssp() const { return supervisor ? a(7) : inactive_stack_pointer; }

    // Where the next instruction starts. Meaningful between instructions.
    [[nodiscard]] constexpr u32 instruction_address() const { return prefetch_address - 2; }
    // What undriven data lines read as.
    [[nodiscard]] constexpr u16 open_bus() const { return prefetched; }
    [[nodiscard]] constexpr int interrupt_mask() const { return mask; }

    [[nodiscard]] constexpr u16 sr() const {
        return static_cast<u16>(trace << 15 | supervisor << 13 | mask << 8 | flags.extend << 4 |
                                flags.negative << 3 | flags.zero << 2 | flags.overflow << 1 |
                                flags.carry << 0);
    }

    constexpr void begin_instruction() {
        opcode = next_opcode;
        opcode_address = instruction_address();
    }

    constexpr void set_ccr(u32 value) {
        flags = {bit<0>(value), bit<1>(value), bit<2>(value), bit<3>(value), bit<4>(value)};
    }

    // Changing mode also changes which stack pointer is A7.
    constexpr void set_supervisor(bool wanted) {
        if (wanted != supervisor) {
            supervisor = wanted;
            std::swap(a(7), inactive_stack_pointer);
        }
    }

    constexpr void set_sr(u32 value) {
        set_ccr(value);
        mask = static_cast<u8>(bits<10, 8>(value));
        set_supervisor(bit<13>(value));
        trace = bit<15>(value);
    }

    bool operator==(const State&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("registers", self.registers);
        visit("inactive_stack_pointer", self.inactive_stack_pointer);
        visit("prefetch_address", self.prefetch_address);
        visit("next_opcode", self.next_opcode);
        visit("prefetched", self.prefetched);
        visit("opcode", self.opcode);
        visit("opcode_address", self.opcode_address);
        visit("flags", self.flags);
        visit("mask", self.mask, Bits{3});
        visit("supervisor", self.supervisor);
        visit("trace", self.trace);
        visit("trace_pending", self.trace_pending);
        visit("activity", self.activity, Between{Activity::Running, Activity::Halted});
        visit("clock", self.clock, Between{0, never});
        visit("next_refresh", self.next_refresh, Between{0, never});
    }
};

}  // namespace scarab::m68k
