// The steps that instructions are made of: bus cycles, the prefetch queue and internal delays.
// Plain memory is handled here, inline; everything else is out of line in core.cpp.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "m68k/bus.hpp"
#include "m68k/opcode.hpp"
#include "m68k/state.hpp"

namespace scarab::m68k {

inline constexpr u32 cycles_per_access = 4;

enum class WordOrder : u8 { HighFirst, LowFirst };

// The PC that an address error stacks is wherever the microcode has left it, so each access says
// how far that is from `State::prefetch_address`.
enum class StackedPc : s8 { Behind = -2, Level = 0, Ahead = 2 };

// Thrown for a word access to an odd address, which abandons the instruction.
struct AddressError {
    u32 address;
    u32 stacked_pc;
    Space space = Space::Data;
    bool is_read = true;
    bool in_instruction = true;  // rather than entering an interrupt, trace or refusal
};

// Being cold, they make a handler save registers only on the way to them.
namespace slow {
[[noreturn, gnu::cold]] void fault_on_read(const State& state, u32 address, Space space,
                                           StackedPc stacked_pc);
[[noreturn, gnu::cold]] void fault_on_write(const State& state, u32 address, StackedPc stacked_pc);
[[noreturn, gnu::cold]] void fault_on_push(u32 address, u32 stacked_pc);
[[noreturn, gnu::cold]] void fault_on_jump(u32 target, u32 stacked_pc);
[[gnu::cold]] u32 read_byte(State& state, Bus& bus, u32 address, Space space);
[[gnu::cold]] u32 read_word(State& state, Bus& bus, u32 address, Space space);
[[gnu::cold]] u32 read_long(State& state, Bus& bus, u32 address, Space space);
[[gnu::cold]] void write_byte(State& state, Bus& bus, u32 address, u32 value);
[[gnu::cold]] void write_word(State& state, Bus& bus, u32 address, u32 value);
[[gnu::cold]] void write_long(State& state, Bus& bus, u32 address, u32 value, WordOrder order);
[[gnu::cold]] void write_after_test(State& state, Bus& bus, u32 address, u32 value);
[[gnu::cold]] void fetch(State& state, Bus& bus);
[[gnu::cold]] u32 long_extension(State& state, Bus& bus);
[[gnu::cold]] void refill_queue(State& state, Bus& bus, u32 address);
[[gnu::cold]] void report_flow(State& state, Bus& bus, FlowEvent event);
[[gnu::cold]] void report_call(State& state, Bus& bus, u32 target, u32 return_address);
[[gnu::cold]] void report_return(State& state, Bus& bus, u32 target, u32 slot, bool user_stack);
[[gnu::cold]] void report_stack_load(State& state, Bus& bus, u32 from, u32 to, bool user_stack);
}  // namespace slow

// Hot calls that are not inlined pass the two references apart: g++ copies the pair through memory
// with a vector load, which stalls.
struct Cpu {
    State& state;
    Bus& bus;

    void idle(u32 cycles) const { state.clock += cycles * ticks_per_m68k_cycle; }

    template <Size size>
    [[nodiscard]] u32 read(u32 address, StackedPc stacked_pc = StackedPc::Level,
                           Space space = Space::Data) const {
        if (size != Size::Byte && bit<0>(address)) {
            slow::fault_on_read(state, address, space, stacked_pc);
        }
        const u8* page = bus.read_pages[page_number(address)];
        if (!holds<size>(page, address)) {
            return size == Size::Byte   ? slow::read_byte(state, bus, address, space)
                   : size == Size::Word ? slow::read_word(state, bus, address, space)
                                        : slow::read_long(state, bus, address, space);
        }
        idle(access_cycles<size>);
        const u8* bytes = page + page_offset(address);
        return size == Size::Byte   ? *bytes
               : size == Size::Word ? load_be16(bytes)
                                    : load_be32(bytes);
    }

    template <Size size>
    void write(u32 address, u32 value, WordOrder order = WordOrder::HighFirst,
               StackedPc stacked_pc = StackedPc::Level) const {
        if (size != Size::Byte && bit<0>(address)) {
            const bool low_first = size == Size::Long && order == WordOrder::LowFirst;
            slow::fault_on_write(state, low_first ? address + 2 : address, stacked_pc);
        }
        u8* page = bus.write_pages[page_number(address)];
        if (!holds<size>(page, address)) {
            return size == Size::Byte   ? slow::write_byte(state, bus, address, value)
                   : size == Size::Word ? slow::write_word(state, bus, address, value)
                                        : slow::write_long(state, bus, address, value, order);
        }
        idle(access_cycles<size>);
        store<size>(page + page_offset(address), value);
        std::memset(&bus.written[page_offset(address)], 1, bytes_in<size>);
    }

    void push(u32 value, u32 stacked_pc) const {
        const u32 top = state.a(7) - 4;
        if (bit<0>(top)) {
            slow::fault_on_push(top, stacked_pc);
        }
        write<Size::Long>(top, value);
        state.a(7) = top;
    }

