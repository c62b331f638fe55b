// Skipped wait loops, events that are put off and cheap breakpoints, held to the plain machine.
#include <fmt/core.h>

#include <random>

#include "rig.hpp"

namespace scarab {
namespace {

// Each ends by falling through. Each vertical interrupt sets `flag`, and puts a NOP at `patched`.
constexpr std::array m68k_waits{
    "clr.w flag; 1: tst.w flag; beq.s 1b",
    "move.w frames,d1; 1: move.w frames,d0; cmp.w d0,d1; beq 1b",
    "clr.w flag; 1: bsr look; move.w #5,scratch; tst.w d0; beq.s 1b",
    "clr.w flag; 1: addq.w #1,scratch; tst.w flag; beq.s 1b",
    "clr.w flag; 1: move #0x2700,sr; move.w flag,d0; move #0x2000,sr; tst.w d0; beq.s 1b",
    "move.w lines,d1; 1: cmp.w lines,d1; bne.s 2f; btst #3,VDP_CTRL+1; beq.s 1b; 2:",
    "1: move.w VDP_CTRL,d0; btst #3,d0; bne.s 1b; 2: move.w VDP_CTRL,d0; andi.w #8,d0; beq.w 2b",
    "1: movea.l #VDP_CTRL,a0; move.w (a0),d0; move.w d0,d1; btst #3,d1; beq.s 1b",
    "1: btst #3,VDP_CTRL+1; beq.s 1b; 2: move.b VDP_CTRL+1,d0; andi.b #8,d0; nop; bne.s 2b",
    "1: move.w VDP_CTRL,d0; btst #3,d0; bne.s 1b; 2: move.w VDP_CTRL,d0; andi.w #0x28,d0; beq.s 2b",
    "1: move.w VDP_CTRL,ccr; bmi.s 1b; 2: move.w VDP_CTRL,d0; move.w d0,ccr; bpl.s 2b",
    "move #0x2700,sr; 1: tst.b VDP_CTRL+1; bpl.s 1b; move #0x2000,sr",
    "1: move.w VDP_CTRL,d0; andi.w #8,d0; cmpi.w #8,d0; bcs.s 1b",
    "move.l #0x60FE4E75,patched; jsr patched",  // bra *; rts
    "move.w #3000,d2; 1: dbra d2,1b",
    "vdp_register 20, 8; vdp_register 23, 0x80; move.l #0x40000081,VDP_CTRL; move.w d0,VDP_DATA;"
    "1: move.w VDP_CTRL,d0; btst #1,d0; bne.s 1b",
    "dma 0, 3000",
    "stop #0x2000",
    "take_z80_bus; addq.b #1,Z80_RAM+0x1000; move.w #0,Z80_BUSREQ",
    "move.l #0xC0000000,VDP_CTRL; moveq #20,d2; 1: move.w d2,VDP_DATA; dbra d2,1b",
    "vdp_register 0, 0x14; move.w frames,d0; andi.w #3,d0; ori.w #0x8A00,d0; move.w d0,VDP_CTRL",
    "vdp_register 0, 0x04",
};

// Each goes round for ever. The 68000 counts at $1000, and the interrupt at $1001.
constexpr std::array z80_waits{
    "again: jp again",
    "again: ei\n halt\n ld a,(0x7F08)\n ld (0x1002),a\n jr again",
    R"(again: ld hl,0x1000
        ld a,(hl)
    same: cp (hl)
        jr z,same
        ld a,(0x8000)
        ld (0x7F11),a
        jr again)",
    R"(again: ld hl,0x4000
        ld (hl),0x26
        ld a,0xE0
        ld (0x4001),a
        ld (hl),0x27
        ld a,0x2A
        ld (0x4001),a
    timer: call rest
        call rest
        bit 1,(hl)
        jr z,timer
        ld a,(0x7F09)
        ld (0x1002),a
        jr again
    rest: ret)",
    R"(again: ei
        ld hl,0x1001
        ld a,(hl)
    same: di
        ld (0x1003),a
        ei
        cp (hl)
        jr z,same
        ld b,a
    delay: djnz delay
        ld hl,0x6000
        ld b,9
    bank: ld (hl),1
        djnz bank
        ld (0x8000),a
        jr again)",
    "again: ld a,r\n and 0x70\n ld b,a\n delay: djnz delay\n ld a,(0x9000)\n jr again",
};

