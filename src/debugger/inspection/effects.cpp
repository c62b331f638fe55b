#include "debugger/inspection/effects.hpp"

#include <fmt/core.h>

#include "debugger/inspection/ports.hpp"
#include "debugger/inspection/vdp_commands.hpp"
#include "m68k/opcode.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

void add_effect(std::string& effects, std::string_view effect) {
    if (!effects.empty() && !effect.empty()) {
        effects += ", ";
    }
    effects += effect;
}

// Nothing if any of its bytes is a port or a gap.
std::optional<u32> stored_value(const Inspector& inspector, Location where, u32 size) {
    for (u32 offset = 0; offset < size; ++offset) {
        if (!peek(inspector.machine(), where + offset)) {
            return std::nullopt;
        }
    }
    return inspector.peek(where, size);
}

std::string access_text(const Inspector& inspector, Location where, u32 size) {
    if (size == 0) {
        return inspector.describe(where);
    }
    const std::string label = inspector.label_of(where);
    std::string text =
        fmt::format("[{}{}{}]", address_text(where), label.empty() ? "" : " ", label);
    if (size > 4) {
        text += fmt::format(" {} bytes", size);
    } else {
        text += size == 1 ? ".b" : size == 2 ? ".w" : ".l";
    }
    if (where.space == Space::M68k && size > 1 && where.address % 2 != 0) {
        return text + " is odd: address error";
    }
    const std::optional<u32> value = size > 4 ? std::nullopt : stored_value(inspector, where, size);
    return value ? fmt::format("{} = ${:0{}X}", text, *value, 2 * size) : text;
}

bool is_vdp_control(u32 address) {
    const std::optional<PortByte> byte = port_at({Space::M68k, address});
    return byte && byte->port->address == vdp_control_address && byte->offset == 0;
}

std::optional<u32> moved_value(const Inspector& inspector, const Disassembly& move,
                               m68k::Opcode opcode, bool is_next) {
    const u32 size = move.memory.back().size;
    if (opcode.ea_mode() == m68k::Mode::Immediate) {
        return inspector.peek({Space::M68k, move.address + 2}, size);
    }
    if (!is_next) {
        return std::nullopt;
    }
    if (move.memory.size() == 2) {
        return stored_value(inspector, {Space::M68k, move.memory[0].address}, size);
    }
    return inspector.machine().state().m68k.registers[bits<3, 0>(opcode.word)];
}

// Empty unless the 68000's instruction moves a known value to the VDP's control port.
std::string vdp_control_effect(const Inspector& inspector, const Disassembly& move, bool is_next) {
    if (move.memory.empty() || !is_vdp_control(move.memory.back().address)) {
        return {};
    }
    const m68k::Opcode opcode{inspector.peek({Space::M68k, move.address}, 2)};
    const bool is_word_or_long_move = bits<15, 13>(opcode.word) == 1;
    const bool writes_memory = bits<8, 6>(opcode.word) >= 2;
    const bool ends_a_command = is_next && inspector.machine().state().vdp.command.half_written;
    if (!is_word_or_long_move || !writes_memory || ends_a_command) {
        return {};
    }
    const std::optional<u32> value = moved_value(inspector, move, opcode, is_next);
    const MemoryOperand& port = move.memory.back();
    if (!value || !is_vdp_control(port.address + port.size - 2)) {
        return {};
    }
    return port.size == 2 ? vdp_word_text(static_cast<u16>(*value)) : vdp_long_text(*value);
}

}  // namespace

std::string effects_of_next(const Inspector& inspector, Processor cpu,
                            const Disassembly& instruction, bool names_target) {
    std::string effects;
    for (const MemoryOperand& operand : instruction.memory) {
        add_effect(effects, access_text(inspector, {space_of(cpu), operand.address}, operand.size));
    }
    if (cpu == Processor::M68k) {
        add_effect(effects, vdp_control_effect(inspector, instruction, true));
    }
    if (instruction.taken) {
        add_effect(effects, *instruction.taken ? "taken" : "not taken");
    }
    if (instruction.target && !names_target && instruction.taken.value_or(true)) {
        add_effect(effects, "to " + inspector.describe({space_of(cpu), *instruction.target}));
    }
    return effects;
}

std::string constant_effects(const Inspector& inspector, Processor cpu,
                             const Disassembly& instruction) {
    return cpu == Processor::M68k ? vdp_control_effect(inspector, instruction, false) : "";
}

}  // namespace scarab::debugger
