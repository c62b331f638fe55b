#include <random>

#include "debugger/coverage/logged.hpp"
#include "formats/field_file.hpp"

namespace scarab::debugger {
namespace {

namespace fs = std::filesystem;

// Each button reads a word of its own. The pad has TH high.
constexpr std::string_view words_by_button = R"(
        move.b  #0x40,0xA10009
        move.b  #0x40,0xA10003
poll:   btst    #0,0xA10003
        bne.s   1f
        tst.w   for_up
1:      btst    #1,0xA10003
        bne.s   2f
        tst.w   for_down
2:      tst.w   0xFF0000
        beq.s   poll
        tst.w   for_edit
        bra.s   poll
for_up:   .word 1
for_down: .word 2
for_edit: .word 3
)";

Pads pads_holding(Button button) {
    Pads pads;
    pads[0].press(button);
    return pads;
}

std::vector<fs::path> files_ending(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> found;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator{folder, missing}) {
        if (entry.path().extension() == extension) {
            found.push_back(entry.path());
        }
    }
    return found;
}

TEST_CASE("The log tells what ran, what was read, and what went to the VDP or the Z80", "[cdl]") {
    const Logged game{std::string{R"(
        .equ    by_dma, 0x400
        vdp_register 1, 0x14
        dma     by_dma, 2
        lea     VDP_DATA,a1
        move.l  by_move,(a1)
        move.w  by_register(pc),d0
        addq.w  #1,d0
        move.w  d0,d1
        move.w  d1,(a1)
        move.w  only_read(pc),d0
        moveq   #0,d0
        move.w  d0,(a1)
        move.w  only_read+2,0xFF0000
        movem.w by_movem,d2-d3
        movem.w d2-d3,(a1)
        move.w  a_command,VDP_CTRL
        bsr.s   called
        start_z80
        idle
never:  nop
called: move.l  #0x12345678,d0
        rts
        .org    by_dma, 0x11
        .word   1,2,3
by_move:     .word 4,5,6
by_register: .word 7,8
only_read:   .word 9,10
by_movem:    .word 11,12,13
a_command:   .word 0x8F02
        .org    0x500, 0x22
        .word   0x3344, 0x5566
)"} + test::z80_code("ld hl,(0x8500)\nhalt")};
    game.run(Goal::Kind::Frames, 2);
    CHECK(game.uses("$400", 14) == "VVUVVUVUDDVVUD");
    CHECK(game.uses("$500", 2) == "ZU");
    CHECK(game.uses("z80_code", 2) == "ZZ");
    CHECK(game.uses("never", 5) == "UCCCC");
    CHECK(game.uses("0", 5) == "DDDDH");

    const RomMarks& marks = game.cdl().marks();
    const auto called = static_cast<u32>(game.value("called"));
    CHECK(marks.at(called) == (rom_mark::code | rom_mark::start | rom_mark::entry));
    CHECK(marks.at(called + 2) == rom_mark::code);
    CHECK(marks.at(called + 6) == (rom_mark::code | rom_mark::start));
    CHECK(game.cdl().frames_seen() == 2);
    CHECK(game.cdl().frames_unseen() == 0);
}

TEST_CASE("The log marks the bank that was in a slot, not the slot", "[cdl]") {
    const Logged game{R"(
        move.b  #9,0xA130F3
        jsr     0x80000
        tst.w   0x80004
        idle
        .org    0x80000
        .word   0x101,2,3
        .org    0x480000
        nop
        rts
        .word   9,10)"};
    game.run(Goal::Kind::Frames, 1);
    CHECK(game.uses("$480000", 4) == "CCDU");
    CHECK(game.uses("$80000", 3) == "UUU");
    CHECK(game.uses("$100000") == "P");
    CHECK(game->inspector().disassemble(Processor::M68k, 0x80004).instruction.mnemonic == "dc.w");
}

TEST_CASE("A checksum hides nothing that was never used", "[cdl]") {
    const std::string loop =
        GENERATE("lea 0x200,a0\n 1: add.w (a0)+,d0\n cmp.l #rom_end,a0\n bne.s 1b",
                 "lea rom_end,a0\n 1: add.w -(a0),d0\n cmp.w #0x200,a0\n bne.s 1b",
                 "lea 0,a0\n 1: movem.l (a0)+,d1-d4\n eor.l d1,d0\n cmp.l #rom_end,a0\n bne.s 1b",
                 "lea 0x200,a0\n move.w #0x2000,sr\n vdp_register 0,0x14\n vdp_register 1,4\n"
                 "1: .rept 8\n add.w (a0)+,d0\n .endr\n cmp.l #rom_end,a0\n bne.s 1b",
                 // Like a CRC, it looks each byte up.
                 "lea 0x200,a0\n lea table,a1\n 1: move.b (a0)+,d1\n move.b (a1,d1.w),d2\n"
                 "cmp.l #rom_end,a0\n bne.s 1b");
    const Logged game{"moveq #0,d1\n" + loop + R"(
        lea     level,a0
        lea     0xFF0000,a1
        move.w  #0x800-1,d0
2:      move.l  (a0)+,(a1)+
        dbra    d0,2b
done:   idle
on_line: tst.w table
        rte
table:  .space  256,1
        .balign 16
level:  .rept   0x800
        .long   0x01020304
        .endr
cut:    .rept   0x1000
        .long   0x05060708
        .endr
rom_end:)"};
    // It is asked on the way, and then again from the middle of the loop.
    game.run(Goal::Kind::Frames, 1);
    CHECK(game.uses("cut") == "U");
    game.run_to("done");
    REQUIRE(game->go_to_frame(1));
    REQUIRE(game->assign("d7", 1));
    game.run_to("done");
    game.run(Goal::Kind::Frames, 1);

    CHECK(game.uses("cut - 2", 2) == "DU");
    const auto start = static_cast<u32>(game.value("cut"));
    CHECK(game.cdl().survey().range_at(start) ==
          coverage::UsedRange{start, 0x4000, coverage::Use::Unused});
    CHECK(game.cdl().survey().has_checksum);
}

TEST_CASE("Padding is told from what was never touched", "[cdl]") {
    Bytes rom(0x2000, 0xFF);
    std::fill_n(&rom[0x400], 0x100, 7);
    std::fill_n(&rom[0x480], 0x40, 0);  // two blank tiles
    RomMarks marks{rom.size()};
    marks.add(0x200, rom_mark::code, 0x20);
    marks.add(0x221, rom_mark::read | rom_mark::video, 0x1DF);
    using enum coverage::Use;
    const coverage::Survey survey = coverage::survey_of(marks, rom);
    CHECK(survey.ranges == std::vector<coverage::UsedRange>{{0, 0x200, Header},
                                                            {0x200, 0x20, Code},
                                                            {0x220, 1, Padding},
                                                            {0x221, 0x1DF, Video},
                                                            {0x400, 0x100, Unused},
                                                            {0x500, 0x1B00, Padding}});
    CHECK(survey.total_of(Padding) == 0x1B01);
    CHECK(map_colours(survey, 0x1E00, 0x100, 3, {1, 2, 3, 4, 5, 6, 7}) ==
          std::vector<u32>{0xFF000006, 0xFF000006, 0});
}

TEST_CASE("Play that was rewound, left for a state or powered off is still logged", "[cdl]") {
    const Logged game{words_by_button};
    game.run(Goal::Kind::Frames, 2);
    REQUIRE(game->save_state(game.folder / "early.state"));
    game.run(Goal::Kind::Frames, 3);
    game.run(Goal::Kind::Frames, 2, pads_holding(Button::Up));
    SECTION("rewound") {
        REQUIRE(game->go_to_frame(1));
    }
    SECTION("left for a state") {
        REQUIRE(game->load_state(game.folder / "early.state", false));
    }
    SECTION("powered off") {
        REQUIRE(game->reload());
    }
    game.run(Goal::Kind::Frames, 2, pads_holding(Button::Down));
    CHECK(game.uses("for_up", 3) == "DDU");
}

TEST_CASE("The log sees what comes of a change to frames that it has seen", "[cdl]") {
    const Logged game{words_by_button};
    game.run(Goal::Kind::Frames, 6);
    game.run(Goal::Kind::Step, 5);
    CHECK(game.uses("for_up", 3) == "UUU");
    REQUIRE(game->assign("[$FF0000].w", 1));
    CHECK(game.uses("for_up", 3) == "UUD");
    REQUIRE(game->change_pads(2, pads_holding(Button::Up)));
    CHECK(game.uses("for_up", 3) == "DUD");
}

TEST_CASE("Asking at any moment gives the same log, and changes nothing in the game", "[cdl]") {
    const Logged asked{words_by_button};
    const Logged left_alone{words_by_button};
    std::mt19937 random{7};
    for (int turn = 0; turn < 12; ++turn) {
        const Pads pads = turn == 7 ? pads_holding(Button::Down) : Pads{};
        const Goal goal{random() % 2 == 0 ? Goal::Kind::Step : Goal::Kind::Frames, 2};
        asked.run(goal, pads);
        left_alone.run(goal, pads);
        asked.cdl().work_for({});
    }
    asked.catch_up();
    left_alone.catch_up();
    CHECK(asked.cdl().marks().all() == left_alone.cdl().marks().all());
    CHECK(asked.cdl().frames_seen() == left_alone.cdl().frames_seen());
    check_same(asked.state(), left_alone.state());
}

TEST_CASE("The log adds up over runs, also those that never asked for it", "[cdl]") {
    Logged game{words_by_button};
    const fs::path projects = game.folder / "projects";
    game.open_with_projects();
    game.run(Goal::Kind::Frames, 2);
    game.open_with_projects();
    CHECK_FALSE(fs::exists(projects));

    game.run(Goal::Kind::Frames, 2, pads_holding(Button::Up));
    CHECK(game.uses("for_up", 3) == "DUU");
    game.open_with_projects();
    game.run(Goal::Kind::Frames, 2, pads_holding(Button::Down));
    REQUIRE(game->assign("[$FF0000].w", 1));
    game.run(Goal::Kind::Frames, 1);
    game.open_with_projects();
    CHECK(game.cdl().frames_unseen() == 3);
    CHECK(game.uses("for_up", 3) == "DDD");
    CHECK(game.cdl().frames_seen() == 5);
    REQUIRE(game->store());
    CHECK(files_ending(projects, ".play").empty());

    // One other byte makes it another ROM.
    Bytes rom = test::read_bytes(*game.options.rom);
    rom[0x160] ^= 1;
    REQUIRE(write_file(*game.options.rom, rom));
    REQUIRE(game->reload());
    CHECK(game.uses("for_up", 3) == "UUU");
}

TEST_CASE("Two sessions add to one log, and so does a saved one", "[cdl]") {
    Logged game{words_by_button};
    game.open_with_projects();
    {
        const auto other = Debugged::sure(Session::open(game.options));
        REQUIRE((*other)->start({Goal::Kind::Frames, 2}));
        (*other)->code_data_log().begin();
        while ((*other)->running()) {
            (*other)->advance(pads_holding(Button::Up));
        }
        while ((*other)->code_data_log().work_for({})) {
        }
        game.run(Goal::Kind::Frames, 3, pads_holding(Button::Down));
        CHECK(game.uses("for_up", 2) == "UD");
        REQUIRE(game->store());
    }
    game.open_with_projects();
    CHECK(game.uses("for_up", 2) == "DD");
    CHECK(has_part(game.command("coverage"), R"("frames":5,)"));
    game.command("save-coverage " + game.file_named("copy.cdl"));

    const Logged fresh{words_by_button};
    fresh.command("merge-coverage " + game.file_named("copy.cdl"));
    CHECK(fresh.uses("for_up", 2) == "DD");
    const Logged stranger{"idle"};
    CHECK(has_part(stranger.reply_to("merge-coverage " + game.file_named("copy.cdl")).text,
                   "the log is of another ROM"));
}

TEST_CASE("A damaged log or play is set aside, and a newer log is left alone", "[cdl]") {
    Logged game{words_by_button};
    game.open_with_projects();
    game.run(Goal::Kind::Frames, 1, pads_holding(Button::Up));
    game.catch_up();
    game.run(Goal::Kind::Frames, 1);
    const fs::path projects = game.folder / "projects";
    const fs::path file = game.cdl().file().value();
    game.session.reset();
    Bytes bytes = test::read_bytes(file);

    SECTION("damaged") {
        bytes.back() ^= 1;
        REQUIRE(write_file(file, bytes));
        test::write_text(files_ending(projects, ".play").at(0), "SCARAB STATE");
        game.open();
        CHECK(has_part(game.log(), "the log is damaged"));
        CHECK(has_part(game.log(), ".play.unread-1"));
        CHECK(test::read_bytes(fs::path{file} += ".unread-1") == bytes);
        REQUIRE(game->store());
        CHECK(parse_code_data_file(test::read_bytes(file)));
    }
    SECTION("newer") {
        bytes[15] = 2;
        REQUIRE(write_file(file, bytes));
        game.open();
        CHECK(has_part(game.log(), "from a newer Scarab"));
        game.run(Goal::Kind::Frames, 1, pads_holding(Button::Down));
        CHECK(game.uses("for_up", 2) == "UD");
        game.session.reset();
        CHECK(test::read_bytes(file) == bytes);
    }
}

TEST_CASE("Too many unseen takes are dropped with a warning", "[cdl]") {
    const Logged game{"stop #0x2700"};
    game.cdl().begin();
    REQUIRE(game->save_state(game.folder / "start.state"));
    for (std::size_t take = 0; take <= coverage::Backlog::most_takes; ++take) {
        game.run(Goal::Kind::Frames, 1);
        REQUIRE(game->load_state(game.folder / "start.state", false));
    }
    CHECK(game.cdl().frames_dropped() == 1);
    CHECK(has_part(game.log(), "drops the shortest"));
}

TEST_CASE("A log of version 1 opens, and none that is cut or changed does", "[cdl]") {
    const Bytes file = test::read_bytes(test::project_path("tests/fixtures/log-version-1.cdl"));
    using namespace rom_mark;
    CodeDataFile expected{0xCBF43926,
                          600,
                          {code | start | entry, code, code | start | summing, code, rom_mark::read,
                           rom_mark::read | video, rom_mark::z80, summed}};
    expected.marks.resize(1024);
    CHECK(*Debugged::sure(parse_code_data_file(file)) == expected);
    CHECK(*Debugged::sure(parse_code_data_file(code_data_bytes(expected))) == expected);
    for (std::size_t at = 0; at < file.size(); ++at) {
        Bytes changed = file;
        changed[at] ^= 0x81;
        CHECK_FALSE(parse_code_data_file(changed));
        CHECK_FALSE(parse_code_data_file(std::span{file}.first(at)));
    }
}

// It holds two frames with Down, and one more after a write to $FF0000.
TEST_CASE("Waiting play of version 1 is replayed, and that of a newer one is left alone", "[cdl]") {
    Logged game{words_by_button};
    game.open_with_projects();
    game.cdl().begin();
    const fs::path log = game.cdl().file().value();
    const fs::path file = log.parent_path() / (log.stem().string() + "-1.play");
    game.session.reset();
    Bytes play = test::read_bytes(test::project_path("tests/fixtures/log-version-1.play"));
    bool is_newer = true;
    SECTION("version 1") {
        is_newer = false;
    }
    SECTION("a newer container") {
        play[15] = 2;
    }
    SECTION("newer fields") {
        FieldWriter fields;
        fields.put_number("play", 2);
        play = fields.file();
    }
    REQUIRE(write_file(file, play));

    game.open();
    CHECK(game.uses("for_up", 3) == (is_newer ? "UUU" : "UDD"));
    CHECK(game.cdl().frames_seen() == (is_newer ? 0 : 3));
    REQUIRE(game->store());
    CHECK(fs::exists(file) == is_newer);
    CHECK_FALSE(has_part(game.log(), "set aside"));
}

TEST_CASE("The log shows data as data, and finds the true start of an instruction", "[cdl]") {
    const Logged game{R"(
        move.l  0x210,d0
        move.w  0x214,d0
        bra.s   1f
        .org    0x210
        .word   0x4E71,0x4E71,0x4E71
        .word   0x23FC
1:      move.l  #0x4E714E71,d0
        idle)"};
    game.run(Goal::Kind::Frames, 1);
    const auto text_at = [&](u32 address) {
        const Disassembly line =
            game->inspector().disassemble(Processor::M68k, address).instruction;
        return line.mnemonic + ' ' + line.operands;
    };
    CHECK(text_at(0x210) == "nop ");
    game.catch_up();
    CHECK(text_at(0x210) == "dc.w $4E71,$4E71,$4E71");
    CHECK(text_at(0x216) == "dc.w $23FC");
    CHECK(text_at(0x218) == "move.l #$4E714E71,d0");
    CHECK(text_at(0x21A) == "dc.w $4E71");
    CHECK(game->inspector().instruction_before(Processor::M68k, 0x21E) == 0x218);
    CHECK(game->inspector().instruction_before(Processor::M68k, 0x21E, 3) == 0x210);

    REQUIRE(game->assign("[$218].w", 0x4E71));
    CHECK(text_at(0x21A) == "nop ");
}

}  // namespace
}  // namespace scarab::debugger
