// What the running machine reports. Being observed changes nothing in it.
#pragma once

#include <bitset>

#include "base/flow.hpp"

namespace scarab {

enum class Actor : u8 { M68k, Z80, Dma };
enum class Direction : u8 { Read, Write, Fetch };

[[nodiscard]] constexpr Actor actor_of(Processor cpu) {
    return cpu == Processor::M68k ? Actor::M68k : Actor::Z80;
}

// A DMA counts as the 68000's.
[[nodiscard]] constexpr Processor processor_of(Actor actor) {
    return actor == Actor::Z80 ? Processor::Z80 : Processor::M68k;
}

// Those of the FM chip are 0 to 3.
enum class SoundPort : u8 { FmAddress1, FmData1, FmAddress2, FmData2, FmReset, Psg };

struct Event {
    enum class Kind : u8 {
        Instruction,  // the one at `where` is about to run
        Done,         // an instruction, or the entry to an interrupt, has ended
        BusCycle,     // on the actor's own bus, and over
        Borrowed,     // a cycle that is over on a bus that is not the actor's own
        VideoAccess,  // a word entered the FIFO or was read, or a fill or copy moved a byte
        Line,         // the V counter became `value`
        Frame,        // frame number `value` began
        VdpRegister,  // `where.address` is the register, which may be one that does not exist
        Dma,          // starting towards `where`; `value` is its length
        BankSwitch,   // `where` is the register; `value` is the Z80's bank, or the byte written
        SoundWrite,   // `where.address` is a `SoundPort`; it took effect at that chip's `present`
    };

    Kind kind = Kind::Instruction;
    Actor actor = Actor::M68k;
    Direction direction = Direction::Read;
    u8 size = 0;  // of an access, in bytes
    Location where{};
    u32 value = 0;
    u32 old = 0;  // what a write replaced
};

// Which of the frequent events an observer wants. It may be told of more.
struct Attention {
    struct OfBus {
        // By the low 16 bits of an address, which all its mirrors on the 68000's bus share.
        using Marks = std::bitset<0x10000>;
        // By the page numbers of that CPU's bus.
        using Pages = std::bitset<256>;

        // Instruction and Done. An observer may set it at any event.
        bool every_instruction = false;
        bool every_cycle = false;  // fetches too
        bool any_executed = false;
        Marks executed;
        Marks read;
        Marks written;
        Pages read_pages;
        Pages written_pages;
    };

    // With the flow alone, the only event to count on is Frame, and the rest of this is
    // ignored. The VDP and an idle Z80 may then lag until the frame ends.
    enum class Scope : u8 { Events, Flow, M68kFlow };

    Scope scope = Scope::Events;
    PerProcessor<OfBus> buses;
    bool lines = true;
    bool video_accesses = false;
    bool sound_writes = false;
};

class Observer : public FlowListener {
public:
    virtual void notice(const Event& event) = 0;

protected:
    ~Observer() = default;
};

}  // namespace scarab
