// A handler for each opcode of each table. Each ends in its own jump to the next, which hosts
// predict far better than the one jump of a switch.
#include "z80/burst.hpp"

#include "z80/main_table.hpp"

namespace scarab::z80 {

namespace {

// PC and the progress are those from before the opcode's fetch.
using Handler = void (*)(State&, Bus&, u32 pc, Progress);

enum class Prefix : u8 { None, Bit, Extended, Ix, Iy };

template <Prefix prefix>
struct Handlers {
    static const std::array<Handler, 256> all;
};

template <Prefix prefix>
[[gnu::noinline]] void fetch_slowly(State& state, Bus& bus, u32 pc, Progress progress) {
    Core core{state, bus, static_cast<u16>(pc), progress};
    const u8 opcode = core.read_opcode_slowly();
    Handlers<prefix>::all[opcode](state, bus, core.pc, core.progress);
}

template <Prefix prefix>
void go_through(Core core) {
    if (!core.is_plain_code(core.pc)) [[unlikely]] {
        return fetch_slowly<prefix>(core.state, core.bus, core.pc, core.progress);
    }
    Handlers<prefix>::all[core.read_code()](core.state, core.bus, core.pc, core.progress);
}

[[gnu::noinline]] void leave(State& state, Bus& bus, u32 pc, Progress progress) {
    Core{state, bus, static_cast<u16>(pc), progress}.write_back();
}

void go_on(Core core) {
    if (core.check_is_due()) [[unlikely]] {
        const Stops* stops = core.bus.stops;
        if (stops == nullptr || core.clock() >= core.bus.burst.end || (*stops)[core.pc]) {
            return leave(core.state, core.bus, core.pc, core.progress);
        }
    }
    core.state.opcode_address = core.pc;
    go_through<Prefix::None>(core);
}

template <Prefix prefix, u8 byte>
void execute(Core& core) {
    if constexpr (prefix == Prefix::None) {
        execute_opcode<byte>(core, PlainHl{});
    } else if constexpr (prefix == Prefix::Bit) {
        execute_bit_opcode<byte>(core);
    } else if constexpr (prefix == Prefix::Extended) {
        execute_extended_opcode<Opcode{byte}>(core);
    } else {
        execute_indexed_opcode<byte>(core,
                                     IndexRegister{prefix == Prefix::Ix ? &State::ix : &State::iy});
    }
}

template <Prefix prefix, u8 byte>
[[gnu::flatten]] void handler(State& state, Bus& bus, u32 pc, Progress progress) {
    Core core{state, bus, static_cast<u16>(pc), progress};
    core.pass_opcode();
    if constexpr (prefix == Prefix::None && (byte == ix_prefix || byte == iy_prefix)) {
        go_through<(byte == ix_prefix ? Prefix::Ix : Prefix::Iy)>(core);
    } else if constexpr (prefix == Prefix::None &&
                         (byte == bit_prefix || byte == extended_prefix)) {
        state.q = 0;
        go_through<(byte == bit_prefix ? Prefix::Bit : Prefix::Extended)>(core);
    } else {
        execute<prefix, byte>(core);
        go_on(core);
    }
}

template <Prefix prefix, u8 byte>
constexpr Handler handler_of() {
    if constexpr ((prefix == Prefix::Ix || prefix == Prefix::Iy) && !heeds_index_prefix(byte)) {
        return handler<Prefix::None, byte>;
    } else if constexpr (prefix == Prefix::Extended && is_extended_gap(Opcode{byte})) {
        return handler<prefix, 0>;
    } else {
        return handler<prefix, byte>;
    }
}

template <Prefix prefix, std::size_t... bytes>
constexpr std::array<Handler, 256> list_handlers(std::index_sequence<bytes...> /*all*/) {
    return {handler_of<prefix, bytes>()...};
}

template <Prefix prefix>
constinit const std::array<Handler, 256> Handlers<prefix>::all =
    list_handlers<prefix>(std::make_index_sequence<256>{});

}  // namespace

void run_burst(State& state, Bus& bus, Ticks end) {
    state.opcode_address = state.instruction_address();
    const Core core = Core::begin_burst(state, bus, end);
    if (state.pending_prefix != 0) [[unlikely]] {
        const Handler pending = Handlers<Prefix::None>::all[std::exchange(state.pending_prefix, 0)];
        return pending(state, bus, state.opcode_address, core.progress - progress_of(4, 1));
    }
    go_through<Prefix::None>(core);
}

}  // namespace scarab::z80
