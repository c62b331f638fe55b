#include "m68k/rig.hpp"

#include <fmt/core.h>

#include <array>

namespace scarab::m68k {

std::ostream& operator<<(std::ostream& out, const BusCycle& cycle) {
    constexpr std::array names{"fetch", "read", "write", "write-after-test", "acknowledge"};
    return out << fmt::format("{}: {} {:06X}={:0{}X}", cycle.cycle,
                              names.at(static_cast<std::size_t>(cycle.access)), cycle.address,
                              cycle.data, cycle.is_byte ? 2 : 4);
}

u16 RecordingBus::word_at(u32 address) const {
    const auto found = memory.find(address);
    return found == memory.end() ? 0 : found->second;
}

u32 RecordingBus::long_at(u32 address) const {
    return u32{word_at(address)} << 16 | word_at(address + 2);
}

void RecordingBus::set_words(u32 address, const std::vector<u16>& words) {
    for (const u16 word : words) {
        memory[address] = word;
        address += 2;
    }
}

void RecordingBus::set_long(u32 address, u32 value) {
    set_words(address, {static_cast<u16>(value >> 16), static_cast<u16>(value)});
}

u8 RecordingBus::read_byte(u32 address, Space space) {
    const auto value = static_cast<u8>(word_at(address & ~1U) >> (bit<0>(address) ? 0 : 8));
    record(space == Space::Program ? Access::Fetch : Access::Read, address, value, true);
    return value;
}

u16 RecordingBus::read_word(u32 address, Space space) {
    const u16 value = word_at(address);
    record(space == Space::Program ? Access::Fetch : Access::Read, address, value, false);
    return value;
}

void RecordingBus::write_byte(u32 address, u8 value) {
    record(Access::Write, address, value, true);
    set_byte(address, value);
}

void RecordingBus::write_word(u32 address, u16 value) {
    record(Access::Write, address, value, false);
    memory[address] = value;
}

void RecordingBus::write_after_test(u32 address, u8 value) {
    record(Access::WriteAfterTest, address, value, true);
    set_byte(address, value);
}

void RecordingBus::acknowledge_interrupt(int level) {
    record(Access::Acknowledge, static_cast<u32>(level), 0, false);
}

void RecordingBus::record(Access access, u32 address, u32 data, bool is_byte) {
    if (address == hanging_address) {
        throw BusHang{};
    }
    log.push_back({cycles(), access, address, data, is_byte});
    open_bus_log.push_back(cpu.open_bus());
    cpu.clock += wait_cycles * ticks_per_m68k_cycle;
}

void RecordingBus::set_byte(u32 address, u8 value) {
    u16& word = memory[address & ~1U];
    word = static_cast<u16>(bit<0>(address) ? (word & 0xFF00) | value : (word & 0xFF) | value << 8);
}

Rig::Rig(const std::vector<u16>& program) {
    for (u32 vector = 2; vector < 48; ++vector) {
        set_long(4 * vector, handler(vector));
    }
    set_words(start, program);
    cpu.a(7) = supervisor_stack;
    cpu.inactive_stack_pointer = user_stack;
    cpu.next_opcode = word_at(start);
    cpu.prefetched = word_at(start + 2);
    cpu.prefetch_address = start + 2;
}

s64 Rig::step() {
    const s64 before = cycles();
    m68k::step(cpu, *this);
    return cycles() - before;
}

void Rig::run_until(s64 cycle) {
    deadline = cycle * ticks_per_m68k_cycle;
    run(cpu, *this);
}

}  // namespace scarab::m68k
