// What a CPU tells about its calls and returns, from which a call stack can be kept.
#pragma once

#include "base/integers.hpp"

namespace scarab {

enum class Processor : u8 { M68k, Z80 };

struct FlowEvent {
    enum class Kind : u8 { Call, Interrupt, Exception, Return, StackLoad };

    Kind kind = Kind::Call;
    u32 from = 0;  // the instruction; for an interrupt, the one that has to wait
    u32 to = 0;    // for a StackLoad, the new stack pointer
    u32 slot = 0;  // where on the stack the return address is; for a StackLoad, the old pointer
    u32 return_address = 0;
    u8 vector = 0;
    bool user_stack = false;
};

class FlowListener {
public:
    virtual void flowed(const FlowEvent& event) = 0;

protected:
    ~FlowListener() = default;
};

}  // namespace scarab
