#include "debugger/commands/console.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "base/text.hpp"
#include "debugger/commands/command.hpp"
#include "debugger/commands/words.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::test {
namespace {

using debugger::Reply;
using Words = std::vector<std::string>;

// A cartridge behind a console. It is floor.s, unless a program is given.
struct ConsoleRig {
    ScratchFolder folder;
    std::unique_ptr<debugger::Session> session;
    debugger::Console console;

    explicit ConsoleRig(std::string_view program = "")
        : session{open(folder, program)}, console{*session} {}

    static std::unique_ptr<debugger::Session> open(const ScratchFolder& folder,
                                                   std::string_view program) {
        std::filesystem::copy(project_path("tests/fixtures/cartridges/floor.s"), folder.path());
        debugger::SessionOptions options;
        options.rom = program.empty() ? assemble_file(folder / "floor.s")
                                      : assemble_cartridge(folder, program);
        auto opened = debugger::Session::open(options);
        REQUIRE(opened);
        return std::move(*opened);
    }

    Reply reply(const std::string& line) {
        if (const auto at_once = console.execute(line)) {
            return *at_once;
        }
        for (int frames = 0; session->running() && frames < 300; ++frames) {
            session->advance({});
        }
        REQUIRE_FALSE(session->running());
        return console.stop_reply();
    }

    Reply success(const std::string& line) {
        Reply answer = reply(line);
        INFO(line << " gave " << answer.text);
        REQUIRE_FALSE(answer.failed);
        return answer;
    }

    std::string text(const std::string& line) { return success(line).text; }
    nlohmann::json json(const std::string& line) {
        return nlohmann::json::parse(success(line).json);
    }
    s64 value(const std::string& expression) { return json("print " + expression)["value"]; }
    [[nodiscard]] std::string quoted(std::string_view name) const {
        return fmt::format("\"{}\"", (folder / name).string());
    }
};

// From $200: 2, 2, 2, 6 and 2 bytes; `twice` is at $20E.
constexpr std::string_view counting_program = R"(
        moveq   #0,d0
loop:   addq.w  #1,d0
        bsr.s   twice
store:  move.w  d0,count
        bra.s   loop
twice:  move.w  d0,d1
        add.w   d1,d1
        rts
        .bss
count:  .space  2
name:   .space  30
)";

bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

TEST_CASE("On floor a watch on the return address of start_level stops in unpack") {
    ConsoleRig rig;
    rig.success("break start_level");
    CHECK(rig.json("continue")["label"] == "start_level");
    rig.success("watch sp 4");
    const Reply stop = rig.success("continue");
    const auto json = nlohmann::json::parse(stop.json);
    CHECK(json["reason"] == "watchpoint");
    CHECK(json["label"].get<std::string>().starts_with("unpack+$"));
    CHECK(json["hits"] == nlohmann::json{2});
    CHECK(json["frame"] >= 120);
    CHECK(stop.text.starts_with("Stopped at unpack+$"));
    CHECK(mentions(stop.text, "\n  Watchpoint 2: "));
    CHECK(rig.json("backtrace")["stack"].back()["label"].get<std::string>().starts_with("main"));
}

TEST_CASE("The running commands each go as far as they say") {
    ConsoleRig rig{counting_program};
    CHECK(rig.json("step")["pc"] == 0x202);
    CHECK(rig.json("s 2")["label"] == "twice");
    CHECK(rig.json("bt")["stack"][1]["address"] == 0x204);
    CHECK(rig.json("finish")["label"] == "store");
    CHECK(rig.json("until loop + 2")["pc"] == 0x204);
    CHECK(rig.json("next")["label"] == "store");
    CHECK(rig.json("cycle")["pc"] == 0x206);
    const int line = rig.json("line")["line"];
    CHECK(rig.json("line 3")["line"] == line + 3);
    CHECK(rig.json("frame")["frame"] == 1);
    CHECK(rig.json("continue 2")["frame"] == 3);
    const s64 count = rig.value("[count].w");
    CHECK(rig.json("goto-frame 6")["frame"] == 6);
    CHECK(rig.json("goto-frame 3")["frame"] == 3);
    CHECK(rig.value("[count].w") == count);
    CHECK(rig.json("reset")["pc"] == 0x200);
    CHECK(rig.json("reload")["frame"] == 0);

    CHECK_FALSE(rig.console.execute("continue"));
    CHECK(rig.json("pause")["reason"] == "pause");
}

