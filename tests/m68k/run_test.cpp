// Running for a time: deadlines, waits, memory refresh and the page tables.
#include <random>

#include "m68k/rig.hpp"
#include "support/catch.hpp"
#include "support/state_checks.hpp"

namespace scarab::m68k {
namespace {

constexpr Ticks cycle = ticks_per_m68k_cycle;

Rig many_nops() {
    return Rig{std::vector<u16>(1000, 0x4E71)};
}

TEST_CASE("A run ends at the first instruction boundary at or after the deadline", "[m68k]") {
    Rig rig = many_nops();
    rig.run_until(0);
    CHECK(rig.cycles() == 0);
    rig.run_until(400);
    CHECK(rig.cycles() == 400);
    rig.run_until(401);
    CHECK(rig.cycles() == 404);
}

TEST_CASE("A run ends as soon as an instruction lowers the interrupt mask", "[m68k]") {
    const auto cycles_run = [](const std::vector<u16>& program) {
        Rig rig{program};
        rig.cpu.mask = 3;
        rig.set_words(Rig::supervisor_stack, {0x2200, 0x0000, 0x2000});
        rig.run_until(1000);
        return rig.cycles();
    };
    CHECK(cycles_run({0x46FC, 0x2200}) == 16);    // move to sr
    CHECK(cycles_run({0x027C, 0xFEFF}) == 20);    // andi to sr
    CHECK(cycles_run({0x0A7C, 0x0100}) == 20);    // eori to sr
    CHECK(cycles_run({0x4E73}) == 20);            // rte
    CHECK(cycles_run({0x4E72, 0x2000}) == 4);     // stop
    CHECK(cycles_run({0x46FC, 0x2300}) >= 1000);  // the same mask
}

TEST_CASE("A run ends with the instruction during which the bus halts the CPU", "[m68k]") {
    struct Halting : Rig {
        using Rig::Rig;
        void write_word(u32 /*address*/, u16 /*value*/) override {
            cpu.activity = Activity::Halted;
        }
    } rig{{0x3080, 0x7001}};  // move.w d0,(a0); moveq #1,d0
    rig.run_until(1000);
    CHECK(rig.cpu.d(0) == 0);
    CHECK(rig.cycles() == 1000);
}

TEST_CASE("Waits added by the bus delay every later cycle", "[m68k]") {
    Rig rig{{0x3080}};  // move.w d0,(a0)
    rig.wait_cycles = 3;
    CHECK(rig.step() == 14);
    CHECK(rig.log == BusLog{{0, Access::Write, 0}, {7, Access::Fetch, 0x1004}});
}

TEST_CASE("Refresh takes two cycles in every 128, before an instruction", "[m68k]") {
    Rig rig = many_nops();
    rig.cpu.next_refresh = 6 * cycle;
    rig.run_until(1280);
    CHECK(rig.log.at(1).cycle == 4);
    CHECK(rig.log.at(2).cycle == 10);
    CHECK(rig.log.size() == (1280 - 20) / 4);
    CHECK(rig.cpu.next_refresh == (6 + 1280) * cycle);
}

TEST_CASE("The refreshes missed during a long instruction are paid by the next", "[m68k]") {
    Rig rig{{0x80C1, 0x4E71}};  // divu d1,d0; nop
    rig.cpu.d(1) = 1;
    rig.cpu.next_refresh = cycle;
    CHECK(rig.step() == 136);
    CHECK(rig.step() == 2 + 2 + 4);
}

TEST_CASE("Refresh costs a stopped CPU nothing", "[m68k]") {
    Rig rig{{0x4E72, 0x2700}};
    rig.cpu.next_refresh = 10 * cycle;
    rig.run_until(1000);
    CHECK(rig.cycles() == 1000);
    CHECK(rig.cpu.next_refresh == (10 + 8 * 128) * cycle);
}

// Three pages of random words, repeated over the whole address space out of order, so that a long
// read past the end of a page would find the wrong word. Records the time of each bus call.
class RandomMemory final : public Bus {
public:
    State cpu;
    std::vector<u8> bytes = std::vector<u8>(std::size_t{3} * page_size);
    u64 port_times = 0;

