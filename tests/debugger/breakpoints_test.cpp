#include "debugger/debugged.hpp"

namespace scarab::debugger {
namespace {

constexpr std::string_view counting_loop = R"(
        moveq   #0,d0
count:  addq.w  #1,d0
        move.w  d0,counter
        cmp.w   #10,d0
        bne.s   count
        idle
        .bss
counter: .word  0
other:  .word   0)";

const Hit& only_hit(const Stop& stop) {
    REQUIRE(stop.hits.size() == 1);
    return stop.hits[0];
}

TEST_CASE("A breakpoint heeds its condition, hit count and switch", "[debugger]") {
    const Debugged game{counting_loop};
    const int id = game.add(Trigger::Execute, "count", 0, "d0 & 1");
    CHECK(game.run().reason == Stop::Reason::Breakpoint);
    CHECK(game.value("d0") == 1);

    BreakpointSpec spec = game->breakpoints()[0].spec;
    spec.from_hit = 3;
    REQUIRE(game->change_breakpoint(id, spec));
    game.run();
    CHECK(game.value("d0") == 5);

    spec.enabled = false;
    REQUIRE(game->change_breakpoint(id, spec));
    CHECK(game.run().reason == Stop::Reason::Frame);
    CHECK(game->breakpoints()[0].hits == 3);
}

TEST_CASE("A breakpoint with a message logs and runs on", "[debugger]") {
    const Debugged game{counting_loop};
    BreakpointSpec spec;
    spec.where = "count";
    spec.condition = "hits > 8";
    spec.message = "at {d0:d}";
    REQUIRE(game->add_breakpoint(spec));
    game.run(Goal::Kind::Step, 35);
    CHECK(game.run().reason == Stop::Reason::Frame);
    CHECK(game.log() == "at 8\nat 9\n");
}

TEST_CASE("Nothing stops a game that is not attended", "[debugger]") {
    const Debugged game{"move.w #0x9D00,VDP_CTRL\n there: tst.w 0xB00000"};
    game.add(Trigger::Execute, "there");
    game->set_attended(false);
    CHECK(game.run().reason == Stop::Reason::Frame);
}

TEST_CASE("Breakpoints that could never be hit are refused", "[debugger]") {
    const Debugged game{counting_loop};
    for (const auto& [trigger, where, length] :
         {std::tuple{Trigger::Execute, "count+1", 0U}, std::tuple{Trigger::Execute, "vram:0", 0U},
          std::tuple{Trigger::Execute, "nowhere", 0U}, std::tuple{Trigger::Write, "cram:$7E", 4U},
          std::tuple{Trigger::Catch, "meteor", 0U}, std::tuple{Trigger::Catch, "trap 16", 0U}}) {
        BreakpointSpec spec;
        spec.trigger = trigger;
        spec.where = where;
        spec.length = length;
        INFO(where);
        CHECK_FALSE(game->add_breakpoint(spec));
    }
    CHECK(game->breakpoints().empty());
}

TEST_CASE("A watchpoint covers a labelled variable and stops after the write", "[debugger]") {
    const Debugged game{counting_loop};
    game.add(Trigger::Write, "counter", 0, "value == 4");
    const Hit& hit = only_hit(game.run());
    CHECK(hit.instruction == game.value("count+2"));
    CHECK(hit.event.old == 3);
    CHECK(game->last_stop().pc == game.value("count+8"));
    CHECK(game->assign("d0", 8));
}

TEST_CASE("A watchpoint sees mirrors, and a long access as one", "[debugger]") {
    const Debugged game{R"(
        move.l  #0x11223344,0xE30010
        move.l  #0x11223344,0xFF0010
        lea     0xFF0014,a0
        move.l  #0x55667788,-(a0)
        move.w  0xF00012,d0
        move.w  table(pc),d0
        idle
table:  .word   0xABCD)"};
    game.add(Trigger::Change, "$FFFF0010", 4);
    game.add(Trigger::Read, "$E00013", 1);
    game.add(Trigger::Read, "table+$10000", 2);
    CHECK(only_hit(game.run()).event.value == 0x11223344);
    const Event second = only_hit(game.run()).event;
    CHECK(second.value == 0x55667788);
    CHECK(second.old == 0x11223344);
    CHECK(only_hit(game.run()).event.value == 0x88);
    CHECK(only_hit(game.run()).event.value == 0xABCD);
    CHECK(game.run().hits.empty());
}

TEST_CASE("A write to ROM is a write but no change, and a fetch is no read", "[debugger]") {
    const Debugged game{"move.w #1,start\n idle"};
    const int write = game.add(Trigger::Write, "start", 2);
    game.add(Trigger::Change, "start", 2);
    game.add(Trigger::Read, "start", 16);
    CHECK(only_hit(game.run()).breakpoint == write);
    CHECK(game.run().hits.empty());
}

TEST_CASE("Watchpoints see save RAM, and Z80 RAM from both CPUs", "[debugger]") {
    const Debugged game{R"(
        move.b  #5,0x200003
        take_z80_bus
        move.b  #6,Z80_RAM+0x3000
        start_z80
        idle
        .org    0x400
        .byte   0x77)" + test::z80_code("ld a,(0x8400)\n ld (0x3000),a\n jr $")};
    game.add(Trigger::Write, "sram:3");
    game.add(Trigger::Write, "$A01000");
    game.add(Trigger::Read, "$400", 1);
    CHECK(only_hit(game.run()).event.value == 5);
    CHECK(only_hit(game.run()).event.where == Location{Space::Z80, 0x1000});
    CHECK(only_hit(game.run()).event.actor == Actor::Z80);
    const Stop& last = game.run();
    CHECK(last.cpu == Processor::Z80);
    CHECK(only_hit(last).instruction == 3);
    CHECK(only_hit(last).event.value == 0x77);
    CHECK(only_hit(last).event.old == 6);
}

TEST_CASE("A watchpoint on a banked address fires whichever bank is there", "[debugger]") {
    const Debugged game{R"(
        move.b  #1,0xA130F1
        move.b  #5,0x200001
        start_z80
        idle)" +
                        test::z80_code("ld a,1\n ld b,9\n bank: ld (0x6000),a\n djnz bank\n"
                                       "ld (0x8010),a\n jr $") +
                        ".org 0x200100"};
    game.add(Trigger::Write, "$200001");
    game.add(Trigger::Write, "z80:$8010");
    CHECK(only_hit(game.run()).event.value == 5);
    CHECK(only_hit(game.run()).breakpoint == 2);
    CHECK(game.value("[m68k:$FF8010].b") == 1);
}

