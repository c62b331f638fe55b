// What a CPU tells about its calls and returns, from which a call stack can be kept.
#pragma once

#include <array>
#include <string_view>

#include "base/location.hpp"

namespace scarab {

enum class Processor : u8 { M68k, Z80 };

inline constexpr std::array all_processors{Processor::M68k, Processor::Z80};

[[nodiscard]] constexpr Space space_of(Processor cpu) {
    return cpu == Processor::M68k ? Space::M68k : Space::Z80;
}

// The 68000 for the spaces that are no CPU's.
[[nodiscard]] constexpr Processor processor_in(Space space) {
    return space == Space::Z80 ? Processor::Z80 : Processor::M68k;
}

// As commands, JSON and files spell it.
[[nodiscard]] constexpr std::string_view cpu_word(Processor cpu) {
    return space_name(space_of(cpu));
}

// For sentences.
[[nodiscard]] constexpr std::string_view processor_name(Processor cpu) {
    return cpu == Processor::M68k ? "68000" : "Z80";
}

template <typename Value>
struct PerProcessor {
    Value m68k{};
    Value z80{};

    Value& operator[](Processor cpu) { return cpu == Processor::M68k ? m68k : z80; }
    const Value& operator[](Processor cpu) const { return cpu == Processor::M68k ? m68k : z80; }
};

struct FlowEvent {
    enum class Kind : u8 { Call, Interrupt, Exception, Return, StackLoad, Reset };

    Kind kind = Kind::Call;
    u32 from = 0;  // the instruction; for an interrupt, the one that has to wait
    u32 to = 0;    // for a StackLoad, the new stack pointer
    u32 slot = 0;  // where on the stack the return address is; for a StackLoad, the old pointer
    u32 return_address = 0;
    u8 vector = 0;            // on the 68000
    bool user_stack = false;  // the slot is on the 68000's user stack
    bool user_code = false;   // an exception came from user mode, or a return goes there
};

class FlowListener {
public:
    virtual void flowed(Processor cpu, const FlowEvent& event) = 0;

protected:
    ~FlowListener() = default;
};

}  // namespace scarab
