#include "rig.hpp"

#include <fmt/core.h>

namespace scarab::z80 {

std::ostream& operator<<(std::ostream& out, const BusCycle& cycle) {
    constexpr std::array names{"read", "write", "in", "out"};
    return out << fmt::format("T{} {} ${:04X} ${:02X}", cycle.t_state,
                              names.at(static_cast<std::size_t>(cycle.access)), cycle.address,
                              cycle.value);
}

std::string difference(const State& left, const State& right) {
    if (left == right) {
        return {};
    }
    return first_difference(list_fields(left), list_fields(right)).value();
}

Rig::Rig(std::initializer_list<u8> program) {
    place(0, program);
    cpu.f = 0;
    cpu.sp = 0x8000;
}

void Rig::place(u16 address, std::initializer_list<u8> bytes) {
    for (const u8 byte : bytes) {
        memory[address++] = byte;
    }
}

void Rig::map_page(u32 page) {
    program_pages.at(page) = read_pages.at(page) = write_pages.at(page) = &memory[page * page_size];
}

Ticks Rig::step(int count) {
    const Ticks start = t_state();
    for (int i = 0; i < count; ++i) {
        z80::step(cpu, *this);
    }
    return t_state() - start;
}

void Rig::run_until(Ticks t_state) {
    deadline = t_state * ticks_per_z80_cycle;
    run(cpu, *this);
}

u16 Rig::word_at(u16 address) const {
    return memory[address] | memory[static_cast<u16>(address + 1)] << 8;
}

u8 Rig::read(u16 address) {
    record(Access::Read, address, memory[address]);
    return memory[address];
}

void Rig::write(u16 address, u8 value) {
    record(Access::Write, address, value);
    memory[address] = value;
    if (write_ends_run) {
        deadline = cpu.clock;
    }
}

u8 Rig::read_port(u16 port) {
    u8 value = 0xFF;
    if (!port_input.empty()) {
        value = port_input.front();
        port_input.pop_front();
    }
    record(Access::In, port, value);
    return value;
}

void Rig::write_port(u16 port, u8 value) {
    record(Access::Out, port, value);
}

void Rig::record(Access access, u16 address, u8 value) {
    log.push_back({t_state(), access, address, value});
    cpu.clock += wait;
}

}  // namespace scarab::z80
