// Looks at a machine without changing it, and puts names to what it finds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/disassembly.hpp"
#include "base/files.hpp"
#include "base/flow.hpp"
#include "base/location.hpp"
#include "debugger/symbols/symbol_table.hpp"

namespace scarab {
class Machine;
}

namespace scarab::debugger {

class RomMarks;

// "$FF8000", "z80:$0038", "vram:$C000": as it can be typed.
[[nodiscard]] std::string address_text(Location where);

// Such as "address error" or "vertical interrupt".
[[nodiscard]] std::string vector_name(unsigned vector);

// One of the console's memories, for a viewer to offer.
struct MemoryArea {
    std::string name;
    Location start;
    u32 size = 0;
};

struct BeamPosition {
    s64 frame = 0;
    int line = 0;   // the V counter's nine bits
    int ticks = 0;  // since it changed
};

struct Line {
    Disassembly instruction;
    Bytes bytes;
    std::string label;  // of exactly this address
    std::optional<SourcePosition> source;
    // For the instruction at PC, such as "[$FF8000 score].w = $0012" or "taken". For any other,
    // only what a constant means to the VDP's control port.
    std::string effects;
    bool at_pc = false;
};

class Inspector {
public:
    Inspector(const Machine& machine, const SymbolTable& symbols, const RomMarks* marks = nullptr)
        : machine_{&machine}, symbols_{&symbols}, marks_{marks} {}

    [[nodiscard]] const Machine& machine() const { return *machine_; }
    [[nodiscard]] const SymbolTable& symbols() const { return *symbols_; }
    // The code/data log's, which guide the disassembler; or null.
    [[nodiscard]] const RomMarks* marks() const { return marks_; }

    [[nodiscard]] std::vector<MemoryArea> memory_areas() const;
    [[nodiscard]] u32 size_of(Space space) const;
    // As `scarab::peek`, with zero for a port or a gap.
    [[nodiscard]] u8 peek(Location where) const;
    // Little-endian in the Z80's space, big-endian in the others.
    [[nodiscard]] u32 peek(Location where, unsigned size) const;
    [[nodiscard]] Bytes peek_range(Location start, u32 length) const;
    [[nodiscard]] Location without_mirrors(Location where) const;

    // The instruction under way, or else the next.
    [[nodiscard]] u32 pc(Processor cpu) const;
    // Empty while it simply runs; else such as "held by a DMA" or "held in reset".
    [[nodiscard]] std::string activity(Processor cpu) const;
    [[nodiscard]] BeamPosition beam() const;

    // The label or hardware port at exactly this address, or empty.
    [[nodiscard]] std::string name_at(Location where) const;
    // "name" or "name+$1A", or empty.
    [[nodiscard]] std::string label_of(Location where) const;
    // "$000412 <name+$1A>", or the address alone.
    [[nodiscard]] std::string describe(Location where) const;

    // Away from PC, what would run over a label or over PC is given as data, so that a listing
    // falls into step there.
    [[nodiscard]] Line disassemble(Processor cpu, u32 address) const;
    // Where the `count`th instruction before `address` starts: a guess, helped by labels. It stops
    // at address 0.
    [[nodiscard]] u32 instruction_before(Processor cpu, u32 address, int count = 1) const;

private:
    const Machine* machine_;
    const SymbolTable* symbols_;
    const RomMarks* marks_;
};

}  // namespace scarab::debugger
