// Interrupts, HALT, reset, and how a run meets its bus and its deadline.
#include <random>

#include "rig.hpp"
#include "support/catch.hpp"
#include "support/state_checks.hpp"

namespace scarab::z80 {
namespace {

using enum Access;

constexpr u8 nop = 0x00;
constexpr u8 halt = 0x76;
constexpr u8 di = 0xF3;
constexpr u8 ei = 0xFB;

TEST_CASE("Interrupt modes 0 and 1 call $38 in 13 T-states", "[z80]") {
    Rig rig{0xED, GENERATE(u8{0x46}, u8{0x56}), ei, nop};
    rig.interrupt_line = true;
    rig.step(3);
    rig.log.clear();
    CHECK(rig.step() == 13);
    CHECK(rig.log == BusLog{{16 + 7, Write, 0x7FFF, 0}, {16 + 10, Write, 0x7FFE, 4}});
    CHECK(rig.cpu.pc == 0x38);
    CHECK(rig.cpu.r == 5);
    CHECK_FALSE(rig.cpu.iff1);
    CHECK_FALSE(rig.cpu.iff2);
}

TEST_CASE("Interrupt mode 2 reads its vector across the end of page I in 19 T-states", "[z80]") {
    Rig rig{0xED, 0x5E, 0xED, 0x47, ei, nop};  // im 2; ld i,a
    rig.cpu.a = 0x12;
    rig.place(0x12FF, {0x78, 0x56});
    rig.interrupt_line = true;
    rig.step(4);
    CHECK(rig.step() == 19);
    CHECK(rig.log.back() == BusCycle{25 + 16, Read, 0x1300, 0x56});
    CHECK(rig.cpu.pc == 0x5678);
    CHECK(rig.word_at(rig.cpu.sp) == 6);
}

TEST_CASE("No interrupt is taken straight after EI or inside a chain of prefixes", "[z80]") {
    Rig rig{ei, di, ei, ei, 0xDD, 0xFD, 0xDD, nop};
    rig.interrupt_line = true;
    rig.run_until(8 * 4 + 13);
    CHECK(rig.cpu.pc == 0x38);
    CHECK(rig.word_at(rig.cpu.sp) == 8);
}

TEST_CASE("A masked interrupt pulse is lost", "[z80]") {
    Rig rig{nop, ei};
    rig.interrupt_line = true;
    rig.run_until(4);
    rig.interrupt_line = false;
    rig.run_until(40);
    CHECK(rig.cpu.pc == 10);
}

TEST_CASE("A handler that returns while INT is still asserted is entered again", "[z80]") {
    Rig rig{ei, nop};
    rig.place(0x38, {0x04, ei, 0xED, 0x4D});  // inc b; ei; reti
    rig.cpu.bc = 0;
    rig.interrupt_line = true;
    rig.run_until(8 + 3 * (13 + 4 + 4 + 14));
    CHECK(rig.cpu.bc == 0x0300);
    CHECK(rig.cpu.pc == 2);
}

TEST_CASE("An interrupt straight after LD A with I or R clears the copy of IFF2", "[z80]") {
    Rig rig{ei, 0xED, GENERATE(u8{0x57}, u8{0x5F}), nop};
    const bool straight_after = GENERATE(true, false);
    rig.run_until(straight_after ? 13 : 17);
    CHECK(bit<2>(rig.cpu.f));
    rig.interrupt_line = true;
    rig.step();
    CHECK(rig.cpu.pc == 0x38);
    CHECK(bit<2>(rig.cpu.f) == !straight_after);
}

TEST_CASE("HALT counts R every four T-states until an interrupt returns past it", "[z80]") {
    Rig rig{ei, halt};
    rig.cpu.r = 0x80;
    rig.run_until(1001);
    CHECK(rig.cpu.halted);
    CHECK(rig.t_state() == 1004);
    CHECK(rig.cpu.r == 0x80 + 251 % 128);
    CHECK(rig.step() == 4);

    rig.interrupt_line = true;
    CHECK(rig.step() == 13);
    CHECK_FALSE(rig.cpu.halted);
    CHECK(rig.word_at(rig.cpu.sp) == 2);
}

TEST_CASE("With interrupts disabled only reset ends HALT", "[z80]") {
    Rig rig{halt};
    rig.interrupt_line = true;
    rig.run_until(100);
    CHECK(rig.cpu.halted);
    reset(rig.cpu);
    CHECK_FALSE(rig.cpu.halted);
}

TEST_CASE("Reset clears PC and the interrupt and refresh registers and keeps the rest", "[z80]") {
    Rig rig{0xED, 0x47, 0xED, 0x5E, 0x23, ei, 0xDD, 0xDD};  // ld i,a; im 2; inc hl
    rig.step(5);
    reset(rig.cpu);
    const State expected{.clock = 35 * ticks_per_z80_cycle, .sp = 0x8000, .f = 0, .hl = 0};
    CHECK_THAT(difference(rig.cpu, expected), Catch::Matchers::Equals(""));
}

TEST_CASE("A run ends at the first instruction boundary at or after the deadline", "[z80]") {
    Rig rig;
    rig.run_until(0);
    CHECK(rig.t_state() == 0);
    rig.run_until(8);
    CHECK(rig.t_state() == 8);
    rig.run_until(9);
    CHECK(rig.t_state() == 12);
    rig.run_until(1'000'000);
    CHECK(rig.t_state() == 1'000'000);
}

TEST_CASE("Memory full of prefixes does not hold a run past its deadline", "[z80]") {
    Rig rig;
    for (std::size_t address = 0; address < rig.memory.size(); ++address) {
        rig.memory[address] = address % 3 == 0 ? 0xFD : 0xDD;
    }
    rig.run_until(1'000'000);
    CHECK(rig.t_state() == 1'000'000);
}

TEST_CASE("A wait that the bus adds delays every later cycle", "[z80]") {
    Rig rig{0x34};  // inc (hl)
    rig.wait = 3 * ticks_per_z80_cycle;
    CHECK(rig.step() == 11 + 3 * 3);
    CHECK(rig.log == BusLog{{0, Read, 0, 0x34}, {7, Read, 0xFFFF, 0}, {14, Write, 0xFFFF, 1}});
}

TEST_CASE("A call that lowers the deadline ends the run with that instruction", "[z80]") {
    Rig rig{nop, 0xC5};  // push bc
    rig.write_ends_run = true;
    rig.run_until(1000);
    CHECK(rig.t_state() == 4 + 11);
}

TEST_CASE("Code and data and writes each follow their own page table", "[z80]") {
    Rig rig{0x3A, 0x00, 0x00, 0x32, 0x10, 0x00};  // ld a,($0000); ld ($0010),a
    rig.program_pages[0] = rig.memory.data();
    rig.read_pages[0] = &rig.memory[0x2000];
    rig.memory[0x2000] = 0x5A;
    rig.step(2);
    CHECK(rig.log == BusLog{{23, Write, 0x0010, 0x5A}});
}

// Random bytes, with enough of the rare ones that change how a run goes on.
void fill_with_random_code(Rig& rig, u32 seed) {
    constexpr std::array<u8, 8> rare{ei, ei, 0xDD, 0xFD, 0xED, 0xED, 0x57, 0xCB};
    std::mt19937 random{seed};
    for (u8& byte : rig.memory) {
        const u32 draw = random();
        byte = draw % 4 == 0 ? rare.at(bits<4, 2>(draw)) : bits<15, 8>(draw);
    }
}

// Each round starts at a new address, since random code soon finds a loop or a HALT.
void check_same_course(Rig& left, Rig& right, u32 seed, auto run_right_until) {
    fill_with_random_code(left, seed);
    std::ranges::copy(left.memory, right.memory.begin());
    std::mt19937 random{seed};
    for (int round = 0; round < 300; ++round) {
        if (round % 2 == 0) {
            left.cpu.pc = right.cpu.pc = random();
            left.cpu.halted = right.cpu.halted = false;
        }
        left.interrupt_line = right.interrupt_line = random() % 3 == 0;
        left.deadline = left.cpu.clock + static_cast<Ticks>(random() % 30'000);
        run(left.cpu, left);
        run_right_until(left.deadline);
        if (left.cpu != right.cpu) {
            FAIL("seed " << seed << " round " << round << ": " << difference(left.cpu, right.cpu));
        }
    }
    CHECK((left.memory == right.memory));
}

TEST_CASE("A run cut into slices or steps equals an unbroken one", "[z80]") {
    const u32 seed = GENERATE(range(1U, 9U));
    const bool stepping = GENERATE(false, true);
    Rig whole;
    Rig cut;
    whole.wait = cut.wait = seed % 3;
    std::mt19937 random{seed};
    check_same_course(whole, cut, seed, [&](Ticks end) {
        while (cut.cpu.clock < end) {
            if (stepping) {
                step(cut.cpu, cut);
            } else {
                cut.deadline = std::min(end, cut.cpu.clock + static_cast<Ticks>(random() % 400));
                run(cut.cpu, cut);
            }
        }
    });
    CHECK((whole.log == cut.log));
}

TEST_CASE("Memory behind the page tables behaves as memory behind calls", "[z80]") {
    const u32 seed = GENERATE(range(1U, 5U));
    const u32 mapped_pages = GENERATE(0xFFU, 0x55U, 0xAAU);
    Rig called;
    Rig paged;
    for (u32 page = 0; page < Bus::page_count; ++page) {
        if (bit<0>(mapped_pages >> page)) {
            paged.map_page(page);
        }
    }
    check_same_course(called, paged, seed, [&](Ticks end) {
        paged.deadline = end;
        run(paged.cpu, paged);
    });
    std::erase_if(called.log, [&](const BusCycle& cycle) {
        return (cycle.access == Read || cycle.access == Write) &&
               bit<0>(mapped_pages >> (cycle.address / Bus::page_size));
    });
    CHECK((called.log == paged.log));
}

TEST_CASE("The field list holds the whole Z80", "[z80]") {
    test::check_field_list(State{1,  2,  3,  4,  5,  6, 7,    8,    9,    10,   11,   12,  13,
                                 14, 15, 16, 17, 18, 2, true, true, true, true, true, 0xDD});
}

}  // namespace
}  // namespace scarab::z80
