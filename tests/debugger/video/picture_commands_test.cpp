#include <fmt/core.h>

#include "../debugged.hpp"
#include "debugger/replies.hpp"
#include "debugger/video/layered_picture.hpp"
#include "debugger/video/screen.hpp"
#include "debugger/video/sprites.hpp"

namespace scarab::debugger::video {
namespace {

// A red cell at the top left of plane A, and a green sprite that each frame moves right. From line
// 100 on, plane A is scrolled so as to start again.
constexpr std::string_view moving_sprite_program = R"(
        vdp_register 0, 0x14
        vdp_register 1, 0x64
        vdp_register 2, 0x30
        vdp_register 4, 7
        vdp_register 5, 0x78
        vdp_register 10, 99
width:  vdp_register 12, 0x81
        vdp_register 13, 0x3F
        vdp_register 15, 2
        move.l  #0x40200000,VDP_CTRL
        move.l  #0x11111111,VDP_DATA
        move.l  #0x40000003,VDP_CTRL
        move.w  #1,VDP_DATA
        move.l  #0x70000003,VDP_CTRL
        move.l  #0x00900000,VDP_DATA
        move.w  #0x2001,VDP_DATA
        move.l  #0xC0020000,VDP_CTRL
        move.w  #0x00E,VDP_DATA
        move.l  #0xC0220000,VDP_CTRL
        move.w  #0x0E0,VDP_DATA
green:  move.w  #0x80,d7
        move.w  #0x2000,sr
wait:   bra.s   wait
on_frame:
        addq.w  #1,d7
        move.l  #0x70060003,VDP_CTRL
        move.w  d7,VDP_DATA
        move.l  #0x40000010,VDP_CTRL
        move.w  #0,VDP_DATA
moved:  rte
on_line:
        move.l  #0x40000010,VDP_CTRL
        move.w  #156,VDP_DATA
        rte
)";

struct ViewedGame : Debugged {
    ViewedGame() : Debugged{moving_sprite_program} {}

