#include "z80/core.hpp"

namespace scarab::z80::slow {

namespace {

Progress around(const Core& core, auto call) {
    core.write_back();
    call();
    core.bus.burst.end = std::min(core.bus.burst.end, core.bus.deadline);
    return Core::resume(core.state, core.bus).progress;
}

Read around_read(const Core& core, auto call) {
    u8 value = 0;
    const Progress progress = around(core, [&] { value = call(); });
    return {progress, value};
}

}  // namespace

Read fetch(State& state, Bus& bus, u16 pc, Progress progress) {
    return around_read({state, bus, pc, progress}, [&] {
        const u8* page = bus.program_pages[pc >> Bus::page_bits];
        return page != nullptr ? page[pc % Bus::page_size] : bus.fetch(pc);
    });
}

Read read(State& state, Bus& bus, u16 pc, Progress progress, u16 address) {
    return around_read({state, bus, pc, progress}, [&] { return bus.read(address); });
}

Read read_port(State& state, Bus& bus, u16 pc, Progress progress, u16 port) {
    return around_read({state, bus, pc, progress}, [&] { return bus.read_port(port); });
}

Progress write(State& state, Bus& bus, u16 pc, Progress progress, u16 address, u8 value) {
    return around({state, bus, pc, progress}, [&] { bus.write(address, value); });
}

Progress write_port(State& state, Bus& bus, u16 pc, Progress progress, u16 port, u8 value) {
    return around({state, bus, pc, progress}, [&] { bus.write_port(port, value); });
}

Progress report(State& state, Bus& bus, u16 pc, Progress progress, FlowEvent::Kind kind,
                u32 to_and_slot) {
    return around({state, bus, pc, progress}, [&] {
        bus.flow_listener->flowed(Processor::Z80, {.kind = kind,
                                                   .from = state.opcode_address,
                                                   .to = to_and_slot >> 16,
                                                   .slot = bits<15, 0>(to_and_slot),
                                                   .return_address = pc});
    });
}

}  // namespace scarab::z80::slow