TEST_CASE("A stop shows the place and the next instruction and the displays") {
    ConsoleRig rig{counting_program};
    rig.success("break store");
    rig.success("display d1.w * 8");
    rig.success("display d0");
    CHECK(rig.json("undisplay 2")["displays"].size() == 1);
    const std::string text = rig.text("c");
    INFO(text);
    CHECK(text.starts_with("Stopped at store in frame 0, scanline "));
    CHECK(mentions(text, "\n> $000206  "));
    CHECK(mentions(text, "move.w  d0,"));
    CHECK(text.ends_with("\n  1: d1.w * 8 = $10 (16)"));
    CHECK(rig.text("undisplay all") == "Nothing is displayed.");
}

TEST_CASE("Breakpoints take conditions and counts and messages in any order") {
    ConsoleRig rig{counting_program};
    rig.success("break store after 2 if d0 % 2 == 0");
    rig.success(R"(b twice log "\"{d0:d}\" if so" if d0 > 4)");
    const auto stop = rig.json("continue");
    CHECK(rig.value("d0") == 6);
    REQUIRE(stop["log"].size() == 2);
    CHECK(stop["log"][1] ==
          nlohmann::json{{"kind", "breakpoint"}, {"frame", 0}, {"text", "\"6\" if so"}});
    CHECK_FALSE(rig.json("print 1").contains("log"));

    rig.success("disable all");
    CHECK(mentions(rig.text("breakpoints"), "disabled"));
    CHECK(rig.json("frame")["reason"] == "frame");
    rig.success("enable 1");
    CHECK(rig.json("continue")["reason"] == "breakpoint");
    CHECK(rig.reply("delete 1 9").failed);
    CHECK(rig.json("breakpoints")["breakpoints"][0]["after"] == 2);
    CHECK(rig.text("delete 2 1 2") == "Deleted 2, 1.");
    CHECK(rig.text("breakpoints") == "No breakpoints.");
}

TEST_CASE("A reply counts the log entries that did not fit") {
    ConsoleRig rig{counting_program};
    rig.success("break store log x");
    rig.success("break store if d0 == 10010");
    const auto stop = rig.json("continue");
    CHECK(stop["log"].size() == debugger::Log::capacity);
    CHECK(stop["log_dropped"] == 10);
}

TEST_CASE("watch and catch pass their arguments on") {
    ConsoleRig rig{counting_program};
    const auto plain = rig.json("watch count");
    CHECK(plain["trigger"] == "write");
    CHECK(plain["length"] == 2);
    const auto full = rig.json("watch name + 2 2 * 3 change if value != old");
    CHECK(full["address"] == 0xFF8004);
    CHECK(full["length"] == 6);
    CHECK(full["trigger"] == "change");
    CHECK(full["condition"] == "value != old");
    CHECK(rig.json("watch vram:$20 read")["space"] == "vram");
    rig.success("delete all");
    rig.success("catch scanline 50 + 50");
    const auto stop = rig.json("continue");
    CHECK(stop["reason"] == "catch");
    CHECK(stop["line"] == 100);
    CHECK(mentions(rig.text("help catch"), debugger::catchable_events().back().help));
}

