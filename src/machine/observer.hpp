// What the running machine reports. Being observed changes nothing in it.
#pragma once

#include <array>
#include <bitset>

#include "base/flow.hpp"
#include "base/location.hpp"

namespace scarab {

enum class Actor : u8 { M68k, Z80, Dma };
enum class Direction : u8 { Read, Write, Fetch };

struct Event {
    enum class Kind : u8 {
        M68kInstruction,  // about to run, at `where`
        M68kIdle,         // stopped or halted, and about to let time pass
        Z80Instruction,   // about to run, at `where`
        MainBusAccess,    // done
        Z80BusAccess,     // done
        VideoAccess,      // a word entered the FIFO or was read, or a fill or copy moved a byte
        Line,             // the V counter became `value`
        Frame,            // frame number `value` began
        VdpRegister,      // `where.address` is the register, which may be one that does not exist
        Dma,              // starting towards `where`; `value` is the length
        BankSwitch,       // `where` is the register that was written
    };

    Kind kind = Kind::M68kInstruction;
    Actor actor = Actor::M68k;
    Direction direction = Direction::Read;
    u8 size = 0;
    Location where{};
    u32 value = 0;
    u32 old = 0;  // what a write replaced
};

// Which instructions and accesses an observer is told of. It may be told of more.
struct Attention {
    struct OfCpu {
        using Marks = std::bitset<0x10000>;

        bool every_instruction = false;
        bool every_bus_cycle = false;  // fetches too
        bool any_executed = false;     // whether `executed` has a mark
        // By the low 16 bits of an address, which all its mirrors on the 68000's bus share.
        Marks executed;
        Marks read;
        Marks written;
        // The pages that hold any of those.
        std::bitset<256> read_pages;
        std::bitset<256> written_pages;
    };

    std::array<OfCpu, 2> cpus;
    bool video_accesses = false;

    [[nodiscard]] OfCpu& of(Processor cpu) { return cpus[static_cast<unsigned>(cpu)]; }
    [[nodiscard]] const OfCpu& of(Processor cpu) const { return cpus[static_cast<unsigned>(cpu)]; }
};

class Observer {
public:
    // It may throw, to stop the machine. Only after M68kInstruction and M68kIdle can the machine
    // then run on; otherwise its state is good to look at, and must be restored before it runs.
    virtual void notice(const Event& event) = 0;
    virtual void flowed(Processor cpu, const FlowEvent& event) = 0;

protected:
    ~Observer() = default;
};

}  // namespace scarab
