#include <fmt/format.h>

#include "c_program.hpp"
#include "debugger/commands/completion.hpp"
#include "debugger/variables/watch_tree.hpp"

namespace scarab::debugger {
namespace {

using Catch::Contains;
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

TEST_CASE("Globals show by their types, however they were compiled", "[variables]") {
    const std::string flags = GENERATE("-O0 -gdwarf-2", "-O1 -gdwarf-4", "-O3 -flto -gdwarf-5");
    INFO(flags);
    const CProgram game{flags + " other.c", "types.c"};
    if (!game.cartridge) {
        return;
    }
    game.run_to("main");
    const auto check = [&](const char* expression, const char* type, const char* text) {
        INFO(expression);
        CHECK(game.variable(expression).type == type);
        CHECK_THAT(game.text(expression), EndsWith(text));
    };
    check("small", "s8", "-5");
    check("byte", "u8", "200");
    check("letter", "char", "65 'A'");
    check("ready", "_Bool", "true");
    check("big", "long long int", "-78187493530");
    check("huge", "long long unsigned int", "18446744073709551615");
    check("ratio", "float", "1.5");
    check("precise", "double", "-0.1");
    check("speed", "fix16", "96 (1.5)");
    check("direction", "enum Direction", "LEFT");
    check("flags", "enum Flags", "SOLID | HIDDEN");
    check("grid", "u16 [2][3]", "{{1, 2, 3}, {4, 5, 6}}");
    check("row", "u16 (*)[3]", "<grid+$6>");
    check("(*row)[2]", "u16", "6");
    check("many", "u8 [300]", ", 0, ...}");
    check("names[1]", "const char * const", R"( "t\"w\033o\n")");
    check("shape", "struct Shape",
          "{kind = 1, w = 640, h = 480, radius = 41943520, low = 5, wide = -1000, last = 1}");
    check("shape.w", "u16", "640");
    check("ring[0].next->next->value", "int", "11");
    check("*hidden", "struct Hidden", "{code = 1234}");
    check("*nowhere", "struct Nowhere", "{...}");
    check("((struct Shape *)anything)->wide", "int : 13", "-1000");
    check("callback", "int (*)(int)", "<leaf>");
    check("*port", "volatile u16", "<not in memory>");
    check("start[0]", "const u16", "9212");  // move.l #,(abs).l
    check("count", "u16", "1");
    check("other::count", "short int", "2");
    check("leaf::calls", "u16", "40");
    check("::frame", "u16", "77");
    check("::d0", "u16", "78");

    std::string nested = "0";
    for (int depth = 0; depth < 40; ++depth) {
        nested.insert(0, "(&big)[").append("]");
    }
    CHECK(game.text(nested) == "the expression takes too many steps");

    // Each can be asked for again by its expression, and so can its parts.
    std::vector<Variable> all = globals(*game.session);
    CHECK(all.size() == 31);
    for (int depth = 0; depth < 4; ++depth) {
        std::vector<Variable> parts;
        for (const Variable& each : all) {
            Variable again = game.variable(each.expression);
            again.name = each.name;
            CHECK(again == each);
            const auto some = children(*game.session, each, 0, 8);
            CHECK(some.size() == std::min(each.child_count, 8U));
            parts.insert(parts.end(), some.begin(), some.end());
        }
        all = parts;
    }
    CHECK(names_and_texts(children(*game.session, game.variable("many"), 298, 10)) ==
          "[298] = 0; [299] = 7");
}

TEST_CASE("A C variable is its value, and in an address its address", "[variables]") {
    const CProgram game{"-O1"};
    if (!game.cartridge) {
        return;
    }
    game.go_to("score");
    game.go_to("update");
    const Location score = game.session->symbols().lookup("score")->where;
    const Location enemies = game.session->symbols().lookup("enemies")->where;
    CHECK(game.value("score + 1") == 11);
    CHECK(game.value("SCORE") == 10);
    CHECK(game.value("[score].w") == 10);
    CHECK(game.value("[score+1].b") == 10);
    CHECK(game.value("[enemies + score + 4].w") == 198);
    CHECK(game.value("`score`") == score.address);
    CHECK(game.value("&score") == 0xE0000000 + score.address);
    CHECK(game.value("enemies + 2") == 0xE0000000 + enemies.address + 20);
    CHECK(game.value("target->next == 1 + enemies && target == enemies + 2 - 2") == 1);
    CHECK(game.value("&enemies[2] - enemies") == 2);
    CHECK(game.value("enemies - target->next") == -1);
    CHECK(game.value("(enemies + 1)->hp") == 198);
    CHECK(game.value("*(player.name + 1)") == 'h');
    CHECK(game.place("enemies + 2") == enemies + 2);
    CHECK(game.place("*(enemies + 2)") == enemies + 20);
    CHECK(game.place("score") == score);
    CHECK(game.place("score + 2") == score + 2);
    CHECK(game.place("*target") == enemies);
    CHECK(game.place("*(target + 1)") == enemies + 10);
    CHECK(game.place("(target + 1)->hp") == enemies + 14);
    CHECK(game.place("enemies[score / 5].hp") == enemies + 24);
    CHECK(game.place("vram:score") == Location{Space::Vram, 10});
    CHECK(game.value("target == enemies && target->next == &enemies[1] && mode == PLAYING") == 1);
    CHECK(game.value("target->next->next - target") == 2);
    CHECK(game.value("target->next->next->next == NULL") == 1);
    CHECK(game.value("sizeof(Enemy) + sizeof(player.name)") == 18);
    CHECK(game.value("sizeof enemies / sizeof enemies[0]") == 3);
    CHECK(game.value("sizeof(long long) + sizeof(signed short int) + sizeof(unsigned)") == 14);
    CHECK(game.value("(unsigned long int)-1") == 0xFFFFFFFF);
    CHECK(game.value("*(const char *const)(void *)title") == 'T');
    CHECK(game.value("(u8)-1 + (s16)$FFFF") == 254);
    CHECK(game.value("player.boost * 2") == -4);

    CHECK_THAT(game.text("score.w"), EndsWith("write [score].w"));
    CHECK(game.text("player.speed") == "struct Player has no member called speed");
    CHECK(game.text("score.x") == "score has the type u16, which has no members");
    CHECK(game.text("nothing") == "no C variable in scope and no label is called \"nothing\"");
    CHECK_THAT(game.text("*(score + 1)"), StartsWith("* needs a C variable or a cast"));
    CHECK(game.text("enemies[1 / 0]") == "division by zero");

    const auto number = json_from(*game.session, "print score");
    CHECK(number["value"] == 10);
    CHECK(number["address"] == score.address);
    const auto array = json_from(*game.session, "print enemies");
    CHECK(array["value"] == enemies.address);
    CHECK(array["children"].size() == 3);
    CHECK(game.reply("print player.pos") ==
          fmt::format("{{x = 161, y = 112}}  ; Point at {}", address_text(game.place("player"))));
    CHECK_THAT(game.reply("set target = enemies + 1"), StartsWith("target = $E0FF"));
    CHECK(game.place("*target") == enemies + 10);
}

TEST_CASE("Setting a C variable changes its own bits alone", "[variables]") {
    const CProgram game{"-O1 other.c", "types.c"};
    if (!game.cartridge) {
        return;
    }
    game.go_to("outer");
    CHECK(game.reply("set shape.wide = -4096") == "shape.wide = -4096");
    CHECK(game.reply("set shape.low = 2") == "shape.low = 2");
    CHECK_THAT(game.text("shape"), EndsWith("low = 2, wide = -4096, last = 1}"));
    CHECK(game.reply("set ratio = -2.25") == "ratio = -2.25");
    CHECK(json_from(*game.session, "set precise = byte")["value"] == 200.0);
    CHECK(game.reply("set big = 1 << 40") == "big = 1099511627776");
    CHECK(game.reply("set direction = RIGHT") == "direction = RIGHT");
    CHECK(game.reply("set ready = 2") == "ready = true");
    CHECK_THAT(game.reply("set anything = many"), StartsWith("anything = $E0FF"));
    CHECK(game.reply("set wide = -2") == "wide = -2");
    CHECK_THAT(game.reply("set byte = 256"), Contains("does not fit in 8 bits"));
    CHECK(game.reply("set shape.wide = 4096") ==
          "4096 does not fit in 13 bits with a sign, which hold -4096 to 4095");
    CHECK_THAT(game.reply("set small = 128"), EndsWith("-128 to 127"));
    CHECK_THAT(game.reply("set byte = -1"), EndsWith("0 to 255"));
    CHECK(game.reply("set small = (s8)128") == "small = -128");
    CHECK(game.reply("set byte += 1") == "byte = 201");
    CHECK(game.reply("set byte-=100 + 1") == "byte = 100");
    CHECK(game.reply("set byte >>= 2") == "byte = 25");
    CHECK(json_from(*game.session, "set [byte].b |= 2")["value"] == 27);
    CHECK_THAT(game.reply("set shape = 1"), Contains("set its parts one by one"));
    CHECK_THAT(game.reply("set fixed = 1"), Contains("it is stored nowhere"));

    // The caller's register is on the stack by now.
    game.go_to("middle");
    REQUIRE(assign(*game.session, game.variable("kept", 1), "1000"));
    game.run(Goal::Kind::Finish);
    game.run(Goal::Kind::Finish);
    CHECK(game.value("d0") == 1200);
}

TEST_CASE("Watchpoints, conditions and questions take C variables", "[variables]") {
    const CProgram game{GENERATE("-O0", "-O1", "-O3 -flto")};
    if (!game.cartridge) {
        return;
    }
    game.go_to("update");
    const int line =
        game.add(Trigger::Execute, game.line("store"), 0, "damage == 3 && enemy->hp < 298");
    CHECK(game.run().hits.size() == 1);
    CHECK(game.text("before") == "297");
    CHECK(game.text("update::turn") == "1");
    const std::string address = address_text(*game.variable("update::turn").location);
    for (const std::string command : {"watch", "who-wrote", "dump"}) {
        CHECK(game.reply(command + " update::turn").find(address) != std::string::npos);
    }
    REQUIRE(game->remove_breakpoint(game->breakpoints().back().id));
    CHECK(game.value("update::turn + 1") == 2);
    CHECK(game.text("turn") == "turn is a local of a caller; write update::turn");
    CHECK_THAT(game.reply("watch score if turn"),
               EndsWith("::turn is a local that is not in scope here"));
    CHECK_THAT(game.text("spoil::enemy"), EndsWith("in scope neither here nor in a caller"));
    CHECK_THAT(game.text("update::enemy_count"), StartsWith("no C variable is called"));
    REQUIRE(game->remove_breakpoint(line));

    game.add(Trigger::Write, "player.pos", 0, "player.pos.x == 165");
    game.add(Trigger::Read, "target->next->pos", 0, "score > 1000");
    CHECK(game->breakpoints()[0].length == 4);
    CHECK(game->breakpoints()[1].length == 4);
    CHECK(game->breakpoints()[1].location == game.place("enemies + 10"));
    CHECK(game.run().hits.size() == 1);
    CHECK(game.text("score") == "40");

    const auto write = json_from(*game.session, "who-wrote enemies[1].hp");
    CHECK(write["old"] == 194);
    CHECK(write["new"] == 192);
}

TEST_CASE("Members, locals and enumerators complete", "[variables]") {
    const CProgram game{"-O0"};
    if (!game.cartridge) {
        return;
    }
    game.go_to("store");
    const auto offered = [&](std::string_view line) {
        return fmt::format("{}", fmt::join(commands::completions(*game.session, line), " "));
    };
    CHECK(offered("print player.pos.") == "player.pos.x player.pos.y");
    CHECK(offered("print 1+enemies[1].next->h") == "1+enemies[1].next->hp");
    CHECK(offered("print dam") == "damage");
    CHECK(offered("set mode = GAME") == "GAME_OVER");
}

TEST_CASE("The tree of watches opens, and marks what has changed", "[variables]") {
    const CProgram game{"-O0"};
    if (!game.cartridge) {
        return;
    }
    WatchTree tree;
    const auto shown = [&](u64 stops) {
        tree.read(*game.session, stops);
        std::string text;
        for (const WatchRow& row : tree.rows()) {
            text += fmt::format("{}{}{};", std::string(row.depth, ' '), row.variable.name,
                                row.changed ? "*" : "");
        }
        return text;
    };
    REQUIRE(game->set_watches({"player.pos", "nothing"}));
    game.go_to("update");
    CHECK(shown(1) == "player.pos;nothing;Locals of update; turn;");
    CHECK_FALSE(tree.rows()[1].problem.empty());
    tree.toggle(tree.rows()[0]);
    tree.toggle(tree.rows()[2]);
    CHECK(shown(1) == "player.pos; x; y;nothing;Locals of update;");
    game.go_to("score");
    CHECK(shown(2) == "player.pos*; x*; y;nothing;Locals of update;");
}

TEST_CASE("Without DWARF, a label in work RAM reaches to the next", "[variables]") {
    const Debugged game{R"(
        move.w #0x1234,score
        move.b #9,buffer+2
done:   idle
        .bss
score:  .skip 2
lives:  .skip 1
buffer: .skip 3
clock:  .skip 4
_bend:)"};
    game.run_to("done");
    const auto all = globals(*game.session);
    CHECK(names_and_texts(all) == "buffer = 00 00 09; clock = 0; lives = 0; score = $1234 (4660)");
    REQUIRE(all.size() == 4);
    CHECK(all[1].expression == "[clock].l");
    const auto bytes = children(*game.session, all[0], 2, 5);
    CHECK(names_and_texts(bytes) == "[2] = 9");
    CHECK(assign(*game.session, bytes.at(0), "7")->text == "7");
    CHECK(examine_source_text(*game.session, "score")->number == 0x1234);
    CHECK(examine(*game.session, "score")->number == 0xFF8000);
    CHECK(locals(*game.session).empty());
}

}  // namespace
}  // namespace scarab::debugger
