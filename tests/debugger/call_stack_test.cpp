#include "debugger/running/call_stack.hpp"

#include <random>

#include "support/catch.hpp"

namespace scarab::debugger {

TEST_CASE("Any flow of calls keeps the call stack within its limit", "[debugger]") {
    std::mt19937 random{3};
    CallStack stack;
    std::size_t deepest = 0;
    u32 pointer = 0xFFFE00;
    for (int i = 0; i < 30'000; ++i) {
        const bool calls = random() % 8 != 0;
        pointer += calls ? -4 : 4;
        stack.follow({.kind = calls ? FlowEvent::Kind::Call : FlowEvent::Kind::Return,
                      .to = static_cast<u32>(random() % 0x400),
                      .slot = calls ? pointer : pointer - 4,
                      .return_address = static_cast<u32>(random() % 0x400)});
        if (i % 500 == 0) {
            deepest = std::max(deepest, stack.calls({.supervisor_pointer = pointer}).size());
        }
    }
    CHECK(deepest > 700);
    CHECK(deepest <= 1024);
}

}  // namespace scarab::debugger
