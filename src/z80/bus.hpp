// The Z80's pins. Plain memory is reached through page tables; all else through virtual calls.
#pragma once

#include <array>
#include <optional>

#include "base/clock.hpp"
#include "base/flow.hpp"
#include "base/wait_loops.hpp"

namespace scarab::z80 {

// The CPU's own notes on the instructions that it is running in one go; see core.hpp.
struct Burst {
    Ticks end = 0;
    Ticks next_check = 0;  // the end, or with stops the very next instruction
    u32 code_end = 0;      // addresses below this are in the first program page
};

// What a port gives to every read before some time.
struct SteadyByte {
    u8 value;
    Ticks until;
};

// Each call comes with `State::clock` at the start of the machine cycle; the bus adds any wait to
// that clock, and the CPU then adds the cycle's own length.
class Bus {
public:
    static constexpr int page_bits = 13;
    static constexpr u32 page_size = 1U << page_bits;
    static constexpr u32 page_count = 8;

    // Null for a page that takes the calls below. Opcodes and operands come from `program_pages`.
    std::array<const u8*, page_count> program_pages{};
    std::array<const u8*, page_count> read_pages{};
    std::array<u8*, page_count> write_pages{};

    // `run` returns at the first instruction boundary at or after this time. A call may lower it.
    Ticks deadline = 0;
    // The level of INT. It changes only between runs. Nothing drives the data bus, so it reads $FF.
    bool interrupt_line = false;
    // `run` also returns before an instruction that is marked here, unless that is its first.
    const Stops* stops = nullptr;
    bool skips_loops = true;
    Burst burst;
    FlowListener* flow_listener = nullptr;
    // Set to 1 by a write through a page, at its offset. The CPU never clears it.
    std::array<u8, page_size> written{};

    virtual u8 fetch(u16 address) { return read(address); }
    virtual u8 read(u16 address) = 0;
    virtual void write(u16 address, u8 value) = 0;
    virtual u8 read_port(u16 port) = 0;
    virtual void write_port(u16 port, u8 value) = 0;
    // Only for a read that takes no wait, and that may be left out if another follows.
    [[nodiscard]] virtual std::optional<SteadyByte> foresee(u16 /*address*/) const {
        return std::nullopt;
    }

protected:
    ~Bus() = default;
};

}  // namespace scarab::z80
