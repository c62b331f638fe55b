// The machine cycles from which instructions are made. Each moves the clock by its own length.
#pragma once

#include <algorithm>

#include "z80/bus.hpp"
#include "z80/state.hpp"

namespace scarab::z80 {

[[nodiscard]] constexpr u8 high_byte(u16 word) {
    return static_cast<u8>(word >> 8);
}

[[nodiscard]] constexpr u8 low_byte(u16 word) {
    return static_cast<u8>(word);
}

[[nodiscard]] constexpr u16 make_word(u8 high, u8 low) {
    return static_cast<u16>(high << 8 | low);
}

// The clock and R in one number, so that an instruction moves both with one addition: ticks since
// `Burst::next_check`, above a count of opcode fetches. It is negative until that check is due.
using Progress = s64;
inline constexpr int fetch_count_bits = 16;
inline constexpr Progress fetch_count_mask = (1 << fetch_count_bits) - 1;

[[nodiscard]] constexpr Progress progress_of(int t_states, int opcode_fetches = 0) {
    return (t_states * ticks_per_z80_cycle << fetch_count_bits) + opcode_fetches;
}

// All that is not plain memory. Each makes the state current, and gives the progress to go on with.
namespace slow {
struct Read {
    Progress progress;
    u8 value;
};
[[gnu::cold]] Read fetch(State& state, Bus& bus, u16 pc, Progress progress);
Read read(State& state, Bus& bus, u16 pc, Progress progress, u16 address);
[[gnu::cold]] Read read_port(State& state, Bus& bus, u16 pc, Progress progress, u16 port);
Progress write(State& state, Bus& bus, u16 pc, Progress progress, u16 address, u8 value);
[[gnu::cold]] Progress write_port(State& state, Bus& bus, u16 pc, Progress progress, u16 port,
                                  u8 value);
[[gnu::cold]] Progress report(State& state, Bus& bus, u16 pc, Progress progress,
                              FlowEvent::Kind kind, u32 to_and_slot);
}  // namespace slow

// The CPU during a burst: a stretch of instructions between which no interrupt can come.
// What every instruction changes (PC, the clock, R) is taken out of the state for that time, so
// that it can stay in host registers; for that, no call that is not inlined may see a Core.
struct Core {
    State& state;
    Bus& bus;
    u16 pc;
    Progress progress;

    [[nodiscard]] static Core begin_burst(State& state, Bus& bus, Ticks end) {
        bus.burst.end = end;
        return resume(state, bus);
    }

    // After a call, which may have changed the clock, the pages or the stops.
    [[nodiscard]] static Core resume(State& state, Bus& bus) {
        Burst& burst = bus.burst;
        burst.next_check = bus.stops == nullptr ? burst.end : 0;
        burst.code_end = bus.program_pages[0] == nullptr ? 0 : Bus::page_size;
        burst.next_check = std::max(burst.next_check, state.clock);
        return {state, bus, state.pc, (state.clock - burst.next_check) * (fetch_count_mask + 1)};
    }

    void write_back() const {
        state.pc = pc;
        state.clock = clock();
        state.r = r();
    }

    [[nodiscard]] Ticks clock() const {
        return bus.burst.next_check + (progress >> fetch_count_bits);
    }
    [[nodiscard]] bool check_is_due() const { return progress >= 0; }

    // For an instruction that bears on whether or how an interrupt is taken after it.
    void end_burst() {
        bus.burst.next_check = clock();
        bus.burst.end = 0;
        progress &= fetch_count_mask;
    }

    // Whether another instruction is sure to follow at once.
    [[nodiscard]] bool goes_on_undisturbed() const {
        return !bus.interrupt_line && !check_is_due();
    }

    [[nodiscard]] u8 r() const {
        return with_refresh_count(state.r, static_cast<u8>(state.r + progress));
    }

    void set_r(u8 value) {
        state.r = value;
        progress &= ~fetch_count_mask;
    }

    void idle(int t_states) { progress += progress_of(t_states); }

    [[nodiscard]] bool is_plain_code(u16 address) const { return address < bus.burst.code_end; }

    // The byte at PC, which stays there.
    u8 read_code() {
        if (is_plain_code(pc)) [[likely]] {
            return bus.program_pages[0][pc];
        }
        return take(slow::fetch(state, bus, pc, progress));
    }

    // Likewise, but the bus finds the fetch counted in R already.
    u8 read_opcode_slowly() {
        const u8 opcode = take(slow::fetch(state, bus, pc, progress + 1));
        state.r = with_refresh_count(state.r, state.r - 1);
        return opcode;
    }

    void pass_opcode() {
        ++pc;
        progress += progress_of(4, 1);
    }

    // An opcode fetch with two wait states, which reads no memory.
    void acknowledge_interrupt() { progress += progress_of(6, 1); }

    u8 fetch() {
        const u8 value = read_code();
        ++pc;
        idle(3);
        return value;
    }

    u8 read(u16 address) {
        const u8* page = bus.read_pages[address >> Bus::page_bits];
        const u8 value = __builtin_expect(page != nullptr, true)
                             ? page[address % Bus::page_size]
                             : take(slow::read(state, bus, pc, progress, address));
        idle(3);
        return value;
    }

    void write(u16 address, u8 value) {
        if (u8* page = bus.write_pages[address >> Bus::page_bits]) [[likely]] {
            page[address % Bus::page_size] = value;
            bus.written[address % Bus::page_size] = 1;
        } else {
            progress = slow::write(state, bus, pc, progress, address, value);
            pc = state.pc;
        }
        idle(3);
    }

    u8 read_port(u16 port) {
        const u8 value = take(slow::read_port(state, bus, pc, progress, port));
        idle(4);
        return value;
    }

    void write_port(u16 port, u8 value) {
        progress = slow::write_port(state, bus, pc, progress, port, value);
        idle(4);
    }

    u16 fetch_word() {
        const u8 low = fetch();
        return make_word(fetch(), low);
    }

    u16 read_word(u16 address) {
        const u8 low = read(address);
        return make_word(read(address + 1), low);
    }

    void write_word(u16 address, u16 value) {
        write(address, low_byte(value));
        write(address + 1, high_byte(value));
    }

    // The first T-state lowers SP.
    void push(u16 value) {
        const u16 top = state.sp;
        state.sp = top - 2;
        idle(1);
        write(top - 1, high_byte(value));
        write(top - 2, low_byte(value));
    }

    u16 pop() {
        const u16 top = state.sp;
        state.sp = top + 2;
        return read_word(top);
    }

    void jump(u16 target) { pc = state.wz = target; }

    // Once PC is pushed.
    void enter(FlowEvent::Kind kind, u16 target) {
        report(kind, target, state.sp);
        jump(target);
    }

    void return_from_call() {
        const u16 slot = state.sp;
        jump(pop());
        report(FlowEvent::Kind::Return, pc, slot);
    }

    // For a load of any pair, since programs change stacks by loading SP.
    void load_pair(u16& pair, u16 value) {
        if (&pair == &state.sp) {
            report(FlowEvent::Kind::StackLoad, value, state.sp);
        }
        pair = value;
    }

private:
    void report(FlowEvent::Kind kind, u16 to, u16 slot) {
        if (bus.flow_listener != nullptr) [[unlikely]] {
            progress = slow::report(state, bus, pc, progress, kind, u32{to} << 16 | slot);
        }
    }

    // Taking PC from the state spares the host a register that must outlast the call.
    u8 take(slow::Read read) {
        progress = read.progress;
        pc = state.pc;
        return read.value;
    }
};

}  // namespace scarab::z80
