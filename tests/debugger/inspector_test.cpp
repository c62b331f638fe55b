#include "debugger/inspector.hpp"

#include <fmt/core.h>

#include <chrono>
#include <set>

#include "debugger/inspection/ports.hpp"
#include "machine/rig.hpp"
#include "sample/sample_cartridge.hpp"
#include "support/objdump.hpp"

namespace scarab::debugger {

namespace {

constexpr Processor m68k_cpu = Processor::M68k;
constexpr Processor z80_cpu = Processor::Z80;

constexpr Location on_main_bus(u32 address) {
    return {Space::M68k, address};
}

// A program, which has no symbols until `load_symbols`.
struct InspectedConsole : scarab::Console {
    SymbolTable symbols;
    Inspector inspector{machine, symbols};

    explicit InspectedConsole(std::string_view program, int frames = 0)
        : scarab::Console{program, frames} {
        if (frames == 0) {
            set("pc", 0x200);
        }
    }

    void load_symbols() { symbols.add(*read_symbol_file(folder / "game.sym")); }

    void set(std::string_view name, u32 value) {
        machine.set_register(*find_register(name, m68k_cpu), value);
    }

    void load_z80(std::string_view label) {
        const Location code = (*symbols.find(label))->where;
        machine.poke({Space::Z80, 0}, inspector.peek_range(code, 0x100));
    }

    // One text for each instruction. With `as_next`, PC is moved to each in turn.
    std::vector<std::string> listing(Processor cpu, int count, bool as_next = false) {
        std::vector<std::string> texts;
        for (u32 address = cpu == m68k_cpu ? 0x200 : 0; count > 0; --count) {
            set(cpu == m68k_cpu ? "pc" : "z80.pc", as_next ? address : 0x1000);
            const Line line = inspector.disassemble(cpu, address);
            const std::string remark = line.effects.empty() ? "" : " ; " + line.effects;
            texts.push_back(as_next ? line.effects : test::full_text(line.instruction) + remark);
            address += line.instruction.size;
        }
        return texts;
    }
};

using Texts = std::vector<std::string>;

// Calls back at each event, while the machine stands in it.
struct EventProbe final : Observer {
    std::function<void(const Event&)> at_event;
    Attention attention;

