#include "debugger/timing/routines.hpp"

#include "machine/machine.hpp"

namespace scarab::debugger::timing {

namespace {

// The targets of BSR and JSR, by word. Any word may be data, but only a target where an instruction
// really starts does harm. A short BSR is too easily an operand, so its target must follow an RTS.
std::vector<bool> called_words(std::span<const u8> rom) {
    constexpr u16 bsr = 0x6100;
    constexpr u16 jsr_word = 0x4EB8;
    constexpr u16 jsr_long = 0x4EB9;
    constexpr u16 jsr_relative = 0x4EBA;
    constexpr u16 rts = 0x4E75;
    const auto size = static_cast<u32>(std::min<std::size_t>(rom.size(), 0x400000));
    std::vector<bool> called(size / 2 + 1);
    const auto mark = [&](u32 target, bool is_sure) {
        if (target >= 2 && target < size && target % 2 == 0 &&
            (is_sure || load_be16(&rom[target - 2]) == rts)) {
            called[target / 2] = true;
        }
    };
    for (u32 at = 0; at + 6 <= size; at += 2) {
        const u16 opcode = load_be16(&rom[at]);
        if (opcode == bsr || opcode == jsr_relative) {
            mark(at + 2 + static_cast<s16>(load_be16(&rom[at + 2])), true);
        } else if ((opcode & 0xFF00) == bsr) {
            mark(at + 2 + static_cast<s8>(opcode), false);
        } else if (opcode == jsr_word) {
            mark(static_cast<s16>(load_be16(&rom[at + 2])), true);
        } else if (opcode == jsr_long) {
            mark(load_be32(&rom[at + 2]), true);
        }
    }
    return called;
}

// A name that the user has put into unknown code says nothing of where the routine ends.
const Label* trusted_holder(const SymbolTable& symbols, Location where) {
    const Label* holder = symbols.holder_of(where);
    return holder != nullptr && holder->is_users && symbols.anchor_of(where).empty() ? nullptr
                                                                                     : holder;
}

}  // namespace

std::string routine_name(Routine routine, Processor cpu, const Inspector& inspector) {
    if (routine.kind == Routine::Kind::TopLevel) {
        return "(top level)";
    }
    if (routine.kind == Routine::Kind::Interrupt) {
        return '(' + (cpu == Processor::M68k ? vector_name(routine.address) : "interrupt") + ')';
    }
    const Location where{space_of(cpu), routine.address};
    const SymbolTable& symbols = inspector.symbols();
    if (const Label* label = symbols.at(where)) {
        return label->name;
    }
    return trusted_holder(symbols, where) != nullptr ? symbols.label_of(where)
                                                     : address_text(where);
}

u64 fingerprint_of(const SymbolTable& symbols) {
    u64 hash = 0;
    for (const Label& label : symbols.all()) {
        hash = hash * 0x100000001B3 + place_order(label.where) + 1;
    }
    return hash;
}

RoutineFinder::Place RoutineFinder::look_up(u32 address, const Inspector& inspector) {
    const Location where{space_of(cpu_), address};
    if (const Label* holder = trusted_holder(inspector.symbols(), where)) {
        return {address, holder->where.address};
    }
    if (cpu_ == Processor::M68k && called_.empty()) {
        called_ = called_words(inspector.machine().rom().file());
    }
    const bool is_called = address / 2 < called_.size() && called_[address / 2];
    const Label* label = inspector.symbols().at(where);
    return {address, nowhere, is_called || (label != nullptr && label->is_users)};
}

u32 CallTree::child(u32 parent, Routine routine) {
    if (nodes_[parent].depth == deepest) {
        parent = nodes_[parent].parent;
    }
    const auto key_under = [&](u32 node) { return u64{node} << 32 | routine.key(); };
    if (nodes_.size() >= most_paths && !children_.contains(key_under(parent))) {
        while (parent != root && nodes_[parent].routine.kind != Routine::Kind::Interrupt) {
            parent = nodes_[parent].parent;
        }
    }
    const auto [entry, is_new] = children_.try_emplace(key_under(parent), nodes_.size());
    if (is_new) {
        Node node{routine, parent, nodes_[parent].depth + 1};
        for (u32 above = parent; above != root; above = nodes_[above].parent) {
            node.recurs |= nodes_[above].routine == routine;
        }
        nodes_.push_back(node);
    }
    return entry->second;
}

}  // namespace scarab::debugger::timing
