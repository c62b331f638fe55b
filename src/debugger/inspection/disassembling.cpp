// The lines of a disassembly.
#include <fmt/core.h>

#include "debugger/coverage/guidance.hpp"
#include "debugger/inspection/effects.hpp"
#include "debugger/inspection/named_memory.hpp"
#include "debugger/inspection/ports.hpp"
#include "m68k/disassembler.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"
#include "z80/disassembler.hpp"

namespace scarab::debugger {

namespace {

bool has_named_immediate(Processor cpu, const Disassembly& instruction) {
    const std::string& operands = instruction.operands;
    if (cpu == Processor::Z80) {
        return instruction.mnemonic == "ld" && instruction.size >= 3 &&
               operands.find_first_of("($") == std::string::npos;
    }
    return operands.starts_with('#') && operands.find_first_of("$-0123456789") != 1;
}

// A constant that equals a mirror is seldom meant as one: $C80000 is 200.0, and not VDP_DATA.
Disassembly disassemble_with_names(const Inspector& inspector, Processor cpu, u32 address,
                                   bool with_registers) {
    using enum NamedMemory::Names;
    Disassembly instruction = NamedMemory{inspector, cpu, All}.disassemble(address, with_registers);
    if (has_named_immediate(cpu, instruction)) {
        return NamedMemory{inspector, cpu, WithoutMirrors}.disassemble(address, with_registers);
    }
    return instruction;
}

bool hides_label_or_pc(const Inspector& inspector, Processor cpu, const Disassembly& instruction) {
    const u32 unit = instruction_unit(cpu);
    for (u32 offset = unit; offset < instruction.size; offset += unit) {
        const Location inside{space_of(cpu), instruction.address + offset};
        const Label* label = inspector.symbols().at(inspector.without_mirrors(inside));
        if (inside.address == inspector.pc(cpu) ||
            (label != nullptr && label->kind != SymbolKind::Constant)) {
            return true;
        }
    }
    return false;
}

// 0 for one that is to be shown as it is.
u32 size_as_data(const Inspector& inspector, Processor cpu, const Disassembly& instruction) {
    const u32 known =
        cpu == Processor::M68k ? coverage::data_in_place_of(inspector, instruction) : 0;
    return known == 0 && hides_label_or_pc(inspector, cpu, instruction) ? instruction_unit(cpu)
                                                                        : known;
}

Disassembly line_of_data(const Inspector& inspector, Processor cpu, u32 address, u32 size) {
    const u32 unit = instruction_unit(cpu);
    Disassembly data;
    data.address = address;
    data.size = size;
    data.valid = false;
    data.mnemonic = cpu == Processor::M68k ? "dc.w" : "db";
    for (u32 offset = 0; offset < size; offset += unit) {
        data.operands +=
            fmt::format("{}${:0{}X}", offset == 0 ? "" : ",",
                        inspector.peek({space_of(cpu), address + offset}, unit), 2 * unit);
    }
    return data;
}

bool is_between_instructions(const Machine& machine, Processor cpu) {
    const MachineState& state = machine.state();
    const bool frozen = cpu == Processor::M68k ? state.m68k.activity == m68k::Activity::Halted
                                               : state.lock_up.happened();
    return !frozen && !machine.inside_instruction(cpu);
}

}  // namespace

u8 NamedMemory::byte_at(u32 address) const {
    return inspector_.peek({space_of(cpu_), address});
}

std::string NamedMemory::name_of(u32 address) const {
    const Location where{space_of(cpu_), address};
    const bool is_ram_mirror = area_of(address) == Area::WorkRam && address < work_ram_start;
    if (names_ == Names::None || (names_ == Names::WithoutMirrors && is_ram_mirror)) {
        return {};
    }
    if (const Label* label = inspector_.symbols().at(where)) {
        return label->name;
    }
    // The bank may be another by the time that the instruction runs.
    if (cpu_ == Processor::Z80 && address >= z80_map::bank_window) {
        return {};
    }
    const std::optional<PortByte> byte = port_at(where);
    if (names_ == Names::WithoutMirrors && !(byte && byte->port->seen_from(where.space) == where)) {
        return {};
    }
    std::string name = inspector_.name_at(where);
    if (!name.empty() || !byte) {
        return name;
    }
    return byte->offset < 0 ? inspector_.name_at(where + 1) + "-1" : inspector_.label_of(where);
}

Disassembly NamedMemory::disassemble(u32 address, bool with_registers) const {
    const MachineState& state = inspector_.machine().state();
    return cpu_ == Processor::M68k
               ? m68k::disassemble(*this, address, with_registers ? &state.m68k : nullptr)
               : z80::disassemble(*this, address, with_registers ? &state.z80 : nullptr);
}

Line Inspector::disassemble(Processor cpu, u32 address) const {
    const Location where{space_of(cpu), address % size_of(space_of(cpu))};
    Line line;
    line.at_pc = where.address == pc(cpu);
    const bool is_next = line.at_pc && is_between_instructions(*machine_, cpu);
    line.instruction = disassemble_with_names(*this, cpu, where.address, is_next);
    if (const u32 size = line.at_pc ? 0 : size_as_data(*this, cpu, line.instruction); size != 0) {
        line.instruction = line_of_data(*this, cpu, where.address, size);
    }
    line.bytes = peek_range(where, line.instruction.size);
    line.label = name_at(where);
    line.source = symbols_->sources().position_of(without_mirrors(where));
    if (is_next) {
        const NamedMemory bare{*this, cpu, NamedMemory::Names::None};
        const bool names_target = line.instruction.target && bare.disassemble(where.address).target;
        line.effects = effects_of_next(*this, cpu, line.instruction, names_target);
    } else {
        line.effects = constant_effects(*this, cpu, line.instruction);
    }
    return line;
}

}  // namespace scarab::debugger
