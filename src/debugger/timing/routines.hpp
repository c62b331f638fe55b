// What time is charged to, and the paths of calls that lead there.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "debugger/inspector.hpp"

namespace scarab::debugger::timing {

struct Routine {
    enum class Kind : u8 {
        TopLevel,   // code without a name that nothing called
        Interrupt,  // the CPU's own way to a handler; `address` is the vector
        Code,
    };

    Kind kind = Kind::TopLevel;
    u32 address = 0;

    [[nodiscard]] static Routine at(u32 address) { return {Kind::Code, address}; }
    [[nodiscard]] u32 key() const { return u32{static_cast<u8>(kind)} << 24 | address; }

    bool operator==(const Routine&) const = default;
};

// Its label or its address; in brackets for what is no code.
[[nodiscard]] std::string routine_name(Routine routine, Processor cpu, const Inspector& inspector);

// Changes when a label is added, removed or moved.
[[nodiscard]] u64 fingerprint_of(const SymbolTable& symbols);

// It remembers its answers, so the symbols and the ROM must stay the same.
class RoutineFinder {
public:
    static constexpr u32 nowhere = 0xFFFFFFFF;

    struct Place {
        u32 address = nowhere;
        u32 holder = nowhere;   // the label of a symbol file that it lies under
        bool is_entry = false;  // without a holder: something calls it, or the user has named it
    };

    explicit RoutineFinder(Processor cpu) : cpu_{cpu} {}

    [[nodiscard]] Place place(u32 address, const Inspector& inspector) {
        Place& known = known_[(cpu_ == Processor::M68k ? address / 2 : address) % most_known];
        if (known.address != address) {
            known = look_up(address, inspector);
        }
        return known;
    }

private:
    static constexpr u32 most_known = 0x4000;

    [[nodiscard]] Place look_up(u32 address, const Inspector& inspector);

    Processor cpu_;
    std::vector<Place> known_{most_known};
    std::vector<bool> called_;  // by word of the ROM; empty until it is needed
};

// A node is a routine on one path of calls. Each interrupt starts a path of its own.
class CallTree {
public:
    static constexpr u32 root = 0;  // stands for no routine
    // What lies deeper is listed at this depth.
    static constexpr u32 deepest = 128;
    // Past this many, a new path is listed by its last routine alone.
    static constexpr std::size_t most_paths = 250'000;

    struct Node {
        Routine routine;
        u32 parent = root;  // always an earlier node
        u32 depth = 0;
        bool recurs = false;  // the same routine is further up the path
    };

    [[nodiscard]] u32 child(u32 parent, Routine routine);
    [[nodiscard]] const Node& operator[](u32 node) const { return nodes_[node]; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }

private:
    std::vector<Node> nodes_{1};
    std::unordered_map<u64, u32> children_;
};

}  // namespace scarab::debugger::timing
