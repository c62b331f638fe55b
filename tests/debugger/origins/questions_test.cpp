#include <random>

#include "debugger/busy_program.hpp"
#include "debugger/debugged.hpp"
#include "debugger/origins/answers.hpp"
#include "debugger/past/past.hpp"
#include "debugger/replies.hpp"

namespace scarab::debugger {
namespace {

using Author = Write::Author;
using Labels = std::vector<std::string>;

// A program that has run for some frames.
struct Questioned : Debugged {
    explicit Questioned(std::string_view program, s64 frames = 3) : Debugged{program} {
        run(Goal::Kind::Frames, frames);
    }

    [[nodiscard]] Holder holder(std::string_view text) const {
        return *sure(parse_holder(*session, text));
    }
    [[nodiscard]] Write writer(std::string_view text) const {
        return ask([asked = holder(text)](Past& past) { return who_wrote(past, asked); });
    }
    [[nodiscard]] std::string writer_label(std::string_view text) const {
        return writer(text).site.value_or(Site{}).label;
    }
    [[nodiscard]] History history(std::string_view text, std::size_t most = 20,
                                  bool only_changes = false) const {
        return ask([&, asked = holder(text)](Past& past) {
            return history_of(past, asked, most, only_changes);
        });
    }
    [[nodiscard]] Chain chain(std::string_view text) const {
        return ask([asked = holder(text)](Past& past) {
            Tracer tracer{past};
            return why(tracer, asked, past.present().moment);
        });
    }
    // With a ">" for each level of depth.
    [[nodiscard]] Labels steps(std::string_view text) const {
        Labels labels;
        for (const Link& link : chain(text)) {
            labels.push_back(std::string(link.depth, '>') +
                             (link.write.site ? link.write.site->label : "nobody"));
        }
        return labels;
    }
    [[nodiscard]] std::vector<Reader> readers(std::string_view text, u32 length,
                                              s64 frames = 0) const {
        return ask([&, start = place(text)](Past& past) {
            return who_reads(past, start, length, frames).readers;
        });
    }
    [[nodiscard]] Reply reply(std::string_view line) const { return reply_from(*session, line); }
};

TEST_CASE("A write is found long after, as one long, with its call stack and values") {
    const Questioned game{R"(
        move.l  #0x11223344,score
        bsr     outer
        idle
outer:  bsr     inner
        rts
inner:  addq.l  #5,score - 0x10000
        rts
        .bss
score:  .space  4
spare:  .space  4)",
                          70};

    const Write write = game.writer("score");
    REQUIRE(write.site);
    CHECK(write.site->label == "inner");
    CHECK(write.site->stack.size() == 3);
    CHECK(write.frame == 0);
    CHECK(write.old_value == 0x11223344);
    CHECK(write.new_value == 0x11223349);
    CHECK(game.history("score").writes.size() == 2);
    CHECK(game.writer("score+1").target == game.holder("[score].l"));
    CHECK_FALSE(game.writer("spare").happened());
    CHECK(game.reply("who-wrote [spare].b").text.find("nothing has written it since power-on") !=
          std::string::npos);
}

TEST_CASE("A register's writer is the last instruction to write that part, changed or not") {
    const Questioned game{R"(
        nop
whole:  move.l  #0x12345678,d0
low:    move.w  #0x5678,d0
        tst.l   d0
shut:   ori.w   #0x0700,sr
user:   move.l  a0,usp
spin:   addq.w  #1,d1
        bra.s   spin)",
                          10};

    CHECK(game.writer_label("d0") == "low");
    CHECK(game.writer_label("usp") == "user");
    CHECK(game.history("d0", 1, true).writes.at(0).site.value().label == "whole");
    const Write upper =
        game.ask([](Past& past) { return who_wrote(past, Holder::of(Reg::D0, 0xFFFF0000)); });
    CHECK(upper.site.value().label == "whole");
    CHECK(game.writer_label("sr.mask") == "shut");
}

