// Exception processing: stack frames, vectors, and the faults that abandon an instruction.
#pragma once

#include "m68k/core.hpp"

namespace scarab::m68k {

enum class Vector : u8 {
    AddressError = 3,
    IllegalInstruction = 4,
    DivisionByZero = 5,
    Chk = 6,
    Trapv = 7,
    PrivilegeViolation = 8,
    Trace = 9,
    LineA = 10,
    LineF = 11,
    SpuriousInterrupt = 24,  // followed by the auto-vectors of levels 1 to 7
    Trap0 = 32,
};

[[nodiscard]] constexpr Vector operator+(Vector first, u32 offset) {
    return static_cast<Vector>(static_cast<u32>(first) + offset);
}

// The exception that is an instruction's own outcome: TRAP, TRAPV, CHK or division by zero.
void take_trap(Cpu cpu, Vector vector, u32 return_address);
// The exception that stands in for an instruction, which is then not traced.
void refuse_instruction(Cpu cpu, Vector vector);
void take_trace(Cpu cpu);
void take_interrupt(Cpu cpu, u32 level);
// Halts the CPU if that faults too.
void take_address_error(Cpu cpu, const AddressError& error);
// Halts the CPU if the first instruction's address is odd.
void take_reset(Cpu cpu);

void halt(State& state);

template <Vector vector>
void refused(Cpu cpu, Opcode /*opcode*/) {
    refuse_instruction(cpu, vector);
}

template <void (*handler)(Cpu, Opcode)>
void privileged(Cpu cpu, Opcode opcode) {
    if (cpu.state.supervisor) {
        handler(cpu, opcode);
    } else {
        refuse_instruction(cpu, Vector::PrivilegeViolation);
    }
}

// Does `work`, or as much of it as comes before a fault, and then what the fault leads to.
void catching_faults(State& state, Bus& bus, auto work) {
    try {
        try {
            work();
        } catch (const AddressError& error) {
            take_address_error({state, bus}, error);
        }
    } catch (const BusHang&) {
        halt(state);
    }
}

}  // namespace scarab::m68k
