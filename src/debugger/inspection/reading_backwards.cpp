// Instructions can only be read forwards. So to find the one before an address, the bytes that lead
// up to it are split in every possible way, and the split with the fewest oddities wins.
#include <algorithm>
#include <limits>
#include <unordered_map>

#include "debugger/coverage/guidance.hpp"
#include "debugger/coverage/rom_marks.hpp"
#include "debugger/inspection/named_memory.hpp"

namespace scarab::debugger {

namespace {

// What each oddity costs.
namespace oddity {
constexpr int rare_instruction = 1;
constexpr int no_instruction = 3;
constexpr int skipped_data = 4;
constexpr int hides_label = 8;
constexpr int hides_pc = 1000;
}  // namespace oddity

class BackwardReader {
public:
    BackwardReader(const Inspector& inspector, Processor cpu)
        : inspector_{inspector},
          cpu_{cpu},
          memory_{inspector, cpu, NamedMemory::Names::None},
          unit_{instruction_unit(cpu)},
          longest_{cpu == Processor::M68k ? 10U : 4U} {}

    // `end` is not 0.
    u32 instruction_ending_at(u32 end) {
        if (end % unit_ != 0) {
            return end - 1;
        }
        if (const auto known = cpu_ == Processor::M68k
                                   ? coverage::known_line_before(inspector_, end)
                                   : std::nullopt) {
            return *known;
        }
        const u32 first = end - std::min(end, reach * unit_);
        std::vector<Split> best(end - first + 1);
        // The first bytes may be the tail of an instruction that starts out of reach.
        for (u32 offset = 0; offset < (first == 0 ? 1 : longest_); offset += unit_) {
            best[offset].cost = 0;
        }
        for (u32 start = first; start < end; start += unit_) {
            const auto offer = [&](u32 size, int cost) {
                const int total = best[start - first].cost + cost;
                if (start + size <= end && total < best[start + size - first].cost) {
                    best[start + size - first] = {total, start};
                }
            };
            const Reading& reading = reading_at(start);
            offer(reading.size, reading.cost);
            offer(unit_, oddity::skipped_data);
        }
        return best.back().last_start;
    }

private:
    // In units. A wrong start falls into step with the true instructions well within this.
    static constexpr u32 reach = 64;

    struct Split {
        int cost = std::numeric_limits<int>::max();
        u32 last_start = 0;
    };

    struct Reading {
        u32 size = 0;
        int cost = 0;
    };

    const Reading& reading_at(u32 address) {
        const auto [entry, is_new] = readings_.try_emplace(address);
        if (is_new) {
            const Disassembly instruction = memory_.disassemble(address);
            entry->second = {instruction.size, cost_of(instruction) + cost_of_hiding(instruction)};
        }
        return entry->second;
    }

    // Small numbers, as most operands are, read as ORI and its neighbours.
    [[nodiscard]] int cost_of(const Disassembly& instruction) const {
        if (!instruction.valid) {
            return oddity::no_instruction;
        }
        const std::string& name = instruction.mnemonic;
        const bool is_rare = cpu_ == Processor::M68k
                                 ? name.starts_with("ori") || name.starts_with("movep") ||
                                       instruction.target.value_or(0) % 2 != 0
                                 : name == "nop" || name == "in" || name == "out";
        return is_rare ? oddity::rare_instruction : 0;
    }

    [[nodiscard]] int cost_of_hiding(const Disassembly& instruction) const {
        int cost = 0;
        for (u32 offset = unit_; offset < instruction.size; offset += unit_) {
            const u32 address = instruction.address + offset;
            cost += address == inspector_.pc(cpu_) ? oddity::hides_pc : 0;
            cost += starts_label_or_line(address) ? oddity::hides_label : 0;
        }
        return cost;
    }

    [[nodiscard]] bool starts_label_or_line(u32 address) const {
        const Location where = inspector_.without_mirrors({space_of(cpu_), address});
        const SourceMap& sources = inspector_.symbols().sources();
        return inspector_.symbols().at(where) != nullptr ||
               (cpu_ == Processor::M68k &&
                (coverage::marks_of_word(inspector_, address) & rom_mark::used) != 0) ||
               sources.position_of(where) != sources.position_of({where.space, where.address - 1});
    }

    Inspector inspector_;
    Processor cpu_;
    NamedMemory memory_;
    u32 unit_;
    u32 longest_;
    std::unordered_map<u32, Reading> readings_;
};

}  // namespace

u32 Inspector::instruction_before(Processor cpu, u32 address, int count) const {
    BackwardReader reader{*this, cpu};
    for (; count > 0 && address > 0; --count) {
        address = reader.instruction_ending_at(address);
    }
    return address;
}

}  // namespace scarab::debugger