TEST_CASE("Values can be printed and set and asserted on either CPU") {
    ConsoleRig rig{counting_program};
    CHECK(rig.text("p 3 - 260") == "-$101 (-257)");
    CHECK(rig.text("print name + 1") == "$FF8003 (16744451) <name+$1>");
    CHECK(rig.text("print 515") == "$203 (515)");
    CHECK(rig.text("set d3=$12345") == "d3 = $12345 (74565)");
    CHECK(rig.json("set [name + (d3 == 0)].w = 'Hi'")["value"] == 0x4869);
    CHECK(rig.text("dump name - 1 3") ==
          fmt::format("$FF8001 {:<49}  {:<16}  +1: name", " 00 48 69", ".Hi"));
    CHECK(rig.json("x $C00004 1")["bytes"][0].is_null());
    CHECK(rig.json("dump cram:120")["bytes"].size() == 8);
    CHECK(rig.json("registers")["registers"]["d3"] == 0x12345);
    CHECK(rig.text("assert d3 > 5").empty());
    CHECK(rig.reply("assert d3 < 5").json == R"({"error":"assertion failed: d3 < 5"})");
    rig.success("step 2");
    CHECK(mentions(rig.text("r"), "d0  $00000001*"));

    CHECK(rig.json("cpu z80")["cpu"] == "z80");
    rig.success("set hl' = 7");
    CHECK(rig.json("registers")["registers"]["hl'"] == 7);
    CHECK(rig.json("disassemble")["instructions"][0]["space"] == "z80");
    CHECK(rig.json("registers m68k")["registers"]["pc"] == 0x204);
}

TEST_CASE("Listings show labels and comments and go on at an empty line") {
    ConsoleRig rig{counting_program};
    rig.success("label twice + 2 double");
    rig.success("comment double add it to itself");
    rig.success("break double");
    const std::string text = rig.text("disassemble twice 2");
    CHECK(mentions(text, "\ndouble:\n*  $000210  D241 "));
    CHECK(text.ends_with("; add it to itself"));
    CHECK(rig.console.repetition_of("disassemble twice 2") == "disassemble $000212 2");
    CHECK(rig.json("comment double")["comment"].is_null());
    CHECK(rig.console.repetition_of("comment double").empty());
    rig.success("label double");
    CHECK(rig.reply("print double").failed);
    rig.success("x count 4");
    CHECK(rig.console.repetition_of("x count 4") == "dump $FF8004 4");
    rig.success("step 2");
    CHECK(rig.console.repetition_of("step 2") == "step 2");
}

#ifdef SCARAB_HAS_LIBDW
TEST_CASE("list shows source lines and break takes them") {
    ConsoleRig rig{counting_program};
    CHECK(rig.json("break \"game.s\":6")["label"] == "store");
    CHECK(mentions(rig.text("continue"), "\n  game.s:6  store:  move.w  d0,count\n"));
    CHECK(mentions(rig.text("list"), "\n*>    6  store:  move.w  d0,count\n"));
    CHECK(rig.json("list game.s:12 1")["lines"] ==
          nlohmann::json::parse(R"([{"line":12,"text":"count:  .space  2","address":null}])"));
    rig.success("list loop 2");
    CHECK(rig.json(rig.console.repetition_of("list loop 2"))["lines"][0]["line"] == 5);
    CHECK(rig.reply("list game.s:500").failed);
}
#endif

TEST_CASE("press holds buttons for the next frames without running") {
    ConsoleRig rig;
    rig.success("frame 20");
    CHECK(rig.json("press Start+ur 3")["buttons"] == nlohmann::json{"up", "right", "start"});
    CHECK(rig.value("frame") == 20);
    rig.success("frame 2");
    CHECK(rig.value("[pad_held].b") == 0x89);
    rig.success("frame 3");
    CHECK(rig.value("[pad_held].b") == 0);
}