TEST_CASE("Watchpoints see the data port and every kind of DMA", "[debugger]") {
    const Debugged game{R"(
        vdp_register 1, 0x14
        vdp_register 15, 2
        move.l  #0xC0020000,VDP_CTRL
        move.w  #0x0EEE,VDP_DATA
        move.l  #0x40040010,VDP_CTRL
        move.w  #0x0123,VDP_DATA
        move.l  #0x00020020,VDP_CTRL
        move.w  VDP_DATA,d0
upload: dma     0x400, 2
        vdp_register 15, 1
        vdp_register 19, 4
        vdp_register 21, 0
        vdp_register 22, 0
        vdp_register 23, 0xC0
        move.l  #0x100000C0,VDP_CTRL
1:      btst    #1,VDP_CTRL+1
        bne.s   1b
        vdp_register 19, 8
        vdp_register 23, 0x80
        move.l  #0x60000080,VDP_CTRL
        move.w  #0x9900,VDP_DATA
        idle
        .org    0x400
        .word   0x1234, 0x5678)"};
    game.add(Trigger::Write, "cram:2", 2);
    game.add(Trigger::Write, "vsram:4", 2);
    game.add(Trigger::Read, "cram:2", 2);
    game.add(Trigger::Read, "$402", 2);
    game.add(Trigger::Write, "vram:2", 2);
    game.add(Trigger::Write, "vram:$1003");
    game.add(Trigger::Change, "vram:$2005");
    for (const u32 expected : {0xEEE, 0x123, 0xEEE, 0x5678, 0x5678, 0x78, 0x99}) {
        const Hit hit = only_hit(game.run());
        INFO(game->last_stop().details.at(0));
        CHECK(hit.event.value == expected);
        CHECK(game->inspector().peek(hit.event.where, hit.event.size) == expected);
        if (expected == 0x5678) {
            CHECK(hit.event.actor == Actor::Dma);
            CHECK(hit.instruction == game.value("upload+48"));
        }
    }
    CHECK(game.run().hits.empty());
}

TEST_CASE("Each event can be caught", "[debugger]") {
    const Debugged game{R"(
        trap    #5
        vdp_register 1, 0x34
        move.b  #1,0xA130F3
        start_z80
        dma     0x200, 4
        move.w  #0x2000,sr
        idle
on_fault: rte
on_frame: rte)" + test::z80_code("ld sp,0x2000\n im 1\n ld a,1\n ld (0x6000),a\n ei\n jr $")};
    const auto [event, told] = GENERATE(table<std::string, std::string>({
        {"exception", "at $000200"},
        {"trap 5", "trap #5"},
        {"vdp-register 1", "wrote $34 to VDP register 1"},
        {"bank", "wrote $01 to $A130F3"},
        {"z80-bank", "window to $800000"},
        {"dma", "4 words from $000200 <start> to vram:$0000"},
        {"vblank", "vertical interrupt"},
        {"z80-interrupt", "interrupt before z80:"},
        {"scanline 100", "line 100"},
    }));
    game.add(Trigger::Catch, "hblank");
    game.add(Trigger::Catch, "trap 4");
    game.add(Trigger::Catch, event);
    const Stop& stop = game.run();
    CHECK(stop.reason == Stop::Reason::Catch);
    CHECK(only_hit(stop).breakpoint == 3);
    CHECK_THAT(stop.details.at(0), Catch::Contains(told));
}

TEST_CASE("KDebug's registers log text, time code and halt", "[debugger]") {
    const Debugged game{R"(
        .irp    letter, 0x48, 0x1B, 0x69, 0
        vdp_register 0x1E, \letter
        .endr
        vdp_register 0x1F, 0x80
        nop
        vdp_register 0x1F, 0x40
        vdp_register 0x1D, 0
halted: idle)"};
    CHECK(game.run().reason == Stop::Reason::Halt);
    CHECK(game.label() == "halted");
    // A NOP and a MOVE take 24 cycles, and a refresh may fall between them.
    CHECK((game.log() == "H?i\nTimer: 24 cycles\n" || game.log() == "H?i\nTimer: 26 cycles\n"));
}

TEST_CASE("Only what the last step wrote counts as recently written", "[debugger]") {
    const Debugged game{"move.w #0,0xFF0000\n move.b #1,0xE00004\n idle"};
    game->track_writes(true);
    game.run(Goal::Kind::Step);
    CHECK(game->recently_written({Space::M68k, 0xFF0001}));
    CHECK_FALSE(game->recently_written({Space::M68k, 0xFF0002}));
    game.run(Goal::Kind::Step);
    CHECK_FALSE(game->recently_written({Space::M68k, 0xFF0001}));
    CHECK(game->recently_written({Space::M68k, 0xFF0004}));
}

}  // namespace
}  // namespace scarab::debugger
