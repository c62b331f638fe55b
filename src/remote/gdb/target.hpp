// The 68000 as GDB sees it: numbered registers, and 32-bit addresses.
#pragma once

#include <string>
#include <string_view>

#include "debugger/session.hpp"

namespace scarab::remote::gdb {

// The top byte never reaches the bus.
[[nodiscard]] constexpr Location on_bus(u32 address) {
    return {Space::M68k, bits<23, 0>(address)};
}

// By any of its mirrors.
[[nodiscard]] bool is_at_pc(const debugger::Session& session, u32 address);

[[nodiscard]] std::string target_description();

// Those of the `g` packet, which every GDB knows. PC is the last; USP and SSP follow.
inline constexpr u32 general_registers = 18;
inline constexpr u32 pc_number = general_registers - 1;

[[nodiscard]] Result<u32> read_register(const debugger::Session& session, u32 number);
[[nodiscard]] Result<Bytes> read_memory(const debugger::Session& session, u32 address, u32 length);
// An edit drops the future, so these two make none where nothing changes.
Result<> write_register(debugger::Session& session, u32 number, u32 value);
Result<> write_memory(debugger::Session& session, u32 address, std::span<const u8> bytes);

}  // namespace scarab::remote::gdb
