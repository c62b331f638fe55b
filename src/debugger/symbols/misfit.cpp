// Whether a symbol file describes a ROM. A right file must never be accused, so each rule asks for
// more than equates, unnamed locals, patches and code assembled for elsewhere can explain.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "debugger/symbols/discovery.hpp"
#include "debugger/symbols/reached_code.hpp"
#include "formats/rom_header.hpp"

namespace scarab::debugger {

namespace {

using RomBytes = std::span<const u8>;
using Objection = std::optional<std::string>;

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
    constexpr std::size_t window = 128;
    constexpr int farthest = 0x100;
    int tries_left = 128;
    for (std::size_t start = rom_header_end; start < expected.size(); start += window / 4) {
        const auto here = expected.compare(rom, start, start + window);
        if (here.different < window / 3) {
            continue;
        }
        // A filled block would agree with any shift.
        const RomBytes found = rom.subspan(std::min(start, rom.size()));
        const RomBytes block = found.first(std::min(window, found.size()));
        if (std::set<u8>{block.begin(), block.end()}.size() < window / 8) {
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

// These formats write equates as labels, or Z80 labels among the 68000's.
bool has_false_labels(const SymbolFile& file) {
    return file.partial || file.format == "ASM68K symbol file" || file.format.starts_with("AS ");
}

// A file's labels in the cartridge, against the code that is there.
class LabelCheck {
public:
    LabelCheck(const SymbolFile& file, RomBytes rom)
        : file_{&file}, rom_size_{rom.size()}, code_{rom} {
        for (const Symbol& symbol : file.symbols) {
            if (symbol.kind != SymbolKind::Constant && symbol.address >= rom_header_end &&
                symbol.address < cartridge_space_end &&
                (labels_.empty() || labels_.back()->address != symbol.address)) {
                labels_.push_back(&symbol);
            }
        }
    }

    [[nodiscard]] Objection object() const {
        for (const auto rule : {&LabelCheck::past_the_end, &LabelCheck::shifted,
                                &LabelCheck::unrelated, &LabelCheck::out_of_step}) {
            if (auto objection = (this->*rule)()) {
                return objection;
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool is_named(u32 address) const {
        return std::ranges::binary_search(labels_, address, {}, &Symbol::address);
    }

    // Odd values are no code labels, and round ones are likely equates.
    [[nodiscard]] bool splits_instruction(const Symbol* label) const {
        return code_.is_inside_instruction(label->address) && label->address % 2 == 0 &&
               (label->address % 0x20 != 0 || !has_false_labels(*file_));
    }

    [[nodiscard]] Objection past_the_end() const {
        // Lower values may be the Z80's or video memory's, and higher ones save RAM's.
        constexpr u32 lowest = 0x10000;
        constexpr u32 save_ram = 0x200000;
        const auto beyond = std::ranges::count_if(labels_, [&](const Symbol* label) {
            return label->address > rom_size_ && label->address >= lowest &&
                   label->address < save_ram;
        });
        const bool wary = has_false_labels(*file_);
        if (beyond < (wary ? 16 : 3) || beyond * (wary ? 2 : 16) < std::ssize(labels_)) {
            return std::nullopt;
        }
        return fmt::format("{} of its labels lie past the ROM's end at ${:06X}", beyond, rom_size_);
    }

    // For each word: the logarithm of the odds against hitting its label by chance, or 0 if it has
    // none. Labels that stand close together are easy to hit.
    [[nodiscard]] std::vector<float> odds_by_word() const {
        std::vector<float> odds(labels_.empty() ? 0 : labels_.back()->address / 2 + 1);
        for (std::size_t index = 0; index < labels_.size(); ++index) {
            const std::size_t first = index - std::min<std::size_t>(index, 2);
            const std::size_t last = std::min(index + 2, labels_.size() - 1);
            const auto span = static_cast<float>(labels_[last]->address - labels_[first]->address);
            if (labels_[index]->address % 2 == 0) {
                odds[labels_[index]->address / 2] = std::log(std::clamp(span / 8, 1.01F, 64.0F));
            }
        }
        return odds;
    }

    // After a rebuild, routine after routine lies the same distance from its label.
    [[nodiscard]] Objection shifted() const {
        constexpr int farthest = 0x1000;  // in words
        constexpr float miss_cost = 2;
        constexpr float beyond_chance = 22;
        const std::vector<float> odds = odds_by_word();
        std::vector<float> scores(2 * farthest + 1);
        for (const u32 routine : code_.routines()) {
            if (is_named(routine)) {
                std::ranges::fill(scores, 0.0F);
                continue;
            }
            for (int shift = -farthest; shift <= farthest; ++shift) {
                const std::size_t word = routine / 2 + shift;
                const float gain = word < odds.size() ? odds[word] : 0;
                float& score = scores[shift + farthest];
                score = gain > 0 ? score + gain : std::max(score - miss_cost, 0.0F);
                if (score > beyond_chance) {
                    const Symbol* label =
                        *std::ranges::lower_bound(labels_, word * 2, {}, &Symbol::address);
                    return fmt::format("routines have moved, such as {} from ${:06X} to ${:06X}",
                                       label->name, label->address, routine);
                }
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Objection unrelated() const {
        const auto& routines = code_.routines();
        const auto named = std::ranges::count_if(routines, [&](u32 one) { return is_named(one); });
        const auto inside = std::ranges::count_if(
            labels_, [&](const Symbol* label) { return splits_instruction(label); });
        if (file_->partial || routines.size() < 2 || named * 8 > std::ssize(routines) ||
            inside < (has_false_labels(*file_) ? 16 : 2)) {
            return std::nullopt;
        }
        return fmt::format(
            "it names {} of the {} routines that calls and vectors lead to, and {} of its labels "
            "lie inside instructions",
            named, routines.size(), inside);
    }

    // Where code has changed, calls miss the labels and half of the labels fall inside
    // instructions. Either alone has innocent causes, so both must lie between two named routines.
    [[nodiscard]] Objection out_of_step() const {
        struct Stretch {
            std::size_t unnamed_routines = 0;
            std::size_t sound_labels = 0;
            std::vector<const Symbol*> inside;
        } stretch;
        const auto& routines = code_.routines();
        const std::size_t needed = 1 + std::min<std::size_t>(routines.size() / 48, 3);
        const auto convicts = [&] {
            const std::size_t inside = stretch.inside.size();
            return std::min(stretch.unnamed_routines, inside) >= needed &&
                   stretch.unnamed_routines + inside >= 3 && inside * 3 >= stretch.sound_labels;
        };
        auto routine = routines.begin();
        for (const Symbol* label : labels_) {
            for (; routine != routines.end() && *routine < label->address; ++routine) {
                ++stretch.unnamed_routines;
            }
            if (routine != routines.end() && *routine == label->address) {
                if (convicts()) {
                    break;
                }
                ++routine;
                stretch = {};
            } else if (splits_instruction(label)) {
                stretch.inside.push_back(label);
            } else if (code_.starts_instruction(label->address)) {
                ++stretch.sound_labels;
            }
        }
        stretch.unnamed_routines += std::distance(routine, routines.end());
        if (has_false_labels(*file_) || !convicts()) {
            return std::nullopt;
        }
        return fmt::format("calls miss its labels, and {} at ${:06X} lies inside an instruction",
                           stretch.inside[0]->name, stretch.inside[0]->address);
    }

    const SymbolFile* file_;
    std::size_t rom_size_;
    ReachedCode code_;
    std::vector<const Symbol*> labels_;  // the first at each address, in order
};

Objection first_objection(const SymbolFile& file, RomBytes rom) {
    const ExpectedBytes expected{file};
    const auto tally = expected.compare(rom, 0, expected.size());
    // A patched ROM still has its labels in place, and a listing shows some bytes unfinished.
    if (tally.different >= 16 && tally.different * (file.linked ? 32 : 4) > tally.compared) {
        return fmt::format("{} of the {} bytes that it shows differ, the first at ${:06X}",
                           tally.different, tally.compared, tally.first_different);
    }
    if (tally.compared >= 16) {
        return object_to_moved_bytes(expected, rom);
    }
    return LabelCheck{file, rom}.object();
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