    // Every fourth page is a port, and takes bus calls even when the others are mapped.
    RandomMemory(u32 seed, bool mapped) {
        std::mt19937 random{seed};
        // Mostly even numbers, so that most instructions get past their addresses.
        for (u32 i = 0; i < bytes.size(); ++i) {
            const u32 number = random();
            bytes[i] =
                static_cast<u8>(bit<0>(i) && bits<9, 8>(number) != 0 ? number & ~1U : number);
        }
        for (u32 page = 0; mapped && page < page_count; ++page) {
            if (!is_port(page << page_bits)) {
                program_pages[page] = read_pages[page] = write_pages[page] = at(page << page_bits);
            }
        }
        cpu.next_refresh = 0;
    }

    // Half of the registers point at the edge of a page.
    void restart(std::mt19937& random) {
        cpu.set_sr(random() % 8 == 0 ? random() : (random() & 0x7FFF) | 0x2000);
        for (u32& value : cpu.registers) {
            value =
                random() % 2 == 0 ? random() & ~1U : (random() << page_bits) - 2 * (random() % 3);
        }
        cpu.inactive_stack_pointer = random() & ~1U;
        cpu.prefetch_address = random() % 8 == 0 ? (random() << page_bits) - 4 : random() & ~1U;
        cpu.next_opcode = static_cast<u16>(random());
        cpu.activity = Activity::Running;
    }

    u8 read_byte(u32 address, Space /*space*/) override { return *access(address); }
    u16 read_word(u32 address, Space /*space*/) override { return load_be16(access(address)); }
    void write_byte(u32 address, u8 value) override { *access(address) = value; }
    void write_word(u32 address, u16 value) override { store_be16(access(address), value); }
    void write_after_test(u32 address, u8 value) override { *access(address) = value; }
    void acknowledge_interrupt(int /*level*/) override {}

private:
    static bool is_port(u32 address) { return (address >> page_bits) % 4 == 3; }

    u8* at(u32 address) {
        return &bytes[(2 - (address >> page_bits) % 3) * page_size + address % page_size];
    }

    u8* access(u32 address) {
        if (is_port(address)) {
            port_times = port_times * 31 + static_cast<u64>(cpu.clock) + address;
            cpu.clock += cycle;
        }
        return at(address);
    }
};

TEST_CASE("Random code runs alike through page tables in slices and by bus calls in steps",
          "[m68k]") {
    const u32 seed = GENERATE(1, 2, 3);
    RandomMemory fast{seed, true};
    RandomMemory slow{seed, false};
    std::mt19937 random{seed};
    for (int round = 0; round < 4000; ++round) {
        CAPTURE(seed, round);
        fast.restart(random);
        slow.cpu = fast.cpu;
        if (round % 16 == 0) {
            interrupt(fast.cpu, fast, 4);
            interrupt(slow.cpu, slow, 4);
        }

        const Ticks end = fast.cpu.clock + static_cast<Ticks>(random() % (600 * cycle));
        while (fast.cpu.clock < end) {
            fast.deadline = end;
            run(fast.cpu, fast);
        }
        while (slow.cpu.clock < end && slow.cpu.activity == Activity::Running) {
            step(slow.cpu, slow);
        }
        slow.deadline = end;
        run(slow.cpu, slow);  // only waits

        if (fast.cpu != slow.cpu) {
            FAIL(first_difference(list_fields(fast.cpu), list_fields(slow.cpu))
                     .value_or("unlisted"));
        }
    }
    CHECK(fast.port_times == slow.port_times);
    CHECK((fast.bytes == slow.bytes));
    test::check_field_list(fast.cpu);
}

TEST_CASE("Mapped pages are used without bus calls, each table for its own access", "[m68k]") {
    std::vector<u8> program(Bus::page_size, 0x11);
    std::vector<u8> read(Bus::page_size, 0x22);
    std::vector<u8> written(Bus::page_size);
    Rig rig{{0x3290}};  // move.w (a0),(a1)
    rig.program_pages[0] = program.data();
    rig.read_pages[0] = read.data();
    rig.write_pages[0] = written.data();
    CHECK(rig.step() == 12);
    CHECK(rig.log.empty());
    CHECK(rig.cpu.open_bus() == 0x1111);
    CHECK(load_be16(written.data()) == 0x2222);

    rig.cpu.next_opcode = 0x4AD0;  // tas (a0)
    rig.step();
    CHECK(rig.log == BusLog{{18, Access::WriteAfterTest, 0, 0xA2, true}});
}

}  // namespace
}  // namespace scarab::m68k
