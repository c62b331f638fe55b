// A CPU's address space as its disassembler reads it.
#pragma once

#include "debugger/inspector.hpp"

namespace scarab::debugger {

// Instructions start at multiples of this.
[[nodiscard]] constexpr u32 instruction_unit(Processor cpu) {
    return cpu == Processor::M68k ? 2 : 1;
}

class NamedMemory final : public CodeView {
public:
    enum class Names : u8 { None, WithoutMirrors, All };

    NamedMemory(const Inspector& inspector, Processor cpu, Names names)
        : inspector_{inspector}, cpu_{cpu}, names_{names} {}

    [[nodiscard]] u8 byte_at(u32 address) const override;
    [[nodiscard]] std::string name_of(u32 address) const override;

    [[nodiscard]] Disassembly disassemble(u32 address, bool with_registers = false) const;

private:
    Inspector inspector_;
    Processor cpu_;
    Names names_;
};

}  // namespace scarab::debugger