    // Reads the next program word into the back of the queue.
    void fetch() const {
        const u32 address = state.prefetch_address += 2;
        const u8* page = bus.program_pages[page_number(address)];
        if (page == nullptr) [[unlikely]] {
            return slow::fetch(state, bus);
        }
        // The mask keeps a damaged state's odd address inside the page.
        state.prefetched = load_be16(page + page_offset(address & ~1U));
        idle(cycles_per_access);
    }

    // Takes an extension word or two from the queue, which refills.
    template <Size size = Size::Word>
    [[nodiscard]] u32 extension() const {
        const u32 first = state.prefetched;
        if constexpr (size == Size::Long) {
            const u32 address = state.prefetch_address + 2;
            const u8* page = bus.program_pages[page_number(address)];
            if (!holds<size>(page, address)) {
                return slow::long_extension(state, bus);
            }
            const u32 words = load_be32(page + page_offset(address));
            state.prefetched = static_cast<u16>(words);
            state.prefetch_address = address + 2;
            idle(access_cycles<size>);
            return first << 16 | words >> 16;
        } else {
            fetch();
            return truncate<size>(first);
        }
    }

    // An instruction's last fetch, which moves the next opcode to the front of the queue.
    void prefetch(u32 cycles_after = 0) const {
        state.next_opcode = state.prefetched;
        fetch();
        idle(cycles_after);
    }

    // The first of the two fetches that restart the queue; `prefetch` is the second.
    void fetch_from(u32 address) const {
        state.prefetch_address = address - 2;
        fetch();
    }

    // Both fetches, from an even address.
    void refill_queue(u32 address) const {
        const u8* page = bus.program_pages[page_number(address)];
        if (!holds<Size::Long>(page, address)) {
            return slow::refill_queue(state, bus, address);
        }
        const u8* bytes = page + page_offset(address);
        state.next_opcode = load_be16(bytes);
        state.prefetched = load_be16(bytes + 2);
        state.prefetch_address = address + 2;
        idle(access_cycles<Size::Long>);
    }

    static void check_target(u32 target, u32 stacked_pc) {
        if (bit<0>(target)) {
            slow::fault_on_jump(target, stacked_pc);
        }
    }

    void jump(u32 target, u32 stacked_pc) const {
        check_target(target, stacked_pc);
        refill_queue(target);
    }

    // Once the return address is pushed.
    void report_call(u32 target, u32 return_address) const {
        if (bus.flow_listener != nullptr) [[unlikely]] {
            slow::report_call(state, bus, target, return_address);
        }
    }

    // A return to an odd address is reported too, before it faults.
    void return_to(u32 target, u32 slot, bool user_stack) const {
        if (bus.flow_listener != nullptr) [[unlikely]] {
            slow::report_return(state, bus, target, slot, user_stack);
        }
        jump(target, state.prefetch_address);
    }

    // For MOVEA and LEA, with which programs change stacks.
    void load_address_register(u32 number, u32 value) const {
        if (number == 7 && bus.flow_listener != nullptr) [[unlikely]] {
            slow::report_stack_load(state, bus, state.a(7), value, !state.supervisor);
        }
        state.a(number) = value;
    }

    // For the end of a branch of ten cycles that leads to itself, and that will do so up to `most`
    // times more. Gives the rounds that were skipped.
    [[nodiscard]] u32 repeat_branch(u32 most) const {
        constexpr Ticks round = 10 * ticks_per_m68k_cycle;
        const Ticks time_left = bus.batch.next_check - state.clock;
        const u32 address = state.instruction_address();
        if (!bus.skips_loops || time_left <= 0 || most == 0 || state.next_opcode != state.opcode ||
            !holds<Size::Long>(bus.program_pages[page_number(address)], address)) {
            return 0;
        }
        const Ticks rounds = std::min<Ticks>(most, (time_left + round - 1) / round);
        state.clock += rounds * round;
        bus.batch.instruction_start = state.clock - round;
        return static_cast<u32>(rounds);
    }

    // Where the next instruction starts, from the last extension word until `prefetch`.
    [[nodiscard]] u32 next_instruction() const { return state.prefetch_address; }

    // A lower mask may let a waiting interrupt in, so `run` has to return.
    void load_sr(u32 value) const {
        if (bits<10, 8>(value) < state.mask && state.clock < bus.deadline) {
            bus.deadline = state.clock;
            bus.batch.end();
        }
        state.set_sr(value);
        if (state.trace) {
            bus.batch.end();
        }
    }

private:
    template <Size size>
    static constexpr u32 access_cycles = cycles_per_access*(size == Size::Long ? 2 : 1);

    static constexpr u32 page_number(u32 address) {
        return (address >> Bus::page_bits) % Bus::page_count;
    }
    static constexpr u32 page_offset(u32 address) { return address % Bus::page_size; }

    template <Size size>
    static void store(u8* bytes, u32 value) {
        const u32 at_top = value << (32 - bits_in<size>);
        const u32 in_order =
            std::endian::native == std::endian::little ? __builtin_bswap32(at_top) : at_top;
        std::memcpy(bytes, &in_order, bytes_in<size>);
    }

    template <Size size>
    static constexpr bool holds(const u8* page, u32 address) {
        const bool straddles = size == Size::Long && page_offset(address) > Bus::page_size - 4;
        return __builtin_expect(page != nullptr, true) && __builtin_expect(!straddles, true);
    }
};

}  // namespace scarab::m68k
