#include "ui/frontend.hpp"

#include <algorithm>
#include <cmath>

#include "machine/machine.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/rom_image.hpp"
#include "ui/path_picker.hpp"

using namespace scarab;
using namespace scarab::ui;
namespace fs = std::filesystem;

namespace {

void put(const fs::path& file, std::string_view text) {
    fs::create_directories(file.parent_path());
    test::write_text(file, text);
}

std::string contents(const fs::path& file) {
    const auto bytes = read_file(file, 1 << 20);
    return bytes ? std::string{text_of(*bytes)} : "";
}

// A cartridge that adds one to the first byte of its save RAM at each power-on.
std::string counting_rom() {
    using namespace std::string_view_literals;
    test::RomImage rom;
    rom.save_ram(0x200001, 0x2000FF);
    rom.text(0x200, "\x52\x39\x00\x20\x00\x01\x60\xFE"sv);  // addq.b #1,$200001; bra.s *
    return std::string{text_of(rom.bytes)};
}

struct FrontendRig {
    FrontendRig() {
        put(scratch / "one.bin", counting_rom());
        put(scratch / "two.md", counting_rom());
    }

    [[nodiscard]] Frontend start(const PlayOptions& options = {}) const {
        auto frontend = Frontend::start({scratch / "one.bin", false, options}, folders);
        REQUIRE(frontend);
        frontend->game->advance({});
        return std::move(*frontend);
    }

    test::ScratchFolder scratch;
    Folders folders{scratch.path(), scratch / "config", scratch / "data"};
};

bool warns_of(const Frontend& frontend, std::string_view words) {
    return std::ranges::any_of(frontend.notices.all(), [&](const Notice& notice) {
        return notice.is_failure && notice.text.find(words) != std::string::npos;
    });
}

std::string names(const PathPicker& picker) {
    std::string list;
    for (const PathPicker::Entry& entry : picker.entries()) {
        list += entry.name + (entry.is_folder ? "/ " : " ");
    }
    return list;
}

}  // namespace

TEST_CASE("Settings of version 1 are read and written", "[ui]") {
    const test::ScratchFolder scratch;
    const Settings expected{.volume = 30,
                            .muted = true,
                            .interface_size = 125,
                            .window_width = 900,
                            .window_height = 700,
                            .full_screen = true,
                            .keyboard_is_player_2 = true,
                            .last_folder = "/games",
                            .recent_roms = {"/games/Première.md", "/games/old/second.bin"}};
    put(scratch / "old.json",
        contents(test::project_path("tests/fixtures/window/settings-version-1.json")));
    REQUIRE(save_settings(scratch / "new/settings.json", expected));

    for (const char* name : {"old.json", "new/settings.json"}) {
        const auto settings = load_settings(scratch / name);
        REQUIRE(settings);
        CHECK(*settings == expected);
    }
}

TEST_CASE("Settings out of range are brought into range", "[ui]") {
    const test::ScratchFolder scratch;
    put(scratch / "s.json", R"({"version": 1, "volume": 1e30, "interface_size": -4})");
    const auto settings = load_settings(scratch / "s.json");
    REQUIRE(settings);
    CHECK(settings->volume == 100);
    CHECK(settings->interface_size == 75);
}

TEST_CASE("Settings that are nested without end are read", "[ui]") {
    const test::ScratchFolder scratch;
    put(scratch / "s.json", R"({"version": 1, "volume": 7, "controls": {"x": )" +
                                std::string(400'000, '[') + std::string(400'000, ']') + "}}");
    CHECK(load_settings(scratch / "s.json")->volume == 7);
}

TEST_CASE("A newer Scarab's settings are left alone", "[ui]") {
    const FrontendRig rig;
    put(rig.folders.config / "settings.json", R"({"version": 2})");

    Frontend frontend = rig.start();
    frontend.store();

    CHECK(warns_of(frontend, "open it with a newer one"));
    CHECK(frontend.finish());
    CHECK(contents(rig.folders.config / "settings.json") == R"({"version": 2})");
}

TEST_CASE("A ROM whose path the settings cannot hold is not among the recent", "[ui]") {
    Settings settings;
    settings.remember_rom("/jeux\xE9/game.bin");
    CHECK(settings == Settings{});
}

TEST_CASE("Settings that cannot be understood are set aside and never overwritten", "[ui]") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"{\"version\": 1,\n\"vol", "line 2"},
        {"[]", "not a settings file"},
        {"{\"version\": 0}", "has version 0"},
        {"{\"version\": 1, \"muted\": \"yes\"}", "in \"muted\": type must be boolean"},
    }));
    const FrontendRig rig;
    put(rig.folders.config / "settings.json.unread-1", "earlier");
    put(rig.folders.config / "settings.json", text);

    Frontend frontend = rig.start();
    frontend.store();

    CHECK(warns_of(frontend, cause));
    CHECK(warns_of(frontend, "settings.json.unread-2"));
    CHECK(contents(rig.folders.config / "settings.json.unread-1") == "earlier");
    CHECK(contents(rig.folders.config / "settings.json.unread-2") == text);
    CHECK(load_settings(rig.folders.config / "settings.json")->recent_roms.size() == 1);
}

