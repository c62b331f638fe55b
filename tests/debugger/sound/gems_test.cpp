#include <fmt/core.h>

#include "debugger/sound/gems_driver.hpp"
#include "formats/little_endian.hpp"
#include "sounding.hpp"

namespace scarab::debugger {
namespace {

// The 68000's side of the driver, from its description. The game sends a command in each of 30
// frames, and the last byte of each in the frame after. `lea` is how the library finds the ring.
std::string gems_game(std::string_view lea = "lea") {
    return fmt::format(R"(
        .macro  send values:vararg
        .irp    value, \values
        move.b  #\value,d0
        jsr     put
        .endr
        .endm
        take_z80_bus
        vdp_register 1, 0x44
        pea     samples.l
        move.l  #0x800,-(sp)
        move.l  #0x700,-(sp)
        pea     0x600.l
boot:   jsr     init
        send    0xFF, 4, 2, 0xFF, 0xFF
        send    0xFF, 99, 0xFF, 22
        moveq   #0,d7
play:   send    0xFF, 16
1:      btst    #3,VDP_CTRL + 1
        bne.s   1b
2:      btst    #3,VDP_CTRL + 1
        beq.s   2b
        move.w  #200,d0
3:      dbra    d0,3b
        move.b  d7,d0
        jsr     put
        addq.b  #1,d7
        cmp.b   #30,d7
        bne.s   play
        idle

        .org    0x1000
init:   send    0xFF, 11
        .irp    argument, 4, 8, 12, 16
        .irp    byte, 3, 2, 1
        move.b  \argument + \byte(sp),d0
        bsr     put
        .endr
        .endr
        rts
put:    {0}     0xA00036,a0
        {0}     0xA01B40,a1
        moveq   #0,d1
        move.b  (a0),d1
        move.b  d0,(a1,d1.w)
        addq.b  #1,d1
        and.b   #63,d1
        move.b  d1,(a0)
        rts

        .org    0x2000
samples:
        .byte   0x05, 36, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0
        .byte   0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
        .byte   0x88, 40, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0
        .byte   0x80, 0xFF, 0x80, 0x00, 0x21, 0xF0
)",
                       lea);
}

struct GemsGame : Debugged, Sounding {
    using Debugged::session;

    explicit GemsGame(const std::string& program = gems_game())
        : Debugged{program}, Sounding{*Debugged::session, Debugged::folder} {}
};

TEST_CASE("GEMS and its banks are recognised by the ROM's code, before the game has run",
          "[gems]") {
    GemsGame game;
    const auto driver = game.json("gems");
    CHECK(driver["library"] == game.value("put"));
    CHECK(driver["banks"] ==
          nlohmann::json{
              {"patches", 0x600}, {"envelopes", 0x700}, {"sequences", 0x800}, {"samples", 0x2000}});
}

TEST_CASE("GEMS with other code is recognised by its first command", "[gems]") {
    GemsGame game{".macro load address, register\nmove.l #\\address,\\register\n.endm\n" +
                  gems_game("load")};
    CHECK(game.json("gems")["found"] == false);
    game.check_refused("gems-commands", "does not seem to use GEMS");
    game.check_refused("gems-samples", "at ADDR");
    CHECK(game.json("gems-samples at samples")["samples"].size() == 3);
    // While it is still in the ring, and once that has gone round.
    for (const s64 frames : {2, 30}) {
        game.run(Goal::Kind::Frames, frames);
        CHECK(game.json("gems")["library"].is_null());
        CHECK(game.json("gems")["banks"]["samples"] == 0x2000);
    }
}

TEST_CASE("GEMS commands are named, with the code outside the library that sent them", "[gems]") {
    GemsGame game;
    game.run(Goal::Kind::Frames, 300);
    const auto commands = game.json("gems-commands last 100")["commands"];
    REQUIRE(commands.size() == 34);
    CHECK(commands[0]["name"] == "set banks");
    CHECK(commands[0]["sender"]["label"] == "boot");
    CHECK(commands[1]["arguments"] == nlohmann::json{{"channel", 2}, {"bend", -1}});
    CHECK(commands[2]["name"] == "command 99");
    CHECK(commands[3]["name"] == "stop all");
    for (int song = 0; song < 30; ++song) {
        CHECK(commands[4 + song]["name"] == "start song");
        CHECK(commands[4 + song]["arguments"]["song"] == song);
    }
    CHECK(commands[33]["sender"]["label"] == "play+$4");
    CHECK(game.json("gems-commands last 1")["commands"][0] == commands[33]);
}

TEST_CASE("A live log of GEMS commands has each once, and leads to its moment", "[gems]") {
    GemsGame game;
    sound::GemsLog log;
    log.follow(*game.session);
    for (int turn = 0; turn < 20; ++turn) {
        game.run(Goal::Kind::Frames, 1 + turn % 3);
        game.run(Goal::Kind::Step, 1 + turn * 20);
        log.follow(*game.session);
    }
    CHECK_FALSE(log.lacks_earlier());
    REQUIRE(log.commands().size() == 34);
    CHECK(log.commands().back().command.arguments_text() == "song 29");

    const Site site = log.commands()[20].site;
    REQUIRE(game->go_to(site.moment, site.cpu));
    log.follow(*game.session);
    CHECK(log.commands().size() == 34);
    CHECK(game.value("d7") == 16);

    sound::GemsLog late;
    late.follow(*game.session);
    CHECK(late.lacks_earlier());
    game->glance([&](Past& past) { late.fill(past); });
    CHECK(late.commands().size() == 20);
}

TEST_CASE("GEMS samples are saved as WAV at their rates", "[gems]") {
    GemsGame game;
    const auto rate_of = [&](std::string_view name) {
        return load_little_endian(std::span<const u8>{game.file(name)}.subspan(24, 4));
    };
    CHECK(game.json("save-sample all @/bank")["count"] == 2);
    CHECK(rate_of("bank/sample-000.wav") == 10'653);
    CHECK(rate_of("bank/sample-002.wav") == 6658);
    CHECK(text_of(game.file("bank/sample-000.wav")).substr(44) ==
          std::string_view{"\x80\xFF\x80\0", 4});
    CHECK(text_of(game.file("bank/sample-002.wav")).substr(44) ==
          std::string_view{"\x10\x20\0\xF0", 4});
    game.json("save-sample 2 @/one.wav rate 8000");
    CHECK(rate_of("one.wav") == 8000);
    game.check_refused("save-sample 1 @/one.wav", "empty");
    game.check_refused("save-sample 3 @/one.wav", "the last sample is number 2");
    game.check_refused("save-sample 0 @/game.bin", "game.bin");
    game.check_refused("save-sample all @/one.wav", "one.wav");
    game.check_refused("gems-samples at $FFFFFF", "no table");
}

}  // namespace
}  // namespace scarab::debugger