TEST_CASE("Commands write and read files but spare the ROM and its symbols") {
    ConsoleRig rig{counting_program};
    CHECK(rig.json("save start 4 " + rig.quoted("a b.bin"))["length"] == 4);
    CHECK(rig.json("load name " + rig.quoted("a b.bin"))["length"] == 4);
    CHECK(rig.value("[name].l") == 0x70005240);

    rig.success("trace " + (rig.folder / "trace.txt").string());
    CHECK(rig.json("trace")["tracing"] == true);
    rig.success("step 3");
    CHECK(rig.json("trace off")["count"] == 3);
    CHECK(mentions(text_of(read_bytes(rig.folder / "trace.txt")), "addq.w"));

    rig.success("frame");
    CHECK(rig.json("screenshot " + rig.quoted("a.png"))["height"] == 224);
    CHECK(text_of(read_bytes(rig.folder / "a.png")).starts_with("\x89PNG"));

    write_text(rig.folder / "driver.sym", "00000038 T on_tick\n00000100 T play\n");
    CHECK(rig.json("symbols " + rig.quoted("driver.sym") + " z80")["count"] == 2);
    CHECK(rig.json("dump on_tick")["space"] == "z80");
    CHECK(mentions(rig.text("symbols"), "driver.sym"));
    for (const std::string command : {"save 0 4 ", "trace ", "screenshot "}) {
        CHECK(rig.reply(command + rig.quoted("game.bin")).failed);
        CHECK(rig.reply(command + rig.quoted("driver.sym")).failed);
    }
    CHECK_FALSE(mentions(rig.text("symbols " + rig.quoted("driver.sym") + " off"), "driver.sym"));
}

TEST_CASE("A mistaken command says what is wrong and does nothing") {
    ConsoleRig rig{counting_program};
    const std::pair<std::string, std::string> cases[] = {
        {"contniue", "\"contniue\" is not a command; did you mean continue?"},
        {"dis", "did you mean disable or display or disassemble?"},
        {"xyzzy", "help lists them"},
        {"break", "ADDR is missing; usage: break ADDR|FILE:LINE"},
        {"break loop twice", "unexpected \"twice\""},
        {"break loop if d0 if d1", "unexpected \"if d1\""},
        {"break loop log \"open", "the closing quotation mark is missing"},
        {"watch count 0", "LENGTH must be from 1 to 16777216, not 0"},
        {"step -1", "N must be from 1 to"},
        {"next 2", "unexpected \"2\"; usage: next"},
        {"set d0 5", "\"=\" is missing"},
        {"enable", "N is missing"},
        {"undisplay 1", "there is no display 1"},
        {"press start+", "is not a set of buttons"},
        {"press x", "need --pad 6"},
        {"cpu 6502", "unexpected \"6502\""},
        {"disassemble vram:0", "no CPU runs code from vram:$0000"},
        {"save 0 4 -", "not standard input or output"},
        {"quit", "works only in a terminal"},
        {std::string(5000, 'p'), "longer than the limit"}};
    for (const auto& [line, message] : cases) {
        const Reply reply = rig.reply(line);
        INFO(line << " gave " << reply.text);
        CHECK(reply.failed);
        CHECK(mentions(reply.text, message));
        CHECK(nlohmann::json::parse(reply.json)["error"] == reply.text);
    }
    CHECK(rig.session->breakpoints().empty());
    CHECK(rig.value("pc") == 0x200);
    CHECK(debugger::Console{*rig.session, debugger::Console::Face::Terminal}.execute("q")->quits);
}

TEST_CASE("Blanks end an argument unless they are inside an expression") {
    const std::pair<std::string_view, Words> cases[] = {
        {"a0 + 4 16", {"a0 + 4", "16"}},
        {"a0 -4  [ sp + 2 ].l (1 2)", {"a0 -4", "[ sp + 2 ].l", "(1 2)"}},
        {"d0 != ! d1 ~d2", {"d0 != ! d1", "~d2"}},
        {"8 % 3 %101 16 / 2 /tmp/a", {"8 % 3", "%101", "16 / 2", "/tmp/a"}},
        {"z80: hl' ' ' `a b` if", {"z80: hl'", "' '", "`a b`", "if"}}};
    for (auto [text, expected] : cases) {
        Words found;
        while (!text.empty()) {
            found.emplace_back(debugger::commands::take_expression(text));
        }
        CHECK(found == expected);
    }
}

