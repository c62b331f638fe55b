#include <algorithm>
#include <cmath>

#include "desktop.hpp"
#include "floor.hpp"
#include "formats/demos/demo.hpp"
#include "sample/sample_cartridge.hpp"
#include "support/catch.hpp"
#include "ui/settings.hpp"
#include "ui/views/workspace_view.hpp"
#include "ui/window.hpp"

using namespace scarab;
using test::eventually;

namespace {

// The window fills the screen: a menu bar, and below it the picture with no room to spare.
constexpr int screen_width = 640;
constexpr int picture_height = 490;
constexpr int screen_height = 520;

test::Command scarab_command(const test::ScratchFolder& home, const test::Command& rest) {
    test::Command command{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER"};
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        command.push_back(name + ("=" + home.path().string()));
    }
    command.emplace_back("SDL_AUDIODRIVER=dummy");
    command.insert(command.end(), rest.begin(), rest.end());
    return command;
}

struct Patch {
    int pixels = 0;
    int x = 0;  // of its centre
    int y = 0;
};

// Only the scarab and the wings of the title are turquoise. Bounds are in the game's pixels.
Patch turquoise_in(const Picture& screen, int left, int top, int right, int bottom) {
    Patch patch;
    for (int y = top; y < bottom; ++y) {
        const int row = screen_height - picture_height + (2 * y + 1) * picture_height / 448;
        for (int x = left; x < right; ++x) {
            const u32 pixel = screen.pixels[row * screen_width + (2 * x + 1) * screen_width / 640];
            const u32 green = bits<15, 8>(pixel);
            if (bits<23, 16>(pixel) < 80 && green > 120 && bits<7, 0>(pixel) > 110) {
                patch = {patch.pixels + 1, patch.x + x, patch.y + y};
            }
        }
    }
    const int count = std::max(patch.pixels, 1);
    return {patch.pixels, patch.x / count, patch.y / count};
}

// The sample game at its title, with the keyboard.
struct SampleWindow {
    SampleWindow() {
        ui::Settings settings;
        settings.window_width = screen_width;
        settings.window_height = screen_height;
        REQUIRE(ui::save_settings(home / "scarab/settings.json", settings));
        scarab.emplace(scarab_command(home, {desktop.variable(), SCARAB_PROGRAM, "--sample"}),
                       home / "log");
        const bool started = eventually([&] { return shows_title(); });
        INFO(scarab->output());
        REQUIRE(started);
        desktop.xdotool({"search", "--name", "SCARAB SAMPLE", "windowfocus", "--sync"});
    }

    [[nodiscard]] bool shows_title() const {
        return turquoise_in(desktop.screen(), 232, 16, 296, 56).pixels > 40;
    }

    [[nodiscard]] bool hero_is(const std::function<bool(Patch)>& condition) const {
        return eventually([&] {
            const Patch hero = turquoise_in(desktop.screen(), 0, 20, 320, 180);
            return hero.pixels > 20 && condition(hero);
        });
    }

    test::ScratchFolder home;
    test::Desktop desktop{screen_width, screen_height};
    std::optional<test::Process> scarab;
};

// Nothing else has a long red edge.
bool shows_banner(const Picture& screen) {
    return std::ranges::count_if(screen.pixels,
                                 [](u32 pixel) { return bits<23, 0>(pixel) == 0xFF766C; }) > 400;
}

// The debugger on floor.s, filling a screen on which a point is a pixel.
class DebuggerWindow {
public:
    DebuggerWindow() {
        ui::Settings settings;
        settings.debugger_width = width;
        settings.debugger_height = height;
        REQUIRE(ui::save_settings(home / "scarab/settings.json", settings));
        scarab.emplace(scarab_command(home, {desktop.variable(), SCARAB_PROGRAM, rom, "--debug"}),
                       home / "log");
        window_ = std::to_string(std::stoul(
            desktop.xdotool({"search", "--sync", "--onlyvisible", "--name", "^Ready at start "})));
        desktop.xdotool({"windowfocus", "--sync", window_});
    }

    [[nodiscard]] bool comes_to(std::string_view status) const {
        std::string title;
        const bool came = eventually([&] {
            title = desktop.xdotool({"getwindowname", window_});
            return title.starts_with(status);
        });
        UNSCOPED_INFO(title << scarab->output());
        return came;
    }

    // Counted from the top left corner of the panel's pane in the usual layout.
    [[nodiscard]] static test::Command move_to(const char* panel, float x, float y) {
        ui::Layout layout = ui::usual_layout();
        const float top = ui::menu_bar_height + ui::toolbar_height;
        const ui::Box area{{0, top}, {width, height - top - ui::status_height}};
        const ui::Tiling tiling = ui::tile(layout, area, 0);
        const ImVec2 corner =
            std::ranges::find(tiling.tiles, layout.pane_of(panel), &ui::Tile::pane)->box.corner;
        return {"mousemove", std::to_string(std::lround(corner.x + x)),
                std::to_string(std::lround(corner.y + y))};
    }