    Reply reply(const std::string& line) { return reply_from(*session, line); }
    nlohmann::json json(const std::string& line) { return json_from(*session, line); }
};

TEST_CASE("The picture's commands tell what the game set up, then and now, and change nothing") {
    ViewedGame game;
    game.run_to("green");
    CHECK(game.json("palettes")["colours"][17]["normal"] == 0x00FF00);
    game.run(Goal::Kind::Frames, 6);
    const auto before = std::make_unique<MachineState>(game.state());

    CHECK(game.json("planes a 0 0")["tile_address"] == 32);
    CHECK(game.json("planes b")["planes"][0]["address"] == 0xE000);
    CHECK(game.json("tiles 1")["sprites"] == nlohmann::json{0});
    CHECK(game.json("tiles 1")["pixels"][0] == "11111111");
    CHECK(game.json("tiles")["ranges"][1]["in_sprite"] == true);
    CHECK(game.json("sprites all")["sprites"].size() == 80);
    CHECK(game.json("sprites")["lines"][16]["pixels"] == 8);
    CHECK(game.json("vram-map")["overlaps"].empty());
    CHECK(game.json("vdp-registers")["fields"]["line_counter"]["text"] == "every 100 lines");
    CHECK(game.json("vdp-registers 12")["written"]["label"] == "width");
    CHECK(game.json("vdp-registers 17")["written"].is_null());
    for (const auto& [what, width] : {std::pair{"game", 320},
                                      {"a", 256},
                                      {"window", 512},
                                      {"tiles", 128},
                                      {"sprites", 256},
                                      {"palettes", 128},
                                      {"vram-map", 512}}) {
        const auto file = game.folder / fmt::format("{}.png", what);
        CHECK(game.json(fmt::format("save-png {} \"{}\"", what, file.string()))["width"] == width);
        CHECK(test::read_bytes(file).at(25) == 3);  // the colour type that has a palette
    }
    check_same(*before, game.state());

    const int x = game.json("sprites")["sprites"][0]["x"];
    game.json("goto-frame 3");
    CHECK(game.json("sprites")["sprites"][0]["x"] == x - 3);
}

TEST_CASE("The picture's commands refuse what does not exist") {
    ViewedGame game;
    const auto file = game.folder / "refused.png";
    const auto exporting = [&](std::string_view what, std::string_view rest = "") {
        return fmt::format("save-png {} \"{}\" {}", what, file.string(), rest);
    };
    for (const std::string& line : std::vector<std::string>{
             "planes c", "planes a 32 0", "planes a 0", "tiles 2048", "palettes 64 0", "palettes 1",
             "vdp-registers 24", "set vdp24 = 0", "set vdp7 = 256", "who-wrote vdp7", "save-png",
             exporting("game"), exporting("nothing"), exporting("tiles", "4"),
             exporting("sprites", "64"), exporting("a", "1"), exporting("game", "without"),
             exporting("game", "without a c"),
             fmt::format("save-png a \"{}\"", game.options.rom->string())}) {
        INFO(line);
        CHECK(game.reply(line).failed);
    }
    CHECK_FALSE(std::filesystem::exists(file));
}

TEST_CASE("Scrolling that a line interrupt changes is given as the frame was drawn") {
    ViewedGame game;
    game.run(Goal::Kind::Frames, 4);
    const nlohmann::json planes = game.json("planes a");
    CHECK(planes["as_drawn"] == true);
    const nlohmann::json& visible = planes["planes"][0]["visible"];
    CHECK(visible[0]["plane_y"] == 0);
    CHECK(visible[1]["y"] == 100);
    CHECK(visible[1]["plane_y"] == 0);
    CHECK(game->picture().pixels[std::size_t{100} * 320] == 0xFF0000);

    game.json("set vdp0 = 4");
    game.run(Goal::Kind::Frames, 2);
    CHECK(game.json("planes a")["as_drawn"] == false);
}

TEST_CASE("Hidden layers and sprite boxes are those of the picture on show") {
    ViewedGame game;
    game.run(Goal::Kind::Frames, 4);
    game.run_to("moved");
    const State behind = state_behind_picture(*game.session);
    const int x = sprites_of(behind).table[0].area.x;
    CHECK(game.json("sprites")["sprites"][0]["x"] == x + 1);

    const auto without = [&](vdp::HiddenLayers hidden) {
        return *Debugged::sure(indexed_screen(picture_without(*game.session, hidden), behind));
    };
    CHECK((without({}).at(x - 1, 16) == 0 && without({}).at(x, 16) == 17));
    const IndexedPicture no_sprites = without({.sprites = true});
    CHECK((no_sprites.at(0, 0) == 1 && no_sprites.at(x, 16) == 0));
    const IndexedPicture no_plane = without({.plane_a = true});
    CHECK((no_plane.at(0, 0) == 0 && no_plane.at(x, 16) == 17));
}

TEST_CASE("A picture that follows the game is the one that a replay draws, whatever is done") {
    ViewedGame game;
    LayeredPicture layered;
    const vdp::HiddenLayers hidden{.plane_a = true};
    CHECK(layered.of(*game.session, hidden).pixels.empty());
    for (const char* line :
         {"frame 3", "frame", "frame 2", "palettes 17 $E00", "frame", "frame", "step", "frame",
          "goto-frame 4", "frame", "set vdp12 = $87", "frame 6", "frame", "frame", "frame"}) {
        game.json(line);
        INFO(line << " in frame " << game.value("frame"));
        CHECK((layered.of(*game.session, hidden).pixels ==
               picture_without(*game.session, hidden).pixels));
    }
}

TEST_CASE("Edits of colours and VDP registers show, and are kept by replays and states") {
    ViewedGame game;
    game.run(Goal::Kind::Frames, 2);
    game.json("palettes 2 $FF00");
    game.json("set vdp7 = 2");
    game.run_to("moved");
    game.json("set vdp12 = 0");
    const auto file = game.folder / "edited.state";
    static_cast<void>(Debugged::sure(game->save_state(file)));
    game.run(Goal::Kind::Frames, 3);
    CHECK(game->picture().width == 256);
    CHECK(game->picture().pixels.back() == 0x0000FF);
    CHECK(game.json("who-wrote d7")["label"] == "on_frame");
    const auto after = std::make_unique<MachineState>(game.state());

    game.json("goto-frame 1");
    CHECK(game.value("vdp7") == 0);
    static_cast<void>(Debugged::sure(game->return_to_present()));
    check_same(*after, game.state());

    static_cast<void>(Debugged::sure(game->load_state(file, false)));
    game.run(Goal::Kind::Frames, 3);
    check_same(*after, game.state());
}

}  // namespace
}  // namespace scarab::debugger::video
