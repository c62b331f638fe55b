#include <SDL_keyboard.h>

#include <algorithm>
#include <random>

#include "formats/demos/demo.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/rom_image.hpp"
#include "ui/frontend.hpp"
#include "ui/play/states.hpp"

using namespace scarab;
using namespace scarab::ui;

namespace {

// For ever it adds pad 1's lines to a sum in RAM, and shows that as the backdrop's colour.
Bytes summing_rom(std::string_view title) {
    using namespace std::string_view_literals;
    test::RomImage rom;
    rom.text(0x120, title).text(0x150, title);
    rom.text(0x200,
             "\x23\xFC\x80\x04\x81\x04\x00\xC0\x00\x04"  // move.l #$80048104,$C00004
             "\x10\x39\x00\xA1\x00\x03"                  // move.b $A10003,d0
             "\xD1\xB9\x00\xFF\x00\x00"                  // add.l d0,$FF0000
             "\x23\xFC\xC0\x00\x00\x00\x00\xC0\x00\x04"  // move.l #$C0000000,$C00004
             "\x33\xF9\x00\xFF\x00\x02\x00\xC0\x00\x00"  // move.w $FF0002,$C00000
             "\x60\xDE"sv);                              // bra.s $20A
    return rom.bytes;
}

struct DeckRig {
    DeckRig() {
        REQUIRE(write_file(scratch / "one.bin", summing_rom("ONE")));
        REQUIRE(write_file(scratch / "two.bin", summing_rom("TWO")));
        start();
    }

    void start(const PlayOptions& options = {}) {
        auto started = Frontend::start({scratch / "one.bin", false, options}, folders);
        REQUIRE(started);
        frontend = std::make_unique<Frontend>(std::move(*started));
    }

    void play(int frames, std::optional<Button> button = {}) const {
        Pads pads{};
        if (button) {
            pads[0].press(*button);
        }
        for (int frame = 0; frame < frames; ++frame) {
            REQUIRE(play_frame(*frontend, pads) != nullptr);
        }
    }

    void perform(Action action) const {
        REQUIRE(frontend->can(action));
        frontend->perform(action);
    }

    [[nodiscard]] bool says(std::string_view words, bool as_failure = false) const {
        frontend->catch_up();
        return std::ranges::any_of(frontend->notices.all(), [&](const Notice& notice) {
            return notice.is_failure == as_failure && notice.text.find(words) != std::string::npos;
        });
    }

    [[nodiscard]] debugger::Session& session() const { return frontend->game->session(); }
    [[nodiscard]] const Player& player() const { return session().player(); }
    [[nodiscard]] Shuttle& shuttle() const { return frontend->deck.shuttle; }
    [[nodiscard]] s64 frame() const { return player().frames_played(); }
    [[nodiscard]] s64 sum() const { return *session().evaluate("[$FF0000].l"); }
    [[nodiscard]] s64 cheated() const { return *session().evaluate("[$FF0100].b"); }
    [[nodiscard]] std::filesystem::path demo(int number) const {
        return folders.data / "demos" / ("one-00" + std::to_string(number) + ".demo");
    }
    [[nodiscard]] std::filesystem::path cheat_file() const {
        return (folders.data / "cheats" / player().shelf()) += ".cheats";
    }

    // Ten frames with Up and ten with Down, which then start to replay.
    s64 replay_a_demo() const {
        play(10, Button::Up);
        play(10, Button::Down);
        const s64 last_sum = sum();
        perform(Action::SaveDemo);
        frontend->take_dropped(demo(1));
        REQUIRE(player().is_replaying());
        return last_sum;
    }

    void add_cheat(std::string_view codes) const {
        frontend->deck.cheat_list.cheats.push_back(*NamedCheat::parse("", codes));
        cheat_list_changed(*frontend);
    }

    test::ScratchFolder scratch;
    Folders folders{scratch.path(), scratch / "config", scratch / "data"};
    std::unique_ptr<Frontend> frontend;
};

std::string text_in(const std::filesystem::path& file) {
    const auto text = read_text_file(file, 1 << 20);
    REQUIRE(text);
    return *text;
}

}  // namespace

