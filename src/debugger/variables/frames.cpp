// The call stack knows each call's stack pointer, and the compiler where it saved the registers.
#include "debugger/variables/frames.hpp"

#include "debugger/session.hpp"

namespace scarab::debugger {

namespace {

using SlotKind = CFrame::Slot::Kind;

constexpr unsigned stack_register = 15;
constexpr std::size_t most_callers = 64;

// d0, d1, a0 and a1.
constexpr bool is_scratch_register(unsigned number) {
    return number % 8 < 2;
}

class Unwinder {
public:
    Unwinder(const DebugInfo& info, const Inspector& inspector)
        : info_{info}, inspector_{inspector} {}

    // GCC's rules do not follow an epilogue, so a call that was seen is the better witness.
    [[nodiscard]] std::optional<u32> caller_stack(const CFrame& frame, const Call& call) const {
        const bool is_c_call =
            call.entry.kind == FlowEvent::Kind::Call && info_.function_at(call.entry.to) != nullptr;
        return is_c_call ? std::optional{stack_before(call, frame)} : std::nullopt;
    }

    [[nodiscard]] CFrame caller_of(const CFrame& frame, const StackEntry& entry,
                                   u32 address) const {
        CFrame caller{address};
        caller.registers.fill({SlotKind::Lost});
        if (!entry.call || entry.call->astray) {
            return caller;
        }
        const FlowEvent& event = entry.call->entry;
        const bool is_call = event.kind == FlowEvent::Kind::Call;
        // What a call destroys is said to be gone from the call's last byte on.
        caller.pc = is_call ? event.return_address - 1 : address;
        const auto rules = info_.frame_rules_at(frame.pc);
        for (unsigned number = 0; number < stack_register; ++number) {
            if (is_call && is_scratch_register(number)) {
                continue;
            }
            if (frame.pc == event.to) {
                caller.registers[number] = frame.registers[number];
            } else if (rules) {
                caller.registers[number] = restored(frame, *rules, number);
            }
        }
        caller.registers[stack_register] = {
            SlotKind::Known, !is_call && event.user_code
                                 ? find_register("usp", Processor::M68k)->read(inspector_.machine())
                                 : stack_before(*entry.call, frame)};
        return caller;
    }

private:
    [[nodiscard]] std::optional<u32> value_in(const CFrame& frame, unsigned number) const {
        const CFrame::Slot slot = frame.registers[number];
        switch (slot.kind) {
            case SlotKind::InPlace:
                return registers_of(Processor::M68k)[number].read(inspector_.machine());
            case SlotKind::Saved: return inspector_.peek({Space::M68k, slot.number}, 4);
            case SlotKind::Known: return slot.number;
            default: return std::nullopt;
        }
    }

    // With the top byte that the stack pointer has.
    [[nodiscard]] u32 stack_before(const Call& call, const CFrame& frame) const {
        const u32 pointer = value_in(frame, stack_register).value_or(0);
        return pointer + bits<23, 0>(call.entry.slot + 4 - pointer);
    }

    [[nodiscard]] CFrame::Slot restored(const CFrame& frame, const FrameRules& rules,
                                        unsigned number) const {
        if (!rules.saved[number]) {
            return frame.registers[number];
        }
        const auto base = value_in(frame, rules.base_register);
        const auto pointer = value_in(frame, stack_register);
        if (!pointer || (!frame.caller_stack && !base)) {
            return {SlotKind::Lost};
        }
        const u32 top =
            frame.caller_stack ? *frame.caller_stack : *base + static_cast<u32>(rules.offset);
        const u32 address = top + static_cast<u32>(*rules.saved[number]);
        const bool is_popped = static_cast<s32>(address - *pointer) < 0;
        return is_popped ? frame.registers[number] : CFrame::Slot{SlotKind::Saved, address};
    }

    const DebugInfo& info_;
    const Inspector& inspector_;
};

}  // namespace

std::vector<CFrame> c_frames(const Session& session, std::size_t first) {
    const DebugInfo* info = session.symbols().debug_info();
    if (info == nullptr) {
        return {};
    }
    const Inspector inspector = session.inspector();
    const Unwinder unwinder{*info, inspector};
    const std::vector<StackEntry> entries = session.backtrace(Processor::M68k);
    std::vector<CFrame> frames;
    CFrame frame{entries[0].address};
    for (std::size_t index = 0; index < entries.size() && frames.size() <= most_callers; ++index) {
        if (index > 0) {
            frame = unwinder.caller_of(frame, entries[index - 1], entries[index].address);
        }
        if (const auto& call = entries[index].call) {
            frame.caller_stack = unwinder.caller_stack(frame, *call);
        }
        if (index >= first) {
            frames.push_back(frame);
        }
    }
    return frames;
}

}  // namespace scarab::debugger