// Two sprites overlap, so that the status has flags that a read clears.
std::shared_ptr<const cartridge::Rom> waiting_game(const test::ScratchFolder& folder,
                                                   std::mt19937& random, std::string_view z80) {
    std::string waits;
    for (int count = 0; count < 12; ++count) {
        waits += fmt::format("{}\n add.w d0,d7\n add.w d1,d7\n add.w VDP_HV,d7\n",
                             m68k_waits[random() % m68k_waits.size()]);
    }
    const std::string program = fmt::format(R"(
        .equ flag, 0xFF8000
        .equ frames, 0xFF8002
        .equ lines, 0xFF8004
        .equ scratch, 0xFF8006
        .equ patched, 0xFF8008
        vdp_register 1, 0x74
        vdp_register 5, 0x78
        vdp_register 12, {}
        vdp_register 15, 2
        dma 0x100, 16
        move.l #0x70000003,VDP_CTRL
        move.l #0x00A00001,VDP_DATA
        move.l #0x000000A0,VDP_DATA
        move.l #0x00A20000,VDP_DATA
        move.l #0x000000A0,VDP_DATA
        start_z80
        move #0x2000,sr
again:  {}
        bra again
look:   move.w flag,d0
        rts
on_frame:
        st flag
        move.w #0x4E71,patched
        addq.w #1,frames
        rte
on_line:
        addq.w #1,lines
        rte
        {})",
                                            random() % 2 * 0x81, waits,
                                            test::z80_code(fmt::format(R"(
        ld sp,0x2000
        im 1
        jp again
        .org 0x38
        push hl
        ld hl,0x1001
        inc (hl)
        pop hl
        ret
    {})",
                                                                       z80)));
    return *cartridge::Rom::load(test::assemble_cartridge(folder, program));
}

// Sums up each event with the moment at which it came, but for instructions that are not marked.
struct Diary final : Observer {
    const MachineState* state = nullptr;
    Attention attention;
    u64 sum = 0;
    int instructions = 0;

    void add(u64 number) {
        for (const u64 part : {number, static_cast<u64>(state->m68k.clock + state->z80.clock),
                               static_cast<u64>(state->vdp.clock), u64{state->m68k.d(0)},
                               u64{state->m68k.d(1)}, u64{state->z80.r}}) {
            sum = sum * 31 + part;
        }
    }

    void notice(const Event& event) override {
        const bool is_marked =
            attention.buses[processor_of(event.actor)].executed[event.where.address % 0x10000];
        if (event.kind == Event::Kind::Instruction ? is_marked : event.kind != Event::Kind::Done) {
            instructions += event.kind == Event::Kind::Instruction ? 1 : 0;
            add(event.where.address + event.value);
        }
    }

    void flowed(Processor /*cpu*/, const FlowEvent& event) override { add(event.to); }
};

struct Twins {
    std::unique_ptr<Machine> fast;
    std::unique_ptr<Machine> plain;
    Recorder fast_output;
    Recorder plain_output;

    explicit Twins(const std::shared_ptr<const cartridge::Rom>& rom)
        : fast{std::make_unique<Machine>(rom, ConsoleSetup{})},
          plain{std::make_unique<Machine>(*fast)} {
        plain->set_fast_paths(FastPaths::none());
    }

    void run_alike(int frames) {
        for (int count = 0; count < frames; ++count) {
            fast->run_frame(fast_output);
            plain->run_frame(plain_output);
            if (fast->state() != plain->state()) {
                FAIL("frame " << fast->state().schedule.frame << ": "
                              << first_difference(list_fields(fast->state()),
                                                  list_fields(plain->state()))
                                     .value_or("unlisted"));
            }
        }
    }
};

// Of the bytes that the waits write again and again.
std::array<bool, 3> rewritten_bytes(Machine& machine) {
    const auto bytes = std::make_unique<WrittenBytes>();
    machine.take_writes(*bytes);
    return {bytes->may_include({Space::M68k, 0xFF8007}, 1),
            bytes->may_include({Space::Z80, 0x1003}, 1),
            bytes->may_include({Space::Z80, 0x1FFE}, 1)};
}