TEST_CASE("Video memory names the instruction at the port, or the DMA and what started it") {
    const Questioned game{R"(
        vdp_register 1, 0x54
        move.l  #0x0123ABCD,0xFF1002
        dma     0xFF1000, 4
after:  move.l  #0xC0020000,VDP_CTRL
colour: move.l  #0x0E000EEE,VDP_DATA
        move.l  #0x40020010,VDP_CTRL
scroll: move.w  #7,VDP_DATA
        vdp_register 15, 1
        vdp_register 19, 0
        vdp_register 20, 0x40
        vdp_register 23, 0x80
fill:   move.l  #0x40000081,VDP_CTRL
        move.w  #0x7777,VDP_DATA
        idle)",
                          8};

    const Write colour = game.writer("[cram:4].w");
    CHECK(colour.site.value().label == "colour");
    CHECK(colour.new_value == 0x0EEE);
    CHECK(colour.target == Holder::memory({Space::Cram, 2}, 4));
    CHECK(game.writer_label("vsram:3") == "scroll");

    const Write moved = game.writer("[vram:2].l");
    CHECK(moved.author == Author::Dma);
    CHECK(moved.site.value().pc + 10 == game.place("after").address);
    CHECK(moved.dma.value().source == Location{Space::M68k, 0xFF1000});
    CHECK(moved.inputs.at(0).holder == game.holder("[0xFF1002].l"));
    CHECK(game.chain("vram:5").back().write.new_value == 0xCD);
    CHECK(game.readers("0xFF1000", 8).at(0).actor == Actor::Dma);

    const Write filled = game.writer("vram:0x7F00");
    CHECK(filled.dma.value().kind == DmaRun::Kind::Fill);
    CHECK(filled.site.value().label == "fill");
    CHECK(filled.frame > filled.site.value().frame);
}

TEST_CASE("Save RAM takes a write, and ROM does not") {
    const Questioned game{R"(
        move.w  #0x1234,d0
        lea     0x200000,a0
save:   movep.w d0,1(a0)
        move.w  d0,save
        idle)"};

    CHECK(game.writer_label("0x200003") == "save");
    CHECK(game.writer("0x200003").holder.start.space == Space::Sram);
    CHECK(game.writer("0x200003").inputs.at(0).holder == game.holder("d0.b"));
    CHECK_FALSE(game.writer("save").happened());
}

TEST_CASE("A value is followed from one CPU to the other and back") {
    const Questioned game{R"(
        start_z80
1:      move.w  #0x100,Z80_BUSREQ
post:   move.b  #20,Z80_RAM + 0x3000
take:   move.b  Z80_RAM + 0x1001,d2
        move.w  #0,Z80_BUSREQ
        moveq   #100,d0
        dbra    d0,.
        tst.b   d2
        beq.s   1b
        idle)" + test::z80_code(R"(
        ld sp,0x800
loop:   ld a,(0x1000)
        or a
        jr z,loop
        ld b,a
        push bc
        exx
        ld b,0
        exx
        pop bc
        ld a,(0x8200)
        ld a,b
        add a,a
        ld (0x1001),a
        halt)")};

    const Chain chain = game.chain("d2.b");
    CHECK(chain.front().write.site.value().label == "take");
    CHECK(chain.at(1).write.site.value().instruction == "ld ($1001),a");
    CHECK(chain.at(2).write.site.value().instruction == "add a,a");
    CHECK(chain.at(3).write.new_value == 20 << 8);
    CHECK(chain.back().write.site.value().label == "post");
    CHECK(chain.size() == 5);
    CHECK(game.writer("z80.iff1").author == Author::Reset);

    const auto through_bank = game.readers("0x200", 1);
    REQUIRE(through_bank.size() == 1);
    CHECK(through_bank[0].site.cpu == Processor::Z80);
}

TEST_CASE("An exception's pushes are its own") {
    const Questioned game{R"(
        vdp_register 1, 0x24
        move.w  #0x2004,sr
wait:   bra.s   wait
on_frame: lea   1.w,a0
fault:  move.w  (a0),d0
on_fault: idle)"};

    const Write status = game.writer("[0xFFFFFA].w");
    CHECK(status.author == Author::Exception);
    CHECK(status.vector == 30);
    CHECK(status.site.value().label == "wait");
    CHECK(status.new_value == 0x2004);

    const Write pushed = game.writer("[0xFFFFF6].l");
    CHECK(pushed.vector == 3);
    CHECK(pushed.site.value().label == "fault");
    CHECK_FALSE(game.writer("d0").happened());
    const auto intended =
        game.ask([&](Past& past) { return Tracer{past}.writes_of(*pushed.site); });
    CHECK(intended.at(0).inputs.at(1).holder == Holder::of(Reg::A0));
    CHECK(intended.at(0).inputs.at(1).value == 1);
    CHECK(game.readers("0x78", 4).at(0).is_interrupt);
}

