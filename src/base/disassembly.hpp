// What the two CPUs' disassemblers have in common.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/integers.hpp"

namespace scarab {

// A CPU's address space, read without side effects.
class CodeView {
public:
    [[nodiscard]] virtual u8 byte_at(u32 address) const = 0;
    // A label or a hardware port, or empty.
    [[nodiscard]] virtual std::string name_of(u32 address) const = 0;

protected:
    ~CodeView() = default;
};

enum class Flow : u8 {
    Next,
    Jump,
    Call,  // comes back to the next instruction: traps too
    Return,
};

struct MemoryOperand {
    u32 address = 0;
    u32 size = 0;  // in bytes; 0 where only the address is taken, as by LEA
};

struct Disassembly {
    u32 address = 0;
    u32 size = 0;
    bool valid = true;  // otherwise the text declares the bytes as data
    std::string mnemonic;
    std::string operands;
    Flow flow = Flow::Next;
    bool conditional = false;

    // Without the registers, these hold only what the instruction alone tells.
    std::optional<u32> target;
    std::optional<bool> taken;  // for a conditional flow
    std::vector<MemoryOperand> memory;
};

}  // namespace scarab