TEST_CASE("Skipping waits changes no state, output, mark or event") {
    const unsigned seed = GENERATE(range(0U, 12U));
    CAPTURE(seed);
    std::mt19937 random{seed};
    const test::ScratchFolder folder;
    Twins twins{waiting_game(folder, random, z80_waits[seed % z80_waits.size()])};
    for (int round = 0; round < 20; ++round) {
        twins.run_alike(1);
        CHECK(rewritten_bytes(*twins.fast) == rewritten_bytes(*twins.plain));
    }

    // The plain machine goes an instruction at a time.
    const auto diaries = std::make_unique<std::array<Diary, 2>>();
    auto& [fast, plain] = *diaries;
    fast.state = &twins.fast->state();
    plain.state = &twins.plain->state();
    for (const Processor cpu : all_processors) {
        plain.attention.buses[cpu].every_instruction = true;
    }
    twins.fast->observe(&fast, &fast.attention);
    twins.plain->observe(&plain, &plain.attention);
    twins.run_alike(8);

    for (Diary& diary : *diaries) {
        for (const Processor cpu : all_processors) {
            diary.attention.buses[cpu].any_executed = true;
            for (u32 address = seed % 5; address < 0x800; address += 5) {
                diary.attention.buses[cpu].executed.set(address);
            }
        }
        diary.attention.buses.m68k.read[0x0005] = seed % 2 == 0;
        diary.attention.buses.z80.read[0x4000] = seed < 6;
    }
    twins.run_alike(8);
    CHECK(fast.instructions > 0);
    CHECK(fast.sum == plain.sum);
    CHECK(twins.fast_output.pictures == twins.plain_output.pictures);
    CHECK((twins.fast_output.sound == twins.plain_output.sound));
}

// Sums up what it is told, with the state of the CPU that it concerns.
struct FlowDiary final : Observer {
    const MachineState* state = nullptr;
    Attention attention;
    PerProcessor<u64> sums;

    void notice(const Event& /*event*/) override {}
    void flowed(Processor cpu, const FlowEvent& event) override {
        const Ticks clock = cpu == Processor::M68k ? state->m68k.clock : state->z80.clock;
        sums[cpu] = sums[cpu] * 31 + event.to + clock + state->schedule.frame;
    }
};

TEST_CASE("An observer of the flow alone hears all of it") {
    const unsigned seed = GENERATE(range(0U, 12U));
    CAPTURE(seed);
    std::mt19937 random{seed};
    const test::ScratchFolder folder;
    Twins twins{waiting_game(folder, random, z80_waits[seed % z80_waits.size()])};
    const auto diaries = std::make_unique<std::array<FlowDiary, 2>>();
    auto& [fast, plain] = *diaries;
    fast.state = &twins.fast->state();
    plain.state = &twins.plain->state();
    const bool hears_z80 = seed < z80_waits.size();
    fast.attention.scope = hears_z80 ? Attention::Scope::Flow : Attention::Scope::M68kFlow;
    twins.fast->observe(&fast, &fast.attention);
    twins.plain->observe(&plain, &plain.attention);
    twins.run_alike(12);
    CHECK(fast.sums.m68k != 0);
    CHECK(fast.sums.m68k == plain.sums.m68k);
    CHECK((!hears_z80 || fast.sums.z80 == plain.sums.z80));
}

TEST_CASE("An edit ends a wait that was being skipped") {
    const test::ScratchFolder folder;
    Twins twins{*cartridge::Rom::load(test::assemble_cartridge(folder, R"(
        start_z80
1:      tst.b 0xFF0000
        beq.s 1b
2:      tst.w d3
        beq.s 2b
3:      addq.l #1,d4
        bra.s 3b)" + test::z80_code(R"(
same:   ld a,(0x1000)
        or a
        jr z,same
count:  inc de
        jr count)")))};
    twins.run_alike(3);
    for (Machine* machine : {twins.fast.get(), twins.plain.get()}) {
        machine->poke({Space::M68k, 0xFF0000}, std::array<u8, 1>{1});
        machine->poke({Space::Z80, 0x1000}, std::array<u8, 1>{1});
    }
    twins.run_alike(2);
    for (Machine* machine : {twins.fast.get(), twins.plain.get()}) {
        machine->set_register(*find_register("d3", Processor::M68k), 1);
    }
    twins.run_alike(2);
    CHECK(twins.fast->state().m68k.d(4) != 0);
}

TEST_CASE("A lock-up freezes an idle Z80 where its last turn left it") {
    const test::ScratchFolder folder;
    Twins twins{*cartridge::Rom::load(test::assemble_cartridge(folder, R"(
        start_z80
        move.w #20000,d0
1:      dbra d0,1b
        tst.w 0x900000)" + test::z80_code("again: inc a\n dec a\n jr again")))};
    twins.run_alike(4);
    CHECK(twins.fast->why_frozen());
}

TEST_CASE("A machine that puts nothing out keeps the same state") {
    std::mt19937 random{99};
    const test::ScratchFolder folder;
    Twins twins{waiting_game(folder, random, z80_waits[3])};
    twins.fast->set_outputs(Outputs::none());
    twins.run_alike(10);
    CHECK(twins.fast_output.sound.empty());

    twins.fast->set_outputs({});
    twins.run_alike(3);
    CHECK(twins.fast_output.pictures.back() == twins.plain_output.pictures.back());
}

}  // namespace
}  // namespace scarab
