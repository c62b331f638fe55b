// The 68000's pins. Plain memory is reached through page tables; all else through virtual calls.
#pragma once

#include <array>
#include <optional>

#include "base/clock.hpp"
#include "base/flow.hpp"
#include "base/wait_loops.hpp"

namespace scarab::m68k {

// What a read is for.
enum class Space : u8 { Data, Program };

// Thrown by a bus whose access never completes. The CPU catches it and halts.
struct BusHang {};

// The CPU's own notes on the instructions that it is running in one go; see refresh.hpp.
struct Batch {
    Ticks margin = 0;      // the batch ends this long before the deadline
    Ticks next_check = 0;  // that end, or with stops the very next instruction
    Ticks instruction_start = -1;

    void end() {
        margin = never;
        next_check = 0;
    }
};

// What a port would give now, and a time before which the bits that were asked about stay so.
struct SteadyWord {
    u16 value;
    Ticks until;
};

// Addresses have 24 bits, and are even for words. Each call comes with `State::clock` at the start
// of the bus cycle; the bus adds any wait to that clock, and the CPU then adds the four cycles.
class Bus {
public:
    static constexpr int page_bits = 16;
    static constexpr u32 page_size = 1U << page_bits;
    static constexpr u32 page_count = 256;

    // Big-endian bytes, or null for a page that takes the calls below. Only the prefetch queue
    // reads through `program_pages`.
    std::array<const u8*, page_count> program_pages{};
    std::array<const u8*, page_count> read_pages{};
    std::array<u8*, page_count> write_pages{};

    // `run` returns at the first instruction boundary at or after this time. A bus call may lower
    // it, and so does the CPU when the interrupt mask drops.
    Ticks deadline = 0;
    // `run` also returns before an instruction that is marked here, unless that is its first.
    const Stops* stops = nullptr;
    bool skips_loops = true;
    bool is_watched = false;  // RAM may then lack its pages, and a port stop being foreseen
    Batch batch;
    FlowListener* flow_listener = nullptr;
    // Set to 1 by a write through a page, at its offset. The CPU never clears it.
    std::array<u8, page_size> written{};

    virtual u16 fetch_word(u32 address) { return read_word(address, Space::Program); }
    virtual u8 read_byte(u32 address, Space space) = 0;
    virtual u16 read_word(u32 address, Space space) = 0;
    virtual void write_byte(u32 address, u8 value) = 0;
    virtual void write_word(u32 address, u16 value) = 0;
    // The second half of TAS's indivisible cycle. It never goes through the page tables.
    virtual void write_after_test(u32 address, u8 value) = 0;
    // Every interrupt is auto-vectored. The CPU itself waits for its E clock.
    virtual void acknowledge_interrupt(int level) = 0;
    // Only for a port that adds no wait, hides a refresh, and of whose reads just the last two
    // leave a trace.
    [[nodiscard]] virtual std::optional<SteadyWord> foresee(u32 /*address*/, u16 /*tested*/,
                                                            u16 /*undriven*/) const {
        return std::nullopt;
    }

    // For after anything that may have changed the deadline or the stops.
    void plan_batch() { batch.next_check = stops == nullptr ? deadline - batch.margin : 0; }

protected:
    ~Bus() = default;
};

}  // namespace scarab::m68k