    void mouse(test::Command move, const char* verb, const char* button = "1") const {
        move.insert(move.end(), {verb, button});
        desktop.xdotool(move);
    }

    static constexpr int width = 1280;
    static constexpr int height = 720;
    test::ScratchFolder home;
    std::filesystem::path rom = test::assemble_floor(home);
    test::Desktop desktop{width, height};
    std::optional<test::Process> scarab;

private:
    std::string window_;
};

}  // namespace

TEST_CASE("The sample game answers to keys pressed in the real window", "[ui]") {
    if (!test::Desktop::is_installed() || !Player::has_sample()) {
        test::skip("needs Xvfb, xdotool and the sample cartridge");
        return;
    }
    SampleWindow window;
    const test::Desktop& desktop = window.desktop;
    desktop.xdotool({"key", "--delay", "0", "Return"});
    REQUIRE(eventually([&] { return !window.shows_title(); }));
    REQUIRE(window.hero_is([](Patch hero) { return hero.x < 90 && std::abs(hero.y - 104) < 16; }));

    desktop.xdotool({"keydown", "Right"});
    REQUIRE(window.hero_is([](Patch hero) { return hero.x > 160 && std::abs(hero.y - 104) < 16; }));
    desktop.xdotool({"keyup", "Right", "keydown", "Up"});
    REQUIRE(window.hero_is([](Patch hero) { return hero.x > 160 && hero.y < 60; }));
    // Left is the third row of the controls, and P would pause.
    desktop.xdotool({"keyup", "Up", "key", "ctrl+comma", "Down", "Down", "Return", "p", "Escape"});
    desktop.xdotool({"keydown", "p"});
    REQUIRE(window.hero_is([](Patch hero) { return hero.x < 120 && hero.y < 60; }));

    desktop.xdotool({"keyup", "p", "key", "ctrl+r"});
    REQUIRE(eventually([&] { return window.shows_title(); }));

    // At three quarters of the size the fonts are rebuilt, and the menu bar must still be drawn.
    const u32 bar_colour = desktop.screen().pixels[0];
    desktop.xdotool({"key", "ctrl+minus"});
    REQUIRE(eventually([&] {
        const Picture screen = desktop.screen();
        return screen.pixels[20 * screen_width] == bar_colour &&
               screen.pixels[26 * screen_width] != bar_colour;
    }));

    desktop.xdotool({"key", "F8", "m", "ctrl+q"});
    CHECK(window.scarab->exit_status() == 0);
    CHECK(std::filesystem::exists(window.home / "scarab/screenshots/scarab-sample-001.png"));
    CHECK(ui::load_settings(window.home / "scarab/settings.json")->muted);
}

TEST_CASE("Play in the real window is saved as a demo that replays headless to the same picture",
          "[ui]") {
    if (!test::Desktop::is_installed() || !Player::has_sample()) {
        test::skip("needs Xvfb, xdotool and the sample cartridge");
        return;
    }
    SampleWindow window;
    const test::Desktop& desktop = window.desktop;
    desktop.xdotool({"key", "Return"});
    REQUIRE(window.hero_is([](Patch hero) { return hero.x < 90 && std::abs(hero.y - 104) < 16; }));
    desktop.xdotool({"keydown", "Right"});
    REQUIRE(window.hero_is([](Patch hero) { return hero.x > 160; }));

    // Back to before the title, where the scrub bar has only its button and knob in colour.
    desktop.xdotool({"keyup", "Right", "keydown", "BackSpace"});
    REQUIRE(eventually([&] {
        const Picture screen = desktop.screen();
        return turquoise_in(screen, 6, 204, 24, 216).pixels > 0 &&
               turquoise_in(screen, 38, 0, 320, 216).pixels == 0;
    }));
    desktop.xdotool({"keyup", "BackSpace"});
    REQUIRE(eventually([&] { return window.shows_title(); }));
    desktop.xdotool({"key", "Return"});
    REQUIRE(window.hero_is([](Patch hero) { return hero.x < 90 && std::abs(hero.y - 104) < 16; }));
    desktop.xdotool({"keydown", "Up"});
    REQUIRE(window.hero_is([](Patch hero) { return hero.y < 60; }));

    desktop.xdotool({"keyup", "Up", "key", "p", "ctrl+s", "F8", "ctrl+q"});
    REQUIRE(window.scarab->exit_status() == 0);
    const test::ScratchFolder& home = window.home;
    const std::filesystem::path file = home / "scarab/demos/scarab-sample-001.demo";
    const auto demo = read_demo(file);
    REQUIRE(demo);
    CHECK(demo->buttons_used()[0].held(Button::Up));
    CHECK_FALSE(demo->buttons_used()[0].held(Button::Right));

    REQUIRE(write_file(home / "sample.bin", sample_rom()));
    const std::string png =
        std::to_string(demo->end_frame() - 1) + ":" + (home / "last.png").string();
    test::Process replay{scarab_command(home, {SCARAB_PROGRAM, "run", home / "sample.bin", "--demo",
                                               file, "--png", png}),
                         home / "replay log"};
    REQUIRE(replay.exit_status() == 0);
    const auto seen = read_file(home / "scarab/screenshots/scarab-sample-001.png", 1 << 20);
    const auto replayed = read_file(home / "last.png", 1 << 20);
    REQUIRE((seen && replayed));
    CHECK((*seen == *replayed));
}

