// All that both CPUs, the DMA and the user did in one run.
#pragma once

#include <limits>

#include "debugger/origins/snapshot.hpp"
#include "debugger/origins/touches.hpp"
#include "formats/cheat.hpp"

namespace scarab {
class Timeline;
}

namespace scarab::debugger {

struct Record {
    static constexpr u32 none = std::numeric_limits<u32>::max();

    // An instruction, the entry to an interrupt, a DMA, a reset or an edit.
    struct Deed {
        Write::Author author = Write::Author::Instruction;
        Processor cpu = Processor::M68k;
        CodeBytes code{};
        u32 first_entry = 0;
        u32 last_entry = 0;
        u32 before = none;  // in `registers`
        u32 after = none;
        u32 cause = none;      // the deed whose site stands for it
        u32 exception = none;  // in `exceptions`, which has resets too
        u32 detail = none;     // in `dmas`, or in `set_registers`
        s64 frame = 0;
    };

    struct Access {
        Touch touch;
        u32 bus_address = 0;  // of its first byte, on the bus of the deed's CPU
        u8 bus_size = 0;      // of that cycle
        // The cycle itself may lead elsewhere, as to video memory or the other CPU's bus. What it
        // reached there comes just before it.
        bool is_cycle = false;
        bool lands = true;
    };

    struct Entry {
        enum class Kind : u8 { Begin, Access, End };

        Moment moment;
        u32 deed = 0;
        u32 access = none;
        Kind kind = Kind::Begin;
    };

    struct Begun {
        u32 deed = 0;
        Moment moment;
    };

    // Replays the run that frame `frame` is in, as far as the present. It reuses its memory.
    void make(Past& past, s64 frame);

    // How many entries there are up to and including that moment's.
    [[nodiscard]] u32 entries_until(const Moment& moment) const;
    // Among the first `count` entries. The write lacks the start of a DMA from an earlier run.
    [[nodiscard]] std::optional<Write> last_write(const Holder& holder, u32 count,
                                                  bool only_changes, WriteSieve& sieve) const;
    // Of that CPU's deed under way after the first `count` entries, or else its last.
    [[nodiscard]] std::optional<u32> deed_at(Processor cpu, u32 count) const;
    [[nodiscard]] std::vector<Write> intended_writes(u32 deed) const;
    [[nodiscard]] std::optional<Site> site_of(u32 deed) const;
    [[nodiscard]] u32 value_after(const Holder& holder, u32 count) const;

    s64 run = 0;
    s64 last_frame = 0;                    // that is known to begin in it
    std::shared_ptr<const Machine> start;  // after the edits that are there
    std::vector<Entry> entries;            // in order
    std::vector<Deed> deeds;
    std::vector<Access> accesses;
    std::vector<RegisterValues> registers;
    std::vector<FlowEvent> exceptions;
    std::vector<DmaRun> dmas;
    std::vector<Holder> set_registers;
    std::vector<Begun> interrupts;  // with the last moment at which their CPU stood still
    u32 last_dma = none;            // the deed of the last that began in it

private:
    [[nodiscard]] u8 byte_after(Location where, u32 count) const;

    // The place and the entry of each byte that is written, sorted. It is made when first needed.
    mutable std::optional<std::vector<std::pair<u64, u32>>> written_bytes_;
};

// Those in force once the edits at the start of that run have been made.
[[nodiscard]] std::vector<Cheat> cheats_in(const Timeline& timeline, s64 run);

}  // namespace scarab::debugger
