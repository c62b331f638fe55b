#include "ui/settings.hpp"

#include <SDL_gamecontroller.h>

#include "support/catch.hpp"
#include "support/environment.hpp"
#include "ui/input/remapper.hpp"

namespace scarab::ui {

namespace {

void check_settings_sample(const char* sample, const Settings& expected) {
    const test::ScratchFolder scratch;
    std::filesystem::copy(test::project_path(sample), scratch / "old.json");
    REQUIRE(save_settings(scratch / "new.json", expected));
    for (const char* name : {"old.json", "new.json"}) {
        const auto settings = load_settings(scratch / name);
        REQUIRE(settings);
        CHECK(*settings == expected);
    }
}

}  // namespace

TEST_CASE("Controls, picture and time are read and written by name", "[ui]") {
    using enum Device;
    Settings expected;
    expected.run_ahead = 2;
    expected.rewind_megabytes = 512;
    expected.picture = {.integer_scaling = true, .border = true, .composite = true};
    Bindings& bindings = expected.bindings;
    bindings.controllers[1] = "Arcade Stick";
    bindings.bind({0, Controller, Button::Z}, half_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, true));
    bindings.bind({0, Controller, Button::Mode}, half_axis(SDL_CONTROLLER_AXIS_RIGHTY, false));
    bindings.bind({0, Keyboard, Button::A}, SDL_SCANCODE_Z);
    bindings.bind({0, Keyboard, Button::B}, SDL_SCANCODE_NONUSBACKSLASH);
    bindings.bind({0, Keyboard, Button::Mode}, no_source);
    bindings.bind({1, Keyboard, Button::Start}, SDL_SCANCODE_SPACE);
    check_settings_sample("tests/fixtures/window/settings-with-controls-version-1.json", expected);
}

TEST_CASE("The console, and each game's choices, are read and written by name", "[ui]") {
    Settings expected;
    expected.low_pass = LowPass::Model2;
    expected.tmss = true;
    expected.bindings.bind({4, Device::Keyboard, Button::Start}, SDL_SCANCODE_SPACE);
    expected.games["/games/hack.bin"] = {.region = Region::Japan,
                                         .pad = PadKind::SixButton,
                                         .ports = *Ports::parse("team-player,mouse"),
                                         .fm = ym2612::Model::Ym3438,
                                         .board = "sram",
                                         .lock_on = "/games/upper.bin",
                                         .lock_on_patch = "/games/patch.bin"};
    check_settings_sample("tests/fixtures/window/settings-with-games-version-1.json", expected);
}

TEST_CASE("A key that is in use is exchanged, and a function key is refused", "[ui]") {
    Settings settings;
    Remapper remapper{settings};
    remapper.activate({2, 0});
    remapper.take_key({SDL_SCANCODE_F5, SDLK_F5, 0, 0});
    CHECK(remapper.is_listening());
    CHECK(settings == Settings{});

    remapper.take_key({SDL_SCANCODE_UP, SDLK_UP, 0, 0});
    CHECK(settings.bindings.at({1, Device::Keyboard, Button::Up}) == SDL_SCANCODE_UP);
    CHECK(settings.bindings.at({0, Device::Keyboard, Button::Up}) == SDL_SCANCODE_KP_8);
    CHECK(remapper.warning() == "Up was player 1's Up, which now has Num 8. ");

    remapper.activate({2, BindingCell::defaults_row});
    CHECK(settings == Settings{});
}

TEST_CASE("All twelve buttons are set in turn, and the other controller keeps its own", "[ui]") {
    Settings settings;
    Remapper remapper{settings};
    remapper.activate({1, BindingCell::set_all_row});
    for (const Button button : all_buttons) {
        REQUIRE(remapper.is_listening());
        remapper.take_controller(static_cast<Source>(button));
    }
    CHECK_FALSE(remapper.is_listening());
    for (const Button button : all_buttons) {
        CHECK(settings.bindings.at({0, Device::Controller, button}) == static_cast<Source>(button));
        const Slot other{1, Device::Controller, button};
        CHECK(settings.bindings.at(other) == Bindings{}.at(other));
    }
}

TEST_CASE("Integer scaling counts lines, keeps the shape and shrinks only when it must", "[ui]") {
    const auto size = [](int width, int height, const PictureOptions& options, PixelSize room) {
        PictureLook look;
        const Picture picture{width, height,
                              std::vector<u32>(static_cast<std::size_t>(width) * height)};
        CHECK(look.update(picture, VideoStandard::Ntsc, options));
        CHECK_FALSE(look.update(picture, VideoStandard::Ntsc, options));
        return look.size_in(room);
    };
    const PictureOptions whole{.integer_scaling = true};
    CHECK(size(320, 224, {}, {1280, 686}) == PixelSize{896, 686});
    CHECK(size(320, 224, whole, {1280, 686}) == PixelSize{878, 672});
    CHECK(size(256, 224, whole, {1280, 686}) == PixelSize{878, 672});
    CHECK(size(320, 448, whole, {1280, 686}) == PixelSize{878, 672});
    CHECK(size(320, 224, whole, {877, 686}) == PixelSize{585, 448});
    CHECK(size(320, 224, whole, {1280, 98}) == PixelSize{128, 98});
    CHECK(size(320, 224, {true, true, true, true}, {1280, 686}) == PixelSize{694, 486});
}

}  // namespace scarab::ui
