#include "player/player.hpp"

#include "machine/machine.hpp"
#include "player/battery_file.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/rom_image.hpp"

namespace scarab {
namespace {

TEST_CASE("The header chooses region and pads unless the user does") {
    const test::ScratchFolder folder;
    REQUIRE(
        write_file(folder / "game.bin", test::RomImage{}.text(0x1F0, "E").text(0x190, "J6").bytes));
    PlayOptions options;
    const auto automatic = Player::open(folder / "game.bin", options);
    CHECK((*automatic)->region() == Region::Europe);
    CHECK((*automatic)->pad_kind() == PadKind::SixButton);
    CHECK((*automatic)->title() == "game.bin");

    options.region = Region::Japan;
    options.pad = PadKind::ThreeButton;
    const auto chosen = Player::open(folder / "game.bin", options);
    CHECK((*chosen)->region() == Region::Japan);
    CHECK((*chosen)->pad_kind() == PadKind::ThreeButton);
}

TEST_CASE("A board with other save memory leaves the battery file alone") {
    const test::ScratchFolder folder;
    const auto rom = test::assemble_cartridge(folder, "1: addq.b #1,0x200001\n bra.s 1b");
    PlayOptions options;
    options.battery_folder = folder / "saves";
    const auto open_on = [&](std::optional<std::string> board) {
        options.board = std::move(board);
        return std::move(*Player::open(rom, options));
    };
    const auto usual = open_on({});
    CHECK(open_on("ea-x24c01")->battery_file()->string().ends_with(".ea-x24c01.srm"));
    const auto alike = open_on("undeclared-sram");
    CHECK(alike->battery_file() == usual->battery_file());

    // A state from a board that saves alike goes on saving.
    REQUIRE(write_file(folder / "a.state", alike->state()));
    REQUIRE(usual->load_state(folder / "a.state", false));
    usual->next_frame({});
    REQUIRE(usual->store_battery_save());
    CHECK(usual->board_name() == "undeclared-sram");
    CHECK(std::filesystem::exists(*usual->battery_file()));
}

TEST_CASE("Each cartridge that is locked on makes another game, with slots of its own") {
    const test::ScratchFolder folder;
    REQUIRE(write_file(folder / "low.bin", test::RomImage{}.text(0x150, "LOW").bytes));
    REQUIRE(write_file(folder / "top.bin", test::RomImage{}.text(0x150, "TOP").bytes));
    PlayOptions options;
    options.board = "lock-on";
    const auto alone = Player::open(folder / "low.bin", options);
    options.lock_on = folder / "top.bin";
    const auto pair = Player::open(folder / "low.bin", options);
    CHECK((*alone)->shelf() == "low/low");
    CHECK((*pair)->shelf() == "low/low+top");
    REQUIRE(write_file(folder / "a.state", (*pair)->state()));
    CHECK_THAT((*alone)->load_state(folder / "a.state", false).error().message,
               Catch::Contains("for another game: \"LOW + TOP\""));
}

TEST_CASE("A battery save carries over and a short file is filled up as fresh") {
    const test::ScratchFolder folder;
    const auto rom = test::assemble_cartridge(folder, "addq.b #2,0x200001\n idle");
    PlayOptions options;
    options.battery_file = folder / "saves/game.srm";
    const auto play = [&] {
        const auto player = Player::open(rom, options);
        (*player)->next_frame({});
        REQUIRE((*player)->store_battery_save());
        return test::read_bytes(*options.battery_file);
    };
    CHECK(play()[1] == 1);
    CHECK(play()[1] == 3);

    std::filesystem::copy_file(test::project_path("tests/fixtures/battery-trimmed.srm"),
                               *options.battery_file,
                               std::filesystem::copy_options::overwrite_existing);
    const Bytes saved = play();
    CHECK(saved.size() == 0x4000);
    CHECK(load_be32(saved.data()) == 0xFF12FF20);
    CHECK(saved.back() == 0xFF);
    CHECK(test::read_bytes(folder / "saves/game.srm.bak") ==
          test::read_bytes(test::project_path("tests/fixtures/battery-trimmed.srm")));
}

TEST_CASE("Games that share a file name or a title keep their battery saves apart") {
    const auto name = [](const char* rom, const char* title) {
        RomHeader header;
        header.overseas_title = title;
        return usual_battery_name(rom, header).string();
    };
    CHECK(name("/a/game.bin", "Cave Story MD") == "cave-story-md/game.srm");
    CHECK(name("/b/game.md", "../Pong! 2") == "pong-2/game.srm");
    CHECK(name("/b/game.md", "..") == "untitled/game.srm");
    CHECK(name("/knight/out/rom.bin", "SAMPLE PROGRAM") == "sample-program/knight-rom.srm");
    CHECK(name("/cube/out/release/rom.bin", "SAMPLE PROGRAM") == "sample-program/cube-rom.srm");
}

TEST_CASE("Frames that end inside one DMA come out one at a time") {
    const test::ScratchFolder folder;
    const auto player = Player::open(
        test::assemble_cartridge(folder, "vdp_register 1, 0x54\n dma 0, 0\n idle"), {});
    (*player)->next_frame({});
    for (int frame = 1; frame < 20; ++frame) {
        const std::size_t samples = (*player)->next_frame({}).sound.size();
        CHECK((samples == 888 || samples == 889));
    }
    CHECK((*player)->machine().state().schedule.frame == 20);
}

TEST_CASE("A state from after a DMA that ended in mid-picture leads to the whole picture") {
    const test::ScratchFolder folder;
    const auto rom = test::assemble_cartridge(folder, R"(
        vdp_register 0, 4
        vdp_register 1, 0x54
        vdp_register 7, 1
        move.l  #0xC0020000,VDP_CTRL
        move.w  #0x00E,VDP_DATA
1:      dma     0xFF0000, 0x2800
        move.w  #20000,d0
2:      dbra    d0,2b
        bra     1b)");
    const auto original = std::move(*Player::open(rom, {}));
    original->next_frame({});
    int in_mid_picture = 0;
    for (int frame = 1; frame < 20; ++frame) {
        INFO(frame);
        const vdp::Beam beam = original->machine().state().vdp.beam;
        in_mid_picture += beam.v > 20 && beam.v < 200 ? 1 : 0;
        const Bytes state = original->state();
        const auto copy = std::move(*Player::open(rom, {}));
        REQUIRE(copy->load_state("state", false, &state));
        CHECK(copy->frames_played() == frame);
        CHECK((copy->next_frame({}).picture.pixels == original->next_frame({}).picture.pixels));
    }
    CHECK(in_mid_picture > 0);
}

}  // namespace
}  // namespace scarab
