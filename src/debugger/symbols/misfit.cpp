// Whether a symbol file describes a ROM. A right file must never be accused, so each rule asks for
// more than equates, unnamed locals, patches and code assembled for elsewhere can explain.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "debugger/symbols/discovery.hpp"
#include "formats/rom_header.hpp"
#include "m68k/disassembler.hpp"

namespace scarab::debugger {

namespace {

using RomBytes = std::span<const u8>;
using Objection = std::optional<std::string>;

constexpr u32 cartridge_space_end = 0x400000;

// What a file says of each byte after the header, which tools fill in later.
class ExpectedBytes {
public:
    explicit ExpectedBytes(const SymbolFile& file) {
        for (const RomExcerpt& excerpt : file.excerpts) {
            values_.resize(std::max(values_.size(), excerpt.address + excerpt.bytes.size()),
                           unsaid);
            std::size_t address = excerpt.address;
            for (const u8 byte : excerpt.bytes) {
                s16& value = values_[address];
                // A listing shows Z80 code at the Z80's addresses, on top of the 68000's.
                if (address++ >= rom_header_end && (byte != 0 || file.linked)) {
                    value = value == unsaid || value == byte ? byte : disputed;
                }
            }
        }
    }

    struct Tally {
        std::size_t compared = 0;
        std::size_t different = 0;
        std::size_t first_different = 0;
    };

    // Against the ROM's bytes `shift` further on. Padding may have been cut off its end.
    [[nodiscard]] Tally compare(RomBytes rom, std::size_t start, std::size_t end,
                                int shift = 0) const {
        Tally tally;
        for (std::size_t address = start; address < std::min(end, size()); ++address) {
            const int value = values_[address];
            const bool in_rom = address + shift < rom.size();
            if (value < 0 || (!in_rom && (value == 0 || value == 0xFF))) {
                continue;
            }
            ++tally.compared;
            if ((!in_rom || value != rom[address + shift]) && tally.different++ == 0) {
                tally.first_different = address;
            }
        }
        return tally;
    }

    [[nodiscard]] std::size_t size() const { return values_.size(); }

private:
    static constexpr s16 unsaid = -1;
    static constexpr s16 disputed = -2;

    std::vector<s16> values_;
};

// Bytes that differ in place but agree a little further off were moved by a rebuild.
Objection object_to_moved_bytes(const ExpectedBytes& expected, RomBytes rom) {
    constexpr std::size_t window = 32;
    constexpr int farthest = 0x100;
    int tries_left = 256;
    for (std::size_t start = rom_header_end; start < expected.size(); start += window / 2) {
        const auto here = expected.compare(rom, start, start + window);
        if (here.different < window / 2) {
            continue;
        }
        // A filled block would agree with any shift.
        const RomBytes found = rom.subspan(std::min(start, rom.size()));
        const RomBytes block = found.first(std::min(window, found.size()));
        if (std::set<u8>{block.begin(), block.end()}.size() < window / 4) {
            continue;
        }
        for (int shift = -farthest; shift <= farthest; ++shift) {
            const auto there = expected.compare(rom, start, start + window, shift);
            if (there.compared == here.compared && there.different * 8 <= there.compared) {
                return fmt::format("what it shows at ${:06X} is at ${:06X} in the ROM", start,
                                   start + shift);
            }
        }
        if (--tries_left == 0) {
            break;
        }
    }
    return std::nullopt;
}

// The 68000 code that the vectors lead to.
class ReachedCode final : CodeView {
public:
    explicit ReachedCode(RomBytes rom)
        : rom_{rom.first(std::min<std::size_t>(rom.size(), cartridge_space_end))},
          marks_(rom_.size()) {
        // Reset and the two video interrupts. The other vectors often hold anything.
        for (const u32 vector : {0x04, 0x70, 0x78}) {
            if (rom_.size() >= rom_header_end) {
                reach(load_be32(&rom_[vector]) & 0xFFFFFF, true);
            }
        }
        for (int left = 100'000; left > 0 && !pending_.empty(); --left) {
            const u32 address = pending_.back();
            pending_.pop_back();
            follow(address);
        }
    }

    // The targets of calls and vectors.
    [[nodiscard]] const std::set<u32>& routines() const { return routines_; }
    [[nodiscard]] bool starts_instruction(u32 address) const { return mark(address) == Start; }
    [[nodiscard]] bool is_inside_instruction(u32 address) const { return mark(address) == Inside; }

private:
    enum Mark : u8 { Unseen, Inside, Start };

    [[nodiscard]] Mark mark(u32 address) const {
        return address < marks_.size() ? marks_[address] : Unseen;
    }
    [[nodiscard]] u8 byte_at(u32 address) const override {
        return address < rom_.size() ? rom_[address] : 0;
    }
    [[nodiscard]] std::string name_of(u32 /*address*/) const override { return {}; }

    void reach(u32 address, bool is_routine) {
        if (address % 2 != 0 || address < rom_header_end || address >= rom_.size()) {
            return;
        }
        if (is_routine) {
            routines_.insert(address);
        }
        if (marks_[address] != Start) {
            marks_[address] = Start;
            pending_.push_back(address);
        }
    }

