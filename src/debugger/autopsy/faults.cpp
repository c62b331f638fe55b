#include "debugger/autopsy/faults.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/autopsy/blame.hpp"
#include "debugger/autopsy/code_shapes.hpp"
#include "debugger/autopsy/stack_faults.hpp"
#include "debugger/origins/questions.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

Finding blame_interrupt(Inquest& inquest, const Site& site, unsigned vector) {
    constexpr s64 frames_searched = 1800;
    const unsigned level = vector - vectors::first_interrupt;
    const u32 vdp_register = level == 6 ? 1 : level == 4 ? 0 : 11;
    const u32 enabling_bit = level == 6 ? 0x20 : level == 4 ? 0x10 : 0x08;
    const auto enables = [&](const Event& event) {
        return event.kind == Event::Kind::VdpRegister && event.where.address == vdp_register &&
               (event.value & ~event.old & enabling_bit) != 0;
    };
    const auto enabler =
        who_caused(inquest.past, site.moment, enables, site.frame - frames_searched);
    return {enabler, enabler ? "enabled that interrupt in the VDP"
                             : "It had long been enabled, and what did that is not known."};
}

Finding blame_register(Inquest& inquest, const Site& site, const Holder& holder, Defect defect) {
    const u32 value = value_in(holder, inquest.past.scene_at(site.moment).inspector);
    return blame_value(
        inquest, {site, {holder, Role::Data, Input::Store::Register, value, site.moment}}, defect);
}

// The first or the last of what the instruction computes with, unless that is a constant.
Finding blame_operand(Inquest& inquest, const Site& site, bool is_divisor) {
    for (const Write& write : inquest.tracer.writes_of(site)) {
        const std::vector<Input> data = inputs_as(write, Role::Data);
        if (write.target.is(Reg::Sr) && data.size() > (is_divisor ? 1 : 0)) {
            return blame_value(inquest, reading_of(write, is_divisor ? data.back() : data.front()),
                               is_divisor ? Defect::Zero : Defect::Unsuited);
        }
    }
    return {site, "has the bad value as its operand"};
}

Failure explain_address_error(Inquest& inquest, const Site& site) {
    const Scene scene = inquest.past.scene_at(site.moment);
    for (const MemoryOperand& operand :
         scene.inspector.disassemble(Processor::M68k, site.pc).instruction.memory) {
        if (operand.size > 1 && operand.address % 2 != 0) {
            return {
                AutopsyKind::AddressError, site,
                "accessed a word at the odd address " +
                    scene.inspector.describe({Space::M68k, operand.address}),
                blame_address(inquest, site, operand.address, defect_of_address(operand.address))};
        }
    }
    const m68k::State& cpu = scene.machine->state().m68k;
    if (cpu.a(7) % 2 == 0) {
        return {AutopsyKind::AddressError, site, "was the last to run before an address error", {}};
    }
    return {AutopsyKind::AddressError, site, "used a stack pointer that is odd",
            blame_register(inquest, site, Holder::of(cpu.supervisor ? Reg::Ssp : Reg::Usp),
                           Defect::Odd)};
}

}  // namespace

Failure explain_fault(Inquest& inquest, const Site& site, unsigned vector) {
    const Finding deliberate{site, "raises it on purpose, as a failed assertion does"};
    switch (vector) {
        case vectors::address_error: return explain_address_error(inquest, site);
        case vectors::illegal_instruction:
            return {AutopsyKind::IllegalInstruction, site, "ran an illegal instruction",
                    deliberate};
        case vectors::division_by_zero:
            return {AutopsyKind::DivisionByZero, site, "divided by zero",
                    blame_operand(inquest, site, true)};
        case vectors::chk:
            return {AutopsyKind::Chk, site, "checked a value that is out of bounds",
                    blame_operand(inquest, site, false)};
        case vectors::trapv:
            return {AutopsyKind::Trapv, site, "trapped on an overflow", deliberate};
        case vectors::privilege_violation:
            return {AutopsyKind::PrivilegeViolation, site,
                    "ran a privileged instruction in user mode",
                    blame_register(inquest, site, Holder::of(Reg::Sr, 0x2000), Defect::Unsuited)};
        case vectors::trace:
            return {AutopsyKind::Trace, site, "ran with the trace bit set",
                    blame_register(inquest, site, Holder::of(Reg::Sr, 0x8000), Defect::Unsuited)};

        default: break;
    }
    if (vector >= vectors::first_trap) {
        return {AutopsyKind::Trap,
                site,
                "ran a TRAP",
                {site, "names a vector that has no handler of its own"}};
    }
    return {AutopsyKind::UnexpectedInterrupt, site,
            fmt::format("was interrupted by the {}, which has no handler", vector_name(vector)),
            blame_interrupt(inquest, site, vector)};
}

Failure explain_double_fault(Inquest& inquest, const Site& site) {
    const Holder pointer = Holder::of(Reg::Ssp);
    if (inquest.past.scene_at(site.moment).machine->state().m68k.ssp() % 2 != 0) {
        return {AutopsyKind::DoubleFault, site, "ran with a stack pointer that is odd",
                blame_register(inquest, site, pointer, Defect::Odd)};
    }
    Failure failure = explain_address_error(inquest, site);
    failure.kind = AutopsyKind::DoubleFault;
    return failure;
}

Failure explain_runaway_stack(Inquest& inquest, const Site& site) {
    const auto growth = blame_growth(inquest, site);
    return {AutopsyKind::StackOverflow, site, "ran with a stack that had gone through all of RAM",
            growth ? growth->finding : Finding{}};
}

}  // namespace scarab::debugger
