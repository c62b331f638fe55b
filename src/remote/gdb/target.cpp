#include "remote/gdb/target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::remote::gdb {

namespace {

struct NumberedRegister {
    std::string_view name;
    std::string_view type = "int32";
    std::string_view own_name = name;
};

constexpr auto numbered_registers = std::to_array<NumberedRegister>({
    {"d0"},
    {"d1"},
    {"d2"},
    {"d3"},
    {"d4"},
    {"d5"},
    {"d6"},
    {"d7"},
    {"a0", "data_ptr"},
    {"a1", "data_ptr"},
    {"a2", "data_ptr"},
    {"a3", "data_ptr"},
    {"a4", "data_ptr"},
    {"a5", "data_ptr"},
    {"fp", "data_ptr", "a6"},
    {"sp", "data_ptr"},
    {"ps", "int32", "sr"},
    {"pc", "code_ptr"},
    {"usp", "data_ptr"},
    {"ssp", "data_ptr"},
});

const Register& own_register(u32 number) {
    return *find_register(numbered_registers[number].own_name, Processor::M68k);
}

std::string feature_text(std::string_view name, std::span<const NumberedRegister> registers) {
    std::string text = fmt::format(R"(<feature name="{}">)", name);
    for (const NumberedRegister& each : registers) {
        text += fmt::format(R"(<reg name="{}" bitsize="32" type="{}"/>)", each.name, each.type);
    }
    return text + "</feature>";
}

}  // namespace

bool is_at_pc(const debugger::Session& session, u32 address) {
    const debugger::Inspector inspector = session.inspector();
    return inspector.without_mirrors(on_bus(address)) ==
           inspector.without_mirrors(on_bus(inspector.pc(Processor::M68k)));
}

std::string target_description() {
    const std::span all{numbered_registers};
    return R"(<?xml version="1.0"?><!DOCTYPE target SYSTEM "gdb-target.dtd"><target version="1.0">)"
           "<architecture>m68k:68000</architecture><osabi>none</osabi>" +
           feature_text("org.gnu.gdb.m68k.core", all.first(general_registers)) +
           feature_text("scarab.m68k.stacks", all.subspan(general_registers)) + "</target>";
}

Result<u32> read_register(const debugger::Session& session, u32 number) {
    if (number >= numbered_registers.size()) {
        return Error{"there is no such register"};
    }
    const Machine& machine = session.player().machine();
    // SGDK links code in RAM at $E0FFxxxx, and GDB finds its symbols by all 32 bits.
    const u32 top_byte =
        number == pc_number ? machine.state().m68k.instruction_address() & 0xFF000000 : 0;
    return top_byte | own_register(number).read(machine);
}

Result<> write_register(debugger::Session& session, u32 number, u32 value) {
    const auto old = read_register(session, number);
    if (!old) {
        return old.error();
    }
    return *old == value ? Result<>{} : session.set_register(own_register(number), value);
}

Result<Bytes> read_memory(const debugger::Session& session, u32 address, u32 length) {
    Bytes bytes;
    for (u32 offset = 0; offset < length; ++offset) {
        const Location where = on_bus(address + offset);
        const auto byte = peek(session.player().machine(), where);
        if (!byte) {
            return Error{"there is no memory at " + debugger::address_text(where)};
        }
        bytes.push_back(*byte);
    }
    return bytes;
}

Result<> write_memory(debugger::Session& session, u32 address, std::span<const u8> bytes) {
    const auto old = read_memory(session, address, static_cast<u32>(bytes.size()));
    return old && std::ranges::equal(*old, bytes) ? Result<>{}
                                                  : session.write(on_bus(address), bytes);
}

}  // namespace scarab::remote::gdb