    void notice(const Event& event) override { at_event(event); }
    void flowed(Processor /*cpu*/, const FlowEvent& /*event*/) override {}
};

}  // namespace

TEST_CASE("Addresses and vectors have names", "[inspector]") {
    CHECK(address_text(on_main_bus(0x200)) == "$000200");
    CHECK(address_text({Space::Z80, 0x38}) == "z80:$0038");
    CHECK(vector_name(3) == "address error");
    CHECK(vector_name(11) == "line F instruction");
    CHECK(vector_name(30) == "vertical interrupt");
    CHECK(vector_name(31) == "level 7 interrupt");
    CHECK(vector_name(47) == "TRAP #15");
    CHECK(vector_name(48) == "exception 48");
}

TEST_CASE("Every memory is offered and can be read", "[inspector]") {
    InspectedConsole console{"idle"};
    Texts areas;
    for (const MemoryArea& area : console.inspector.memory_areas()) {
        areas.push_back(fmt::format("{} {} {:X}", area.name, address_text(area.start), area.size));
        console.machine.poke(area.start, Bytes{0x02, 0x04});
        CHECK(console.inspector.peek(area.start, 2) ==
              (area.start.space == Space::Z80 ? 0x0402 : 0x0204));
    }
    CHECK(areas == Texts{"Work RAM $FF0000 10000",
                         fmt::format("ROM $000000 {:X}", console.machine.rom().file().size()),
                         "Save RAM sram:$0000 4000", "Z80 RAM z80:$0000 2000",
                         "VRAM vram:$0000 10000", "CRAM cram:$0000 80", "VSRAM vsram:$0000 50"});
    CHECK(console.inspector.peek_range(on_main_bus(0xDFFFFF), 3) == Bytes{0, 2, 4});
}

TEST_CASE("Ports are named through their mirrors, from both CPUs", "[inspector]") {
    InspectedConsole console{"idle"};
    const Inspector& inspector = console.inspector;
    for (const Port& port : all_ports()) {
        CHECK(inspector.name_at(on_main_bus(port.address)) == port.name);
        CHECK(find_port(port.name) == &port);
    }
    CHECK(inspector.name_at(on_main_bus(0xC00002)) == "VDP_DATA");
    CHECK(inspector.name_at(on_main_bus(0xD81206)) == "VDP_CTRL");
    CHECK(inspector.name_at(on_main_bus(0xC0000E)) == "VDP_HV");
    CHECK(inspector.name_at(on_main_bus(0xC00017)) == "PSG");
    CHECK(inspector.name_at(on_main_bus(0xA0DFFF)) == "YM2612_D1");
    CHECK(inspector.name_at({Space::Z80, 0x4005}) == "YM2612_D0");
    CHECK(inspector.name_at({Space::Z80, 0x60FF}) == "Z80_BANK");
    CHECK(inspector.name_at({Space::Z80, 0x7F11}) == "PSG");
    CHECK(inspector.name_at(on_main_bus(0xC00005)).empty());
    CHECK(inspector.describe(on_main_bus(0xC00005)) == "$C00005 <VDP_CTRL+$1>");
    CHECK(inspector.describe(on_main_bus(0xA01FFF)) == "$A01FFF <Z80_RAM+$1FFF>");
    for (const Location nothing :
         {on_main_bus(0xC00020), on_main_bus(0xA10021), Location{Space::Z80, 0},
          Location{Space::Z80, 0x7F24}, Location{Space::Vram, 0x4000}}) {
        CHECK(inspector.describe(nothing) == address_text(nothing));
    }
}

TEST_CASE("A symbol's name wins over a port's, and serves its mirrors", "[inspector]") {
    InspectedConsole console{"idle"};
    const Inspector& inspector = console.inspector;
    SymbolFile file;
    file.symbols = {{"ym_address", 0xA04000, SymbolKind::Constant},
                    {"vdp_control_port", 0xC00004, SymbolKind::Constant},
                    {"score", 0xFF8000}};
    console.symbols.add(file);
    REQUIRE(console.symbols.set_user_label({Space::Z80, 0x1F00}, "mailbox"));

    CHECK(inspector.name_at(on_main_bus(0xC00006)) == "vdp_control_port");
    CHECK(inspector.label_of(on_main_bus(0xC00007)) == "vdp_control_port+$1");
    CHECK(inspector.name_at({Space::Z80, 0x4000}) == "ym_address");
    CHECK(inspector.name_at(on_main_bus(0xA01F00)) == "mailbox");
    CHECK(inspector.label_of(on_main_bus(0xA01F01)) == "mailbox+$1");
    CHECK(inspector.label_of({Space::Z80, 0x3F01}) == "mailbox+$1");
    CHECK(inspector.describe(on_main_bus(0xE08001)) == "$E08001 <score+$1>");
}

TEST_CASE("A disassembly names operands, but no constant through a mirror", "[inspector]") {
    InspectedConsole console{R"(
        lea     score.w,a0
        tst.w   0xE08000
        tst.l   0xA10008
        btst    #1,0xC00005
        move.b  d0,0xA01FFF
        movea.l #0xC00004,a4
        move.l  #0xC80000,d0
        move.l  #0xE08000,d0
again:  bra.s   again
        .bss
score:  .space  2)"};
    console.load_symbols();

    CHECK(console.listing(m68k_cpu, 9) ==
          Texts{"lea (score).w,a0", "tst.w (score).l", "tst.l (IO_CTRL1-1).l",
                "btst #1,(VDP_CTRL+$1).l", "move.b d0,(Z80_RAM+$1FFF).l", "movea.l #VDP_CTRL,a4",
                "move.l #$C80000,d0", "move.l #$E08000,d0", "bra.s again"});
    const Line first = console.inspector.disassemble(m68k_cpu, 0x200);
    CHECK(first.label == "start");
    CHECK(first.bytes == Bytes{0x41, 0xF8, 0x80, 0x00});
    CHECK_FALSE(first.at_pc);
}

TEST_CASE("Constants for the VDP's control port are spelled out", "[inspector]") {
    InspectedConsole console{R"(
        move.w  #0x8F02,VDP_CTRL
        move.l  #0x81749E41,VDP_CTRL
        move.l  #0x40000003,VDP_CTRL
        move.l  #0xC0200080,VDP_CTRL
        move.l  #0x00020010,VDP_CTRL
        move.l  #0x100000C0,VDP_CTRL
        move.w  #0x4000,VDP_CTRL
        move.w  #0x8F02,VDP_DATA
        cmpi.w  #0x8F02,VDP_CTRL
        move.w  VDP_CTRL,(a0))"};
    Texts remarks = console.listing(m68k_cpu, 10);
    for (std::string& text : remarks) {
        text.erase(0, text.find(';'));
    }
    CHECK(remarks == Texts{"; VDP register 15 (increment) = $02",
                           "; VDP register 1 (mode 2) = $74, VDP register 30 (KDebug text) = $41",
                           "; VRAM write at $C000", "; CRAM write at $0020 by DMA",
                           "; VSRAM read at $0002", "; VRAM copy to $1000", "", "", "", ""});
}

TEST_CASE("The 68000's next instruction tells what it will touch", "[inspector]") {
    InspectedConsole console{R"(
        move.w  (a0)+,(a0)
        lea     2(a0),a1
        move.w  (a4),d0
        move.w  d1,(a4)
        move.l  (a0),(a4)
        movem.l (a0),d0-d2
        tst.w   1(a0)
        beq.s   start
        bne.s   start
        jsr     (a2)
        jmp     start
        rts
        .bss
score:  .space  16)"};
    console.load_symbols();
    console.machine.poke(on_main_bus(0xFF8000), Bytes{0x40, 0x12, 0, 0, 0, 0, 0x02, 0x04});
    console.set("a0", 0xFFFF8000);
    console.set("a2", 0x202);
    console.set("a4", 0xC00004);
    console.set("sp", 0xFFFF8004);
    console.set("d1", 0xFFFF8700);

    CHECK(console.listing(m68k_cpu, 12, true) ==
          Texts{"[$FF8000 score].w = $4012, [$FF8002 score+$2].w = $0000", "$FF8002 <score+$2>",
                "[$C00004 VDP_CTRL].w", "[$C00004 VDP_CTRL].w, VDP register 7 (backdrop) = $00",
                "[$FF8000 score].l = $40120000, [$C00004 VDP_CTRL].l, VRAM write at $0012",
                "[$FF8000 score] 12 bytes", "[$FF8001 score+$1].w is odd: address error",
                "not taken", "taken", "to $000202 <start+$2>", "", "to $000204 <start+$4>"});
}

TEST_CASE("The Z80's instructions have names and effects too", "[inspector]") {
    InspectedConsole console{test::z80_code(R"(
        ld a,(0x4000)
        ld hl,0x7F11
        ld sp,0x2000
        ld de,(0x8200)
        ld (hl),a
        ret z
        ret nz
        jp (hl))")};
    console.load_symbols();
    console.load_z80("z80_code");
    REQUIRE(console.symbols.set_user_label({Space::Z80, 0}, "boot"));
    console.set("z80.hl", 1);
    console.set("z80.sp", 1);

    CHECK(console.listing(z80_cpu, 4) ==
          Texts{"ld a,(YM2612_A0)", "ld hl,PSG", "ld sp,$2000", "ld de,($8200)"});
    const std::string window = console.inspector.name_at(on_main_bus(0x200));
    CHECK(console.listing(z80_cpu, 8, true) ==
          Texts{"[z80:$4000 YM2612_A0].b", "", "", "[z80:$8200 " + window + "].w = $003A",
                "[z80:$0001 boot+$1].b = $00", "taken, to z80:$4000 <YM2612_A0>", "not taken",
                "to z80:$0001 <boot+$1>"});
}

TEST_CASE("Each CPU says why it does not run", "[inspector]") {
    const auto activities = [](const std::string& program) {
        const InspectedConsole console{program, 2};
        return console.inspector.activity(m68k_cpu) + "; " + console.inspector.activity(z80_cpu);
    };
    CHECK(activities("idle") == "; held in reset");
    CHECK(activities("take_z80_bus; stop #0x2700") == "stopped by STOP; bus taken by the 68000");
    CHECK(activities("start_z80; idle" + test::z80_code("halt")) == "; halted");
    CHECK(activities("tst.w 0x900000") == "locked up; locked up");
    CHECK(activities("lea 1,sp; tst.w (sp)") == "halted by a double fault; held in reset");
}

TEST_CASE("An instruction that is under way shows no effects", "[inspector]") {
    InspectedConsole console{R"(
        move.w  (a0)+,(a1)+
        vdp_register 1, 0x14
        dma     0, 0x4000
        idle)"};
    console.set("a1", 0xFF0000);
    Texts seen;
    EventProbe probe;
    probe.attention.buses.m68k.every_cycle = true;
    probe.at_event = [&](const Event& event) {
        const Line line = console.inspector.disassemble(m68k_cpu, 0x200);
        if (event.kind == Event::Kind::BusCycle && event.where == on_main_bus(0xFF0000)) {
            CHECK(line.at_pc);
            CHECK(line.effects.empty());
            seen.push_back(console.inspector.activity(m68k_cpu));
        } else if (event.kind == Event::Kind::Line && event.value == 0xB0) {
            CHECK(console.inspector.beam().line == 0xB0);
            seen.push_back(console.inspector.activity(m68k_cpu));
        }
    };
    console.machine.observe(&probe, &probe.attention);
    console.run(1);
    CHECK(seen == Texts{"inside an instruction", "held by a DMA"});
}

TEST_CASE("The beam keeps up with the 68000's clock", "[inspector]") {
    InspectedConsole console{"moveq #3,d1; 1: divs d1,d0; move.l d0,0xFF0000; bra.s 1b", 1};
    const BeamPosition start = console.inspector.beam();
    const Ticks line_start = console.state.m68k.clock - start.ticks;
    REQUIRE(start.frame == 1);
    REQUIRE(start.line == 0xE0);

    int looks = 0;
    int wrong = 0;
    EventProbe probe;
    probe.attention.buses.m68k.every_cycle = true;
    probe.at_event = [&](const Event& event) {
        if (event.kind != Event::Kind::BusCycle) {
            return;
        }
        // An NTSC frame counts $000 to $0EA, then $1E5 to $1FF.
        const Ticks ticks = console.state.m68k.clock - line_start;
        const Ticks line = (0xE0 + ticks / ticks_per_line) % 262;
        const BeamPosition beam = console.inspector.beam();
        wrong += beam.line != (line <= 0xEA ? line : line + 0x200 - 262) ||
                 beam.ticks != ticks % ticks_per_line;
        ++looks;
    };
    console.machine.observe(&probe, &probe.attention);
    console.run(5);
    CHECK(looks > 10000);
    CHECK(wrong == 0);
}

TEST_CASE("Data does not swallow the label or the PC behind it", "[inspector]") {
    InspectedConsole console{".word 0x303C; routine: rts"};
    const auto first_line = [&] {
        return test::full_text(console.inspector.disassemble(m68k_cpu, 0x200).instruction);
    };
    console.set("pc", 0x202);
    CHECK(first_line() == "dc.w $303C");
    console.load_symbols();
    CHECK(console.listing(m68k_cpu, 2) == Texts{"dc.w $303C", "rts"});
    console.set("pc", 0x200);
    CHECK(first_line() == "move.w #$4E75,d0");
}

TEST_CASE("Reading backwards is not fooled by operands that look like code", "[inspector]") {
    InspectedConsole console{R"(
        nop
        move.w  #0x4E71,d0
        move.l  #0x303C4E75,0x4E714E71
        nop
        .word   0x203C
after:  moveq   #1,d0
        moveq   #2,d0
        rts)"};
    const Inspector& inspector = console.inspector;
    CHECK(inspector.instruction_before(m68k_cpu, 0x206) == 0x202);
    CHECK(inspector.instruction_before(m68k_cpu, 0x210) == 0x206);
    CHECK(inspector.instruction_before(m68k_cpu, 0x212, 3) == 0x202);
    CHECK(inspector.instruction_before(m68k_cpu, 0x211) == 0x210);
    CHECK(inspector.instruction_before(m68k_cpu, 8, 100) == 0);

    CHECK(inspector.instruction_before(m68k_cpu, 0x218) == 0x212);
    SECTION("PC starts an instruction") {
        console.set("pc", 0x214);
    }
    SECTION("so does a label") {
        console.load_symbols();
    }
    CHECK(inspector.instruction_before(m68k_cpu, 0x218) == 0x216);
}

TEST_CASE("Reading backwards retraces both CPUs in the sample cartridge", "[inspector]") {
    if (sample_rom().empty()) {
        test::skip("the sample cartridge was not built");
        return;
    }
    const auto machine = std::make_unique<Machine>(
        *cartridge::Rom::from_bytes({sample_rom().begin(), sample_rom().end()}), ConsoleSetup{});
    const SymbolTable none;
    const Inspector inspector{*machine, none};
    PerProcessor<std::set<u32>> executed;
    EventProbe probe;
    probe.attention.buses.m68k.every_instruction = true;
    probe.attention.buses.z80.every_instruction = true;
    probe.at_event = [&](const Event& event) {
        if (event.kind == Event::Kind::Instruction) {
            executed[processor_of(event.actor)].insert(event.where.address);
        }
    };
    machine->observe(&probe, &probe.attention);
    Recorder recorder;
    for (int frame = 0; frame < 30; ++frame) {
        machine->run_frame(recorder);
    }

    for (const Processor cpu : all_processors) {
        std::size_t wrong = 0;
        for (const u32 address : executed[cpu]) {
            const u32 end = address + inspector.disassemble(cpu, address).instruction.size;
            wrong += inspector.instruction_before(cpu, end) != address;
        }
        INFO(processor_name(cpu) << ": " << wrong << " of " << executed[cpu].size());
        CHECK(executed[cpu].size() > 20);
        CHECK(wrong * 100 <= executed[cpu].size());
    }
}

TEST_CASE("The time that a line of disassembly takes", "[.][benchmark]") {
    InspectedConsole console{"move.w score,4(a0); .bss; score: .space 2"};
    console.load_symbols();
    constexpr int rounds = 1'000'000;
    std::size_t bytes = 0;
    const auto start = std::chrono::steady_clock::now();
    for (int round = 0; round < rounds; ++round) {
        bytes += console.inspector.disassemble(m68k_cpu, 0x200).bytes.size();
    }
    const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
    fmt::print("{:.0f} ns for each line at PC\n", time.count() / rounds);
    CHECK(bytes == 8 * rounds);
}

}  // namespace scarab::debugger
