#include <random>

#include "debugger/busy_program.hpp"
#include "debugger/debugged.hpp"
#include "formats/demos/demo.hpp"
#include "formats/field_file.hpp"
#include "player/saved_state.hpp"
#include "player/state_slots.hpp"

namespace scarab::debugger {
namespace {

// With other buttons in each frame.
void play_frames(const Debugged& game, s64 frames) {
    for (const s64 end = game.state().schedule.frame + frames; game.state().schedule.frame < end;) {
        game.run(Goal::Kind::Frames, 1, pads_in(game.state().schedule.frame));
    }
}

void run_to_frame(const Debugged& game, s64 frame) {
    game.run(Goal::Kind::Frames, frame - game.state().schedule.frame);
}

std::vector<Cheat> cheats_of(std::initializer_list<std::string_view> codes) {
    std::vector<Cheat> cheats;
    for (const std::string_view code : codes) {
        cheats.push_back(*Debugged::sure(parse_cheat(code)));
    }
    return cheats;
}

TEST_CASE("A state saved at any moment goes on as the game did", "[replays]") {
    std::mt19937 random{9};
    const Debugged game{busy_program()};
    const Debugged other{busy_program()};
    const auto file = game.folder / "moment.state";
    game->set_cheats(cheats_of({"FF3000:1234", "008000:4321"}));
    int inside_dma = 0;
    for (int round = 0; round < 24; ++round) {
        using enum Goal::Kind;
        constexpr std::array kinds{Frames, Step, Cycle, Line};
        const Goal::Kind kind = kinds[random() % kinds.size()];
        game->select_cpu(all_processors[random() % 2]);
        game.run(kind, kind == Frames ? 1 : 1 + random() % 300, pads_in(round));
        if (random() % 2 == 0) {
            REQUIRE(game->assign(random() % 2 == 0 ? "[m68k:$FF0000].w" : "[m68k:$9000].b", round));
        }
        inside_dma += game->player().machine().held_by_dma() ? 1 : 0;

        REQUIRE(game->save_state(file));
        REQUIRE(other->load_state(file, false));
        check_same(other.state(), game.state());
        CHECK(other->picture().pixels == game->picture().pixels);
        game.run(Frames, 1);
        other.run(Frames, 1);
        check_same(other.state(), game.state());
        CHECK(other.value("[m68k:$8000].w") == 0x4321);
        CHECK(other.value("[m68k:$9000].b") == game.value("[m68k:$9000].b"));
    }
    CHECK(inside_dma > 0);
}

TEST_CASE("A state saved while a long DMA's frames are handed out has the rest", "[replays]") {
    const test::ScratchFolder folder;
    const auto rom = test::assemble_cartridge(folder, busy_program());
    const auto player = Player::open(rom, {});
    const auto loaded = Player::open(rom, {});
    int ahead = 0;
    for (s64 frame = 0; frame < 20; ++frame) {
        ahead += (*player)->machine().state().schedule.frame > frame ? 1 : 0;
        REQUIRE(write_file(folder / "state", (*player)->state()));
        REQUIRE((*loaded)->load_state(folder / "state", false));
        CHECK((*loaded)->frames_played() == frame);
        (*player)->next_frame(pads_in(frame));
        (*loaded)->next_frame(pads_in(frame));
        check_same((*loaded)->machine().state(), (*player)->machine().state());
    }
    CHECK(ahead > 0);
}

TEST_CASE("A state that is bad gets a message, and the game is untouched", "[replays]") {
    const Debugged game{busy_program()};
    game.run(Goal::Kind::Frames, 2);
    const Bytes good = game->player().state();
    game.run(Goal::Kind::Step, 100);
    const MachineState before = game.state();
    const auto file = game.folder / "bad.state";
    const auto refusal = [&](const Bytes& bytes) {
        REQUIRE(write_file(file, bytes));
        const Result<> loaded = game->load_state(file, false);
        REQUIRE_FALSE(loaded);
        check_same(game.state(), before);
        CHECK(loaded.error().message.starts_with(file.string()));
        return loaded.error().message;
    };
    const auto changed = [&](const auto& change) {
        const auto state = parse_state_file(good);
        change(**state);
        return state_file(**state);
    };

    using ::Catch::Contains;
    Bytes newer = good;
    newer[15] = state_format_version + 1;
    Bytes corrupted = good;
    corrupted[good.size() / 2] ^= 0x10;
    CHECK_THAT(refusal(newer), Contains("newer"));
    CHECK_THAT(refusal(corrupted), Contains("corrupted"));
    CHECK_THAT(refusal({good.begin(), good.end() - 1}), Contains("cut short"));
    CHECK_THAT(refusal({good.begin(), good.begin() + 5}), Contains("cut short"));
    CHECK_THAT(refusal(test::read_bytes(*game.options.rom)), Contains("not a Scarab"));
    CHECK_THAT(refusal(changed([](SavedState& state) { state.machine.vdp.fifo.size = 9; })),
               Contains("vdp.fifo.size"));
    CHECK_THAT(refusal(changed([](SavedState& state) { state.machine.m68k.clock <<= 20; })),
               Contains("clocks"));
    CHECK_THAT(refusal(changed([](SavedState& state) {
                   state.rom = {"OTHER", "GM 1", 1};
               })),
               Contains("another game") && Contains("OTHER"));
    CHECK(game->load_state(file, true));
}

TEST_CASE("The state of format version 1 opens whole", "[replays]") {
    const Bytes file = test::read_bytes(test::project_path("tests/fixtures/version-1.state"));
    const auto parsed = Debugged::sure(parse_state_file(file));
    const SavedState& state = **parsed;
    CHECK(state.rom.title == "TEST");
    CHECK(state.frame == 3);
    CHECK(state.machine.work_ram[0x3001] == 0x34);
    CHECK(state.machine.cartridge.save_ram[1] != 0xFF);
    CHECK(state.cheats == cheats_of({"FF3000:1234", "008000:4321"}));
    CHECK(state.rom_edits.size() == 1);
    CHECK(state.edits.size() == 4);
    CHECK(state.pads == pads_in(1));
    CHECK(state.picture.width == 256);

    const Debugged game{busy_program()};
    REQUIRE(game->load_state(test::project_path("tests/fixtures/version-1.state"), false));
    CHECK(game.value("d3") == 33);
    CHECK(game.value("[$FF4000].b") == 44);
    CHECK(game.value("[$9000].b") == 22);
    CHECK(game.run(Goal::Kind::Frames, 2).frame == 5);
}

TEST_CASE("A load and an overwritten slot can be undone", "[replays]") {
    const Debugged game{busy_program()};
    const StateSlots slots{game.folder / "states" / game->player().shelf()};
    CHECK_FALSE(*slots.preview(1));
    game.run(Goal::Kind::Frames, 2);
    REQUIRE(slots.store(1, game->player().state()));
    game.run(Goal::Kind::Frames, 2);
    REQUIRE(slots.store(1, game->player().state()));
    REQUIRE(slots.undo_store(1));
    CHECK((*slots.preview(1))->frame == 2);
    CHECK((*slots.preview(1))->picture.height == 224);

    const MachineState before = game.state();
    REQUIRE(game->load_state(slots.file(1), false));
    CHECK(game->last_stop().frame == 2);
    REQUIRE(game->undo_load());
    check_same(game.state(), before);
    CHECK(game->go_to_frame(1));
    CHECK(*game->save_demo(game.folder / "all.demo") == 4);
}

TEST_CASE("An undone load brings back the very moment and its call stack", "[replays]") {
    const Debugged game{busy_program()};
    REQUIRE(game->save_state(game.folder / "first.state"));
    game.run_to("work+8");
    const MachineState before = game.state();
    REQUIRE(game->load_state(game.folder / "first.state", false));
    game.run();
    REQUIRE(game->undo_load());
    check_same(game.state(), before);
    CHECK(game.routines() == "work main");
    game.run(Goal::Kind::Finish);
    CHECK(game.routines() == "main");
}

TEST_CASE("A recording is whole at each stop, also after going back", "[replays]") {
    const Debugged game{"idle"};
    const auto file = game.folder / "run.demo";
    REQUIRE(game->start_recording(file, Player::From::TimelineStart));
    play_frames(game, 12);
    REQUIRE(game->store());
    CHECK(read_demo(file)->end_frame() == 12);
    CHECK_FALSE(game->save_state(file));
    REQUIRE(game->go_to_frame(3));
    CHECK(*game->stop_recording() == 12);

    REQUIRE(game->play_demo(file, false));
    CHECK_FALSE(game->start_recording(file, Player::From::Present));
    CHECK(game->save_demo(file));
}

TEST_CASE("A demo of all that was played holds resets, cheats and save RAM", "[replays]") {
    Debugged game{busy_program()};
    game.options.play.battery_file = game.folder / "game.srm";
    game.options.play.power_on = PowerOn{77};
    game.options.play.region = Region::Europe;
    test::write_text(*game.options.play.battery_file, "\xFF\x42");
    game.open();
    play_frames(game, 10);
    game->reset();
    game->reset();
    play_frames(game, 10);
    game->set_cheats(cheats_of({"FF0100:0005"}));
    play_frames(game, 5);
    REQUIRE(game->go_to_frame(22));
    play_frames(game, 8);
    const s64 frames = *Debugged::sure(game->save_demo(game.folder / "all.demo"));
    run_to_frame(game, frames + 5);

    const Debugged other{busy_program()};
    REQUIRE(other->play_demo(game.folder / "all.demo", false));
    other.run(Goal::Kind::Frames, 3, Pads{Buttons{0xFF}});
    run_to_frame(other, frames + 5);
    check_same(other.state(), game.state());
    CHECK(other.log().empty());
}

TEST_CASE("A recording from the present starts from a state, edits and all", "[replays]") {
    const Debugged game{busy_program()};
    play_frames(game, 5);
    game.run(Goal::Kind::Step, 50, pads_in(3));
    REQUIRE(game->assign("d7", 7));
    const auto file = game.folder / "part.demo";
    REQUIRE(game->start_recording(file, Player::From::Present));
    CHECK(read_demo(file));
    play_frames(game, 10);
    SECTION("as it was played") {}
    SECTION("after going back before its start") {
        REQUIRE(game->go_to_frame(2));
        play_frames(game, 10);
    }
    game.run_to("main");
    game.run(Goal::Kind::Frames, 1);
    REQUIRE(game->stop_recording());

    const Debugged other{busy_program()};
    REQUIRE(other->play_demo(file, false));
    CHECK(other->last_stop().frame > 0);
    run_to_frame(other, game.state().schedule.frame);
    check_same(other.state(), game.state());
    CHECK(game.log().empty());
    CHECK(other.log().empty());
}

TEST_CASE("A demo that cannot hold an edit says so, and its replay names that frame", "[replays]") {
    const Debugged game{"idle"};
    play_frames(game, 7);
    REQUIRE(game->assign("[$FF0000].b", 1));
    play_frames(game, 3);
    REQUIRE(game->save_demo(game.folder / "edited.demo"));
    CHECK_THAT(game.log(), ::Catch::Contains("edit in frame 7"));
    REQUIRE(game->play_demo(game.folder / "edited.demo", false));
    game.run();
    CHECK(game->player().departure_frame() == 7);
    REQUIRE(game->undo_load());
    CHECK(game->player().is_out_of_step());
}

TEST_CASE("A replay goes on through an edit, and ends when it is taken over", "[replays]") {
    const Debugged game{busy_program()};
    play_frames(game, 12);
    REQUIRE(game->save_demo(game.folder / "first.demo"));
    REQUIRE(game->play_demo(game.folder / "first.demo", false));
    run_to_frame(game, 3);
    REQUIRE(game->assign("[$FF5000].b", 1));
    run_to_frame(game, 5);
    CHECK(game->player().is_replaying());
    CHECK(game->player().input_in(4).pads == pads_in(4));
    game->take_over();
    run_to_frame(game, 14);
    CHECK(game->player().input_in(13).pads == Pads{});
    CHECK_FALSE(game->player().departure_frame());
}

TEST_CASE("Changing a past frame's buttons shows the result and keeps the rest", "[replays]") {
    const Debugged game{R"(
        vdp_register 1, 0x24
        moveq   #0,d1
wait:   stop    #0x2000
        eor.b   #1,d2
        beq.s   wait
        btst    #0,0xA10003
        bne.s   wait
        addq.w  #1,d1
        bra.s   wait
on_frame: rte)"};
    const Pads up{Buttons{1}};
    game.run(Goal::Kind::Frames, 10, up);
    const s64 presses = game.value("d1");
    CHECK(game->player().input_in(9).lag_count == 10 - presses);
    const s64 read_frame = game->player().input_in(3).lagged ? 4 : 3;
    REQUIRE(game->change_pads(read_frame, {}));
    CHECK(game->last_stop().frame == 10);
    CHECK(game.value("d1") == presses - 1);
}

TEST_CASE("A cheat can be taken out of the ROM again", "[replays]") {
    const Debugged game{"again: clr.w 0xFF0000\n move.w 0x100,d0\n stop #0x2700"};
    game->set_cheats(cheats_of({"000100:1111", "000100:2222", "FF0000:0777"}));
    game.run(Goal::Kind::Frames, 2);
    CHECK(game.value("d0") == 0x2222);
    CHECK(game.value("[$FF0000].w") == 0x777);
    REQUIRE(game->assign("[$100].w", 0x3333));
    game.run(Goal::Kind::Frames, 1);
    REQUIRE(game->save_state(game.folder / "over.state"));
    REQUIRE(game->load_state(game.folder / "over.state", false));
    CHECK(game.value("[$100].w") == 0x3333);
    game->press(Buttons{1}, 1);
    game->set_cheats({});
    game.run(Goal::Kind::Frames, 1);
    CHECK(game->player().input_in(3).pads[0] == Buttons{1});
    CHECK(game.value("[$100].w == 'SE'") == 1);
}

TEST_CASE("Run-ahead shows the picture to come and changes nothing", "[replays]") {
    const Debugged game{R"(
        vdp_register 1, 0x64
        vdp_register 0, 4
1:      stop    #0x2000
        bra.s   1b
on_frame: addq.w #2,d0
        move.l  #0xC0000000,VDP_CTRL
        move.w  d0,VDP_DATA
        rte)"};
    game.run(Goal::Kind::Frames, 3);
    const MachineState before = game.state();
    const Picture ahead = game->picture_ahead({}, 2);
    check_same(game.state(), before);
    CHECK_FALSE(ahead == game->picture());
    game.run(Goal::Kind::Frames, 2);
    CHECK((ahead == game->picture()));
}

TEST_CASE("Neither a state nor a demo replaces the battery save by itself", "[replays]") {
    Debugged game{R"(
1:      btst    #0,0xA10003
        bne.s   1b
        addq.b  #1,0x200001
        idle)"};
    game.options.play.battery_folder = game.folder / "saves";
    game.open();
    const Pads up{Buttons{1}};
    REQUIRE(game->save_state(game.folder / "fresh.state"));
    game.run(Goal::Kind::Frames, 1, up);
    game->reset();
    game.run(Goal::Kind::Frames, 1, up);
    const auto stored = [&] {
        REQUIRE(game->store());
        return test::read_bytes(game.folder / "saves" / game->player().shelf() += ".srm")[1];
    };
    CHECK(stored() == 1);

    SECTION("a state, until the game saves") {
        REQUIRE(game->load_state(game.folder / "fresh.state", false));
        CHECK(stored() == 1);
        game.run(Goal::Kind::Frames, 1, up);
        CHECK(stored() == 0);
        CHECK_FALSE(game->save_state(*game->player().battery_file()));
        SECTION("and going back") {
            REQUIRE(game->go_to_frame(0));
        }
        SECTION("and an undo") {
            REQUIRE(game->undo_load());
        }
        CHECK(stored() == 1);
    }
    SECTION("a demo, ever") {
        test::write_text(game.folder / "up.txt", "0 U");
        REQUIRE(game->play_demo(game.folder / "up.txt", false));
        game.run();
        CHECK(game.value("[sram:1].b") == 0);
        CHECK(stored() == 1);
    }
}

}  // namespace
}  // namespace scarab::debugger
