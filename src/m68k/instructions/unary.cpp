// Instructions with one operand. Even those that ignore its value read it, and ports notice.
#include "m68k/alu.hpp"
#include "m68k/dispatch.hpp"
#include "m68k/operands.hpp"

namespace scarab::m68k {
namespace {

template <Size size, Mode mode>
void clr(Cpu cpu, Opcode opcode) {
    const auto target = read_operand<size, mode>(cpu, opcode.ea_register());
    set_logic_flags<size>(cpu.state.flags, 0);
    finish_with(cpu, target, 0, if_long<size>(2));
}

// NEG, NEGX and NBCD.
template <Alu alu, Size size, Mode mode>
void negate(Cpu cpu, Opcode opcode) {
    const auto target = read_operand<size, mode>(cpu, opcode.ea_register());
    const u32 result = compute<alu, size>(cpu.state.flags, 0, target.value);
    finish_with(cpu, target, result, alu == Alu::Sbcd ? 2 : if_long<size>(2));
}

template <Size size, Mode mode>
void complement(Cpu cpu, Opcode opcode) {
    const auto target = read_operand<size, mode>(cpu, opcode.ea_register());
    set_logic_flags<size>(cpu.state.flags, ~target.value);
    finish_with(cpu, target, ~target.value, if_long<size>(2));
}

template <Size size, Mode mode>
void tst(Cpu cpu, Opcode opcode) {
    set_logic_flags<size>(cpu.state.flags, read_source<size, mode>(cpu, opcode));
    cpu.prefetch();
}

template <Mode mode>
void tas(Cpu cpu, Opcode opcode) {
    const auto target = read_operand<Size::Byte, mode>(cpu, opcode.ea_register());
    set_logic_flags<Size::Byte>(cpu.state.flags, target.value);
    const u32 result = target.value | 0x80;
    if constexpr (mode == Mode::DataRegister) {
        finish_with(cpu, target, result, 0);
    } else {
        cpu.idle(2);  // read, pause and write are one bus cycle of ten
        slow::write_after_test(cpu.state, cpu.bus, target.place, result);
        cpu.prefetch();
    }
}

template <Condition condition, Mode mode>
void scc(Cpu cpu, Opcode opcode) {
    const auto target = read_operand<Size::Byte, mode>(cpu, opcode.ea_register());
    const bool met = holds(condition, cpu.state.flags);
    finish_with(cpu, target, met ? 0xFF : 0, met ? 2 : 0);
}

template <Condition condition>
void add_scc(DispatchTable& table) {
    table.add<Operation::Scc>([]<Size, Mode m> { return &scc<condition, m>; },
                              with_condition(condition));
}

}  // namespace

void add_unary_handlers(DispatchTable& table) {
    using enum Operation;
    table.add<Clr>([]<Size s, Mode m> { return &clr<s, m>; });
    table.add<Neg>([]<Size s, Mode m> { return &negate<Alu::Sub, s, m>; });
    table.add<Negx>([]<Size s, Mode m> { return &negate<Alu::Subx, s, m>; });
    table.add<Nbcd>([]<Size s, Mode m> { return &negate<Alu::Sbcd, s, m>; });
    table.add<Not>([]<Size s, Mode m> { return &complement<s, m>; });
    table.add<Tst>([]<Size s, Mode m> { return &tst<s, m>; });
    table.add<Tas>([]<Size, Mode m> { return &tas<m>; });
    for_each_value<Condition, condition_count>([&]<Condition c> { add_scc<c>(table); });
}

}  // namespace scarab::m68k
