// BTST, BCHG, BCLR and BSET: one of 32 bits in a data register, or of 8 in memory.
#include "m68k/dispatch.hpp"
#include "m68k/operands.hpp"

namespace scarab::m68k {
namespace {

enum class BitAction : u8 { Test, Change, Clear, Set };

template <BitAction action, Mode mode>
void act_on_bit(Cpu cpu, Opcode opcode, u32 number) {
    constexpr Size size = mode == Mode::DataRegister ? Size::Long : Size::Byte;
    const u32 mask = 1U << (number % bits_in<size>);
    const auto target = read_operand<size, mode>(cpu, opcode.ea_register());
    cpu.state.flags.zero = (target.value & mask) == 0;
    if constexpr (action == BitAction::Test) {
        cpu.prefetch(is_memory(mode) ? 0 : 2);
    } else {
        const u32 result = action == BitAction::Change  ? target.value ^ mask
                           : action == BitAction::Clear ? target.value & ~mask
                                                        : target.value | mask;
        const u32 high_word_cycles = mask > 0xFFFF ? 2 : 0;
        finish_with(cpu, target, result, (action == BitAction::Clear ? 4 : 2) + high_word_cycles);
    }
}

template <BitAction action, Mode mode>
void by_register(Cpu cpu, Opcode opcode) {
    act_on_bit<action, mode>(cpu, opcode, cpu.state.d(opcode.upper_register()));
}

template <BitAction action, Mode mode>
void by_constant(Cpu cpu, Opcode opcode) {
    act_on_bit<action, mode>(cpu, opcode, cpu.extension());
}

}  // namespace

void add_bit_handlers(DispatchTable& table) {
    using enum Operation;
    table.add<BtstByRegister>([]<Size, Mode m> { return &by_register<BitAction::Test, m>; });
    table.add<BchgByRegister>([]<Size, Mode m> { return &by_register<BitAction::Change, m>; });
    table.add<BclrByRegister>([]<Size, Mode m> { return &by_register<BitAction::Clear, m>; });
    table.add<BsetByRegister>([]<Size, Mode m> { return &by_register<BitAction::Set, m>; });
    table.add<BtstByConstant>([]<Size, Mode m> { return &by_constant<BitAction::Test, m>; });
    table.add<BchgByConstant>([]<Size, Mode m> { return &by_constant<BitAction::Change, m>; });
    table.add<BclrByConstant>([]<Size, Mode m> { return &by_constant<BitAction::Clear, m>; });
    table.add<BsetByConstant>([]<Size, Mode m> { return &by_constant<BitAction::Set, m>; });
}

}  // namespace scarab::m68k
