#include "m68k/core.hpp"

#include "m68k/refresh.hpp"

namespace scarab::m68k::slow {
namespace {

constexpr u32 byte_lines = 0xFFFFFF;
constexpr u32 word_lines = 0xFFFFFE;

void bus_cycle(State& state, Bus& bus, auto call) {
    pay_for_refreshes(state, bus.batch);
    call();
    state.clock += cycles_per_access * ticks_per_m68k_cycle;
    if (state.activity == Activity::Halted) {  // by the bus
        bus.batch.end();
    }
    bus.plan_batch();
}

}  // namespace

void fault_on_read(const State& state, u32 address, Space space, StackedPc stacked_pc) {
    throw AddressError{.address = address,
                       .stacked_pc = state.prefetch_address + static_cast<u32>(stacked_pc),
                       .space = space};
}

void fault_on_write(const State& state, u32 address, StackedPc stacked_pc) {
    throw AddressError{.address = address,
                       .stacked_pc = state.prefetch_address + static_cast<u32>(stacked_pc),
                       .is_read = false};
}

void fault_on_push(u32 address, u32 stacked_pc) {
    throw AddressError{.address = address, .stacked_pc = stacked_pc, .is_read = false};
}

void fault_on_jump(u32 target, u32 stacked_pc) {
    throw AddressError{.address = target, .stacked_pc = stacked_pc, .space = Space::Program};
}

u32 read_byte(State& state, Bus& bus, u32 address, Space space) {
    u8 value = 0;
    bus_cycle(state, bus, [&] { value = bus.read_byte(address & byte_lines, space); });
    return value;
}

u32 read_word(State& state, Bus& bus, u32 address, Space space) {
    u16 value = 0;
    bus_cycle(state, bus, [&] { value = bus.read_word(address & word_lines, space); });
    return value;
}

// Each half looks up its own page: they may differ, and the first access may remap the second.
u32 read_long(State& state, Bus& bus, u32 address, Space space) {
    const Cpu cpu{state, bus};
    const u32 high = cpu.read<Size::Word>(address, StackedPc::Level, space);
    return high << 16 | cpu.read<Size::Word>(address + 2, StackedPc::Level, space);
}

void write_byte(State& state, Bus& bus, u32 address, u32 value) {
    bus_cycle(state, bus, [&] { bus.write_byte(address & byte_lines, static_cast<u8>(value)); });
}

void write_word(State& state, Bus& bus, u32 address, u32 value) {
    bus_cycle(state, bus, [&] { bus.write_word(address & word_lines, static_cast<u16>(value)); });
}

void write_long(State& state, Bus& bus, u32 address, u32 value, WordOrder order) {
    const Cpu cpu{state, bus};
    if (order == WordOrder::HighFirst) {
        cpu.write<Size::Word>(address, value >> 16);
        cpu.write<Size::Word>(address + 2, value);
    } else {
        cpu.write<Size::Word>(address + 2, value);
        cpu.write<Size::Word>(address, value >> 16);
    }
}

void write_after_test(State& state, Bus& bus, u32 address, u32 value) {
    bus_cycle(state, bus,
              [&] { bus.write_after_test(address & byte_lines, static_cast<u8>(value)); });
}

void fetch(State& state, Bus& bus) {
    bus_cycle(state, bus,
              [&] { state.prefetched = bus.fetch_word(state.prefetch_address & word_lines); });
}

u32 long_extension(State& state, Bus& bus) {
    const Cpu cpu{state, bus};
    const u32 high = cpu.extension();
    return high << 16 | cpu.extension();
}

void refill_queue(State& state, Bus& bus, u32 address) {
    const Cpu cpu{state, bus};
    cpu.fetch_from(address);
    cpu.prefetch();
}

void report_flow(State& state, Bus& bus, FlowEvent event) {
    pay_for_refreshes(state, bus.batch);
    event.from = state.opcode_address;
    for (u32* address : {&event.from, &event.to, &event.slot, &event.return_address}) {
        *address &= byte_lines;
    }
    bus.flow_listener->flowed(Processor::M68k, event);
    bus.plan_batch();
}

void report_call(State& state, Bus& bus, u32 target, u32 return_address) {
    report_flow(state, bus,
                {.kind = FlowEvent::Kind::Call,
                 .to = target,
                 .slot = state.a(7),
                 .return_address = return_address,
                 .user_stack = !state.supervisor,
                 .user_code = !state.supervisor});
}

void report_return(State& state, Bus& bus, u32 target, u32 slot, bool user_stack) {
    report_flow(state, bus,
                {.kind = FlowEvent::Kind::Return,
                 .to = target,
                 .slot = slot,
                 .user_stack = user_stack,
                 .user_code = !state.supervisor});
}

void report_stack_load(State& state, Bus& bus, u32 from, u32 to, bool user_stack) {
    report_flow(
        state, bus,
        {.kind = FlowEvent::Kind::StackLoad, .to = to, .slot = from, .user_stack = user_stack});
}

}  // namespace scarab::m68k::slow
