// The ways in which a program refers to a place.
#include <fmt/core.h>

#include <algorithm>

#include "debugger/coverage/guidance.hpp"
#include "debugger/inspection/named_memory.hpp"
#include "debugger/inspection/vdp_commands.hpp"
#include "debugger/places.hpp"
#include "debugger/search/haystack.hpp"
#include "m68k/disassembler.hpp"
#include "machine/address_map.hpp"

namespace scarab::debugger::search {

namespace {

// The disassembler asks for the name of each address that an instruction holds.
class AddressCollector final : public CodeView {
public:
    explicit AddressCollector(const Inspector& inspector) : inspector_{inspector} {}

    [[nodiscard]] u8 byte_at(u32 address) const override {
        return inspector_.peek({Space::M68k, address});
    }
    [[nodiscard]] std::string name_of(u32 address) const override {
        named.push_back(address);
        return {};
    }

    mutable std::vector<u32> named;

private:
    const Inspector& inspector_;
};

class PointerSearch {
public:
    PointerSearch(const Inspector& inspector, Location target, u32 length, Haystack& haystack)
        : inspector_{inspector}, target_{target}, length_{length}, haystack_{haystack} {}

    void run() {
        const bool of_z80 = haystack_.space() == Space::Z80;
        for (u32 offset = 0; offset + 2 <= haystack_.size(); offset += of_z80 ? 1 : 2) {
            if (offset % cartridge::page_size == 0 && haystack_.space() == Space::M68k) {
                page_ = haystack_.place_of(offset);
            }
            if (of_z80) {
                try_z80_pointer(offset);
            } else if (offset >= passed_ && !try_instruction(offset) &&
                       offset + 4 <= haystack_.size()) {
                try_long(offset);
            }
        }
    }

private:
    [[nodiscard]] bool is_target(Location where) const {
        return where.space == target_.space && where.address - target_.address < length_;
    }

    [[nodiscard]] bool leads_there(u32 value) const {
        const u32 address = bits<23, 0>(value);
        return is_target(address >> 16 == 0xA0
                             ? Location{Space::Z80, z80_map::local_address(address)}
                             : folded_place({Space::M68k, address}));
    }

    [[nodiscard]] u16 word_at(u32 offset) const { return load_be16(&haystack_.bytes()[offset]); }

    Match* add(u32 offset, u32 length, std::string note) {
        passed_ = offset + length;
        Match* const match = haystack_.add(offset, length);
        if (match != nullptr) {
            match->note = std::move(note);
        }
        return match;
    }

    void try_z80_pointer(u32 offset) {
        const u32 value = haystack_.bytes()[offset] | haystack_.bytes()[offset + 1] << 8;
        if (is_target({Space::Z80, value})) {
            add(offset, 2, fmt::format("pointer ${:04X}", value));
        }
    }

    // Games keep other things in a pointer's top byte.
    void try_long(u32 offset) {
        const u32 value = load_be32(&haystack_.bytes()[offset]);
        if (leads_there(value)) {
            add(offset, 4, fmt::format("pointer ${:0{}X}", value, value >> 24 != 0 ? 8 : 6));
        } else if (is_video_command(value)) {
            add(offset, 4, vdp_long_text(value));
        } else if (const auto source = dma_source_at(offset); source && leads_there(*source)) {
            add(offset, 6, fmt::format("source of a DMA, ${:06X}", *source));
        }
    }

    [[nodiscard]] bool is_video_command(u32 value) const {
        if (target_.space == Space::M68k || (value & 0xFF4C) != 0) {
            return false;
        }
        const u32 code = value >> 30 | bits<4, 4>(value) << 2;
        const u32 address = bits<29, 16>(value) | bits<1, 0>(value) << 14;
        return (code == 1 && is_target({Space::Vram, address})) ||
               (code == 3 && is_target({Space::Cram, address})) ||
               (code == 5 && is_target({Space::Vsram, address}));
    }

    // Writes to registers 21, 22 and 23.
    [[nodiscard]] std::optional<u32> dma_source_at(u32 offset) const {
        const u8* const bytes = &haystack_.bytes()[offset];
        if (bytes[0] != 0x95 || bytes[2] != 0x96 || offset + 6 > haystack_.size() ||
            bytes[4] != 0x97 || bytes[5] >= 0x80) {
            return std::nullopt;
        }
        return 2 * (bytes[5] << 16 | bytes[3] << 8 | bytes[1]);
    }

    // Whether the word there can be an operand that leads to the target, or a short branch to it.
    [[nodiscard]] bool may_lead_there(u32 offset, u32 address) const {
        const u16 word = word_at(offset);
        return leads_there(static_cast<s16>(word)) ||
               leads_there(address + static_cast<s16>(word)) ||
               leads_there(address + static_cast<s8>(word)) ||
               leads_there(address + 2 + static_cast<s8>(word)) ||
               (offset + 4 <= haystack_.size() && leads_there(word << 16 | word_at(offset + 2)));
    }

    bool try_instruction(u32 offset) {
        constexpr u32 farthest_operand = 6;
        const u32 address = page_ ? page_->address + offset % cartridge::page_size : 0;
        if (!page_ || !may_lead_there(offset, address)) {
            return false;
        }
        for (u32 back = 0; back <= std::min(farthest_operand, offset - passed_); back += 2) {
            AddressCollector code{inspector_};
            const Disassembly instruction = m68k::disassemble(code, bits<23, 0>(address - back));
            if (instruction.size > back && offset - back + instruction.size <= haystack_.size() &&
                std::ranges::any_of(code.named, [&](u32 named) { return leads_there(named); }) &&
                coverage::data_in_place_of(inspector_, instruction) == 0) {
                const Disassembly shown =
                    NamedMemory{inspector_, Processor::M68k, NamedMemory::Names::All}.disassemble(
                        instruction.address);
                if (Match* const match = add(offset - back, instruction.size,
                                             shown.mnemonic + ' ' + shown.operands)) {
                    match->is_instruction = true;
                }
                return true;
            }
        }
        return false;
    }

    const Inspector& inspector_;
    Location target_;
    u32 length_;
    Haystack& haystack_;
    std::optional<Location> page_;  // where the 64 KB under way are seen, if they can hold code
    u32 passed_ = 0;                // the end of the last match
};

}  // namespace

Result<Matches> find_pointers(const Inspector& inspector, Location target, u32 length,
                              const Scope& scope) {
    if (auto inside = check_range(inspector.machine(), target, length); !inside) {
        return inside.error();
    }
    if (target.space == Space::Sram) {
        return Error{"give a place in save RAM by its address on the 68000's bus"};
    }
    const Location plain = target.space == Space::M68k && target.address >> 16 != 0xA0
                               ? folded_place(target)
                               : inspector.without_mirrors(target);
    return search_each(inspector, scope, [&](Haystack& haystack) {
        const Space space = haystack.space();
        if (scope || space == Space::M68k || space == Space::Z80 || space == Space::Sram) {
            PointerSearch{inspector, plain, length, haystack}.run();
        }
    });
}

}  // namespace scarab::debugger::search