    void follow(u32 address) {
        const Disassembly instruction = m68k::disassemble(*this, address);
        // Zeros decode as ORI, but are padding or data.
        if (!instruction.valid || (byte_at(address) == 0 && byte_at(address + 1) == 0)) {
            return;
        }
        const u32 end = address + instruction.size;
        for (u32 inside = address + 1; inside < std::min<std::size_t>(end, rom_.size()); ++inside) {
            marks_[inside] = std::max(marks_[inside], Inside);
        }
        const bool calls = instruction.flow == Flow::Call;
        if (instruction.target) {
            reach(*instruction.target, calls);
        }
        if (calls || instruction.flow == Flow::Next || instruction.conditional) {
            reach(end, false);
        }
    }

    RomBytes rom_;
    std::vector<Mark> marks_;
    std::vector<u32> pending_;
    std::set<u32> routines_;
};

// These formats write equates and labels alike.
bool may_hold_equates(const SymbolFile& file) {
    return file.partial || file.format == "ASM68K symbol file";
}

// The first label at each address of the cartridge, in order.
std::vector<const Symbol*> cartridge_labels(const SymbolFile& file) {
    std::vector<const Symbol*> labels;
    for (const Symbol& symbol : file.symbols) {
        if (symbol.kind != SymbolKind::Constant && symbol.address >= rom_header_end &&
            symbol.address < cartridge_space_end &&
            (labels.empty() || labels.back()->address != symbol.address)) {
            labels.push_back(&symbol);
        }
    }
    return labels;
}

// What is found between two routines that both have their labels.
struct DoubtfulStretch {
    std::size_t unnamed_routines = 0;
    std::size_t labels_inside = 0;  // of instructions
    std::size_t labels_between = 0;
    const Symbol* example = nullptr;  // of one inside
};

// After the point where a rebuild added or removed bytes, calls miss the labels, and half of the
// labels fall inside instructions. Either alone has innocent causes.
Objection object_to_code(const SymbolFile& file, RomBytes rom) {
    const ReachedCode code{rom};
    const bool equates = may_hold_equates(file);
    const std::size_t needed =
        std::min<std::size_t>(code.routines().size() / 64, 4) + (equates ? 3 : 2);
    DoubtfulStretch stretch;
    const auto convicts = [&] {
        return stretch.unnamed_routines >= needed && stretch.labels_inside >= needed &&
               stretch.labels_inside * 2 >= stretch.labels_between;
    };
    auto routine = code.routines().begin();
    for (const Symbol* label : cartridge_labels(file)) {
        for (; routine != code.routines().end() && *routine < label->address; ++routine) {
            ++stretch.unnamed_routines;
        }
        if (routine != code.routines().end() && *routine == label->address) {
            ++routine;
            if (convicts()) {
                break;
            }
            stretch = {};
        } else if (code.starts_instruction(label->address)) {
            ++stretch.labels_between;
        } else if (code.is_inside_instruction(label->address) && label->address % 2 == 0 &&
                   (!equates || label->address % 0x20 != 0)) {
            stretch.example = stretch.labels_inside++ == 0 ? label : stretch.example;
        }
    }
    stretch.unnamed_routines += std::distance(routine, code.routines().end());
    if (!convicts()) {
        return std::nullopt;
    }
    return fmt::format(
        "calls miss its labels, and {} labels lie inside instructions, such as {} at ${:06X}",
        stretch.labels_inside, stretch.example->name, stretch.example->address);
}

Objection object_to_size(const SymbolFile& file, RomBytes rom) {
    // Lower values may be the Z80's or video memory's, and higher ones save RAM's.
    constexpr u32 lowest = 0x10000;
    constexpr u32 save_ram = 0x200000;
    const auto labels = cartridge_labels(file);
    const auto beyond = std::ranges::count_if(labels, [&](const Symbol* label) {
        return label->address > rom.size() && label->address >= lowest && label->address < save_ram;
    });
    const bool equates = may_hold_equates(file);
    if (beyond < (equates ? 16 : 3) || beyond * (equates ? 2 : 16) < std::ssize(labels)) {
        return std::nullopt;
    }
    return fmt::format("{} of its labels lie past the ROM's end at ${:06X}", beyond, rom.size());
}

Objection first_objection(const SymbolFile& file, RomBytes rom) {
    const ExpectedBytes expected{file};
    const auto tally = expected.compare(rom, 0, expected.size());
    // A patched ROM still has its labels in place, and a listing shows some bytes unfinished.
    if (tally.different >= 16 && tally.different * 4 > tally.compared) {
        return fmt::format("{} of the {} bytes that it shows differ, the first at ${:06X}",
                           tally.different, tally.compared, tally.first_different);
    }
    if (tally.compared >= 16 && tally.different == 0) {
        return std::nullopt;
    }
    if (auto moved = object_to_moved_bytes(expected, rom)) {
        return moved;
    }
    if (auto size = object_to_size(file, rom)) {
        return size;
    }
    return object_to_code(file, rom);
}

}  // namespace

std::optional<std::string> misfit(const SymbolFile& file, std::span<const u8> rom) {
    const Objection objection = first_objection(file, rom);
    if (!objection) {
        return std::nullopt;
    }
    const std::string cause =
        fmt::format("this {} does not fit the ROM: {}", file.format, *objection);
    return file.path.empty() ? cause : file_error(file.path, cause).message;
}

}  // namespace scarab::debugger
