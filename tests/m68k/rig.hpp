// A 68000 on a bus that has no page tables and records every cycle.
#pragma once

#include <map>
#include <optional>
#include <ostream>
#include <vector>

#include "m68k/cpu.hpp"

namespace scarab::m68k {

// Fetch is any read of program space.
enum class Access : u8 { Fetch, Read, Write, WriteAfterTest, Acknowledge };

struct BusCycle {
    s64 cycle;
    Access access;
    u32 address;  // or the interrupt level
    u32 data = 0;
    bool is_byte = false;

    bool operator==(const BusCycle&) const = default;
};
using BusLog = std::vector<BusCycle>;

std::ostream& operator<<(std::ostream& out, const BusCycle& cycle);

class RecordingBus : public Bus {
public:
    State cpu;
    BusLog log;
    std::map<u32, u16> memory;  // by even address; the rest reads as 0
    std::optional<u32> hanging_address;
    int wait_cycles = 0;  // added to every access
    std::vector<u16> open_bus_log;

    [[nodiscard]] u16 word_at(u32 address) const;
    [[nodiscard]] u32 long_at(u32 address) const;
    void set_words(u32 address, const std::vector<u16>& words);
    void set_long(u32 address, u32 value);
    [[nodiscard]] s64 cycles() const { return cpu.clock / ticks_per_m68k_cycle; }

    u8 read_byte(u32 address, Space space) override;
    u16 read_word(u32 address, Space space) override;
    void write_byte(u32 address, u8 value) override;
    void write_word(u32 address, u16 value) override;
    void write_after_test(u32 address, u8 value) override;
    void acknowledge_interrupt(int level) override;

private:
    void record(Access access, u32 address, u32 data, bool is_byte);
    void set_byte(u32 address, u8 value);
};

// In supervisor mode at cycle 0, with a program in the queue and every vector leading somewhere.
struct Rig : RecordingBus {
    static constexpr u32 start = 0x1000;
    static constexpr u32 supervisor_stack = 0x8000;
    static constexpr u32 user_stack = 0x7000;
    static constexpr u32 handler(u32 vector) { return 0x4000 + 0x10 * vector; }

    explicit Rig(const std::vector<u16>& program);

    // Gives the cycles taken.
    s64 step();
    void run_until(s64 cycle);
    [[nodiscard]] u32 ccr() const { return cpu.sr() & 0x1FU; }
};

}  // namespace scarab::m68k
