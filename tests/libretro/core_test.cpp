#include <random>
#include <sstream>

#include "debugger/busy_program.hpp"
#include "formats/picture.hpp"
#include "front_end.hpp"
#include "player/player.hpp"
#include "player/saved_state.hpp"
#include "promises/pinned_list.hpp"
#include "sample/sample_cartridge.hpp"
#include "support/rom_image.hpp"

namespace scarab::libretro {
namespace {

std::unique_ptr<SavedState> parsed_state(const FrontEnd& front) {
    auto state = parse_state_file(front.state());
    REQUIRE(state);
    return std::move(*state);
}

TEST_CASE("The core exports the functions of libretro.h and nothing else") {
    const test::ScratchFolder folder;
    const test::Outcome listed =
        test::run_command(folder.path(), SCARAB_NM " -D --defined-only -P '" SCARAB_CORE "'");
    std::istringstream lines{listed.output};
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count) {
        CHECK(line.starts_with("retro_"));
    }
    CHECK(count == 25);
}

TEST_CASE("The core's info file agrees with the core") {
    const FrontEnd front;
    retro_system_info info{};
    CORE(front, retro_get_system_info)(&info);
    const std::string file{
        text_of(test::read_bytes(std::filesystem::path{SCARAB_CORE}.replace_extension(".info")))};
    for (const auto& [key, value] : {std::pair{"corename", info.library_name},
                                     std::pair{"display_version", info.library_version},
                                     std::pair{"supported_extensions", info.valid_extensions}}) {
        CHECK(file.find(std::string{key} + " = \"" + value + '"') != std::string::npos);
    }
    CHECK(CORE(front, retro_api_version)() == RETRO_API_VERSION);
}

TEST_CASE("The core gives the pictures and sound that the player gives") {
    const bool is_sample = GENERATE(true, false);
    const Bytes rom = is_sample ? Bytes{sample_rom().begin(), sample_rom().end()}
                                : cartridge_of(debugger::busy_program());
    const test::ScratchFolder folder;
    REQUIRE(write_file(folder / "game.bin", rom));
    FrontEnd front;
    PlayOptions options;
    if (GENERATE(false, true)) {
        options.region = Region::Europe;
        options.pad = PadKind::SixButton;
        options.fm = ym2612::Model::Ym3438;
        options.low_pass = LowPass::Model2;
        options.power_on = PowerOn{1};
        front.choose("scarab_region", "eu");
        front.choose("scarab_pad", "6");
        front.choose("scarab_fm", "ym3438");
        front.choose("scarab_filter", "model2");
        front.choose("scarab_power_on", "random");
    }
    front.load(rom);
    const auto player = Player::open(folder / "game.bin", options);
    REQUIRE(player);
    CHECK(front.av_info.timing.fps == Approx((*player)->frame_rate()));
    CHECK(front.av_info.timing.sample_rate == Approx((*player)->sample_rate()));

    std::mt19937 random{1};
    for (int frame = 0; frame < 90; ++frame) {
        const Pads pads{Buttons{static_cast<u16>(random() % 256)}};
        front.hold(pads[0]);
        const Frame& expected = (*player)->next_frame(pads);
        REQUIRE((front.run().picture.pixels == expected.picture.pixels));
        REQUIRE((front.frame.sound == expected.sound));
    }
    CHECK(front.messages.empty());
}

TEST_CASE("The core refuses what is no game, and then takes one") {
    FrontEnd front;
    CHECK_FALSE(CORE(front, retro_load_game)(nullptr));
    CHECK_FALSE(front.try_load({}));
    CHECK(front.was_told("game.md: the file is empty"));
    CHECK_FALSE(front.try_load(Bytes(0x8000, '%')));
    CHECK(front.was_told("game.md: not a Genesis ROM"));
    front.takes_true_colour = false;
    CHECK_FALSE(front.try_load(test::RomImage{}.bytes));
    front.takes_true_colour = true;

    CORE(front, retro_run)();
    CORE(front, retro_reset)();
    CORE(front, retro_cheat_set)(0, true, "FF0000:0001");
    CHECK(CORE(front, retro_serialize_size)() == 0);
    CHECK(front.memory(RETRO_MEMORY_SYSTEM_RAM).data() == nullptr);

    Bytes first_state;
    for (int round = 0; round < 4; ++round) {
        front.load(test::RomImage{}.bytes);
        front.run(2);
        first_state = round == 0 ? front.state() : first_state;
        CHECK((front.state() == first_state));
        CORE(front, retro_cheat_set)(0, true, "FF0000:0001");
        CORE(front, retro_unload_game)();
    }
}

TEST_CASE("Each version of the options interface gets the same options") {
    const auto newest = FrontEnd{2}.choices;
    CHECK(FrontEnd{1}.choices == newest);
    CHECK(FrontEnd{0}.choices == newest);
}

TEST_CASE("The options' keys, values and defaults are those that were promised") {
    test::Names found;
    const FrontEnd front;
    for (const auto& [key, values] : front.choices) {
        found[key].insert(values.begin(), values.end());
        found["(defaults)"].insert(key + '=' + values.front());
    }
    test::check_pinned("core_options.txt", found);
}

TEST_CASE("A change of size is a change of geometry, and the border fits the largest") {
    FrontEnd front;
    front.load(cartridge_of("vdp_register 1, 0x44\n idle"));
    front.run(3);
    CHECK(front.frame.picture.width == 256);
    CHECK(front.av_info.geometry.aspect_ratio == Approx(64.0 / 49).epsilon(0.001));
    CHECK(front.geometry_changes == 1);
    front.choose("scarab_shape", "square");
    front.run();
    CHECK(front.av_info.geometry.aspect_ratio == Approx(256.0 / 224));
    CHECK(front.timing_changes == 0);

    front.choose("scarab_region", "eu");
    front.choose("scarab_border", "enabled");
    front.load(cartridge_of("vdp_register 1, 0x4C\n vdp_register 12, 0x87\n idle"));
    front.run(4);
    CHECK(front.frame.picture.width == static_cast<int>(front.av_info.geometry.max_width));
    CHECK(front.frame.picture.height == static_cast<int>(front.av_info.geometry.max_height));
}

TEST_CASE("Restart presses reset, or switches on another console if the options ask for one") {
    FrontEnd front;
    front.load(cartridge_of("addq.w #1,0xFF0000\n addq.b #2,0x200001\n idle"));
    front.run();
    CORE(front, retro_reset)();
    front.choose("scarab_region", "eu");
    front.run();
    CHECK(front.word(0xFF0000) == 2);
    CHECK(CORE(front, retro_get_region)() == RETRO_REGION_NTSC);
    const Bytes american = front.state();

    CORE(front, retro_reset)();
    front.run(2);
    CHECK(front.word(0xFF0000) == 1);
    CHECK(front.memory(RETRO_MEMORY_SAVE_RAM)[1] == 5);
    CHECK(CORE(front, retro_get_region)() == RETRO_REGION_PAL);
    CHECK(front.av_info.timing.fps == Approx(49.7015));

    REQUIRE(front.restore(american));
    front.run();
    CHECK(front.av_info.timing.fps == Approx(59.9227));
    CHECK(front.timing_changes == 2);
}

TEST_CASE("A console that locks up says why, once") {
    FrontEnd front;
    front.choose("scarab_tmss", "enabled");
    front.load(cartridge_of("vdp_register 1, 0x44\n idle"));
    front.run(3);
    CHECK(front.messages.size() == 1);
    CHECK(front.was_told("SEGA"));
}

TEST_CASE("Each user's buttons reach the pad that the devices give them") {
    struct Case {
        const char* first;
        const char* second;
        std::string_view ports;
        std::vector<unsigned> users;  // of each pad
        int buttons_of_last;
    };
    const Case tried = GENERATE(values<Case>({
        {"Pad", "Pad", "pad,pad", {0, 1}, 3},
        {"3-Button Pad", "6-Button Pad", "pad,pad", {0, 1}, 6},
        {"None", "6-Button Pad", "none,pad", {1}, 6},
        {"Mouse", "Mouse", "pad,mouse", {0}, 3},
        {"Team Player, 3 Buttons", "6-Button Pad", "team-player,pad", {0, 1, 2, 3, 4}, 6},
        {"Pad", "Team Player, 6 Buttons", "pad,team-player", {0, 1, 2, 3, 4}, 6},
        {"4-Way Play, 6 Buttons", "Pad", "4-way-play,4-way-play", {0, 1, 2, 3}, 6},
        {"Pad", "4-Way Play, 6 Buttons", "4-way-play,4-way-play", {0, 1, 2, 3}, 6},
    }));
    INFO(tried.first << " and " << tried.second);
    FrontEnd front;
    CORE(front, retro_set_controller_port_device)(0, front.devices.at(tried.first));
    front.load(test::RomImage{}.bytes);
    CORE(front, retro_set_controller_port_device)(1, front.devices.at(tried.second));
    CORE(front, retro_set_controller_port_device)(7, RETRO_DEVICE_LIGHTGUN);
    for (unsigned user = 0; user < most_pads; ++user) {
        front.hold({static_cast<u16>(1U << user)}, user);
    }
    front.run();

    const controller::IoChip io = parsed_state(front)->machine.io;
    CHECK(io.plugged.text() == tried.ports);
    for (std::size_t pad = 0; pad < tried.users.size(); ++pad) {
        CHECK(io.pads[pad].buttons.mask == 1U << tried.users[pad]);
    }
    CHECK(button_count(io.pads[tried.users.size() - 1].kind) == tried.buttons_of_last);
    CHECK(
        std::ranges::count(front.descriptors, tried.users.back(), &retro_input_descriptor::port) ==
        (tried.buttons_of_last == 6 ? 12 : 8));
}

TEST_CASE("Six buttons, opposite directions and the mouse reach the console") {
    FrontEnd front;
    front.load(test::RomImage{}.bytes);
    front.choose("scarab_pad", "6");
    for (unsigned button = 0; button < button_letters.size(); ++button) {
        front.hold({static_cast<u16>(1U << button)});
        front.run();
        CHECK(parsed_state(front)->machine.io.pads[0].buttons.mask == 1U << button);
    }

    front.choose("scarab_opposite_directions", "cancel");
    front.hold({0b1'1101});
    CORE(front, retro_set_controller_port_device)(1, RETRO_DEVICE_MOUSE);
    front.inputs[{1, RETRO_DEVICE_MOUSE, RETRO_DEVICE_ID_MOUSE_X}] = -1000;
    front.inputs[{1, RETRO_DEVICE_MOUSE, RETRO_DEVICE_ID_MOUSE_Y}] = 7;
    front.inputs[{1, RETRO_DEVICE_MOUSE, RETRO_DEVICE_ID_MOUSE_RIGHT}] = 1;
    front.run();
    const controller::IoChip io = parsed_state(front)->machine.io;
    CHECK(io.pads[0].buttons.mask == 0b1'0001);
    CHECK(io.mouse.pending == MouseInput{-255, 7, 0b10});
}

}  // namespace
}  // namespace scarab::libretro
