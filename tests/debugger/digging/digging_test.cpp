#include <fmt/core.h>

#include <random>

#include "debugger/debugged.hpp"
#include "debugger/digging/graphics.hpp"
#include "debugger/digging/rom_edits.hpp"
#include "debugger/replies.hpp"
#include "formats/chopper.hpp"
#include "formats/rom_patch.hpp"

namespace scarab::debugger {
namespace {

// Eight Chopper frames, laid out by the format's description, and a Kosinski block.
constexpr std::string_view buried_program = R"(
idle:   bra.s   idle
        .macro  part shape, x, y, tiles
        .word   \shape
        .byte   0x80 + \x, 0x80 + \y
        .byte   0x95, (\tiles >> 1) & 255, 0x96, \tiles >> 9, 0x97, 0
        .word   0
        .endm
table:  .irp    n, 0, 1, 2, 3, 4, 5, 6, 7
        .long   frames + 30 * \n
        .endr
        .long   -1
big:    .word   0x9340, 0x9400, 128, 0x0500
        .byte   16, 16
small:  .word   0x9310, 0x9400, 32, 0
        .byte   8, 8
frames: .irp    n, 0, 1, 2, 3, 4, 5, 6, 7
        .word   1
        .byte   0x7C, 0x70, 0x84 + \n, 0x80
        part    small, -4, -4, 0x2080
        part    big, -8, -16, 0x2000
        .endr
packed: .byte   0x93, 0, 0x12, 0x34, 0xFE, 0, 0xF0, 0
text:   .ascii  "HELLO WORLD."
        .org    0x2000
        .irp    colour, 1, 2, 3, 4, 5
        .fill   32, 1, \colour * 0x11
        .endr
)";

struct Dug : Debugged {
    Dug() : Debugged{buried_program} {}

