// The status register, traps, and the instructions that control the processor itself.
#include "m68k/alu.hpp"
#include "m68k/dispatch.hpp"
#include "m68k/exceptions.hpp"
#include "m68k/operands.hpp"

namespace scarab::m68k {
namespace {

// Size::Byte is the CCR and Size::Word the whole SR. Either way the queue is read again, since a
// change of mode would change what the program's addresses mean.
template <Size size>
void finish_with_status(Cpu cpu, u32 value) {
    if constexpr (size == Size::Byte) {
        cpu.state.set_ccr(value);
    } else {
        cpu.load_sr(value);
    }
    cpu.refill_queue(cpu.next_instruction());
}

template <Size size, Mode mode>
void move_to_status(Cpu cpu, Opcode opcode) {
    const u32 value = read_source<Size::Word, mode>(cpu, opcode);
    cpu.idle(4);
    finish_with_status<size>(cpu, value);
}

template <Alu alu, Size size>
void combine_with_status(Cpu cpu, Opcode /*opcode*/) {
    const u32 value = combine_bits<alu>(cpu.state.sr(), cpu.extension());
    cpu.idle(8);
    finish_with_status<size>(cpu, value);
}

template <Mode mode>
void move_from_sr(Cpu cpu, Opcode opcode) {
    const auto target = read_operand<Size::Word, mode>(cpu, opcode.ea_register());
    finish_with(cpu, target, cpu.state.sr(), 2);
}

void move_to_usp(Cpu cpu, Opcode opcode) {
    State& state = cpu.state;
    const u32 value = state.a(opcode.ea_register());
    if (cpu.bus.flow_listener != nullptr) {
        slow::report_stack_load(state, cpu.bus, state.inactive_stack_pointer, value, true);
    }
    state.inactive_stack_pointer = value;
    cpu.prefetch();
}

void move_from_usp(Cpu cpu, Opcode opcode) {
    cpu.state.a(opcode.ea_register()) = cpu.state.inactive_stack_pointer;
    cpu.prefetch();
}

void trap(Cpu cpu, Opcode opcode) {
    cpu.idle(4);
    take_trap(cpu, Vector::Trap0 + bits<3, 0>(opcode.word), cpu.next_instruction());
}

void trapv(Cpu cpu, Opcode /*opcode*/) {
    cpu.prefetch();
    if (cpu.state.flags.overflow) {
        take_trap(cpu, Vector::Trapv, cpu.state.instruction_address());
    }
}

template <Mode mode>
void chk(Cpu cpu, Opcode opcode) {
    const auto bound = static_cast<s16>(read_source<Size::Word, mode>(cpu, opcode));
    const auto value = static_cast<s16>(cpu.state.d(opcode.upper_register()));
    set_logic_flags<Size::Word>(cpu.state.flags, static_cast<u32>(value));
    if (value >= 0 && value <= bound) {
        cpu.idle(6);
        return cpu.prefetch();
    }
    // The bound is tested first, by a subtraction whose overflow counts as failure too.
    const int room = bound - value;
    cpu.idle(room < 0 || room > 0x7FFF ? 8 : 10);
    take_trap(cpu, Vector::Chk, cpu.next_instruction());
}

// Nothing is fetched: whatever ends the wait also restarts the queue.
void stop(Cpu cpu, Opcode /*opcode*/) {
    cpu.idle(4);
    cpu.load_sr(cpu.state.prefetched);
    cpu.state.prefetch_address += 4;
    cpu.state.activity = Activity::Stopped;
    cpu.bus.batch.end();
}

// Pulls the RESET pin for 124 cycles, which resets neither the CPU nor any chip of the console.
void reset_devices(Cpu cpu, Opcode /*opcode*/) {
    cpu.idle(4 + 124);
    cpu.prefetch();
}

}  // namespace

void add_system_handlers(DispatchTable& table) {
    using enum Operation;
    table.add<MoveToCcr>([]<Size, Mode m> { return &move_to_status<Size::Byte, m>; });
    table.add<AndiToCcr, combine_with_status<Alu::And, Size::Byte>>();
    table.add<EoriToCcr, combine_with_status<Alu::Eor, Size::Byte>>();
    table.add<OriToCcr, combine_with_status<Alu::Or, Size::Byte>>();
    table.add<MoveFromSr>([]<Size, Mode m> { return &move_from_sr<m>; });
    table.add<Trap, trap>();
    table.add<Trapv, trapv>();
    table.add<Chk>([]<Size, Mode m> { return &chk<m>; });
    table.add<LineA, refused<Vector::LineA>>();
    table.add<LineF, refused<Vector::LineF>>();

    table.add<MoveToSr>([]<Size, Mode m> { return &privileged<move_to_status<Size::Word, m>>; });
    table.add<AndiToSr, privileged<combine_with_status<Alu::And, Size::Word>>>();
    table.add<EoriToSr, privileged<combine_with_status<Alu::Eor, Size::Word>>>();
    table.add<OriToSr, privileged<combine_with_status<Alu::Or, Size::Word>>>();
    table.add<MoveToUsp, privileged<move_to_usp>>();
    table.add<MoveFromUsp, privileged<move_from_usp>>();
    table.add<Stop, privileged<stop>>();
    table.add<Reset, privileged<reset_devices>>();
}

}  // namespace scarab::m68k