TEST_CASE_METHOD(DeckRig, "A slot brings its moment back, and a load or a save can be undone",
                 "[ui]") {
    perform(Action::Slot3);
    perform(Action::LoadState);
    CHECK(says("Slot 3 is empty"));
    play(5, Button::Up);
    const s64 saved_sum = sum();
    perform(Action::SaveState);
    CHECK_FALSE(frontend->can(Action::UndoSave));
    play(4);
    perform(Action::SaveState);
    perform(Action::UndoSave);
    play(3);

    perform(Action::LoadState);
    CHECK(frame() == 5);
    CHECK(sum() == saved_sum);
    CHECK(frontend->is_running());
    perform(Action::UndoLoad);
    CHECK(frame() == 12);
    perform(Action::Slot3);
    CHECK(says("Slot 3: frame 5, saved just now"));
}

TEST_CASE("A state's age is told in its largest whole unit", "[ui]") {
    using namespace std::chrono_literals;
    CHECK(age_text(-5s) == "just now");
    CHECK(age_text(119s) == "1 minute ago");
    CHECK(age_text(2h) == "2 hours ago");
    CHECK(age_text(49h) == "2 days ago");
}

TEST_CASE_METHOD(DeckRig, "Another game's state is offered anyway, and a damaged one is refused",
                 "[ui]") {
    const std::filesystem::path file = scratch / "named.state";
    play(5);
    perform(Action::SaveStateFile);
    REQUIRE(frontend->question.answer(session(), file));
    frontend->open(scratch / "two.bin");
    play(2);

    std::filesystem::copy(file, scratch / "cut.state");
    std::filesystem::resize_file(scratch / "cut.state", 100);
    frontend->take_dropped(scratch / "cut.state");
    CHECK(says("cut.state", true));
    CHECK(frontend->dialog == Dialog::None);

    perform(Action::LoadStateFile);
    frontend->take_chosen(file);
    CHECK(frontend->dialog == Dialog::LoadAnyway);
    CHECK_THAT(frontend->deck.objection, Catch::Contains("ONE") && !Catch::Contains("--force"));
    CHECK(frame() == 2);
    load(*frontend, frontend->deck.offered, true);
    CHECK(frame() == 5);
}

TEST_CASE_METHOD(DeckRig, "After a rewind the game runs on without the input that was undone",
                 "[ui]") {
    play(20, Button::Up);
    shuttle().begin_rewind(session());
    shuttle().rewind(session(), 7);
    CHECK(frame() == 12);
    CHECK_FALSE(frontend->is_running());
    shuttle().end_rewind(session());
    play(1);
    CHECK(player().time_span().input_end == 13);
    CHECK(player().input_in(12).pads == Pads{});
}

TEST_CASE_METHOD(DeckRig, "A rewind ends at the loaded state, and leaves a paused game paused",
                 "[ui]") {
    play(5);
    perform(Action::SaveState);
    perform(Action::LoadState);
    play(5);
    perform(Action::Pause);
    perform(Action::Rewind);
    CHECK(frame() == 5);
    CHECK_FALSE(frontend->is_running());
    CHECK(player().time_span().last == 10);
}

TEST_CASE_METHOD(DeckRig, "From a scrubbed place the past replays until a button is pressed",
                 "[ui]") {
    play(10, Button::Up);
    const s64 played_sum = sum();
    play(10, Button::Up);
    shuttle().grasp(session());
    shuttle().go_to(session(), -4);
    CHECK(frame() == 0);
    CHECK_FALSE(frontend->is_running());
    shuttle().let_go(session());
    play(10);
    CHECK(sum() == played_sum);
    play(1, Button::Down);
    CHECK(player().time_span().input_end == 11);
}

TEST_CASE_METHOD(DeckRig, "A demo survives a rewind, and says when it has ended", "[ui]") {
    const s64 last_sum = replay_a_demo();
    CHECK(frontend->is_on(Action::Overlay));
    play(15, Button::Left);
    perform(Action::Rewind);
    play(18);
    CHECK_FALSE(says("has ended"));
    play(1);
    CHECK(says("The demo has ended"));
    CHECK(sum() == last_sum);
    CHECK_FALSE(frontend->is_on(Action::Overlay));
}

TEST_CASE_METHOD(DeckRig, "Scrubbing into the part of a demo that lies ahead plays up to there",
                 "[ui]") {
    const s64 last_sum = replay_a_demo();
    shuttle().go_to(session(), 1000);
    int turns = 0;
    for (; shuttle().sought(); ++turns) {
        shuttle().seek(session(), 0);
    }
    CHECK(turns == 20);
    CHECK(sum() == last_sum);
    CHECK(frontend->is_running());
}

