// The handler of every opcode. Each family of instructions adds its own, and is compiled for just
// the sizes and modes that `encodings` gives it.
#pragma once

#include <array>
#include <utility>

#include "m68k/core.hpp"
#include "m68k/encodings.hpp"

namespace scarab::m68k {

using Handler = void (*)(Cpu, Opcode);

// Calls `visit.template operator()<value>()` for the first `count` values of an enum.
template <typename Enum, unsigned count>
constexpr void for_each_value(auto visit) {
    [&]<unsigned... values>(std::integer_sequence<unsigned, values...>) {
        (visit.template operator()<static_cast<Enum>(values)>(), ...);
    }
    (std::make_integer_sequence<unsigned, count>{});
}

[[nodiscard]] constexpr Pattern with_condition(Condition condition) {
    return {0x0F00, static_cast<u32>(condition) << 8};
}

class DispatchTable {
public:
    static void fill_once() { static const DispatchTable filled; }

    // Runs instructions until the batch ends, and at least one.
    static void execute(State& state, Bus& bus) {
        fill_once();
        dispatch(state, bus);
    }

    // `pick` is `[]<Size, Mode> { return handler; }`. With `only`, just the operation's opcodes
    // that also match that pattern are set.
    template <Operation operation, typename Pick>
    void add(Pick /*pick*/, Pattern only = {}) {
        static constexpr Variants variants = specialise<operation, Pick>(
            std::make_integer_sequence<unsigned, size_count * mode_count>{});
        install(operation, variants, only);
    }

    // For an operation with a single form.
    template <Operation operation, Handler handler>
    void add(Pattern only = {}) {
        Variants variants;
        variants.fill(entry<handler>);
        install(operation, variants, only);
    }

private:
    using Entry = void (*)(State&, Bus&, Opcode);
    using Variants = std::array<Entry, std::size_t{size_count} * mode_count>;

    DispatchTable();

    static void dispatch(State& state, Bus& bus) {
        bus.batch.instruction_start = state.clock;
        state.begin_instruction();
        entries[state.opcode](state, bus, Opcode{state.opcode});
    }

    // Each handler ends in its own jump to the next, which hosts predict far better than one call
    // in a loop. Flattened, since a compiler stops inlining in files with this many handlers.
    template <Handler handler>
    [[gnu::flatten]] static void entry(State& state, Bus& bus, Opcode opcode) {
        handler({state, bus}, opcode);
        if (state.clock >= bus.batch.next_check) [[unlikely]] {
            if (bus.stops == nullptr || state.clock + bus.batch.margin >= bus.deadline ||
                (*bus.stops)[static_cast<u16>(state.instruction_address())]) {
                return;
            }
        }
        dispatch(state, bus);
    }

    // Bit `size * mode_count + mode` is set for each form that the operation has.
    static constexpr u64 forms_of(Operation operation) {
        u64 forms = 0;
        for (const Encoding& encoding : encodings) {
            for (unsigned i = 0; encoding.operation == operation && i < Variants{}.size(); ++i) {
                forms |= u64{encoding.has(form_at(i))} << i;
            }
        }
        return forms;
    }

    static constexpr Form form_at(unsigned index) {
        return {static_cast<Size>(index / mode_count), static_cast<Mode>(index % mode_count)};
    }

    static constexpr unsigned index_of(Form form) {
        return static_cast<unsigned>(form.size) * mode_count + static_cast<unsigned>(form.mode);
    }

    template <typename Pick, u64 forms, unsigned index>
    static constexpr Entry variant() {
        if constexpr ((forms >> index & 1) != 0) {
            constexpr Form form = form_at(index);
            return entry<Pick{}.template operator()<form.size, form.mode>()>;
        } else {
            return nullptr;
        }
    }

    template <Operation operation, typename Pick, unsigned... indices>
    static constexpr Variants specialise(std::integer_sequence<unsigned, indices...> /*all*/) {
        constexpr u64 forms = forms_of(operation);
        return {variant<Pick, forms, indices>()...};
    }

    static void install(Operation operation, const Variants& variants, Pattern only);

    static inline std::array<Entry, 0x10000> entries;
};

// In instructions/.
void add_move_handlers(DispatchTable& table);
void add_transfer_handlers(DispatchTable& table);
void add_arithmetic_handlers(DispatchTable& table);
void add_unary_handlers(DispatchTable& table);
void add_multiply_handlers(DispatchTable& table);
void add_shift_handlers(DispatchTable& table);
void add_bit_handlers(DispatchTable& table);
void add_flow_handlers(DispatchTable& table);
void add_system_handlers(DispatchTable& table);

}  // namespace scarab::m68k
