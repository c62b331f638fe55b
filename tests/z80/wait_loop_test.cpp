// The laps of a wait that are left out. The machine's tests hold whole programs to the plain way.
#include "z80/wait_loop.hpp"

#include <memory>

#include "rig.hpp"
#include "support/catch.hpp"

namespace scarab::z80 {
namespace {

// Gives whether it was found to wait.
bool runs_alike_with_skipping(const std::vector<u8>& program) {
    Rig fast;
    Rig plain;
    std::ranges::copy(program, fast.memory.begin());
    plain.memory = fast.memory;
    fast.map_page(0);
    plain.map_page(0);
    fast.cpu.sp = plain.cpu.sp = 0x2000;
    plain.skips_loops = false;
    const auto wait_loop = std::make_unique<WaitLoop>();
    for (Ticks end = 0; end < 500'000; end += 9973) {
        fast.deadline = plain.deadline = end;
        wait_loop->skip(fast.cpu, fast);
        run(fast.cpu, fast);
        run(plain.cpu, plain);
        REQUIRE(difference(fast.cpu, plain.cpu).empty());
    }
    CHECK((fast.memory == plain.memory));
    return wait_loop->until() == never;
}

TEST_CASE("A loop is a wait if a lap leaves registers and memory as they were", "[z80]") {
    CHECK(runs_alike_with_skipping({0x3A, 0x00, 0x10, 0xB7, 0x28, 0xFA}));  // ld a,(nn); or a; jr z
    CHECK(runs_alike_with_skipping({0xCD, 8, 0, 0xCD, 8, 0, 0x18, 0xF8, 0xC9}));        // two calls
    CHECK_FALSE(runs_alike_with_skipping({0x21, 0x00, 0x10, 0x34, 0xAF, 0x18, 0xFC}));  // inc (hl)
    CHECK_FALSE(runs_alike_with_skipping({0xED, 0x4F, 0x00, 0x18, 0xFB}));              // ld r,a
    CHECK_FALSE(runs_alike_with_skipping({0x10, 0xFE, 0x0C, 0x18, 0xFB}));              // djnz $
}

TEST_CASE("A wait may have a lap of 200 instructions", "[z80]") {
    std::vector<u8> program(200);  // nop
    program.push_back(0xC3);       // jp 0
    CHECK(runs_alike_with_skipping(program));
}

}  // namespace
}  // namespace scarab::z80
