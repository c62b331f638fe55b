#include "debugger/timing/wait_loops.hpp"

#include <algorithm>
#include <set>

#include "debugger/origins/snapshot.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::timing {

namespace {

constexpr std::size_t most_verdicts = 100'000;

// Bits of registers and bytes of memory.
class HolderSet {
public:
    void set(const Holder& holder, bool present) {
        u32& mask = masks_[static_cast<unsigned>(holder.reg)];
        mask = present ? mask | holder.mask : mask & ~holder.mask;
        for (u32 offset = 0; offset < holder.size; ++offset) {
            if (present) {
                bytes_.insert(byte_of(holder, offset));
            } else {
                bytes_.erase(byte_of(holder, offset));
            }
        }
    }

    [[nodiscard]] bool meets(const Holder& holder) const {
        for (u32 offset = 0; offset < holder.size; ++offset) {
            if (bytes_.contains(byte_of(holder, offset))) {
                return true;
            }
        }
        return (masks_[static_cast<unsigned>(holder.reg)] & holder.mask) != 0;
    }

private:
    static u32 byte_of(const Holder& holder, u32 offset) {
        return folded_place(holder.start + offset).address;
    }

    std::array<u32, reg_count> masks_{};
    std::set<u32> bytes_;
};

// Addresses come from the registers as they are now. In a loop that waits they stay the same.
std::vector<DataFlow> flows_of_turn(std::span<const LoopStep> turn, Processor cpu,
                                    const Inspector& inspector) {
    const MachineState& state = inspector.machine().state();
    const Reg stack = cpu == Processor::Z80 ? Reg::Sp : state.m68k.supervisor ? Reg::Ssp : Reg::Usp;
    RegisterValues registers{state, cpu};
    std::vector<DataFlow> flows;
    for (const LoopStep& step : turn) {
        CodeBytes code{};
        std::ranges::copy(inspector.peek_range({space_of(cpu), step.pc}, code.size()),
                          code.begin());
        registers[pc_of(cpu)] = step.pc;
        registers[stack] = step.stack_pointer;
        flows.push_back(data_flow_of(cpu, registers, code));
        // A turn leaves the stack pointer as it found it.
        std::erase_if(flows.back(), [&](const Transfer& part) { return part.target.is(stack); });
    }
    return flows;
}

bool feeds_a_chip(const Holder& target) {
    const u32 address = target.start.address;
    return target.is_memory() &&
           (target.start.space == Space::Z80
                ? address >= z80_map::fm
                : area_of(address) == Area::Vdp || area_of(address) == Area::Z80);
}

// Masking a value again and again takes it nowhere.
bool only_masks(const Transfer& transfer) {
    return transfer.kind == Transfer::Kind::Bitwise &&
           std::ranges::any_of(transfer.sources, [&](const Source& source) {
               return source.holder == transfer.target;
           });
}

bool is_waiting_turn(const std::vector<DataFlow>& flows, Reg pc) {
    HolderSet own;  // what is left from the turn before, and all that is made from that
    bool changes_something = false;
    for (const DataFlow& flow : flows) {
        for (const Transfer& transfer : flow) {
            if (feeds_a_chip(transfer.target)) {
                return false;
            }
            changes_something |= transfer.target.is_memory();
            if (!transfer.target.is(pc) && !only_masks(transfer)) {
                own.set(transfer.target, true);
            }
        }
    }
    const HolderSet written = own;
    HolderSet polled;
    bool polls = false;
    for (const DataFlow& flow : flows) {
        const HolderSet own_before = own;
        const HolderSet polled_before = polled;
        for (const Transfer& transfer : flow) {
            bool is_own = false;
            bool is_polled = false;
            for (const Source& source : transfer.sources) {
                is_own |= own_before.meets(source.holder);
                is_polled |= polled_before.meets(source.holder) ||
                             (source.holder.is_memory() && !written.meets(source.holder));
            }
            changes_something |= is_own;
            if (!transfer.target.is(pc)) {
                own.set(transfer.target, is_own);
                polled.set(transfer.target, is_polled);
            } else if (is_own) {
                return false;
            } else {
                polls |= is_polled;
            }
        }
    }
    return polls || !changes_something;
}

}  // namespace

bool LoopJudge::waits(std::span<const LoopStep> turn, const Inspector& inspector) {
    u64 hash = 0;
    for (const LoopStep& step : turn) {
        hash = (hash ^ hash >> 29 ^ (u64{step.opcode} << 24 | step.pc)) * 0x9E3779B97F4A7C15;
    }
    if (verdicts_.size() == most_verdicts) {
        verdicts_.clear();
    }
    const auto [verdict, is_new] = verdicts_.try_emplace(hash, false);
    if (is_new) {
        verdict->second = is_waiting_turn(flows_of_turn(turn, cpu_, inspector), pc_of(cpu_));
    }
    return verdict->second;
}

}  // namespace scarab::debugger::timing
