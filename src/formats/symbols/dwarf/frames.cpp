// Call frame information, which is read when it is asked for.
#ifdef SCARAB_HAS_LIBDW
#include <gelf.h>

#include <algorithm>
#include <cstdlib>

#include "formats/symbols/dwarf/dwarf.hpp"

namespace scarab::dwarf {

namespace {

Elf_Data* section_called(Elf* file, std::string_view name) {
    std::size_t names = 0;
    elf_getshdrstrndx(file, &names);
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(file, section)) != nullptr;) {
        GElf_Shdr header;
        const char* text = gelf_getshdr(section, &header) != nullptr
                               ? elf_strptr(file, names, header.sh_name)
                               : nullptr;
        if (text != nullptr && text == name && header.sh_type == SHT_PROGBITS) {
            return elf_getdata(section, nullptr);
        }
    }
    return nullptr;
}

// The description of a discarded function starts at 0, and libdw would take it for the code that
// it reaches over. So its length becomes 0 too.
void empty_discarded_descriptions(Elf* file) {
    Elf_Data* data = section_called(file, ".debug_frame");
    if (data == nullptr) {
        return;
    }
    const auto* identity = reinterpret_cast<const unsigned char*>(elf_getident(file, nullptr));
    auto* const bytes = static_cast<u8*>(data->d_buf);
    Dwarf_CFI_Entry entry;
    for (Dwarf_Off at = 0, next = 0; dwarf_next_cfi(identity, data, false, at, &next, &entry) == 0;
         at = next) {
        if (!dwarf_cfi_cie_p(&entry) && entry.fde.end - entry.fde.start >= 8 &&
            std::count(entry.fde.start, entry.fde.start + 4, 0) == 4) {
            std::fill_n(bytes + (entry.fde.start - bytes), 8, 0);
        }
    }
}

// Nothing unless it is a plain offset, as in all that GCC writes for the 68000.
std::optional<s64> saved_offset(std::span<const Dwarf_Op> program) {
    if (program.empty() || program.size() > 2 || program[0].atom != DW_OP_call_frame_cfa) {
        return std::nullopt;
    }
    if (program.size() == 1) {
        return 0;
    }
    return program[1].atom == DW_OP_plus_uconst ? std::optional{static_cast<s64>(program[1].number)}
                                                : std::nullopt;
}

std::optional<FrameRules> rules_in(Dwarf_CFI* table, u32 address) {
    Dwarf_Frame* found = nullptr;
    if (dwarf_cfi_addrframe(table, address, &found) != 0) {
        return std::nullopt;
    }
    const std::unique_ptr<Dwarf_Frame, void (*)(void*)> frame{found, std::free};
    Dwarf_Op* program = nullptr;
    std::size_t length = 0;
    if (dwarf_frame_cfa(found, &program, &length) != 0 || length != 1 ||
        program->atom != DW_OP_bregx || program->number >= c_register_count) {
        return std::nullopt;
    }
    FrameRules rules{static_cast<unsigned>(program->number), static_cast<s64>(program->number2)};
    for (unsigned index = 0; index < c_register_count; ++index) {
        std::array<Dwarf_Op, 3> room{};
        if (dwarf_frame_register(found, static_cast<int>(index), room.data(), &program, &length) ==
            0) {
            rules.saved[index] = saved_offset({program, length});
        }
    }
    return rules;
}

}  // namespace

std::function<std::optional<FrameRules>(u32)> frame_reader(const std::shared_ptr<Image>& image) {
    empty_discarded_descriptions(image->elf.get());
    // Unwind tables in the ROM take the place of the debugger's.
    const std::shared_ptr<Dwarf_CFI> in_rom{dwarf_getcfi_elf(image->elf.get()),
                                            [image](Dwarf_CFI* table) { dwarf_cfi_end(table); }};
    return [image, in_rom](u32 address) {
        const auto rules = rules_in(dwarf_getcfi(image->dwarf.get()), address);
        return rules ? rules : rules_in(in_rom.get(), address);
    };
}

}  // namespace scarab::dwarf
#endif