TEST_CASE("The recent list has the last ten games once each with the newest first", "[ui]") {
    Settings settings;
    for (const char name : std::string{"abcdefghijklf"}) {
        settings.remember_rom(fs::path{"/games"} / std::string{name});
    }
    std::string order;
    for (const fs::path& rom : settings.recent_roms) {
        order += rom.filename().string();
    }
    CHECK(order == "flkjihgedc");
}

TEST_CASE("A ROM that cannot be opened leaves the running game alone", "[ui]") {
    const FrontendRig rig;
    CHECK_FALSE(Frontend::start({rig.scratch / "missing.bin", false, {}}, rig.folders));

    Frontend frontend = rig.start();
    frontend.open(rig.scratch / "missing.bin");

    CHECK(warns_of(frontend, "missing.bin"));
    CHECK(frontend.game->player().frames_played() == 1);
    CHECK(frontend.settings.recent_roms == std::vector{rig.scratch / "one.bin"});
}

TEST_CASE("A change of region restarts the game from its latest battery save", "[ui]") {
    const FrontendRig rig;
    const fs::path save = rig.folders.data / "saves/untitled/one.srm";
    Frontend frontend = rig.start();

    frontend.perform(Action::RegionEurope);
    const char after_one_run = contents(save).at(1);
    frontend.game->advance({});
    CHECK(frontend.game->player().region() == Region::Europe);
    frontend.perform(Action::CloseGame);

    CHECK(contents(save).at(1) == static_cast<char>(after_one_run + 1));
}

TEST_CASE("A choice of hardware stays with its game, unless the command line has one", "[ui]") {
    const FrontendRig rig;
    Frontend frontend = rig.start();
    frontend.perform(Action::RegionJapan);
    frontend.choose(&GameChoices::board, {"rom"});
    frontend.choose(&GameChoices::ports, {*Ports::parse("4-way-play")});
    frontend.open(rig.scratch / "two.md");
    CHECK(describe_console(frontend.game->player()) == "Americas 60 Hz · 3 buttons");
    CHECK(frontend.game->player().board_name() == "sram");
    REQUIRE(frontend.finish());

    PlayOptions options;
    options.region = Region::Europe;
    CHECK(rig.start(options).game->player().region() == Region::Europe);
    Frontend later = rig.start();
    CHECK(describe_console(later.game->player()) == "Japan 60 Hz · 3 buttons · 4-Way Play");
    CHECK(later.game->player().board_name() == "rom");
    later.choose([](GameChoices& choices) { choices = {}; });
    CHECK(later.game->player().region() == Region::Us);
    CHECK(later.settings.games.empty());
}

TEST_CASE("A choice that cannot be met is not kept", "[ui]") {
    const FrontendRig rig;
    Frontend frontend = rig.start();
    frontend.choose(&GameChoices::lock_on, {rig.scratch / "missing.bin"});
    CHECK(warns_of(frontend, "nothing can be locked on"));
    CHECK(frontend.settings.games.empty());
    CHECK(frontend.game->player().frames_played() == 1);
}

TEST_CASE("A game opens without a kept lock-on whose file is gone", "[ui]") {
    const FrontendRig rig;
    Frontend frontend = rig.start();
    frontend.settings.games[(rig.scratch / "two.md").string()].lock_on = rig.scratch / "gone.bin";
    frontend.open(rig.scratch / "two.md");
    CHECK(warns_of(frontend, "gone.bin: it is gone"));
    CHECK(frontend.game->options().rom == rig.scratch / "two.md");
}

