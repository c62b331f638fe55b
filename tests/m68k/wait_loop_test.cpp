// The laps of a wait that are left out. The machine's tests hold whole programs to the plain way.
#include "m68k/wait_loop.hpp"

#include <memory>

#include "m68k/refresh.hpp"
#include "m68k/rig.hpp"
#include "support/catch.hpp"

namespace scarab::m68k {
namespace {

// Its port at $C00004 has a bit 2 that keeps changing, and a bit 3 that stays clear.
struct PolledRig : Rig {
    std::vector<u8> rom = std::vector<u8>(page_size);
    int polls = 0;

    explicit PolledRig(const std::vector<u16>& program) : Rig{program} {
        for (std::size_t index = 0; index < program.size(); ++index) {
            store_be16(&rom[start + 2 * index], program[index]);
        }
        program_pages[0] = rom.data();
        cpu.a(0) = 0xC00004;
        cpu.next_refresh = 0;
    }

    u16 read_word(u32 /*address*/, Space /*space*/) override {
        ++polls;
        hide_refreshes(cpu, cpu.clock);
        return static_cast<u16>(cpu.clock / 1000 % 2 * 4);
    }

    [[nodiscard]] std::optional<SteadyWord> foresee(u32 /*address*/, u16 tested,
                                                    u16 /*undriven*/) const override {
        return SteadyWord{0, bit<2>(tested) ? 0 : never};
    }
};

// Gives the share of the polls that were made.
double share_of_polls_made(const std::vector<u16>& program) {
    PolledRig fast{program};
    PolledRig plain{program};
    const auto wait_loop = std::make_unique<WaitLoop>();
    for (Ticks end = 0; end < 2'000'000; end += 9973) {
        fast.deadline = plain.deadline = end;
        run(fast.cpu, fast, wait_loop.get());
        run(plain.cpu, plain);
        REQUIRE(fast.cpu == plain.cpu);
    }
    return static_cast<double>(fast.polls) / plain.polls;
}

TEST_CASE("Polls are left out while the bits that they test stay the same", "[m68k]") {
    // move.w (a0),d0; btst #3,d0; beq
    CHECK(share_of_polls_made({0x3010, 0x0800, 0x0003, 0x67F8}) < 0.1);
    // move.w (a0),d0; move.w d0,d1; andi.w #8,d1; beq
    CHECK(share_of_polls_made({0x3010, 0x3200, 0x0241, 0x0008, 0x67F6}) < 0.1);
    // move.w (a0),ccr; bpl
    CHECK(share_of_polls_made({0x44D0, 0x6AFC}) < 0.1);
    // tst.w (a0); bpl
    CHECK(share_of_polls_made({0x4A50, 0x6AFC}) < 0.1);
    // move.w (a0),d0; andi.w #8,d0; cmpi.w #8,d0; bcs
    CHECK(share_of_polls_made({0x3010, 0x0240, 0x0008, 0x0C40, 0x0008, 0x65F4}) < 0.1);
}

TEST_CASE("Every poll is made if a bit that changes can matter", "[m68k]") {
    // move.w (a0),d0; btst #2,d0; beq; bra
    CHECK(share_of_polls_made({0x3010, 0x0800, 0x0002, 0x67F8, 0x60F6}) == 1);
    // move.w (a0),ccr; beq; bra
    CHECK(share_of_polls_made({0x44D0, 0x67FC, 0x60FA}) == 1);
    // tst.w (a0); beq; bra
    CHECK(share_of_polls_made({0x4A50, 0x67FC, 0x60FA}) == 1);
    // cmpi.w #8,(a0); bcs
    CHECK(share_of_polls_made({0x0C50, 0x0008, 0x65FA}) == 1);
    // move.w (a0),d0; add.w d0,d1; bra
    CHECK(share_of_polls_made({0x3010, 0xD240, 0x60FA}) == 1);
}

}  // namespace
}  // namespace scarab::m68k
