#include <random>

#include "debugger/coverage/logged.hpp"
#include "debugger/search/find.hpp"
#include "debugger/search/freezing.hpp"
#include "debugger/search/ram_search.hpp"

namespace scarab::debugger {
namespace {

// Their labels, or else their places.
std::string places_found(const Debugged& game, const Result<search::Matches>& matches) {
    std::string text;
    REQUIRE(matches);
    for (const search::Match& match : matches->first) {
        const std::string label = match.where ? game->inspector().name_at(*match.where) : "";
        text += (text.empty() ? "" : " ") + (label.empty() ? match.place_text() : label);
    }
    return text;
}

TEST_CASE("Bytes are found in every memory and bank, with any digit for a ?", "[find]") {
    const Logged game{R"(
        idle
one:    .byte   0xDE,0xAD,0x12,0x34
two:    .byte   0xDE,0xAD,0x56,0x74
        .org    0x480000
        .byte   0xDE,0xAD,0x12,0x34)"};
    const Inspector inspector = game->inspector();
    REQUIRE(game->write({Space::Vram, 0xFFFC}, Bytes{0xDE, 0xAD, 0x00, 0x04}));
    CHECK(places_found(game, search::find_bytes(inspector, "$DEAD ??, 0x?4")) ==
          "one two ROM offset $480000 vram:$FFFC");
    CHECK(game.command("find de ad ?? ?4 in vram") ==
          R"({"count":1,"matches":[{"space":"vram","address":65532,"label":null,"memory":"vram",)"
          R"("offset":65532,"bytes":[222,173,0,4],"note":null}]})");

    const auto zeros =
        search::find_bytes(inspector, "00", *search::memory_called(inspector, "RAM"));
    CHECK(zeros->count == 0x10000);
    CHECK(zeros->first.size() == search::Matches::most);
    for (const char* const wrong : {"", "4", "4E 7", "xy", "$"}) {
        CHECK_FALSE(search::find_bytes(inspector, wrong));
    }
    CHECK_FALSE(search::find_bytes(inspector, std::string(514, '0')));
    CHECK(game.reply_to("find 00 in attic").failed);
}

TEST_CASE("Text is found in bytes and words, and in an alphabet of the game's own", "[find]") {
    const Logged game{R"(
        idle
ascii:  .ascii  "Game Over\033"
cells:  .word   0x8047,0x8041,0x804D,0x8045
own:    .byte   0x11,0x0B,0x17,0x0F,0x00,0x19,0x20,0x0F,0x1C,0x1D,0xFF,0xFF
wraps:  .word   0x2104,0x20FE,0x210A,0x2102
mixed:  .byte   0x46,0x80,0x8C,0x84)"};
    const Inspector inspector = game->inspector();
    CHECK(places_found(game, search::find_text(inspector, "gAME")) == "ascii cells");
    CHECK(places_found(game, search::find_relative(inspector, "GAME")) == "cells own wraps");
    CHECK(places_found(game, search::find_relative(inspector, "Game")) ==
          "ascii cells own wraps mixed");
    CHECK(search::find_relative(inspector, "GAME OVER")
              ->first.at(0)
              .note.starts_with("A=$0B \"GAME OVERS.."));
    CHECK(has_part(game.reply_to("find \"game over\"").text, "\"Game Over."));
    CHECK_FALSE(search::find_relative(inspector, "AB"));
    CHECK_FALSE(search::find_relative(inspector, "AAAA"));
}

TEST_CASE("Pointers are found in each way that a program holds an address", "[find]") {
    const Logged game{R"(
        idle
calls:  bsr.s   target
far:    bsr.w   target
loads:  lea     target(pc),a0
indexes: move.w target(pc,d0.w),d1
stores: move.l  #0x11223344,(target).w
jumps:  jmp     (target).l
        nop
target: nop
short:  move.w  d0,(0xFFFF8010).w
long:   tst.b   0xE0FF8011
to_z80: tst.b   0xA01B40
        .word   0x4AFC
table:  .long   target
packed: .long   target+0x12000000
by_dma: .word   0x9510,0x9601,0x9700
to_vram: .long  0x60000083)"};
    const Inspector inspector = game->inspector();
    const auto found = [&](std::string_view address, u32 length = 1) {
        return places_found(game, search::find_pointers(inspector, game.place(address), length));
    };
    REQUIRE(game.value("target") == 0x220);
    CHECK(found("target") == "calls far loads indexes stores jumps table packed by_dma");
    CHECK(found("$FF8010") == "short");
    CHECK(found("$FF8010", 2) == "short long");
    CHECK(found("vram:$E000") == "to_vram");
    REQUIRE(game->write({Space::Z80, 0x101}, Bytes{0x40, 0x1B}));
    CHECK(found("z80:$1B40") == "to_z80 z80:$0101");
    CHECK(
        has_part(game.command("find pointers target in rom first 1"), R"("note":"bsr.s target")"));
    CHECK(game.reply_to("find pointers $FFFFFF 2").failed);
}

TEST_CASE("A RAM search finds the sample's hero, and freezing holds him", "[ram-search]") {
    Logged game{"idle"};
    if (!game.open_sample()) {
        return;
    }
    const auto play = [&](std::string_view buttons, int frames) {
        game.command(fmt::format("press {} {}", buttons, frames));
        game.run(Goal::Kind::Frames, frames + 2);
    };
    play("-", 20);
    play("start", 4);
    play("-", 10);
    game.command("ram-search start word");
    for (int round = 0; round < 2; ++round) {
        play("right", 5);
        game.command("ram-search greater");
        play("down", 3);
        game.command("rs same");
        play("left", 2);
        game.command("rs less");
    }
    // The sprite table follows it, 128 farther on.
    const RamSearch& ram = game->ram_search();
    REQUIRE(ram.count() < 8);
    game.command("rs less 128");
    REQUIRE(ram.count() == 1);
    CHECK(ram.candidate(game->inspector(), 0).where == game.place("hero_x"));

    CHECK(game.command("freeze hero_x at 200") ==
          fmt::format(R"({{"codes":["{:06X}:0000","{:06X}:00C8"]}})", game.place("hero_x").address,
                      game.place("hero_x").address + 1));
    play("left", 10);
    CHECK(game.value("[hero_x].w") == 200);
    game.command("unfreeze hero_x");
    play("left", 10);
    CHECK(game.value("[hero_x].w") < 200);
    CHECK(game.reply_to("unfreeze hero_x").failed);
}

TEST_CASE("A RAM search minds size, sign and byte order, and can be undone", "[ram-search]") {
    const Logged game{"idle"};
    RamSearch& ram = game->ram_search();
    const auto left_after = [&](RamTest::Kind kind, std::optional<s64> number = {}) {
        REQUIRE(ram.narrow(game->inspector(), {kind, number}));
        const s64 count = ram.count();
        REQUIRE(ram.undo());
        return count;
    };
    using enum RamTest::Kind;
    CHECK_FALSE(ram.narrow(game->inspector(), {Same}));
    const bool is_signed = GENERATE(false, true);
    REQUIRE(ram.start(game->inspector(), {Space::M68k, 2, is_signed}));
    REQUIRE(game->assign("[$FF1000].w", -3));
    CHECK(left_after(Changed) == 1);
    CHECK(left_after(Same) == 0x7FFF);
    CHECK(left_after(Less) == (is_signed ? 1 : 0));
    CHECK(left_after(Greater) == (is_signed ? 0 : 1));
    CHECK(left_after(By, -3) == 1);
    CHECK(left_after(Equal, 0xFFFD) == 1);
    CHECK(left_after(Unequal, -3) == 0x7FFF);
    CHECK_FALSE(ram.narrow(game->inspector(), {Equal, 0x10000}));
    CHECK_FALSE(ram.narrow(game->inspector(), {By}));
    CHECK_FALSE(ram.undo());

    game.command("rs start long in z80");
    REQUIRE(game->write({Space::Z80, 0x1FFC}, Bytes{1, 2, 3, 4}));
    CHECK(has_part(game.command("rs equal $04030201"), R"("space":"z80","address":8188,)"));
    game.command("rs undo");
    game.command("rs undo");
    CHECK(ram.shape() == RamShape{Space::M68k, 2, is_signed});
    CHECK(game.reply_to("rs start in vram").failed);
    CHECK(game.reply_to("rs start in rom").failed);
}

TEST_CASE("The codes that freeze a variable write exactly its bytes", "[ram-search]") {
    std::mt19937 random{3};
    for (int turn = 0; turn < 200; ++turn) {
        const unsigned size = 1U << random() % 3;
        const Location where{Space::M68k, 0xFF8000 + static_cast<u32>(random() % 2)};
        const u32 value =
            (random() & (turn % 2 == 0 ? 0x00FF00FF : 0xFFFFFFFF)) % (u64{1} << 8 * size);
        const auto codes = Debugged::sure(search::codes_holding(where, size, value));
        u32 address = where.address;
        u32 written = 0;
        for (const Cheat& code : *codes) {
            REQUIRE(code.address == address);
            for (const u8 byte : code.bytes) {
                written = written << 8 | byte;
                ++address;
            }
        }
        REQUIRE(address == where.address + size);
        REQUIRE(written == value);
    }
    CHECK_FALSE(search::codes_holding({Space::M68k, 0x200}, 2, 0));
    CHECK_FALSE(search::codes_holding({Space::M68k, 0xFFFFFE}, 4, 0));
    CHECK_FALSE(search::codes_holding({Space::M68k, 0xFF0000}, 1, 256));
}

}  // namespace
}  // namespace scarab::debugger