TEST_CASE("Edits, cheats, the reset button and a loaded state are named as such") {
    const Questioned game{"move.w #1,0xFF0000\n idle\n table: .word 0x1111"};
    const auto assign = [&](std::string_view target, s64 value) {
        REQUIRE(game->assign(target, value));
    };
    game.run(Goal::Kind::Step, 3);
    assign("[0xFF0000].w", 2);
    assign("[0xFF0001].b", 3);
    assign("d4", 9);
    game.run(Goal::Kind::Frames, 5);

    const History history = game.history("[0xFF0000].w");
    REQUIRE(history.writes.size() == 3);
    CHECK(history.writes[0].author == Author::User);
    CHECK(history.writes[0].old_value == 2);
    CHECK(history.writes[1].old_value == 1);
    CHECK(history.writes[2].author == Author::Instruction);
    CHECK(game.writer("d4").author == Author::User);

    game->set_cheats({{"", 0xFF0000, {0, 7}}, {"", game.place("table").address, {0x22}}});
    game.run(Goal::Kind::Frames, 4);
    CHECK(game.writer("0xFF0001").author == Author::Cheat);
    CHECK(game.history("0xFF0001", 1, true).writes.at(0).old_value == 3);
    CHECK(game.writer("[table].w").new_value == 0x2211);
    game->set_cheats({});
    game.run(Goal::Kind::Frames, 4);
    CHECK(game.writer("0xFF0001").author == Author::Cheat);

    game->reset();
    CHECK(game.writer("sp").author == Author::Reset);

    REQUIRE(game->save_state(game.folder / "a.state"));
    REQUIRE(game->load_state(game.folder / "a.state", false));
    CHECK(game.reply("why 0xFF0001").text.find("since the state was loaded") != std::string::npos);
}

TEST_CASE("Readers are counted once an instruction, in the frames asked for") {
    const Questioned game{R"(
        moveq   #2,d7
        lea     table,a0
each:   move.l  (a0)+,d0
        dbra    d7,each
all:    movem.w table + 2,d0-d3
        idle
table:  .long   1, 2, 3, 4)"};

    const auto readers = game.readers("table", 12);
    REQUIRE(readers.size() == 2);
    CHECK(readers[0].site.label == "each");
    CHECK(readers[0].count == 3);
    CHECK(readers[0].highest == game.place("table+11"));
    CHECK(readers[1].site.label == "all");
    CHECK(readers[1].count == 1);
    CHECK(game.readers("table", 12, 2).empty());
}

TEST_CASE("A chain follows a table's index, and folds loops, saves and restores") {
    const Questioned game{R"(
first:  clr.w   phase
        moveq   #4,d7
more:   move.w  phase,d1
step:   addq.w  #1,d1
keep:   move.w  d1,phase
        dbra    d7,more
        moveq   #0,d0
load:   move.w  phase,d0
        movem.l d0-d2/a0,-(sp)
        moveq   #-1,d0
        movem.l (sp)+,d0-d2/a0
double: add.w   d0,d0
trade:  exg     d0,d3
look:   move.w  table(pc,d3.w),d4
pass:   move.w  d4,-(sp)
turn:   move.w  (sp)+,result
        idle
table:  .word   0, 10, 20, 30, 40, 50
        .bss
phase:  .space  2
result: .space  2
end:    .space  2)"};

    CHECK(game.steps("result") == Labels{"turn", "pass", "look", ">trade", ">double", ">load",
                                         ">keep", ">step", ">more", ">first"});
    const Chain chain = game.chain("result");
    CHECK(chain.at(2).write.inputs.at(0).store == Input::Store::Rom);
    CHECK(chain.at(3).role == Role::Index);
    CHECK(chain.at(7).times == 5);
}

TEST_CASE("A register that every interrupt saves is traced to the code that set it") {
    const Questioned game{R"(
base:   lea     0xFF4000,a5
        vdp_register 1, 0x24
allow:  move.w  #0x2300,sr
        idle
on_frame: movem.l d0-a6,-(sp)
        suba.l  a5,a5
        movem.l (sp)+,d0-a6
        rte)",
                          6};

    const Chain chain = game.chain("a5");
    REQUIRE(chain.size() == 1);
    CHECK(chain[0].write.site.value().label == "base");
    CHECK(chain[0].restores == 5);
    const Write mask = game.ask([](Past& past) {
        Tracer tracer{past};
        return last_real_write(tracer, interrupt_mask, past.present().moment);
    });
    CHECK(mask.site.value().pc == game.place("allow").address);
}