TEST_CASE_METHOD(DeckRig, "Pausing or loading gives a seek up", "[ui]") {
    const Action action = GENERATE(Action::Pause, Action::UndoLoad);
    replay_a_demo();
    shuttle().go_to(session(), 15);
    shuttle().seek(session(), 0);
    perform(action);
    CHECK_FALSE(shuttle().sought());
    CHECK(frontend->is_running() == (action != Action::Pause));
}

TEST_CASE_METHOD(DeckRig, "A demo that goes out of step gets a notice with the frame", "[ui]") {
    replay_a_demo();
    Demo wrong = *read_demo(demo(1));
    wrong.checks[7] ^= 1;
    test::write_text(scratch / "wrong.demo", demo_text(wrong));
    frontend->take_dropped(scratch / "wrong.demo");
    play(10);
    CHECK(says("out of step: frame 7", true));
}

TEST_CASE_METHOD(DeckRig, "Recording on from a replay writes a new demo and leaves the old one",
                 "[ui]") {
    replay_a_demo();
    const std::string original = text_in(demo(1));
    play(5);
    perform(Action::RecordOn);
    play(3, Button::Down);
    perform(Action::RecordFromNow);

    CHECK(says("Saved 8 frames to ~/data/demos/one-002.demo"));
    const auto recorded = read_demo(demo(2));
    REQUIRE(recorded);
    CHECK(recorded->pads[4][0].held(Button::Up));
    CHECK(recorded->pads[5][0].held(Button::Down));
    CHECK(text_in(demo(1)) == original);
}

TEST_CASE_METHOD(DeckRig, "A recording is finished when the game is replaced or the window closes",
                 "[ui]") {
    play(5);
    perform(Action::RecordFromNow);
    play(3);
    frontend->open(scratch / "missing.bin");
    play(1);
    perform(Action::PowerCycle);
    CHECK(says("Saved 4 frames"));
    CHECK(read_demo(demo(1))->first_frame == 5);

    play(2);
    perform(Action::RecordFromPowerOn);
    play(6);
    REQUIRE(frontend->finish());
    CHECK(read_demo(demo(2))->state.empty());
    CHECK(read_demo(demo(2))->end_frame() == 6);
}

TEST_CASE_METHOD(DeckRig, "A recording that cannot be finished is an error at the end", "[ui]") {
    perform(Action::RecordFromNow);
    play(3);
    std::filesystem::remove_all(folders.data / "demos");
    const Result<> finished = frontend->finish();
    REQUIRE_FALSE(finished);
    CHECK_THAT(finished.error().message, Catch::Contains("one-001.demo"));
}

TEST_CASE_METHOD(DeckRig, "A video ends with its game, or where a state changes the frame rate",
                 "[ui]") {
    play(1);
    perform(Action::SaveState);
    perform(Action::RecordLosslessVideo);
    if (says("ffmpeg", true)) {
        test::skip("needs ffmpeg");
        return;
    }
    play(4);
    test::write_text(folders.data / "videos/one-001.mkv", "another Scarab's");
    perform(Action::RegionEurope);
    CHECK(says("Saved ~/data/videos/one-002.mkv"));

    perform(Action::RecordVideo);
    play(4);
    perform(Action::LoadState);
    play(1);
    CHECK_FALSE(frontend->is_on(Action::RecordVideo));
    CHECK(std::filesystem::file_size(folders.data / "videos/one-001.mp4") > 0);
}

TEST_CASE_METHOD(DeckRig, "Run-ahead shows a later frame's picture until the game stops", "[ui]") {
    play(3, Button::Up);
    Game& game = *frontend->game;
    game.look_ahead(2);
    const Picture ahead = *game.picture();
    CHECK((ahead != session().picture()));
    perform(Action::Pause);
    CHECK((*game.picture() == session().picture()));
    perform(Action::Pause);
    play(2, Button::Up);
    CHECK((ahead == session().picture()));
}

