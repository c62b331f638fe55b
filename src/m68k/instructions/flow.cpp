// Branches, jumps, calls and returns. None refills the queue behind its last extension word.
#include "m68k/alu.hpp"
#include "m68k/dispatch.hpp"
#include "m68k/exceptions.hpp"
#include "m68k/operands.hpp"

namespace scarab::m68k {
namespace {

// A byte displacement of 0 means that a word follows.
constexpr Pattern word_displacement = "xxxx xxxx 0000 0000";

template <Size size>
u32 branch_target(const State& state, Opcode opcode) {
    const u32 displacement = size == Size::Byte ? opcode.word : state.prefetched;
    return state.prefetch_address + sign_extend<size>(displacement);
}

template <Size size>
void fall_through(Cpu cpu) {
    cpu.idle(4);
    if constexpr (size == Size::Word) {
        cpu.refill_queue(cpu.state.prefetch_address + 2);
    } else {
        cpu.prefetch();
    }
}

template <Condition condition, Size size>
void bcc(Cpu cpu, Opcode opcode) {
    if (!holds(condition, cpu.state.flags)) {
        return fall_through<size>(cpu);
    }
    cpu.idle(2);
    cpu.jump(branch_target<size>(cpu.state, opcode), cpu.state.prefetch_address);
}

// BRA *
void spin(Cpu cpu, Opcode opcode) {
    bcc<Condition::True, Size::Byte>(cpu, opcode);
    static_cast<void>(cpu.repeat_branch(~0U));
}

template <Size size>
void bsr(Cpu cpu, Opcode opcode) {
    const u32 target = branch_target<size>(cpu.state, opcode);
    cpu.idle(2);
    const u32 return_address = cpu.state.prefetch_address + (size == Size::Word ? 2 : 0);
    cpu.push(return_address, cpu.state.prefetch_address);
    cpu.report_call(target, return_address);
    cpu.jump(target, target);
}

template <Condition condition>
void dbcc(Cpu cpu, Opcode opcode) {
    State& state = cpu.state;
    if (holds(condition, state.flags)) {
        return fall_through<Size::Word>(cpu);
    }
    const u32 target = branch_target<Size::Word>(state, opcode);
    const u32 following = state.prefetch_address + 2;
    cpu.idle(2);
    Cpu::check_target(target, following);
    u32& counter = state.d(opcode.ea_register());
    const bool expired = truncate<Size::Word>(counter) == 0;
    set_low<Size::Word>(counter, counter - 1);
    if (expired) [[unlikely]] {
        cpu.fetch_from(target);  // the branch has begun by the time the count is known
        cpu.refill_queue(following);
    } else {
        cpu.refill_queue(target);
        constexpr u16 to_itself = 0xFFFE;
        if (target == state.opcode_address && state.prefetched == to_itself) [[unlikely]] {
            counter -= cpu.repeat_branch(truncate<Size::Word>(counter));
        }
    }
}

template <Mode mode>
u32 jump_target(Cpu cpu, Opcode opcode) {
    if constexpr (mode == Mode::Indirect) {
        return cpu.state.a(opcode.ea_register());
    } else if constexpr (mode == Mode::AbsoluteLong) {
        const u32 high = cpu.extension();
        return high << 16 | cpu.state.prefetched;
    } else {
        cpu.idle(is_indexed(mode) ? 6 : 2);
        return address_from_queue<mode>(cpu.state, opcode.ea_register());
    }
}

template <Mode mode>
void jmp(Cpu cpu, Opcode opcode) {
    const u32 stacked_pc = cpu.state.prefetch_address;
    cpu.jump(jump_target<mode>(cpu, opcode), stacked_pc);
}

template <Mode mode>
void jsr(Cpu cpu, Opcode opcode) {
    const u32 target = jump_target<mode>(cpu, opcode);
    const u32 return_address = cpu.state.prefetch_address + (mode == Mode::Indirect ? 0 : 2);
    Cpu::check_target(target, return_address);
    cpu.fetch_from(target);
    cpu.push(return_address, return_address);
    cpu.report_call(target, return_address);
    cpu.prefetch();
}

u32 pop_return_address(Cpu cpu, u32 skipped_bytes) {
    u32& stack_pointer = cpu.state.a(7);
    const u32 target = cpu.read<Size::Long>(stack_pointer + skipped_bytes);
    stack_pointer += skipped_bytes + 4;
    return target;
}

void rts(Cpu cpu, Opcode /*opcode*/) {
    const u32 target = pop_return_address(cpu, 0);
    cpu.return_to(target, cpu.state.a(7) - 4, !cpu.state.supervisor);
}

void rtr(Cpu cpu, Opcode /*opcode*/) {
    const u32 ccr = cpu.read<Size::Word>(cpu.state.a(7));
    const u32 target = pop_return_address(cpu, 2);
    cpu.state.set_ccr(ccr);
    cpu.return_to(target, cpu.state.a(7) - 4, !cpu.state.supervisor);
}

void rte(Cpu cpu, Opcode /*opcode*/) {
    const u32 sr = cpu.read<Size::Word>(cpu.state.a(7));
    const u32 target = pop_return_address(cpu, 2);
    cpu.load_sr(sr);
    cpu.return_to(target, cpu.state.ssp() - 4, false);
}

void nop(Cpu cpu, Opcode /*opcode*/) {
    cpu.prefetch();
}

template <Condition condition>
void add_conditional(DispatchTable& table) {
    constexpr Pattern any = with_condition(condition);
    constexpr Pattern with_word{any.fixed | word_displacement.fixed, any.value};
    table.add<Operation::Bcc, bcc<condition, Size::Byte>>(any);
    table.add<Operation::Bcc, bcc<condition, Size::Word>>(with_word);
    table.add<Operation::Dbcc, dbcc<condition>>(any);
}

}  // namespace

void add_flow_handlers(DispatchTable& table) {
    using enum Operation;
    for_each_value<Condition, condition_count>([&]<Condition c> { add_conditional<c>(table); });
    table.add<Bcc, spin>("0110 0000 1111 1110");
    table.add<Bsr, bsr<Size::Byte>>();
    table.add<Bsr, bsr<Size::Word>>(word_displacement);
    table.add<Jmp>([]<Size, Mode m> { return &jmp<m>; });
    table.add<Jsr>([]<Size, Mode m> { return &jsr<m>; });
    table.add<Rts, rts>();
    table.add<Rtr, rtr>();
    table.add<Rte, privileged<rte>>();
    table.add<Nop, nop>();
}

}  // namespace scarab::m68k
