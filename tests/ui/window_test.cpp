#include <cmath>

#include "desktop.hpp"
#include "support/catch.hpp"
#include "ui/settings.hpp"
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

}  // namespace

TEST_CASE("The sample game answers to keys pressed in the real window", "[ui]") {
    if (!test::Desktop::is_installed() || !Player::has_sample()) {
        test::skip("needs Xvfb, xdotool and the sample cartridge");
        return;
    }
    const test::ScratchFolder home;
    ui::Settings settings;
    settings.window_width = screen_width;
    settings.window_height = screen_height;
    REQUIRE(ui::save_settings(home / "scarab/settings.json", settings));
    const test::Desktop desktop{screen_width, screen_height};
    test::Process scarab{scarab_command(home, {desktop.variable(), SCARAB_PROGRAM, "--sample"}),
                         home / "log"};

    const auto shows_title = [&] {
        return turquoise_in(desktop.screen(), 232, 16, 296, 56).pixels > 40;
    };
    const auto hero_is = [&](const auto& condition) {
        return eventually([&] {
            const Patch hero = turquoise_in(desktop.screen(), 0, 20, 320, 180);
            return hero.pixels > 20 && condition(hero);
        });
    };
    const bool started = eventually(shows_title);
    INFO(scarab.output());
    REQUIRE(started);
    desktop.xdotool({"search", "--name", "SCARAB SAMPLE", "windowfocus", "--sync"});

    desktop.xdotool({"key", "--delay", "0", "Return"});
    REQUIRE(eventually([&] { return !shows_title(); }));
    REQUIRE(hero_is([](Patch hero) { return hero.x < 90 && std::abs(hero.y - 104) < 16; }));

    desktop.xdotool({"keydown", "Right"});
    REQUIRE(hero_is([](Patch hero) { return hero.x > 160 && std::abs(hero.y - 104) < 16; }));
    desktop.xdotool({"keyup", "Right", "keydown", "Up"});
    REQUIRE(hero_is([](Patch hero) { return hero.x > 160 && hero.y < 60; }));
    desktop.xdotool({"keyup", "Up", "keydown", "Left"});
    REQUIRE(hero_is([](Patch hero) { return hero.x < 120 && hero.y < 60; }));

    desktop.xdotool({"keyup", "Left", "key", "ctrl+r"});
    REQUIRE(eventually(shows_title));

    // At three quarters of the size the fonts are rebuilt, and the menu bar must still be drawn.
    const u32 bar_colour = desktop.screen().pixels[0];
    desktop.xdotool({"key", "ctrl+minus"});
    REQUIRE(eventually([&] {
        const Picture screen = desktop.screen();
        return screen.pixels[20 * screen_width] == bar_colour &&
               screen.pixels[26 * screen_width] != bar_colour;
    }));

    desktop.xdotool({"key", "F8", "m", "ctrl+q"});
    CHECK(scarab.exit_status() == 0);
    CHECK(std::filesystem::exists(home / "scarab/screenshots/scarab-sample-001.png"));
    CHECK(ui::load_settings(home / "scarab/settings.json")->muted);
}

TEST_CASE("With no display Scarab says so and names the command that needs none", "[ui]") {
    const test::ScratchFolder home;
    test::Process scarab{scarab_command(home, {SCARAB_PROGRAM}), home / "log"};

    CHECK(scarab.exit_status() == 1);
    CHECK(scarab.output().find("there is no display. `scarab run`") != std::string::npos);
}
