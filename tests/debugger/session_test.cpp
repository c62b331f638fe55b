#include <random>

#include "debugger/busy_program.hpp"
#include "debugger/debugged.hpp"
#include "player/playhead.hpp"

namespace scarab::debugger {
namespace {

namespace fs = std::filesystem;

void add_random_breakpoint(const Debugged& game, std::mt19937& random) {
    constexpr std::array code{"main", "work", "work+8", "on_line", "on_frame", "z80:6", "z80:$38"};
    constexpr std::array data{"$FF0000", "$FFFFF8", "$200",    "$C00004", "z80:$1000",
                              "vram:64", "cram:0",  "vsram:0", "sram:0",  "z80:$1FFC"};
    const Trigger trigger = all_triggers[random() % all_triggers.size()];
    const auto events = catchable_events();
    const std::string where = trigger == Trigger::Execute ? code[random() % code.size()]
                              : trigger == Trigger::Catch
                                  ? std::string{events[random() % events.size()].name}
                                  : data[random() % data.size()];
    game.add(trigger, where, 1 + random() % 4, random() % 2 == 0 ? "" : "hits % 5 == 0");
}

void look_everywhere(const Debugged& game, std::mt19937& random) {
    const Inspector inspector = game->inspector();
    for (const Space space : all_spaces) {
        static_cast<void>(inspector.peek_range({space, static_cast<u32>(random())}, 64));
    }
    for (const u32 port : {0xC00000U, 0xA10000U, 0xA04000U, 0xA11100U}) {
        static_cast<void>(inspector.peek_range({Space::M68k, port}, 32));
    }
    for (const Processor cpu : all_processors) {
        static_cast<void>(game->backtrace(cpu));
        static_cast<void>(inspector.disassemble(cpu, inspector.pc(cpu)));
    }
}

void disturb(const Debugged& game, std::mt19937& random) {
    if (game->breakpoints().size() > random() % 4) {
        REQUIRE(game->remove_breakpoint(game->breakpoints()[0].id));
    } else if (random() % 2 == 0) {
        add_random_breakpoint(game, random);
    }
    game->select_cpu(all_processors[random() % 2]);
    game->track_writes(random() % 4 == 0);
    look_everywhere(game, random);

    using enum Goal::Kind;
    constexpr std::array kinds{Continue, Frames, Step, Next, Finish, Cycle, Line};
    const Goal::Kind kind = kinds[random() % kinds.size()];
    if (game->start({kind, kind == Frames ? 1 : 1 + static_cast<s64>(random() % 200)})) {
        game->advance(pads_in(game.state().schedule.frame));
        game->pause();
    }
}

void play_until(const Debugged& game, s64 frame) {
    REQUIRE(game->start({}));
    while (game.state().schedule.frame < frame || game->player().playhead().held_at()) {
        game->advance(pads_in(game.state().schedule.frame));
        game->pause();
        REQUIRE(game->start({}));
    }
    game->pause();
}

TEST_CASE("Random breakpoints, steps and reads leave a run as it would have been", "[debugger]") {
    const unsigned seed = GENERATE(1, 2, 3, 4);
    std::mt19937 random{seed};
    const Debugged game{busy_program()};
    while (game.state().schedule.frame < 24) {
        disturb(game, random);
    }
    game->set_attended(false);
    play_until(game, 0);

    const auto bare = Player::open(*game.options.rom, {});
    while ((*bare)->frames_played() < game.state().schedule.frame) {
        (*bare)->next_frame(pads_in((*bare)->frames_played()));
    }
    REQUIRE(game.value("m68k.d7") > 64);
    check_same(game.state(), (*bare)->machine().state());
}

TEST_CASE("Hits are counted the same however a run is cut", "[debugger]") {
    const auto hits = [](Goal::Kind kind, s64 count) {
        const Debugged game{busy_program()};
        game.add(Trigger::Execute, "work", 0, "0");
        game.add(Trigger::Write, "$FF0004", 4, "0");
        game.add(Trigger::Read, "$FF0004", 4, "0");
        game.add(Trigger::Catch, "hblank", 0, "0");
        while (game.state().schedule.frame < 5) {
            game.run(kind, count);
        }
        game.run(Goal::Kind::Frames, 12 - game.state().schedule.frame);
        std::vector<s64> passes;
        for (const Breakpoint& breakpoint : game->breakpoints()) {
            passes.push_back(breakpoint.passes);
            CHECK(breakpoint.passes > 20);
        }
        return passes;
    };
    CHECK(hits(Goal::Kind::Frames, 5) == hits(Goal::Kind::Cycle, 331));
}

TEST_CASE("Any frame of the past comes back as it was, edits and resets included", "[debugger]") {
    std::mt19937 random{5};
    const Debugged game{busy_program()};
    std::vector<MachineState> past;
    std::vector<std::string> stacks;
    while (game.state().schedule.frame < 50) {
        game.run(Goal::Kind::Cycle, 1 + random() % 3000, pads_in(game.state().schedule.frame));
        REQUIRE(game->assign(random() % 2 == 0 ? "[$FF0000].w" : "[$8000].b", random() % 100));
        game.run(Goal::Kind::Step);
        REQUIRE(game->assign("d2", random() % 100));
        if (random() % 16 == 0) {
            game->reset();
        }
        game.run(Goal::Kind::Frames, 2, pads_in(game.state().schedule.frame));
        past.push_back(game.state());
        stacks.push_back(game.routines());
    }
    CHECK_FALSE(game->go_to_frame(past.back().schedule.frame + 1));
    for (int visit = 0; visit < 12; ++visit) {
        const std::size_t index = random() % (past.size() - 1);
        REQUIRE(game->go_to_frame(past[index].schedule.frame));
        check_same(game.state(), past[index]);
        CHECK(game.routines() == stacks[index]);
        game.run(Goal::Kind::Frames, past[index + 1].schedule.frame - past[index].schedule.frame);
        check_same(game.state(), past[index + 1]);
    }

    REQUIRE(game->go_to_frame(3));
    REQUIRE(game->assign("[$FF4000].b", 1));
    CHECK_FALSE(game->go_to_frame(4));
}

TEST_CASE("Every memory and register can be edited, and the game goes on from that", "[debugger]") {
    const Debugged game{R"(
patch:  moveq   #1,d0
        move.w  0xFF0000,d1
skipped: moveq  #1,d2
end:    idle)"};
    const Bytes file = test::read_bytes(*game.options.rom);
    for (const char* target : {"[$FF0000].w", "[vram:$C000].w", "[cram:2].w", "[vsram:2].w",
                               "[z80:$1000].w", "[sram:0].w", "usp", "z80.hl"}) {
        INFO(target);
        REQUIRE(game->assign(target, 0x246));
        CHECK(game.value(target) == 0x246);
    }
    REQUIRE(game->assign("[patch+1].b", 9));
    game.run_to("skipped");
    REQUIRE(game->assign("pc", game.value("end")));
    game.run();
    CHECK(game.value("d0") == 9);
    CHECK(game.value("d1") == 0x246);
    CHECK(game.value("d2") == 0);
    CHECK(game.value("[z80:$1000].b") == 0x46);
    CHECK(test::read_bytes(*game.options.rom) == file);

    CHECK_FALSE(game->assign("[$FF0000].b", 256));
    CHECK_FALSE(game->assign("pc", 0x201));
    CHECK_FALSE(game->write({Space::M68k, 0xC00000}, Bytes{1}));
}

TEST_CASE("A range goes to a file and back into any memory", "[debugger]") {
    const Debugged game{"idle"};
    REQUIRE(game->save_range({Space::M68k, 0x100}, 4, game.folder / "mark"));
    CHECK(*game->load_range({Space::Vram, 0x20}, game.folder / "mark") == 4);
    CHECK(game.value("[vram:$20].l == 'SEGA'") == 1);
    CHECK_FALSE(game->load_range({Space::Cram, 0x7E}, game.folder / "mark"));
    CHECK_FALSE(game->save_range({Space::M68k, 0}, 4, *game.options.rom));
    CHECK_FALSE(game->save_range({Space::M68k, 0}, 4, game.folder / "game.elf"));
}

// As if the build had ended a moment ago.
void rebuild(const Debugged& game, std::string_view program) {
    test::assemble_cartridge(game.folder, program);
    for (const auto& entry : fs::directory_iterator{game.folder.path()}) {
        fs::last_write_time(entry, entry.last_write_time() - std::chrono::seconds{1});
    }
}

TEST_CASE("Notes persist, and follow their labels through a rebuild", "[debugger]") {
    const std::string tail = "\n target: nop\n nop\n idle";
    Debugged game{"nop" + tail};
    game.options.projects_folder = game.folder / "projects";
    game.open();
    REQUIRE(game->toggle_breakpoint(game.place("target+2")));
    REQUIRE(game->set_label(game.place("target+4"), "mine"));
    REQUIRE(game->set_comment(game.place("target"), "Here."));
    REQUIRE(game->set_watches({"d0"}));
    REQUIRE(game->store());

    SECTION("while it is open") {
        CHECK_FALSE(game->reload_if_rebuilt());
        rebuild(game, "nop\n nop\n nop" + tail);
        CHECK(game->reload_if_rebuilt());
        CHECK_FALSE(game->reload_if_rebuilt());
    }
    SECTION("between two sessions") {
        rebuild(game, "nop\n nop\n nop" + tail);
        game.open();
    }
    CHECK(game.run().pc == 0x208);
    CHECK(game.value("mine") == 0x20A);
    CHECK(game->comment_at({Space::M68k, 0x206}) == "Here.");
    CHECK(game->watches() == std::vector<std::string>{"d0"});

    game.options.scripted = true;
    game.open();
    CHECK(game->breakpoints().empty());
    REQUIRE(game->store());
    game.options.scripted = false;
    game.open();
    CHECK(game->breakpoints().size() == 1);
}

TEST_CASE("A map that does not fit the ROM moves no note, then or later", "[debugger]") {
    Debugged game{"target: nop\n nop\n nop\n nop\n idle"};
    const Debugged other{"moveq #1,d0\n moveq #2,d0\n target: .fill 200,2,0x7003\n idle"};
    game.options.projects_folder = game.folder / "projects";
    const bool is_first = GENERATE(false, true);
    for (int session = 0; session < 3; ++session) {
        const bool is_wrong = session == (is_first ? 0 : 1);
        game.options.symbol_files = {(is_wrong ? other : game).folder / "game.elf"};
        game.open();
        CHECK((game.log().find("does not fit") != std::string::npos) == is_wrong);
        if (session == 0) {
            REQUIRE(game->set_label({Space::M68k, 0x206}, "mine"));
        }
        CHECK(game.value("mine") == 0x206);
        REQUIRE(game->store());
    }
    game.options.symbol_files = {other.folder / "game.elf", game.folder / "game.elf"};
    game.open();
    CHECK(game.value("target") == 0x200);
}

TEST_CASE("Notes in an old code page are stored so that they read back", "[debugger]") {
    Debugged game{"idle"};
    game.options.projects_folder = game.folder / "projects";
    game.open();
    CHECK_FALSE(game->set_comment({Space::M68k, 0x200}, std::string(400, '\xE9')));
    CHECK_FALSE(game->set_watches({"'\xE9'"}));
    CHECK_FALSE(
        game->add_breakpoint({.where = "$200", .condition = "d0 == '\xE9'", .message = ""}));
    for (const char* text : {"caf\xE9", "tea"}) {
        REQUIRE(game->set_comment({Space::M68k, 0x200}, text));
        REQUIRE(game->store());
    }
    game.open();
    CHECK(game->comment_at({Space::M68k, 0x200}) == "tea");
}

TEST_CASE("A ROM that has moved is told where its edits are", "[debugger]") {
    Debugged game{"idle"};
    game.options.projects_folder = game.folder / "projects";
    game.open();
    REQUIRE(game->write({Space::M68k, 0x200}, Bytes{0x42}));
    REQUIRE(game->set_label({Space::M68k, 0x200}, "mine"));
    REQUIRE(game->store());
    fs::rename(*game.options.rom, game.folder / "moved.bin");
    game.options.rom = game.folder / "moved.bin";
    game.open();
    CHECK_THAT(game.log(),
               Catch::Contains("do not carry over") && Catch::Contains("projects/game-"));
}

TEST_CASE("Every breakpoint of a project of version 1 is in action", "[debugger]") {
    Debugged game{"start_level: idle\n .bss\n score: .space 2"};
    game.options.projects_folder = game.folder / "projects";
    fs::create_directory(game.folder / "projects");
    fs::copy(test::project_path("tests/fixtures/project-version-1.json"),
             ProjectFile::open(game.folder / "projects", game.options.rom, {})->path());
    game.open();
    CHECK(game->breakpoints().size() == 5);
    CHECK_THAT(game.log(), !Catch::Contains("out of action"));
}

TEST_CASE("A symbol file from the command line can be made the Z80's", "[debugger]") {
    Debugged game{"idle"};
    test::write_text(game.folder / "driver.sym", "0140 mixer\n0180 sequencer\n");
    game.options.symbol_files = {game.folder / "driver.sym"};
    game.open();
    REQUIRE(game->load_symbols({game.folder / "driver.sym", Space::Z80}));
    CHECK(game.place("mixer") == Location{Space::Z80, 0x140});
}

TEST_CASE("Two sessions on one game keep each other's notes", "[debugger]") {
    Debugged game{"nop\n nop\n idle"};
    game.options.projects_folder = game.folder / "projects";
    game.open();
    const auto other = Session::open(game.options);
    REQUIRE((*other)->set_label({Space::M68k, 0x202}, "theirs"));
    REQUIRE((*other)->store());
    for (const char* name : {"first", "ours"}) {
        REQUIRE(game->set_label({Space::M68k, 0x204}, name));
        REQUIRE(game->store());
    }
    game.open();
    CHECK(game.value("ours - theirs") == 2);
    CHECK_FALSE(game->evaluate("first"));
}

TEST_CASE("A breakpoint whose label has gone waits for it to come back", "[debugger]") {
    const Debugged game{"nop\n target: idle"};
    game.add(Trigger::Execute, "target");
    rebuild(game, "idle");
    REQUIRE(game->reload_if_rebuilt());
    CHECK_THAT(game.log(), Catch::Contains("Breakpoint 1 is out of action"));
    CHECK(game.run().hits.empty());
    rebuild(game, "nop\n nop\n target: idle");
    REQUIRE(game->reload_if_rebuilt());
    CHECK(game.run().pc == 0x204);
}

TEST_CASE("A breakpoint on the user's label stays put when that is renamed", "[debugger]") {
    const Debugged game{"nop\n nop\n idle"};
    REQUIRE(game->set_label({Space::M68k, 0x202}, "before"));
    game.add(Trigger::Execute, "before");
    REQUIRE(game->set_label({Space::M68k, 0x202}, "after"));
    CHECK(game.run().pc == 0x202);
}

TEST_CASE("A broken build leaves the game as it is", "[debugger]") {
    const Debugged game{"idle"};
    game.run();
    test::write_text(*game.options.rom, "");
    CHECK_FALSE(game->reload());
    CHECK(game.run().frame == 40);
}

TEST_CASE("A map of another program is left out, unless it is asked for", "[debugger]") {
    Debugged game{"idle"};
    const Debugged other{"nop\n nop\n foreign: moveq #1,d0\n .fill 200,2,0x4E71\n idle"};
    fs::remove(game.folder / "game.sym");
    fs::copy(other.folder / "game.elf", game.folder.path(), fs::copy_options::overwrite_existing);
    game.open();
    CHECK_THAT(game.log(), Catch::Contains("game.elf") && Catch::Contains("does not fit"));
    CHECK_FALSE(game->evaluate("foreign"));
    REQUIRE(game->load_symbols({game.folder / "game.elf"}));
    CHECK(game.value("foreign") == 0x204);
    REQUIRE(game->unload_symbols(game.folder / "game.elf"));
    CHECK_FALSE(game->evaluate("foreign"));
}

}  // namespace
}  // namespace scarab::debugger
