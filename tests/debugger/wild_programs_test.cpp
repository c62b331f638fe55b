// Programs that nobody would write, and what the analyses make of them.
#include <fmt/core.h>

#include <ctime>
#include <random>

#include "debugger/coverage/sweeps.hpp"
#include "debugger/debugged.hpp"
#include "debugger/origins/listed_site.hpp"
#include "debugger/origins/questions.hpp"
#include "debugger/past/past.hpp"
#include "debugger/replies.hpp"

namespace scarab::debugger {
namespace {

constexpr std::string_view endless_recursion = R"(
1:      move.w  d0,(0).w
        move.b  #0x9F,0xC00011
        bsr.s   1b)";

// Each fills one word of VRAM 65,536 times, and holds the 68000 for a dozen frames.
constexpr std::string_view endless_dma = R"(
        start_z80
        vdp_register 1, 0x54
        vdp_register 15, 0
1:      move.l  #0x93009400,VDP_CTRL
        move.l  #0x95009600,VDP_CTRL
        move.w  #0x9700,VDP_CTRL
        move.l  #0x40000080,VDP_CTRL
        addq.l  #1,d0
        bra.s   1b
z80_code: .byte 0x76
z80_end: .even)";

constexpr std::string_view endless_sound = R"(
        take_z80_bus
1:      move.b  d0,0xC00011
        move.b  d0,Z80_RAM + 0x4000
        move.b  d1,Z80_RAM + 0x4001
        addq.b  #7,d0
        add.b   d0,d1
        bra.s   1b)";

void ask_all_analyses(const Debugged& game) {
    for (const char* line :
         {"autopsy", "warnings", "why d0", "why z80.a", "history sp last 3", "who-wrote pc",
          "who-reads $FF0000 $10000 last 1", "who-drew 100 100", "profile 2", "flame z80", "events",
          "sprites", "vram-map", "channels", "scope psg1", "who-played psg1 last 2", "coverage"}) {
        CHECK(json_from(*game.session, line).is_object());
    }
}

TEST_CASE("Lists show only the innermost calls of a runaway recursion", "[wild]") {
    const Debugged game{endless_recursion};
    game.run(Goal::Kind::Frames, 1);

    CHECK(json_from(*game.session, "who-wrote sp")["stack"].size() > 500);
    CHECK(json_from(*game.session, "history sp last 2")["writes"][1]["stack"].size() ==
          listed_stack_depth);
    CHECK(json_from(*game.session, "why sp")["chain"][0]["stack"].size() == listed_stack_depth);
    CHECK(json_from(*game.session, "who-played psg1 last 1")["writes"][0]["stack"].size() ==
          listed_stack_depth);
}

TEST_CASE("Who-reads lists the first readers of very many, and says so", "[wild]") {
    const Debugged game{"lea 0xFF0000,a0\nfirst: .fill 10005, 2, 0x4A10\nidle"};  // tst.b (a0)
    game.run(Goal::Kind::Frames, 2);

    const Readers found = game.ask([](Past& past) {
        return who_reads(past, {Space::M68k, 0xFF0000}, 1);
    });
    CHECK_FALSE(found.is_complete);
    REQUIRE(found.readers.size() == most_readers);
    CHECK(found.readers.front().site.label == "first");
    CHECK(found.readers.back().site.pc == game.value("first") + 2 * (most_readers - 1));
    CHECK(std::ranges::count(found.readers, "tst.b (a0)", [](const Reader& reader) {
              return reader.site.instruction;
          }) == most_readers);
}

TEST_CASE("Of a DMA's many writes to one word, the last is its source", "[wild]") {
    const Debugged game{R"(
        vdp_register 1, 0x14
        vdp_register 15, 0
        move.l  #0x93039400,VDP_CTRL
        move.l  #0x95809601,VDP_CTRL
        move.w  #0x9700,VDP_CTRL
        move.l  #0xC0000080,VDP_CTRL
        idle
        .org    0x300
        .word   0x222, 0x444, 0x666)"};
    game.run(Goal::Kind::Frames, 1);

    const Write write = game.ask([](Past& past) {
        return who_wrote(past, Holder::memory({Space::Cram, 0}, 2));
    });
    CHECK(write.new_value == 0x666);
    REQUIRE(write.inputs.size() == 1);
    CHECK(write.inputs[0].holder == Holder::memory({Space::M68k, 0x304}, 2));
    CHECK(write.kind == Transfer::Kind::Copy);
}

TEST_CASE("A value that a loop writes in part keeps its other bytes", "[wild]") {
    const Debugged game{R"(
        move.w  #0x1234,0xFF0000
        moveq   #99,d1
1:      move.l  0xFF0000,d0
        addq.l  #1,d0
        move.b  d0,0xFF0003
        dbra    d1,1b
        move.b  #0x56,0xFF0002
        idle)"};
    game.run(Goal::Kind::Frames, 1);

    const auto writes = json_from(*game.session, "history $FF0000 4 last 102")["writes"];
    REQUIRE(writes.size() == 102);
    CHECK(writes[0]["new"] == 0x12345664);
    CHECK(writes[1]["new"] == 0x12340064);
    CHECK(writes[100]["old"] == 0x12340000);
    CHECK(writes[101]["old"] == 0);
}

TEST_CASE("Reads that go to and fro are not held back as a checksum's might be", "[wild]") {
    RomMarks marks{0x1000};
    coverage::Sweeps sweeps{marks};
    for (u32 count = 0; count < 100; ++count) {
        sweeps.add({0x400 + count % 2 * 8, 2}, 0x200, 0);
    }
    CHECK(marks.at(0x400) == rom_mark::read);
    CHECK(marks.at(0x409) == rom_mark::read);
}

TEST_CASE("Every analysis answers on a program that never lets up", "[wild]") {
    const Debugged game{GENERATE(endless_recursion, endless_dma, endless_sound)};
    game.run(Goal::Kind::Frames, 4);
    ask_all_analyses(game);
}

TEST_CASE("Every analysis answers on random code whose faults are stepped over", "[wild]") {
    std::mt19937 random{GENERATE(1U, 2U)};
    std::string words;
    for (int count = 0; count < 2000; ++count) {
        words += fmt::format(".word {}\n", random() % 0x10000);
    }
    const Debugged game{"vdp_register 1, 0x74\nbra 1f\non_fault: addq.l #2,2(sp)\nrte\n1:\n" +
                        words};
    game.run(Goal::Kind::Frames, 4);
    ask_all_analyses(game);
}

TEST_CASE("Why follows a long that a loop writes in part", "[.][benchmark]") {
    const Debugged game{R"(
1:      move.l  0xFF0000,d0
        addq.l  #1,d0
        move.b  d0,0xFF0003
        bra.s   1b)"};
    game.run(Goal::Kind::Frames, 30);
    const std::clock_t start = std::clock();
    json_text_from(*game.session, "why $FF0000 4");
    fmt::print("{:.2f} s\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}

}  // namespace
}  // namespace scarab::debugger