TEST_CASE("Completion offers what belongs at that place") {
    ConsoleRig rig{counting_program};
    write_text(rig.folder / "my notes.txt", "");
    const std::string folder = rig.folder.path().string();
    const std::pair<std::string, Words> cases[] = {
        {"bre", {"break", "breakpoints"}},
        {"help goto", {"goto-frame"}},
        {"b TW", {"twice"}},
        {"print 1 + [cou", {"[count"}},
        {"print us", {"usp"}},
        {"watch count 2 ch", {"change"}},
        {"break loop af", {"after"}},
        {"break loop if tw", {"twice"}},
        {"catch sc", {"scanline"}},
        {"cpu ", {"m68k", "z80"}},
        {"press a+st", {"a+start"}},
        {"save a0 + 4 16 " + folder + "/game.b", {folder + "/game.bin"}},
        {"load 0 " + folder + "/my", {'"' + folder + "/my notes.txt\""}},
        {"load 0 \"" + folder + "/my n", {"notes.txt\""}},
        {"next ", {}},
        {"nonsense ", {}}};
    for (const auto& [line, expected] : cases) {
        INFO(line);
        CHECK(rig.console.complete(line) == expected);
    }
    CHECK(debugger::word_filling("b tw", {"twice"}) == "twice ");
    CHECK(debugger::word_filling("p [cou", {"[count"}) == "[count");
    CHECK(debugger::word_filling("b dr", {"Draw_all", "draw_one"}) == "Draw_");
    CHECK_FALSE(debugger::word_filling("b é", {"éè", "éé"}));
}

TEST_CASE("Any line gets printable text and one JSON object") {
    ConsoleRig rig{counting_program};
    const Words commands{"break", "watch", "catch",   "print",   "set",   "dump", "disassemble",
                         "list",  "label", "comment", "display", "press", "help", "delete"};
    const Words pieces{" ",  " ", " ",    "loop",  "d0",   "1",    "[",  "]",
                       "\"", "'", "`",    "\\",    "+",    "=",    ":",  "{",
                       "}",  "%", " if ", " log ", "\xFF", "\x1B", "\n", "z80:"};
    std::mt19937 random{3};
    for (int round = 0; round < 3000; ++round) {
        std::string line = commands[random() % commands.size()] + ' ';
        for (auto count = random() % 6; count > 0; --count) {
            line += pieces[random() % pieces.size()];
        }
        INFO(line);
        const Reply reply = rig.reply(line);
        REQUIRE(reply.json.find('\n') == std::string::npos);
        REQUIRE(nlohmann::json::accept(reply.json));
        REQUIRE(reply.text.find('\x1B') == std::string::npos);
        REQUIRE(std::ranges::is_sorted(rig.console.complete(line)));
    }
}

TEST_CASE("Every command has its own names and is in the help and the manual") {
    ConsoleRig rig{counting_program};
    const auto manual = read_text_file(project_path("docs/debugger-commands.md"), 1 << 20);
    REQUIRE(manual);
    std::string unescaped = *manual;
    std::erase(unescaped, '\\');
    const std::string help = rig.text("help");
    for (const auto& family : debugger::commands::all_families()) {
        for (const auto& command : family.commands) {
            INFO(command.name);
            CHECK(mentions(help, command.summary));
            CHECK(mentions(unescaped,
                           fmt::format("| `{}` | {} |", command.synopsis(), command.alias)));
            for (const std::string_view name : {command.name, command.alias}) {
                CHECK((name.empty() ||
                       rig.json(fmt::format("help {}", name))["usage"] == command.synopsis()));
            }
        }
    }
}

}  // namespace
}  // namespace scarab::test