    [[nodiscard]] Reply command(const std::string& line) const {
        return reply_from(*session, line);
    }
    [[nodiscard]] std::string path(std::string_view name) const { return folder / name; }
    [[nodiscard]] std::string words() const {
        return std::string{text_of(session->inspector().peek_range(place("text"), 11))};
    }
    void type(u32 offset, std::string_view letters) const {
        REQUIRE(session->write(place("text") + offset, bytes_of(letters)));
    }
    [[nodiscard]] bool is_in_step() const {
        return runs_out_of_step(session->rom_edits(), session->player()).empty();
    }
};

TEST_CASE("A Chopper frame is its parts, the first in front, with tiles column by column") {
    const Dug game;
    const digging::FlatRom rom{game->inspector()};
    const auto table = chopper::read_table(rom.bytes());
    REQUIRE(table);
    CHECK(table->offset == game.place("table").address);
    REQUIRE(table->frames.size() == 8);
    const chopper::Frame frame = chopper::read_frame(rom.bytes(), table->frames[2]).value();
    CHECK(frame.collision == PixelArea{-4, -16, 10, 16});
    CHECK(frame.bounds() == PixelArea{-8, -16, 16, 20});
    const IndexedPicture picture = draw_frame(rom.bytes(), frame, frame.bounds(), {});
    CHECK(Bytes{picture.at(0, 0), picture.at(0, 8), picture.at(8, 0), picture.at(15, 8),
                picture.at(4, 12), picture.at(0, 19)} == Bytes{1, 2, 3, 4, 5, 0});

    CHECK_THAT(game.command("chopper 2").text, Catch::Contains("collision 10x16 at -4,-16"));
    CHECK(game.command("chopper 8").failed);
    CHECK(game.command("chopper table text").failed);
    CHECK_FALSE(game.command("chopper line 0 to " + game.path("all")).failed);
    CHECK(std::filesystem::exists(game.folder / "all/frame-0007.png"));
    CHECK_THAT(std::string{text_of(test::read_bytes(game.folder / "all/frames.json"))},
               Catch::Contains(R"("collision":{"x":-4,"y":-16,"width":15,"height":16})"));
}

TEST_CASE("Damaged Chopper data gives fewer frames, and each of those can be drawn") {
    const Dug game;
    const std::span<const u8> file = game->player().machine().rom().file();
    const u32 first = game.place("table").address;
    const u32 size = game.place("packed").address - first;
    std::mt19937 random{5};
    std::size_t frames = 0;
    for (int round = 0; round < 300; ++round) {
        Bytes rom{file.begin(), file.end()};
        rom[first + random() % size] = random();
        const auto table = chopper::read_table(rom, first);
        for (const u32 offset : table ? table->frames : std::vector<u32>{}) {
            const chopper::Frame frame = chopper::read_frame(rom, offset).value();
            frames += draw_frame(rom, frame, frame.bounds(), {}).pixels.empty() ? 0 : 1;
        }
    }
    CHECK((frames > 300 && frames < 8 * 300));
}

TEST_CASE("A block unpacks from the ROM as it is edited, and from RAM") {
    const Dug game;
    CHECK_THAT(game.command("unpack packed kosinski").json,
               Catch::Contains(R"("format":"kosinski","packed_size":8,"size":6)"));
    CHECK_THAT(game.command("unpack packed").text, Catch::Contains("no RNC header"));
    CHECK_THAT(game.command("unpack packed zip").text, Catch::Contains("FORMAT is one of"));
    REQUIRE(game->assign("[packed+2].b", 0x56));
    REQUIRE(
        game->write(game.place("$FF1000"), game->inspector().peek_range(game.place("packed"), 8)));
    for (const char* address : {"packed", "$FF1000"}) {
        REQUIRE_FALSE(
            game.command(fmt::format("unpack {} kosinski to {}", address, game.path("out")))
                .failed);
        CHECK(test::read_bytes(game.folder / "out") == Bytes{0x56, 0x34, 0x56, 0x34, 0x56, 0x34});
    }
    CHECK(game.command("unpack packed kosinski to " + game.options.rom->string()).failed);
    CHECK_THAT(game.command("scan").json, Catch::Contains(R"("blocks":[])"));
}

TEST_CASE("Any memory is drawn as tiles or as a map, in the chosen colours") {
    const Dug game;
    const Inspector inspector = game->inspector();
    REQUIRE(game->assign("[vram:$20].w", 0x7000));
    REQUIRE(game->assign("[cram:$4E].w", 0x000E));
    REQUIRE(game->assign("[$FF0002].w", 0x2001));
    const digging::Material ram{*digging::spot_named(inspector, game.place("$FF0000"))};
    const auto map =
        draw_material(inspector, ram, 0, 4, {true, 2}, digging::vram_material(inspector),
                      {digging::PaletteChoice::Kind::Cram, 1});
    REQUIRE(map);
    CHECK(map->at(8, 0) == 16 + 7);
    CHECK(map->colours[16 + 7] == colour_of_cram(0x000E));

    const std::string file = game.path("sheet.png");
    CHECK_THAT(game.command(fmt::format("graphics $2000 160 {} width 2 tall 2", file)).json,
               Catch::Contains(R"("width":16,"height":32)"));
    CHECK_THAT(
        game.command(
                fmt::format("graphics packed kosinski {} tiles $2000 width 1 palette text", file))
            .json,
        Catch::Contains(R"("width":8,"height":24)"));
    CHECK(game.command(fmt::format("graphics $C00000 32 {}", file)).failed);
}

TEST_CASE("Edits of the ROM are undone and redone in order, and other edits are not among them") {
    const Dug game;
    game.type(0, "J");
    game.run();
    game.type(6, "EARTH");
    REQUIRE(game->assign("[$FF0000].w", 5));
    game->set_cheats({*parse_cheat("002000:1234")});
    game.run();
    CHECK(game->rom_edits().bytes_changed() == 5);
    CHECK(game.is_in_step());

    REQUIRE(game->undo_rom_edit());
    CHECK(game.words() == "JELLO WORLD");
    REQUIRE(game->undo_rom_edit());
    CHECK(game.words() == "HELLO WORLD");
    CHECK_FALSE(game->undo_rom_edit());
    REQUIRE(game->redo_rom_edit());
    CHECK_THAT(game.command("edits").json, Catch::Contains(R"("length":1,"old":[72],"new":[74])"));
    game.type(1, "I");
    CHECK_FALSE(game->redo_rom_edit());
    CHECK_FALSE(game.command("edits revert text+1").failed);
    CHECK(game.words() == "HELLO WORLD");
    CHECK_FALSE(game.command("edits undo").failed);
    CHECK(game.words() == "JILLO WORLD");
}

TEST_CASE("A saved patch turns the ROM's file into the edited ROM, and the file stays") {
    const Dug game;
    const Bytes original = test::read_bytes(*game.options.rom);
    CHECK(game.command("save-patch " + game.path("none.ips")).failed);
    game.type(6, "EARTH");
    CHECK_FALSE(game.command("edits checksum").failed);
    for (const char* name : {"edits.ips", "edits.BPS"}) {
        REQUIRE_FALSE(game.command("save-patch " + game.path(name)).failed);
        const auto patched =
            apply_rom_patch(original, test::read_bytes(game.folder / name), 1 << 20);
        REQUIRE(patched);
        CHECK(*patched == game->inspector().peek_range({}, original.size()));
        CHECK(compute_checksum(*patched) == parse_rom_header(*patched).checksum);
    }
    CHECK(game.command("save-patch " + game.path("edits.txt")).failed);
    CHECK(test::read_bytes(*game.options.rom) == original);
}

TEST_CASE("Edits of the ROM outlast going back and loading a state, and can be put in again") {
    const Dug game;
    game.run();
    REQUIRE(game->save_state(game.folder / "before"));
    game.type(0, "J");
    game.run();
    REQUIRE(game->save_state(game.folder / "after"));
    REQUIRE(game->go_to_frame(5));
    CHECK_FALSE(game.is_in_step());
    REQUIRE(game->load_state(game.folder / "before", false));
    CHECK_THAT(game.log(), Catch::Contains("runs without your ROM edits"));
    CHECK(game.words() == "HELLO WORLD");
    REQUIRE(apply_rom_edits(*game.session));
    CHECK(game.words() == "JELLO WORLD");

    REQUIRE(revert_all_rom_edits(*game.session));
    REQUIRE(game->load_state(game.folder / "after", false));
    CHECK(game->rom_edits().bytes_changed() == 1);
    CHECK(game.is_in_step());
}

TEST_CASE("Edits of a banked ROM go by its offsets, and each is put in while its bank is") {
    Debugged game{R"(
        move.b  #8,0xA130FF
eight:  move.b  #9,0xA130FF
nine:   idle
        .org    0x400000
        .word   8
        .org    0x480000
        .word   9)"};
    game.run_to("eight");
    REQUIRE(game->assign("[$380000].w", 0x88));
    game.run_to("nine");
    REQUIRE(game->assign("[$380000].w", 0x99));
    const nlohmann::json edits = json_from(*game.session, "edits")["edits"];
    CHECK(edits[0]["offset"] == 0x400001);
    CHECK(edits[1]["offset"] == 0x480001);

    const Bytes original = test::read_bytes(*game.options.rom);
    Bytes expected = original;
    expected[0x400001] = 0x88;
    expected[0x480001] = 0x99;
    for (const PatchFormat format : {PatchFormat::Ips, PatchFormat::Bps}) {
        CHECK((*apply_rom_patch(original, *game->rom_edits().patch(format), 8 << 20) == expected));
    }

    REQUIRE(game->reload());
    CHECK_THAT(game.log(), Catch::Contains("in banks that are switched out"));
    game.run_to("eight");
    CHECK_THAT(reply_from(*game.session, "edits apply").text,
               Catch::Contains("$480001 switched out now"));
    CHECK(game.value("[$380000].w") == 0x88);
    game.run_to("nine");
    CHECK(json_from(*game.session, "edits apply")["in_force"] == true);
    CHECK(game.value("[$380000].w") == 0x99);

    CHECK(json_from(*game.session, "edits revert $480001")["count"] == 1);
    CHECK(game.value("[$380000].w") == 9);
}

TEST_CASE("Edits of the ROM outlast a power cycle and the session, but stay with their build") {
    Dug game;
    game.options.projects_folder = game.folder / "projects";
    game.open();
    game.type(0, "J");
    REQUIRE(game->reload());
    CHECK(game.words() == "JELLO WORLD");
    REQUIRE(game->store());

    game.options.scripted = true;
    game.open();
    CHECK(game.words() == "HELLO WORLD");
    game.options.scripted = false;
    game.open();
    CHECK(game.words() == "JELLO WORLD");
    CHECK_THAT(game.log(), Catch::Contains("The ROM has your edits: 1 byte"));

    const Bytes original = test::read_bytes(*game.options.rom);
    Bytes rebuilt = original;
    ++rebuilt.back();
    REQUIRE(write_file(*game.options.rom, rebuilt));
    REQUIRE(game->reload());
    CHECK(game.words() == "HELLO WORLD");
    CHECK_THAT(game.log(), Catch::Contains("do not carry over to another build. They are kept in"));

    REQUIRE(write_file(*game.options.rom, original));
    game.open();
    REQUIRE(game->undo_rom_edit());
    REQUIRE(game->store());
    game.open();
    CHECK(game.words() == "HELLO WORLD");
}

}  // namespace
}  // namespace scarab::debugger
