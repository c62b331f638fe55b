// MOVE, MOVEA and MOVEQ.
#include "m68k/alu.hpp"
#include "m68k/dispatch.hpp"
#include "m68k/operands.hpp"

namespace scarab::m68k {
namespace {

// MOVE.L tests its value a word at a time, between its other steps. A write that faults shows how
// far it had come.
template <Mode source, Mode destination>
void set_flags_before_long_fault(Flags& flags, u32 value) {
    constexpr bool writes_at_once =
        destination == Mode::Indirect || destination == Mode::PostIncrement;
    if constexpr (is_memory(source) && (writes_at_once || destination == Mode::AbsoluteLong)) {
        set_logic_flags<Size::Word>(flags, value);
    } else if constexpr (!is_memory(source) &&
                         (destination == Mode::Displaced || destination == Mode::Indexed)) {
        set_sign_and_zero<Size::Long>(flags, value);
    } else if constexpr (!writes_at_once) {
        set_logic_flags<Size::Long>(flags, value);
    }
}

template <Size size, Mode source, Mode destination>
void store(Cpu cpu, u32 address, u32 value) {
    if (size == Size::Long && bit<0>(address)) [[unlikely]] {
        set_flags_before_long_fault<source, destination>(cpu.state.flags, value);
    } else {
        set_logic_flags<size>(cpu.state.flags, value);
    }
    cpu.write<size>(address, value,
                    destination == Mode::PreDecrement ? WordOrder::LowFirst : WordOrder::HighFirst,
                    destination < Mode::PreDecrement ? StackedPc::Ahead : StackedPc::Level);
}

template <Size size, Mode source, Mode destination>
void move(Cpu cpu, Opcode opcode) {
    State& state = cpu.state;
    const u32 value = read_source<size, source>(cpu, opcode);
    const u32 number = opcode.upper_register();
    if constexpr (destination == Mode::DataRegister) {
        set_low<size>(state.d(number), value);
        set_logic_flags<size>(state.flags, value);
        cpu.prefetch();
    } else if constexpr (destination == Mode::PreDecrement) {
        const u32 address = state.a(number) - stride<size>(number);
        cpu.prefetch();
        if constexpr (size == Size::Word) {
            // The write is the very last step, so its address error finds the rest done.
            state.a(number) = address;
            state.opcode = state.next_opcode;
        }
        store<size, source, destination>(cpu, address, value);
        state.a(number) = address;
    } else if constexpr (destination == Mode::AbsoluteLong && is_memory(source)) {
        // The write goes out as soon as the address's low word is in the queue.
        const u32 high = cpu.extension();
        store<size, source, destination>(cpu, high << 16 | state.prefetched, value);
        cpu.fetch();
        cpu.prefetch();
    } else {
        const u32 address = effective_address<destination>(cpu, number);
        store<size, source, destination>(cpu, address, value);
        if constexpr (destination == Mode::PostIncrement) {
            state.a(number) = address + stride<size>(number);
        }
        cpu.prefetch();
    }
}

template <Size size, Mode mode>
void movea(Cpu cpu, Opcode opcode) {
    const u32 value = sign_extend<size>(read_source<size, mode>(cpu, opcode));
    cpu.load_address_register(opcode.upper_register(), value);
    cpu.prefetch();
}

void moveq(Cpu cpu, Opcode opcode) {
    const u32 value = sign_extend<Size::Byte>(opcode.word);
    cpu.state.d(opcode.upper_register()) = value;
    set_logic_flags<Size::Long>(cpu.state.flags, value);
    cpu.prefetch();
}

constexpr Pattern with_destination(Mode mode) {
    const auto index = static_cast<u32>(mode);
    return index < 7 ? Pattern{0x01C0, index << 6} : Pattern{0x0FC0, (index - 7) << 9 | 0x01C0};
}

template <Mode destination>
void add_moves_to(DispatchTable& table) {
    if constexpr (modes::data_alterable.has(destination)) {
        table.add<Operation::Move>([]<Size s, Mode m> { return &move<s, m, destination>; },
                                   with_destination(destination));
    }
}

}  // namespace

void add_move_handlers(DispatchTable& table) {
    for_each_value<Mode, mode_count>([&]<Mode destination> { add_moves_to<destination>(table); });
    table.add<Operation::Movea>([]<Size s, Mode m> { return &movea<s, m>; });
    table.add<Operation::Moveq, moveq>();
}

}  // namespace scarab::m68k
