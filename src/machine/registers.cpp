#include "machine/registers.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "machine/machine.hpp"

namespace scarab {

namespace {

constexpr Register numbered(std::string_view name, unsigned index, bool listed = true) {
    return {Processor::M68k,
            name,
            32,
            listed,
            [](const Machine& machine, unsigned i) { return machine.state().m68k.registers[i]; },
            [](MachineState& state, unsigned i, u32 value) { state.m68k.registers[i] = value; },
            index};
}

constexpr Register stack_pointer(std::string_view name, bool supervisors) {
    return {Processor::M68k,
            name,
            32,
            true,
            [](const Machine& machine, unsigned supervisor) {
                return supervisor != 0 ? machine.state().m68k.ssp() : machine.state().m68k.usp();
            },
            [](MachineState& state, unsigned supervisor, u32 value) {
                m68k::State& cpu = state.m68k;
                (cpu.supervisor == (supervisor != 0) ? cpu.a(7) : cpu.inactive_stack_pointer) =
                    value;
            },
            supervisors ? 1U : 0U};
}

constexpr std::array m68k_registers{
    numbered("d0", 0),
    numbered("d1", 1),
    numbered("d2", 2),
    numbered("d3", 3),
    numbered("d4", 4),
    numbered("d5", 5),
    numbered("d6", 6),
    numbered("d7", 7),
    numbered("a0", 8),
    numbered("a1", 9),
    numbered("a2", 10),
    numbered("a3", 11),
    numbered("a4", 12),
    numbered("a5", 13),
    numbered("a6", 14),
    numbered("a7", 15),
    Register{Processor::M68k, "pc", 32, true,
             [](const Machine& machine, unsigned) { return machine.pc(Processor::M68k); },
             [](MachineState& state, unsigned, u32 value) {
                 state.m68k.prefetch_address = (value & ~1U) + 2;
                 if (state.m68k.activity == m68k::Activity::Stopped) {
                     state.m68k.activity = m68k::Activity::Running;
                 }
             }},
    Register{Processor::M68k, "sr", 16, true,
             [](const Machine& machine, unsigned) -> u32 { return machine.state().m68k.sr(); },
             [](MachineState& state, unsigned, u32 value) { state.m68k.set_sr(value); }},
    stack_pointer("usp", false),
    stack_pointer("ssp", true),
    numbered("sp", 15, false),
    Register{Processor::M68k, "ccr", 8, false,
             [](const Machine& machine, unsigned) { return bits<7, 0>(machine.state().m68k.sr()); },
             [](MachineState& state, unsigned, u32 value) { state.m68k.set_ccr(value); }},
};

constexpr auto vdp_registers = [] {
    constexpr std::array<std::string_view, vdp::Registers::count> names{
        "vdp0",  "vdp1",  "vdp2",  "vdp3",  "vdp4",  "vdp5",  "vdp6",  "vdp7",
        "vdp8",  "vdp9",  "vdp10", "vdp11", "vdp12", "vdp13", "vdp14", "vdp15",
        "vdp16", "vdp17", "vdp18", "vdp19", "vdp20", "vdp21", "vdp22", "vdp23"};
    std::array<Register, names.size()> all{};
    for (unsigned index = 0; index < all.size(); ++index) {
        all[index] = {Processor::M68k,
                      names[index],
                      8,
                      false,
                      [](const Machine& machine, unsigned i) -> u32 {
                          return machine.state().vdp.registers.raw[i];
                      },
                      [](MachineState& state, unsigned i, u32 value) {
                          state.vdp.registers.raw[i] = static_cast<u8>(value);
                      },
                      index};
    }
    return all;
}();

// `width` bits of a member, from bit `shift` up.
template <auto member, unsigned width>
constexpr Register z80_part(std::string_view name, bool listed = true, unsigned shift = 0) {
    constexpr u32 mask = (1U << width) - 1;
    return {Processor::Z80,
            name,
            width,
            listed,
            [](const Machine& machine, unsigned low) {
                return u32{machine.state().z80.*member} >> low & mask;
            },
            [](MachineState& state, unsigned low, u32 value) {
                auto& whole = state.z80.*member;
                whole = (u32{whole} & ~(mask << low)) | (value & mask) << low;
            },
            shift};
}

using Z80 = z80::State;

constexpr std::array z80_registers{
    Register{Processor::Z80, "af", 16, true,
             [](const Machine& machine, unsigned) -> u32 {
                 return machine.state().z80.a << 8 | machine.state().z80.f;
             },
             [](MachineState& state, unsigned, u32 value) {
                 state.z80.a = static_cast<u8>(value >> 8);
                 state.z80.f = static_cast<u8>(value);
             }},
    z80_part<&Z80::bc, 16>("bc"),
    z80_part<&Z80::de, 16>("de"),
    z80_part<&Z80::hl, 16>("hl"),
    z80_part<&Z80::ix, 16>("ix"),
    z80_part<&Z80::iy, 16>("iy"),
    z80_part<&Z80::sp, 16>("sp"),
    Register{Processor::Z80, "pc", 16, true,
             [](const Machine& machine, unsigned) { return machine.pc(Processor::Z80); },
             [](MachineState& state, unsigned, u32 value) {
                 state.z80.pc = static_cast<u16>(value);
                 state.z80.pending_prefix = 0;
                 state.z80.halted = false;
             }},
    z80_part<&Z80::alternate_af, 16>("af'"),
    z80_part<&Z80::alternate_bc, 16>("bc'"),
    z80_part<&Z80::alternate_de, 16>("de'"),
    z80_part<&Z80::alternate_hl, 16>("hl'"),
    z80_part<&Z80::i, 8>("i"),
    z80_part<&Z80::r, 8>("r"),
    Register{
        Processor::Z80, "im", 2, true,
        [](const Machine& machine, unsigned) -> u32 { return machine.state().z80.interrupt_mode; },
        [](MachineState& state, unsigned, u32 value) {
            state.z80.interrupt_mode = static_cast<u8>(std::min(value, 2U));
        }},
    z80_part<&Z80::iff1, 1>("iff1"),
    z80_part<&Z80::iff2, 1>("iff2"),
    z80_part<&Z80::a, 8>("a", false),
    z80_part<&Z80::f, 8>("f", false),
    z80_part<&Z80::bc, 8>("b", false, 8),
    z80_part<&Z80::bc, 8>("c", false),
    z80_part<&Z80::de, 8>("d", false, 8),
    z80_part<&Z80::de, 8>("e", false),
    z80_part<&Z80::hl, 8>("h", false, 8),
    z80_part<&Z80::hl, 8>("l", false),
    z80_part<&Z80::ix, 8>("ixh", false, 8),
    z80_part<&Z80::ix, 8>("ixl", false),
    z80_part<&Z80::iy, 8>("iyh", false, 8),
    z80_part<&Z80::iy, 8>("iyl", false),
};

// The last letter is bit 0's, and a blank skips a bit.
std::string flag_letters(std::string_view letters, u32 value) {
    std::string text;
    for (std::size_t i = 0; i < letters.size(); ++i) {
        if (letters[i] != ' ') {
            text += (value >> (letters.size() - 1 - i) & 1) != 0 ? letters[i] : '.';
        }
    }
    return text;
}

}  // namespace

std::span<const Register> registers_of(Processor cpu) {
    return cpu == Processor::M68k ? std::span<const Register>{m68k_registers} : z80_registers;
}

const Register* find_register(std::string_view name, Processor usual) {
    std::string bare = to_lower(name);
    Processor owner = usual;
    for (const Processor cpu : all_processors) {
        if (const std::string prefix = std::string{cpu_word(cpu)} + '.'; bare.starts_with(prefix)) {
            bare.erase(0, prefix.size());
            owner = cpu;
            break;
        }
    }
    const auto registers =
        owner == Processor::M68k && bare.starts_with("vdp") ? vdp_registers : registers_of(owner);
    const auto found = std::ranges::find(registers, bare, &Register::name);
    return found != registers.end() ? &*found : nullptr;
}

std::string flags_text(const Machine& machine, Processor cpu) {
    if (cpu == Processor::Z80) {
        return flag_letters("SZ H PNC", machine.state().z80.f);
    }
    const m68k::State& m68k = machine.state().m68k;
    return flag_letters("T S", m68k.sr() >> 13) + static_cast<char>('0' + m68k.mask) +
           flag_letters("XNZVC", m68k.sr());
}

void Machine::set_register(const Register& which, u32 value) {
    const u32 pc_before = state_.m68k.instruction_address();
    which.set(state_, which.index, value);
    if (state_.m68k.instruction_address() != pc_before) {
        refill_prefetch_queue();
    }
    if (is_vdp_register(which)) {
        vdp_.state_replaced();
        scheduler_.vdp_changed();
    }
    forget_wait_loops();
    // An interrupt may now be let in, which the scheduler has to see.
    main_bus_.deadline = 0;
    z80_bus_.deadline = 0;
}

}  // namespace scarab
