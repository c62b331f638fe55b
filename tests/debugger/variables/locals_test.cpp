#include <random>
#include <set>

#include "base/text.hpp"
#include "c_program.hpp"

namespace scarab::debugger {
namespace {

TEST_CASE("Locals are found in callers, blocks and inlined code", "[variables]") {
    const std::string flags =
        GENERATE("-O0", "-O1 -gdwarf-4", "-O3 -flto", "-O2 -fasynchronous-unwind-tables");
    INFO(flags);
    const CProgram game{flags + " other.c", "types.c"};
    if (!game.cartridge) {
        return;
    }
    const auto locals_of = [&](std::size_t frame) {
        return names_and_texts(locals(*game.session, frame));
    };
    game.go_to("middle");
    game.go_to("leaf");
    CHECK(locals_of(0) == "value = 102; calls = 48");
    CHECK(locals_of(1).starts_with("seed = 100; first = 101; second = 102; third = "));
    CHECK(locals_of(2) ==
          "amount = 6; narrow = -9; fixed = 200; kept = 7; pair = {x = 2, y = -8}; "
          "wide = 12884901892");
    CHECK(locals_of(99).empty());
    CHECK(game.text("pair.y", 2) == "-8");
    CHECK(game.text("outer::kept + value") == "$6D (109)");

    game.go_to("block");
    CHECK(game.text("kept") == "51");

    game.go_to("inlined");
    CHECK(function_at(*game.session, game.place("pc")) == "twice");
    CHECK(locals_of(0).starts_with("amount = 17; total = 18; outer::amount = 6; "));
}

TEST_CASE("The locals of a function that crashed can be read from its handler", "[variables]") {
    const CProgram game{GENERATE("-O0", "-O3")};
    if (!game.cartridge) {
        return;
    }
    game.go_to("update");
    CHECK(game.reply("set crash_wanted = 1") == "crash_wanted = 1");
    game.run();
    REQUIRE(game.routines().starts_with("on_fault spoil update main"));
    CHECK(game.variable("enemy", 1).points_to == game.place("enemies + 1"));
    CHECK(game.text("turn", 3) == "0");
    CHECK(json_from(*game.session, "locals 1")["function"] == "spoil");
}

TEST_CASE("A parameter that the prologue copies has no value before", "[variables]") {
    const CProgram game{"-O0"};
    if (!game.cartridge) {
        return;
    }
    game.run_to("hurt");
    CHECK(game.text("damage") == "<not set yet>");
    CHECK(game.text("enemy->hp") == "100");
    CHECK(after_prologue(game->symbols(), game.place("hurt")) == game.place(game.line("hurt")));
    CHECK(after_prologue(game->symbols(), game.place(game.line("store"))) ==
          game.place(game.line("store")));
}

// Functions that call each other, in which a variable called vN_VALUE always has that value.
std::string program_of_known_values(unsigned seed) {
    std::mt19937 random{seed};
    std::string text =
        "#define KEPT __attribute__((used, noipa))\nvolatile int sink;\n"
        "KEPT void on_vblank(void) {}\nKEPT int same(int x) { return x; }\n";
    std::vector<int> arguments;  // of the function before
    std::string callee;
    const auto call = [&] {
        std::string list;
        for (const int value : arguments) {
            list += fmt::format("{}same({})", list.empty() ? "" : ", ", value);
        }
        return callee.empty() ? "" : fmt::format("{}({});\n", callee, list);
    };
    int serial = 0;
    for (int function = 0; function < 5; ++function) {
        std::vector<std::pair<std::string, int>> known;
        const auto declare = [&](int value) {
            known.emplace_back(fmt::format("v{}_{}", ++serial, value), value);
            return (random() % 3 == 0 ? "short " : "int ") + known.back().first;
        };
        std::vector<int> own(1 + random() % 6);
        std::string head;
        for (int& value : own) {
            value = static_cast<int>(random() % 1000);
            head += (head.empty() ? "" : ", ") + declare(value);
        }
        text +=
            fmt::format("{} void f{}({}) {{\n",
                        function % 3 == 1 ? "static inline __attribute__((always_inline))" : "KEPT",
                        function, head);
        for (auto count = random() % 18; count > 0; --count) {
            const auto [name, value] = known[random() % known.size()];
            const int more = static_cast<int>(random() % 3 * 7);
            const std::string sum = fmt::format("{} + {}", name, more);
            text += fmt::format("{} = {};\n", declare(value + more),
                                random() % 4 == 0 ? sum : "same(" + sum + ')');
        }
        text += call();
        for (const auto& [name, value] : known) {
            text += random() % 5 == 0 ? "" : fmt::format("sink = {};\n", name);
        }
        text += "}\n";
        arguments = own;
        callee = fmt::format("f{}", function);
    }
    return text + "KEPT void done(void) { for (;;); }\nKEPT int main(void) {\n" + call() +
           "done();\nreturn 0;\n}\n";
}

TEST_CASE("At each instruction of optimised code, a local is right or optimised out",
          "[variables]") {
    const auto [seed, flags] =
        GENERATE(std::pair{1U, "-O1"}, std::pair{2U, "-O3 -flto"}, std::pair{3U, "-Os"},
                 std::pair{4U, "-O2 -fno-omit-frame-pointer"});
    INFO(flags);
    const test::ScratchFolder sources;
    test::write_text(sources / "known.c", program_of_known_values(seed));
    const CProgram game{fmt::format("{} -Wno-unused", flags), (sources / "known.c").string()};
    if (!game.cartridge) {
        return;
    }
    int shown = 0;
    int hidden = 0;
    std::string wrong;
    for (game.run_to("main"); game.label() != "done"; game.run(Goal::Kind::Step)) {
        const std::size_t depth = game->backtrace(Processor::M68k).size();
        for (std::size_t frame = 0; frame < depth; ++frame) {
            for (const Variable& local : locals(*game.session, frame)) {
                const auto value = whole_number<s64>(local.name.substr(local.name.rfind('_') + 1));
                ++(local.number ? shown : hidden);
                if (value && local.number && local.number != value) {
                    wrong += fmt::format("{} = {} in frame {} at {}\n", local.name, local.text,
                                         frame, game.label());
                }
            }
        }
    }
    INFO(wrong.substr(0, 2000));
    CHECK(wrong.empty());
    CHECK(shown * 2 > hidden);
}

TEST_CASE("Code that the linker discards lends no lines or frames to other code", "[variables]") {
    const test::ScratchFolder sources;
    std::string unused = "extern volatile int sink;\nint unused(int x) {\n";
    for (int line = 0; line < 400; ++line) {
        unused += "sink += x;\n";
    }
    test::write_text(sources / "unused.c", unused + "return x;\n}\n");
    const CProgram game{"-O1 -Wl,--gc-sections types.c other.c", (sources / "unused.c").string()};
    if (!game.cartridge) {
        return;
    }
    const SourceMap& map = game->symbols().sources();
    CHECK_FALSE(map.locate("unused.c", 300));
    game.run_to("middle");
    game.run_to("leaf");
    game.run(Goal::Kind::Finish);
    CHECK(map.text_of(*map.position_of(game.place("pc"))).starts_with("types.c:"));
    CHECK(game.text("kept", 1) == "7");
}

TEST_CASE("Damaged DWARF loads, and whatever it describes can be shown", "[variables]") {
    CProgram game{"-O2 other.c", "types.c"};
    if (!game.cartridge) {
        return;
    }
    game.go_to("inlined");
    const Bytes sound = test::read_bytes(game.cartridge->elf);
    // The debugging sections lie between the program's data and the table of symbols.
    const std::size_t first = text_of(sound).find("GCC: (");
    const std::size_t end = text_of(sound).rfind("data_image");
    REQUIRE(first < end);
    std::mt19937 random{9};
    std::set<std::size_t> counts;
    for (int round = 0; round < 60; ++round) {
        Bytes damaged = sound;
        for (int count = 0; count < 12; ++count) {
            damaged[first + random() % (end - first)] = static_cast<u8>(random());
        }
        REQUIRE(write_file(game.cartridge->elf, damaged));
        static_cast<void>(game->load_symbols({game.cartridge->elf}));
        std::vector<Variable> all = globals(*game.session);
        counts.insert(all.size());
        for (const std::size_t frame : {0, 1}) {
            const auto more = locals(*game.session, frame);
            all.insert(all.end(), more.begin(), more.end());
        }
        for (const Variable& variable : all) {
            CHECK(variable.text == printable(variable.text));
            CHECK(children(*game.session, variable, 0, 3).size() <= 3);
        }
    }
    CHECK(counts.size() > 1);
}

TEST_CASE("Types that lead back to themselves are shown as unknown, or cut off", "[variables]") {
    const test::ScratchFolder sources;
    // DWARF 4, with a typedef of itself and a struct that holds itself twice.
    test::write_text(sources / "loops.s", R"(
        .section .debug_abbrev
.Labbreviations:
        .byte 1, 0x11, 1, 0, 0
        .byte 2, 0x16, 0, 3, 8, 0x49, 0x13, 0, 0
        .byte 3, 0x13, 1, 3, 8, 0x0B, 0x0B, 0, 0
        .byte 4, 0x0D, 0, 3, 8, 0x49, 0x13, 0, 0
        .byte 5, 0x34, 0, 3, 8, 0x49, 0x13, 2, 0x18, 0, 0
        .byte 0
        .macro entry abbreviation, name, type
        .byte \abbreviation
        .asciz "\name"
        .long \type - .Lunit
        .endm
        .section .debug_info
.Lunit: .long .Lend - .Lunit - 4
        .word 4
        .long .Labbreviations
        .byte 4, 1
.Lalias: entry 2, Alias, .Lalias
.Lnest: .byte 3, 'N', 0, 4
        entry 4, a, .Lnest
        entry 4, , .Lnest
        .byte 0
        entry 5, endless, .Lalias
        .byte 5, 3, 0, 0xFF, 0, 0
        entry 5, nested, .Lnest
        .byte 5, 3, 0, 0xFF, 0, 0
        .byte 0
.Lend:
)");
    const CProgram game{(sources / "loops.s").string()};
    if (!game.cartridge) {
        return;
    }
    CHECK(game.text("endless") == "<of a type that cannot be shown>");
    CHECK(game.text("nested").starts_with("{a = {a = {a = "));
    CHECK(game.text("nested").size() < 200);
}

TEST_CASE("Commands step by lines of source, both ways", "[variables]") {
    const CProgram game{"-O0"};
    if (!game.cartridge) {
        return;
    }
    game.go_to("call_hurt");
    for (const auto& [command, marker] : {std::pair{"step-source", "hurt"},
                                          {"next-source", "subtract"},
                                          {"ns", "store"},
                                          {"back-source", "subtract"},
                                          {"reverse-next-source", "hurt"}}) {
        CHECK(json_from(*game.session, command)["source"] == game.line(marker));
    }
    game.go_to("call_update");
    const s64 score = game.value("score");
    json_from(*game.session, "next-source");
    CHECK(game.value("score") == score + 10);
    CHECK(json_from(*game.session, "reverse-next-source")["source"] == game.line("call_update"));
    CHECK(game.value("score") == score);
}

TEST_CASE("A watchpoint on a global stays there where a local has its name", "[variables]") {
    const CProgram game{"-O0"};
    if (!game.cartridge) {
        return;
    }
    const Location global{Space::M68k, 0xFF4000};
    REQUIRE(game->set_label(global, "before"));
    const int id = game.add(Trigger::Write, "before", 2);
    game.go_to("store");
    REQUIRE(game->set_label({Space::M68k, 0xFF5000}, "other"));
    BreakpointSpec spec = game->breakpoints()[0].spec;
    spec.from_hit = 2;
    REQUIRE(game->change_breakpoint(id, spec));
    CHECK(game->breakpoints()[0].location == global);
    CHECK(game->breakpoints()[0].spec.where == "before");
}

TEST_CASE("Memory at a caller's local is set in that caller's frame", "[variables]") {
    const CProgram game{"-O0"};
    if (!game.cartridge) {
        return;
    }
    game.go_to("store");
    const Variable word = game.variable("[damage].w", 1);
    CHECK(word.location == game.variable("damage", 1).location);
    REQUIRE(assign(*game.session, word, "77"));
    CHECK(game.text("damage", 1) == "77");
    CHECK(game.text("damage") == "1");
}

TEST_CASE("The habits of other debuggers get advice", "[variables]") {
    using Catch::Matchers::EndsWith;
    const CProgram game{"-O0"};
    if (!game.cartridge) {
        return;
    }
    CHECK(game.reply("x/4w target") == "\"x/4w\" is not a command; write dump ADDR LENGTH");
    CHECK_THAT(game.reply("break 12"), EndsWith("for a line of source, write FILE:LINE."));
    CHECK(game.reply("break " + game.line("store")).find('\n') == std::string::npos);
    const std::string loop = fmt::format("break game.c:{}", game.cartridge->line("update") + 1);
    CHECK(game.reply(loop).find("\nIt does not stop at the line's other code: $") !=
          std::string::npos);
    const auto lines = json_from(*game.session, "list game.c 6")["lines"];
    CHECK(lines.front()["line"] == 1);
    CHECK(lines.back()["line"] == 6);
}

}  // namespace
}  // namespace scarab::debugger