TEST_CASE("The state keys are left to the debugger's panels and to dialogs", "[ui]") {
    const SDL_Keysym f2{SDL_SCANCODE_F2, SDLK_F2, KMOD_NONE, 0};
    CHECK(action_for_key(f2) == Action::SaveState);
    CHECK_FALSE(action_for_key(f2, KeyOwner::Panel));
    CHECK_FALSE(action_for_key({SDL_SCANCODE_F3, SDLK_F3, KMOD_LCTRL, 0}, KeyOwner::Field));
}

TEST_CASE("Cheat lists of version 1 are read and written", "[ui]") {
    const test::ScratchFolder scratch;
    const std::string text =
        text_in(test::project_path("tests/fixtures/window/cheats-version-1.cheats"));
    test::write_text(scratch / "list", text);
    const CheatList list = CheatList::open(scratch / "list");
    REQUIRE(list.cheats.size() == 2);
    CHECK(list.cheats[0].name == "Many lives, 100% ##");
    CHECK_FALSE(list.cheats[1].on);
    CHECK(list.in_force({*parse_cheat("FFFE12:0009")}) ==
          std::vector{*parse_cheat("FFFE12:0009"), *parse_cheat("SCRA-BJX0")});
    const auto stored_copy_of = [&](const CheatList& original) {
        std::filesystem::remove(scratch / "copy");
        CheatList copy = CheatList::open(scratch / "copy");
        copy.cheats = original.cheats;
        REQUIRE(copy.store());
        return scratch / "copy";
    };
    CHECK(text_in(stored_copy_of(list)) == text);

    std::mt19937 random{4};
    for (int round = 0; round < 200; ++round) {
        std::string damaged = text;
        damaged[random() % damaged.size()] = static_cast<char>(random());
        test::write_text(scratch / "list", damaged);
        const CheatList read = CheatList::open(scratch / "list");
        CHECK(read.cheats.empty() == !read.problem().empty());
        CHECK(CheatList::open(stored_copy_of(read)).cheats == read.cheats);
    }
}

TEST_CASE("A list of cheats may have any letter case and blank lines", "[ui]") {
    const test::ScratchFolder scratch;
    test::write_text(scratch / "list", "\r\nSCARAB-CHEATS 1\r\n\r\nON\tff0100:7f Name\r\n");
    CHECK(CheatList::open(scratch / "list").cheats ==
          std::vector{*NamedCheat::parse("Name", "FF0100:7F")});
}

TEST_CASE("A damaged list of cheats is reported with its fault", "[ui]") {
    const test::ScratchFolder scratch;
    test::write_text(scratch / "list", "scarab-cheats 1\n\non FF0100\n");
    CHECK_THAT(CheatList::open(scratch / "list").problem(), Catch::Contains("line 3"));
    test::write_text(scratch / "list", "");
    CHECK_THAT(CheatList::open(scratch / "list").problem(), Catch::Contains("does not start with"));
}

TEST_CASE_METHOD(DeckRig, "A newer list of cheats is reported and left alone", "[ui]") {
    const std::string text = "scarab-cheats 2\n";
    std::filesystem::create_directories(cheat_file().parent_path());
    test::write_text(cheat_file(), text);
    start();
    CHECK(says("open it with a newer one", true));
    add_cheat("FF0100:7F");
    play(1);
    CHECK(cheated() == 0x7F);
    CHECK(says("not saved", true));
    CHECK(text_in(cheat_file()) == text);
}

TEST_CASE_METHOD(DeckRig, "Listed cheats join those of --cheat, and outlast a load and a rewind",
                 "[ui]") {
    play(2);
    perform(Action::SaveState);
    add_cheat("FF0100:7F");
    PlayOptions options;
    options.cheats = {*parse_cheat("FF0101:01")};
    start(options);
    CHECK(says("1 cheat is on"));
    CHECK(player().cheats().size() == 2);

    play(5);
    perform(Action::LoadState);
    play(5);
    CHECK(cheated() == 0x7F);
    CHECK(player().cheats().size() == 2);

    add_cheat("FF0102:01");
    play(1);
    perform(Action::Rewind);
    play(2);
    CHECK(player().cheats().size() == 3);
}

TEST_CASE_METHOD(DeckRig, "Cheats wait for the end of a demo", "[ui]") {
    replay_a_demo();
    add_cheat("FF0100:7F");
    play(20);
    CHECK(cheated() == 0);
    CHECK_FALSE(player().departure_frame());
    play(1);
    CHECK(cheated() == 0x7F);
}