TEST_CASE("A stack pointer is explained by the pushes that have not been taken back") {
    const Questioned game{R"(
        nop
top:    lea     0xFFF000,sp
        bsr     tidy
leak:   move.w  d0,-(sp)
        bsr     tidy
enter:  bsr     stay
stay:   idle
tidy:   link    a6,#-8
        move.l  d0,-(sp)
        unlk    a6
        rts)"};

    CHECK(game.steps("sp") == Labels{"enter", "leak", "top"});
}

TEST_CASE("Each value that a busy program holds or reads is the one that its last write left") {
    const Questioned game{busy_program(), 36};
    game.run(Goal::Kind::Step, 30);
    const auto faults = game.ask([](Past& past) {
        std::mt19937 random{6};
        Tracer tracer{past};
        const Inspector& inspector = past.present().inspector;
        std::vector<Holder> holders{
            Holder::memory({Space::M68k, 0xFF0010}, 4), Holder::memory({Space::M68k, 0xFF0200}, 1),
            Holder::memory({Space::M68k, 0xFFFFFA}, 4), Holder::memory({Space::Z80, 0x1FFE}, 2),
            Holder::memory({Space::Vram, 0x12}, 4),     Holder::memory({Space::Sram, 0}, 1)};
        for (unsigned reg = 0; reg < reg_count; ++reg) {
            if (const auto holder = Holder::of(static_cast<Reg>(reg));
                !holder.is(Reg::R) && !holder.is(pc_of(processor_of(holder.reg)))) {
                holders.push_back(holder);
            }
        }
        Labels found;
        for (const Holder& holder : holders) {
            Input input{.holder = holder,
                        .value = value_in(holder, inspector),
                        .moment = past.present().moment};
            for (int step = 0; step < 40; ++step) {
                const Write write = tracer.last_write(input.holder, input.moment);
                if (write.new_value != input.value) {
                    found.push_back(holder_text(input.holder, inspector));
                }
                if (!write.happened()) {
                    break;
                }
                const std::size_t choice = random() % (write.inputs.size() + 1);
                input =
                    choice < write.inputs.size() && write.inputs[choice].store != Input::Store::Port
                        ? write.inputs[choice]
                        : Input{.holder = write.holder,
                                .value = write.old_value,
                                .moment = write.before};
            }
        }
        return found;
    });
    CAPTURE(faults);
    CHECK(faults.empty());
}

TEST_CASE("The questions' commands answer in text and JSON, and refuse what makes no sense") {
    const Questioned game{"moveq #3,d0\n store: move.w d0,0xFF0000\n tst.w 0xFF0000\n idle"};
    const auto says = [&](std::string_view line, std::string Reply::*form, std::string_view part) {
        const Reply reply = game.reply(line);
        INFO(line << " gave " << reply.*form);
        CHECK((reply.*form).find(part) != std::string::npos);
    };

    says("who-wrote 0xFF0000 2", &Reply::text,
         "[$FF0000].w = $0003, was $0000\n    store ($000202");
    says("who-wrote 0xFF0000 2", &Reply::json,
         R"("pc":514,"address":514,"label":"store","frame":0)");
    says("who-wrote 0xFF0000 2", &Reply::json, R"("old":0,"new":3)");
    says("who-wrote 0xFF0000 4096", &Reply::text, "[$FF0000].w = $0003");
    says("who-wrote 0xFF0100", &Reply::json,
         R"("pc":null,"label":null,"frame":null,"by":"nobody")");
    says("history d0 changes last 1", &Reply::json, R"("complete":true)");
    says("why [0xFF0000].w", &Reply::text, "d0.w = $0003, set by the code");
    says("who-reads 0xFF0000 2 last 100", &Reply::text, "once: $FF0000 to $FF0001");
    says("who-wrote", &Reply::text, "ADDR is missing");
    says("who-wrote d0 2", &Reply::text, "has a size of its own");
    says("why z80.r", &Reply::text, "counts every instruction");
    says("who-reads a0", &Reply::text, "not a register");
    says("why vram:0xFFFF 2", &Reply::text, "past the end");
    says("history d0 last 0", &Reply::text, "N must be from 1");
}

}  // namespace
}  // namespace scarab::debugger
