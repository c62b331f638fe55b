// Work RAM and save RAM for the front end to read and write, laid out as other Genesis cores have
// them. They are copies, since a machine must hear of each edit.
#pragma once

#include "libretro/host.hpp"
#include "machine/machine.hpp"

namespace scarab::libretro {

class SharedMemory {
public:
    explicit SharedMemory(const Machine& machine);

    void declare(const Host& host);
    // Of a RETRO_MEMORY_ kind; empty if there is none.
    [[nodiscard]] std::span<u8> area(unsigned kind);

    void copy_from(const Machine& machine);
    // Gives the machine what the front end has written since.
    void pass_edits_to(Machine& machine);

private:
    struct Areas {
        std::array<u16, 0x8000> work_ram{};  // words in the host's byte order
        cartridge::SaveRam save_ram{};       // by the low 16 bits of the address
    };

    std::optional<cartridge::SaveRamRange> save_range_;
    Areas shared_;
    Areas as_copied_;
    bool has_run_ = false;
    bool save_ram_was_used_ = false;
};

}  // namespace scarab::libretro
