// A Z80 with 64 KB of memory, and a log of the calls that reach its bus.
#pragma once

#include <deque>
#include <initializer_list>
#include <ostream>
#include <string>
#include <vector>

#include "z80/cpu.hpp"

namespace scarab::z80 {

enum class Access : u8 { Read, Write, In, Out };

struct BusCycle {
    Ticks t_state;  // the first of the machine cycle
    Access access;
    u16 address;
    u8 value;

    bool operator==(const BusCycle&) const = default;
};

std::ostream& operator<<(std::ostream& out, const BusCycle& cycle);

using BusLog = std::vector<BusCycle>;

// Names the first register that differs, or is empty.
[[nodiscard]] std::string difference(const State& left, const State& right);

// No page is mapped at first, so that every access is logged.
struct Rig final : Bus {
    State cpu;
    std::vector<u8> memory = std::vector<u8>(0x10000);
    std::deque<u8> port_input;  // $FF follows
    BusLog log;
    Ticks wait = 0;               // added by every call
    bool write_ends_run = false;  // by lowering the deadline

    // Places the program at 0, with F clear and SP at $8000.
    Rig(std::initializer_list<u8> program = {});

    void place(u16 address, std::initializer_list<u8> bytes);
    void map_page(u32 page);
    // Gives the T-states that the steps took.
    Ticks step(int count = 1);
    void run_until(Ticks t_state);
    [[nodiscard]] Ticks t_state() const { return cpu.clock / ticks_per_z80_cycle; }
    [[nodiscard]] u16 word_at(u16 address) const;

    u8 read(u16 address) override;
    void write(u16 address, u8 value) override;
    u8 read_port(u16 port) override;
    void write_port(u16 port, u8 value) override;

private:
    void record(Access access, u16 address, u8 value);
};

}  // namespace scarab::z80
