#include "libretro/shared_memory.hpp"

#include <algorithm>

#include "machine/address_map.hpp"

namespace scarab::libretro {

SharedMemory::SharedMemory(const Machine& machine) : save_range_{machine.rom().save_ram()} {
    shared_.save_ram = machine.state().cartridge.save_ram;
    copy_from(machine);
}

// RetroAchievements looks for save RAM at address 0, and for work RAM where the 68000 has it.
void SharedMemory::declare(const Host& host) {
    const std::array<retro_memory_descriptor, 2> descriptors{
        {{RETRO_MEMDESC_SYSTEM_RAM, shared_.work_ram.data(), 0, work_ram_start, 0, 0,
          sizeof shared_.work_ram, nullptr},
         {RETRO_MEMDESC_SAVE_RAM, shared_.save_ram.data(), 0, 0, 0, 0, sizeof shared_.save_ram,
          "SRAM"}}};
    host.tell(RETRO_ENVIRONMENT_SET_MEMORY_MAPS,
              retro_memory_map{descriptors.data(), save_range_ ? 2U : 1U});
    host.tell(RETRO_ENVIRONMENT_SET_SUPPORT_ACHIEVEMENTS, true);
}

std::span<u8> SharedMemory::area(unsigned kind) {
    if (kind == RETRO_MEMORY_SYSTEM_RAM) {
        return {reinterpret_cast<u8*>(shared_.work_ram.data()), sizeof shared_.work_ram};
    }
    if (kind != RETRO_MEMORY_SAVE_RAM || !save_range_) {
        return {};
    }
    // It is loaded before the first frame. Most games never use it, and should leave no file.
    save_ram_was_used_ = save_ram_was_used_ || std::ranges::any_of(shared_.save_ram, [&](u8 byte) {
                             return byte != save_range_->fresh;
                         });
    return std::span{shared_.save_ram}.first(
        has_run_ && !save_ram_was_used_ ? 0 : cartridge::page_size);
}

void SharedMemory::copy_from(const Machine& machine) {
    const MachineState& state = machine.state();
    for (std::size_t word = 0; word < shared_.work_ram.size(); ++word) {
        shared_.work_ram[word] = load_be16(&state.work_ram[2 * word]);
    }
    if (save_range_) {
        std::copy_n(state.cartridge.save_ram.begin(), save_range_->span(),
                    &shared_.save_ram[save_range_->first % cartridge::page_size]);
    }
    as_copied_ = shared_;
    has_run_ = state.schedule.frame > 0;
}

void SharedMemory::pass_edits_to(Machine& machine) {
    if (shared_.work_ram != as_copied_.work_ram) {
        for (u32 word = 0; word < shared_.work_ram.size(); ++word) {
            if (shared_.work_ram[word] != as_copied_.work_ram[word]) {
                std::array<u8, 2> bytes{};
                store_be16(bytes.data(), shared_.work_ram[word]);
                machine.poke({Space::M68k, work_ram_start + 2 * word}, bytes);
            }
        }
        as_copied_.work_ram = shared_.work_ram;
    }
    if (save_range_ && shared_.save_ram != as_copied_.save_ram) {
        machine.poke({Space::Sram, 0},
                     std::span{shared_.save_ram}.subspan(save_range_->first % cartridge::page_size,
                                                         save_range_->span()));
        as_copied_.save_ram = shared_.save_ram;
        save_ram_was_used_ = true;
    }
}

}  // namespace scarab::libretro