TEST_CASE("TMSS is a setting for every game", "[ui]") {
    const FrontendRig rig;
    Frontend frontend = rig.start();
    frontend.perform(Action::Tmss);
    frontend.open(rig.scratch / "two.md");
    CHECK(frontend.game->player().machine().state().tmss.present);
    frontend.perform(Action::Tmss);
    CHECK_FALSE(frontend.game->player().machine().state().tmss.present);
}

TEST_CASE("A battery file named at the start serves that game only", "[ui]") {
    const FrontendRig rig;
    PlayOptions options;
    options.battery_file = rig.scratch / "chosen.srm";
    Frontend frontend = rig.start(options);

    frontend.open(rig.scratch / "two.md");
    const std::string chosen = contents(rig.scratch / "chosen.srm");
    frontend.game->advance({});
    REQUIRE(frontend.finish());

    CHECK_FALSE(chosen.empty());
    CHECK(contents(rig.scratch / "chosen.srm") == chosen);
    CHECK(fs::exists(rig.folders.data / "saves/untitled/two.srm"));
}

TEST_CASE("Progress that cannot be saved is given up only at the second asking", "[ui]") {
    const FrontendRig rig;
    Frontend frontend = rig.start();
    put(rig.folders.data / "saves", "a file where the folder should be");

    frontend.store();
    CHECK(warns_of(frontend, "one.srm"));
    frontend.perform(Action::Quit);
    CHECK_FALSE(frontend.wants_to_quit());
    frontend.perform(Action::Quit);
    CHECK(frontend.wants_to_quit());
    CHECK_FALSE(frontend.finish());
}

TEST_CASE("A screenshot never replaces an earlier one", "[ui]") {
    const FrontendRig rig;
    put(rig.folders.data / "screenshots/one-001.png", "earlier");

    rig.start().perform(Action::Screenshot);

    CHECK(contents(rig.folders.data / "screenshots/one-001.png") == "earlier");
    CHECK(contents(rig.folders.data / "screenshots/one-002.png").starts_with("\x89PNG"));
}

TEST_CASE("Pictures of 32 and 40 cells and interlaced ones have one shape", "[ui]") {
    // NTSC pixels are 8:7 with 32 cells and 32:35 with 40.
    for (const Picture& picture :
         {Picture{256, 224, {}}, Picture{320, 224, {}}, Picture{320, 448, {}}}) {
        CHECK(std::abs(television_aspect(picture, VideoStandard::Ntsc) - 256.0 * 8 / 7 / 224) <
              1e-4);
    }
}

TEST_CASE("The file browser lists folders and then ROMs and follows what is typed", "[ui]") {
    const test::ScratchFolder scratch;
    for (const char* name : {"Zed.GEN", "abe.md", "bell.bin", "notes.txt", ".hidden.bin",
                             "more/inner.bin", "Attic/x.txt"}) {
        put(scratch / name, "x");
    }
    PathPicker picker{scratch / "more", scratch.path()};
    const auto type = [&](const std::string& text) { picker.set_text(picker.text() + text); };
    REQUIRE(names(picker) == "Attic/ more/ abe.md bell.bin Zed.GEN ");

    SECTION("part of a name narrows the list and prefers names that start with it") {
        type("BE");
        CHECK(names(picker) == "abe.md bell.bin ");
        CHECK(picker.accept() == scratch / "bell.bin");
    }
    SECTION("a whole name opens a file of any kind") {
        type("notes.txt");
        CHECK(picker.accept() == scratch / "notes.txt");
    }
    SECTION("going up selects the folder that was left") {
        type("mo");
        picker.complete();
        CHECK(names(picker) == "inner.bin ");
        picker.go_up();
        CHECK_FALSE(picker.accept());
        CHECK(picker.accept() == scratch / "more/inner.bin");
    }
    SECTION("a path from the root or from home replaces the text") {
        type("~/");
        CHECK(names(picker) == "inner.bin ");
        type((scratch / "abe.md").string());
        CHECK(picker.accept() == scratch / "abe.md");
    }
    SECTION("a folder that is missing says so") {
        type("nowhere/");
        CHECK_FALSE(picker.accept());
        CHECK(picker.why_empty().find("No such file") != std::string::npos);
    }
}
