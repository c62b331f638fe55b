#include "machine/memory.hpp"

#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab {

namespace {

Location plain_z80_location(const Machine& machine, u16 address);

Location plain_cartridge_location(const cartridge::Cartridge& cartridge, u32 address) {
    const auto [kind, offset] = cartridge.target_of(address);
    switch (kind) {
        case cartridge::Target::Kind::Rom:
            return {Space::M68k, cartridge.address_of(offset).value_or(address)};
        case cartridge::Target::Kind::Ram: return {Space::Sram, offset};
        default: return {Space::M68k, address};
    }
}

Location plain_m68k_location(const Machine& machine, u32 address) {
    switch (area_of(address)) {
        case Area::WorkRam: return {Space::M68k, address | work_ram_start};
        case Area::Vdp: return {Space::M68k, vdp_ports | bits<4, 0>(address)};
        case Area::Cartridge: return plain_cartridge_location(machine.cartridge(), address);
        case Area::Z80:
            if (z80_map::local_address(address) < z80_map::vdp_window) {
                return plain_z80_location(machine, z80_map::local_address(address));
            }
            break;
        default: break;
    }
    return {Space::M68k, address};
}

Location plain_z80_location(const Machine& machine, u16 address) {
    if (address >= z80_map::vdp_window) {
        return plain_m68k_location(
            machine, z80_map::main_bus_address(address, machine.state().z80_control.bank));
    }
    if (address < z80_map::fm) {
        address %= z80_map::ram_size;
    } else if (address < z80_map::bank_register) {
        address = z80_map::fm + address % 4;
    } else if (address < z80_map::bank_register_end) {
        address = z80_map::bank_register;
    }
    return {Space::Z80, address};
}

// The two words that the prefetch queue holds between instructions, as memory has them now.
u32 words_at_pc(const Machine& machine) {
    u32 words = 0;
    for (u32 offset = 0; offset < 4; ++offset) {
        const Location where{Space::M68k, machine.state().m68k.instruction_address() + offset};
        words = words << 8 | peek(machine, where).value_or(0);
    }
    return words;
}

}  // namespace

u32 size_of(const Machine& machine, Space space) {
    switch (space) {
        case Space::M68k: return 0x1000000;
        case Space::Z80: return 0x10000;
        case Space::Vram: return vdp::vram_size;
        case Space::Cram: return vdp::cram_words * 2;
        case Space::Vsram: return vdp::vsram_words * 2;
        case Space::Sram: return machine.rom().save_ram() ? machine.rom().save_ram()->span() : 0;
    }
    return 0;
}

Location without_mirrors(const Machine& machine, Location where) {
    switch (where.space) {
        case Space::M68k: return plain_m68k_location(machine, bits<23, 0>(where.address));
        case Space::Z80: return plain_z80_location(machine, static_cast<u16>(where.address));
        default: return {where.space, where.address % std::max(size_of(machine, where.space), 1U)};
    }
}

std::optional<u8> peek(const Machine& machine, Location where) {
    const MachineState& state = machine.state();
    const auto [space, address] = without_mirrors(machine, where);
    switch (space) {
        case Space::M68k:
            if (area_of(address) == Area::Cartridge) {
                const auto [kind, offset] = machine.cartridge().target_of(address);
                return kind == cartridge::Target::Kind::Rom
                           ? std::optional{*machine.rom().at(offset)}
                           : std::nullopt;
            }
            return address >= work_ram_start
                       ? std::optional{state.work_ram[address - work_ram_start]}
                       : std::nullopt;
        case Space::Z80:
            return address < z80_map::ram_size ? std::optional{state.z80_ram[address]}
                                               : std::nullopt;
        case Space::Sram:
            return machine.rom().save_ram() ? std::optional{state.cartridge.save_ram[address]}
                                            : std::nullopt;
        default: return vdp::peek(state.vdp, {space, address});
    }
}

void Machine::poke(Location start, std::span<const u8> bytes) {
    const u32 code_before = words_at_pc(*this);
    std::vector<cartridge::Rom::Patch> patches;
    for (u32 offset = 0; offset < bytes.size(); ++offset) {
        const Location where = without_mirrors(*this, start + offset);
        const u8 value = bytes[offset];
        if (!peek(*this, where)) {
            continue;
        }
        if (where.space == Space::Z80) {
            state_.z80_ram[where.address] = value;
            z80_bus_.written[where.address] = 1;
        } else if (where.space == Space::Sram) {
            state_.cartridge.save_ram[where.address] = value;
        } else if (where.space != Space::M68k) {
            vdp_.poke(where, value);
        } else if (where.address >= work_ram_start) {
            state_.work_ram[where.address - work_ram_start] = value;
            main_bus_.written[where.address - work_ram_start] = 1;
        } else {
            patches.push_back({cartridge_.target_of(where.address).offset, value});
        }
    }
    forget_wait_loops();
    follow_edit_of_code(code_before);
    patch_rom(patches);
}

void Machine::patch_rom(std::span<const cartridge::Rom::Patch> patches) {
    if (!patches.empty()) {
        const u32 code_before = words_at_pc(*this);
        replace_rom(rom_->patched(patches));
        follow_edit_of_code(code_before);
    }
}

void Machine::follow_edit_of_code(u32 code_before) {
    if (words_at_pc(*this) != code_before && !inside_instruction(Processor::M68k)) {
        refill_prefetch_queue();
    }
}

void Machine::refill_prefetch_queue() {
    const u32 words = words_at_pc(*this);
    state_.m68k.next_opcode = static_cast<u16>(words >> 16);
    state_.m68k.prefetched = static_cast<u16>(words);
}

}  // namespace scarab