// The window takes presses in order however slow it is, so only the game's running is waited for.
TEST_CASE("With mouse and keys a watch on the return address of start_level stops in unpack",
          "[ui]") {
    if (!test::Desktop::is_installed()) {
        test::skip("needs Xvfb and xdotool");
        return;
    }
    DebuggerWindow window;
    const test::Desktop& desktop = window.desktop;
    desktop.xdotool({"key", "ctrl+p", "type", "stlev"});
    desktop.xdotool({"key", "Return", "F9", "F5"});
    REQUIRE(window.comes_to("Breakpoint at start_level "));

    // The first item in the menu of the innermost call, and then the toolbar's first button.
    const float first_row = ui::tab_height + 14;
    window.mouse(window.move_to("call-stack", 60, first_row), "click", "3");
    window.mouse(window.move_to("call-stack", 100, first_row + 17), "click");
    window.mouse(window.move_to("game", 40, -ui::toolbar_height / 2), "click");
    REQUIRE(window.comes_to("Watchpoint at unpack+"));

    // Each of these letters would be a shortcut or a button in the game.
    desktop.xdotool({"key", "ctrl+j", "type", "set pc = mai"});
    desktop.xdotool({"key", "Tab", "Return"});
    REQUIRE(window.comes_to("Watchpoint at main "));

    window.mouse(window.move_to("watches", 40, ui::tab_height / 2), "mousedown");
    window.mouse(window.move_to("game", 150, ui::tab_height / 2), "mouseup");
    desktop.xdotool({"key", "F12"});
    REQUIRE(window.comes_to("SCARAB CHECK CASE"));
    desktop.xdotool({"key", "ctrl+q"});
    CHECK(window.scarab->exit_status() == 0);
    auto settings = ui::load_settings(window.home / "scarab/settings.json");
    CHECK_FALSE(settings->muted);
    REQUIRE(settings->workspaces.contains("code"));
    CHECK(settings->workspaces["code"].pane_of("game")->front == "watches");
}

TEST_CASE("A change of workspace types nothing, and the console gets the keyboard back", "[ui]") {
    if (!test::Desktop::is_installed()) {
        test::skip("needs Xvfb and xdotool");
        return;
    }
    DebuggerWindow window;
    const test::Desktop& desktop = window.desktop;
    desktop.xdotool({"key", "ctrl+j", "type", "set pc = start_"});
    desktop.xdotool({"key", "ctrl+1", "ctrl+4", "ctrl+j", "type", "level"});
    desktop.xdotool({"key", "Return"});
    CHECK(window.comes_to("Ready at start_level "));
}

TEST_CASE("In the real window one key examines a dead game, and a link leads to the culprit",
          "[ui]") {
    if (!test::Desktop::is_installed()) {
        test::skip("needs Xvfb and xdotool");
        return;
    }
    DebuggerWindow window;
    const test::Desktop& desktop = window.desktop;
    desktop.xdotool({"key", "F12"});
    REQUIRE(window.comes_to("SCARAB CHECK CASE"));
    REQUIRE(eventually([&] { return shows_banner(desktop.screen()); }));

    desktop.xdotool({"key", "F6"});
    REQUIRE(window.comes_to("Paused at "));
    desktop.xdotool({"key", "Down"});
    REQUIRE(window.comes_to("Went back to unpack+"));
    desktop.xdotool({"key", "ctrl+shift+F11"});
    REQUIRE(window.comes_to("Stepped to main+"));
    desktop.xdotool({"key", "ctrl+q"});
    CHECK(window.scarab->exit_status() == 0);
}

TEST_CASE("With no display Scarab says so and names the command that needs none", "[ui]") {
    const test::ScratchFolder home;
    test::Process scarab{scarab_command(home, {SCARAB_PROGRAM}), home / "log"};

    CHECK(scarab.exit_status() == 1);
    CHECK(scarab.output().find("there is no display. `scarab run`") != std::string::npos);
}
