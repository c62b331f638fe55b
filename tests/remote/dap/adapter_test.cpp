#include <random>

#include "remote/dap/editor.hpp"
#include "support/hostile_game.hpp"

namespace scarab::remote::dap {
namespace {

using Catch::StartsWith;

// Its first line is line 2 of the file.
constexpr std::string_view tally_program = R"(loop:   bsr     count
again:  bra.s   loop
| A line without code.
count:  addq.w  #1,tally
        nop; nop
leave:  rts
        .bss
tally:  .space  2
other:  .space  2)";

Json one(const Json& element) {
    return Json::array({element});
}

#ifdef SCARAB_HAS_LIBDW

TEST_CASE("An assembler's lines take breakpoints, and steps go by them both ways", "[dap]") {
    Editor editor{tally_program};
    editor.launch();
    CHECK(editor.event("stopped")["reason"] == "entry");
    const Json placed = editor.break_on({{{"line", 4}}, {{"line", 99}}});
    CHECK(placed[0]["line"] == 5);
    CHECK(placed[1]["verified"] == false);
    CHECK(editor.run("continue")["hitBreakpointIds"] == one(placed[0]["id"]));

    const Json frames = editor.ask("stackTrace", {{"threadId", 1}})["stackFrames"];
    REQUIRE(frames.size() == 2);
    CHECK(frames[0]["source"]["path"] == (editor.game.folder / "game.s").string());
    CHECK(frames[1]["line"] == 2);
    editor.break_on(Json::array());

    for (const auto& [request, label] :
         std::initializer_list<std::pair<const char*, const char*>>{{"next", "count+$6"},
                                                                    {"next", "leave"},
                                                                    {"stepBack", "count+$6"},
                                                                    {"stepOut", "again"},
                                                                    {"stepBack", "loop"},
                                                                    {"stepIn", "count"}}) {
        CHECK(editor.run(request)["reason"] == "step");
        CHECK(editor.game.label() == label);
    }
    editor.run("next");
    editor.run("next", {{"threadId", 1}, {"granularity", "instruction"}});
    CHECK(editor.game.label() == "count+$8");
}

TEST_CASE("Lines count from 0 for a client that says so", "[dap]") {
    Editor editor{tally_program};
    editor.launch({{"linesStartAt1", false}, {"columnsStartAt1", false}});
    CHECK(editor.break_on(one({{"line", 6}}))[0]["line"] == 6);
    editor.run("continue");
    CHECK(editor.game.label() == "leave");
    const Json top = editor.ask("stackTrace", {{"threadId", 1}, {"levels", 1}})["stackFrames"];
    REQUIRE(top.size() == 1);
    CHECK(top[0]["line"] == 6);
    CHECK(top[0]["column"] == 0);
}

TEST_CASE("Breakpoints that come before the launch wait for it, and follow a rebuild", "[dap]") {
    Editor editor{tally_program};
    CHECK(editor.break_on(one({{"line", 7}}))[0]["reason"] == "pending");
    editor.launch(Json::object(), false);
    CHECK(editor.event("breakpoint")["breakpoint"]["verified"] == true);
    CHECK(editor.event("stopped")["reason"] == "breakpoint");
    const u32 before = editor.game->last_stop().pc;

    editor.build("nop; " + std::string{tally_program});
    CHECK(editor.run("restart")["reason"] == "breakpoint");
    CHECK(editor.game->last_stop().pc == before + 2);
}

TEST_CASE("Conditions, hit counts and log points work, and a bad one says why", "[dap]") {
    Editor editor{tally_program};
    editor.launch();
    const Json placed =
        editor.break_on({{{"line", 7}, {"condition", "[tally].w > 2"}, {"hitCondition", "> 1"}},
                         {{"line", 3}, {"logMessage", "at {[tally].w:d}"}},
                         {{"line", 2}, {"condition", "nonsense"}},
                         {{"line", 2}, {"hitCondition", "often"}}});
    CHECK(placed[2]["reason"] == "failed");
    CHECK_THAT(placed[3]["message"].get<std::string>(), StartsWith("a hit count is"));
    editor.run("continue");
    CHECK(editor.game.value("[tally].w") == 4);
    CHECK(editor.event("output")["output"] == "at 1\n");
}

TEST_CASE("Another project's file of the same name takes no breakpoint", "[dap]") {
    Editor editor{tally_program};
    editor.launch();
    const test::ScratchFolder other;
    const auto verified = [&] {
        return editor.ask("setBreakpoints", {{"source", {{"path", (other / "game.s").string()}}},
                                             {"lines", one(2)}})["breakpoints"][0]["verified"];
    };
    test::write_text(other / "game.s", "nop\nnop\n");
    CHECK(verified() == false);
    test::write_text(other / "game.s", text_of(test::read_bytes(editor.game.folder / "game.s")));
    CHECK(verified() == true);
}

#endif

TEST_CASE("Registers and labelled variables can be seen, set and watched", "[dap]") {
    Editor editor{tally_program};
    editor.launch();
    const Json scopes = editor.ask("scopes", {{"frameId", 1}})["scopes"];
    REQUIRE(scopes.size() == 2);
    const Json registers = scopes[0]["variablesReference"];
    editor.ask("setVariable",
               {{"variablesReference", registers}, {"name", "d2"}, {"value", "$1234"}});
    const Json page =
        editor.ask("variables", {{"variablesReference", registers}, {"start", 2}, {"count", 1}});
    CHECK(page["variables"].size() == 1);
    CHECK(page["variables"][0]["value"] == "$00001234");

    const Json info =
        editor.ask("dataBreakpointInfo",
                   {{"variablesReference", scopes[1]["variablesReference"]}, {"name", "tally"}});
    editor.ask("setDataBreakpoints",
               {{"breakpoints", one({{"dataId", info["dataId"]}, {"condition", "value == 3"}})}});
    CHECK(editor.run("continue")["reason"] == "data breakpoint");
    CHECK(editor.game.value("[tally].w") == 3);
    CHECK(editor.refusal_of("variables", {{"variablesReference", registers}}) ==
          "the game has moved on from those variables");
    CHECK(editor.ask("dataBreakpointInfo", {{"name", "d0"}})["dataId"].is_null());
}

TEST_CASE("A data breakpoint follows its variable, and outlasts the console's delete", "[dap]") {
    Editor editor{tally_program};
    editor.launch();
    const Json info = editor.ask("dataBreakpointInfo", {{"name", "tally"}});
    editor.ask("setDataBreakpoints", {{"breakpoints", one({{"dataId", info["dataId"]}})}});
    editor.type_in("delete all");
    editor.build(".bss\npad: .space 16\n.text\n" + std::string{tally_program});
    CHECK_THAT(editor.refusal_of("restart", {{"arguments", {{"program", "other.bin"}}}}),
               StartsWith("the launch configuration has changed"));
    CHECK(editor.run("restart", {{"arguments", {{"program", "game.bin"}}}})["reason"] ==
          "data breakpoint");
    CHECK(editor.game.value("[tally].w") == 1);
}

TEST_CASE("A crash is told whatever is asked during its autopsy, and again after a step", "[dap]") {
    Editor editor{"lea 0xFF0001,a0\nfatal: move.w d0,(a0)\nbra.s fatal"};
    editor.launch();
    const auto run_to_autopsy = [&] {
        editor.send("continue");
        for (int turn = 0; turn < 500 && !editor.game->progress(); ++turn) {
            editor.game->advance({});
            editor.feed("");
        }
        REQUIRE(editor.game->progress());
    };
    run_to_autopsy();
    CHECK(editor.run("pause")["reason"] == "pause");
    run_to_autopsy();
    CHECK(editor.run("setFunctionBreakpoints", {{"breakpoints", Json::array()}})["text"] ==
          "address-error");
    CHECK(editor.run("next")["text"] == "address-error");
    CHECK(editor.game.label() == "fatal");
}

#ifdef SCARAB_HAS_LIBDW
TEST_CASE("Text from the ROM and its symbols reaches the editor as text, in UTF-8", "[dap]") {
    Editor editor{"idle"};
    test::make_hostile_game(editor.game.folder);
    editor.launch();

    Json told = Json::array(
        {editor.run("continue"), editor.ask("exceptionInfo"), editor.ask("stackTrace"),
         editor.type_in("list $200"),
         editor.ask("disassemble", {{"memoryReference", "0x200"}, {"instructionCount", 16}})});
    const Json scopes = editor.ask("scopes")["scopes"];
    told.push_back(editor.ask("variables", scopes.back()));
    told.push_back(editor.received);

    std::string texts;
    for (const Json& value : told.flatten()) {
        texts += value.is_string() ? value.get<std::string>() + '\n' : "";
    }
    CHECK_THAT(texts, Catch::Contains("said?[31m") && Catch::Contains("source?[31m") &&
                          Catch::Contains("variable?"));
    test::check_is_plain(texts);
}
#endif

TEST_CASE("The Z80 is a second thread, with addresses of its own", "[dap]") {
    Editor editor{"start_z80\nidle: bra.s idle\n" +
                  test::z80_code("ld hl,0x1234\nagain: inc a\njr again")};
    editor.launch();
    editor.ask("setInstructionBreakpoints",
               {{"breakpoints", one({{"instructionReference", "0x100000000"}, {"offset", 3}})}});
    const Json stop = editor.run("continue");
    CHECK(stop["reason"] == "instruction breakpoint");
    CHECK(stop["threadId"] == 2);
    const Json frame = editor.ask("stackTrace", {{"threadId", 2}})["stackFrames"][0];
    CHECK(frame["instructionPointerReference"] == "0x100000003");
    CHECK(editor
              .ask("evaluate",
                   {{"expression", "hl"}, {"frameId", frame["id"]}, {"context", "watch"}})["result"]
              .get<std::string>()
              .find("1234") != std::string::npos);
    editor.ask("setExpression", {{"expression", "d0"}, {"value", "7"}, {"frameId", 1}});
    CHECK(editor.game.value("m68k.d0") == 7);
    editor.run("next", {{"threadId", 2}});
    CHECK(editor.game->last_stop().pc == 4);
}

TEST_CASE("Memory is read and written in base64, and ports are unreadable", "[dap]") {
    Editor editor{tally_program};
    editor.launch();
    CHECK(editor.ask("writeMemory", {{"memoryReference", "0xE0FF0000"},
                                     {"offset", 1},
                                     {"data", "TWFu"}})["bytesWritten"] == 3);
    CHECK(editor.game.value("[$FF0000].l") == 0x4D616E);
    CHECK(editor.ask("readMemory", {{"memoryReference", "16711681"}, {"count", 2}})["data"] ==
          "TWE=");
    CHECK(editor.ask("readMemory", {{"memoryReference", "0xFFFFFF"}, {"count", 9}}) ==
          Json{{"address", "0x00FFFFFF"}, {"data", "AA=="}, {"unreadableBytes", 0}});
    CHECK(editor.ask("readMemory",
                     {{"memoryReference", "0xDFFFFC"}, {"count", 9}})["unreadableBytes"] == 4);
    CHECK(editor.ask("writeMemory", {{"memoryReference", "0xFFFFFF"},
                                     {"data", "TWFu"},
                                     {"allowPartial", true}})["bytesWritten"] == 1);
    CHECK(editor.refusal_of("writeMemory", {{"memoryReference", "0xFF0000"}, {"data", "?"}}) ==
          "the data is not base64");
}

TEST_CASE("A disassembly has as many instructions as were asked, round its reference", "[dap]") {
    Editor editor{tally_program};
    editor.launch();
    const auto around = [&](std::string_view place, int offset) {
        return editor.ask("disassemble",
                          {{"memoryReference", memory_reference(editor.game.place(place))},
                           {"instructionOffset", offset},
                           {"instructionCount", 5}})["instructions"];
    };
    const Json code = around("count", -2);
    REQUIRE(code.size() == 5);
    CHECK(code[0]["symbol"] == "loop");
    CHECK(code[2]["symbol"] == "count");
    CHECK(code[3]["instructionBytes"] == "4E 71");
    CHECK(around("count", 3)[0]["instruction"] == "rts");
    CHECK(around("count", -9).size() == 5);
    const Json start = around("0", -3);
    CHECK(start[2]["presentationHint"] == "invalid");
    CHECK(start[3]["address"] == "0x00000000");
}

TEST_CASE("The debug console takes expressions and commands", "[dap]") {
    Editor editor{tally_program};
    editor.launch({{"supportsInvalidatedEvent", true}});
    editor.received.clear();
    CHECK(editor.type_in("6*7").find("42") != std::string::npos);
    CHECK(editor.received.empty());
    editor.type_in("set d0 = 5");
    CHECK(editor.event("invalidated")["areas"] == one("variables"));
    CHECK_THAT(editor.type_in("> frame"), StartsWith("Stopped at"));
    editor.event("continued");
    CHECK(editor.event("stopped")["reason"] == "step");
    CHECK(editor.game.state().schedule.frame == 1);
    editor.refusal_of("evaluate", {{"expression", "continue"}, {"context", "hover"}});
    CHECK_FALSE(editor.game->running());
    CHECK(
        editor.ask("completions", {{"text", "> print \u00E9 + tal!"}, {"column", 16}})["targets"] ==
        one({{"label", "tally"}, {"start", 13}, {"length", 3}}));
}

TEST_CASE("The editor hears what is done in the window", "[dap]") {
    Editor editor{tally_program};
    editor.launch();
    editor.received.clear();
    REQUIRE(editor.game->start({}));
    editor.event("continued");
    editor.game->advance({});
    editor.game->pause();
    CHECK(editor.event("stopped")["reason"] == "pause");
    REQUIRE(editor.game->go_to_frame(1));
    CHECK(editor.event("stopped")["reason"] == "goto");
}

TEST_CASE("A hang stops with its autopsy, unless its filter is off", "[dap]") {
    Editor editor{"wait: tst.b 0xFF0000\nbeq.s wait\nbra.s ."};
    editor.launch();
    editor.ask("setExceptionBreakpoints", {{"filters", one("crash")}});
    editor.received.clear();
    editor.ask("continue");
    while (!editor.game->alarm()) {
        REQUIRE(editor.game.state().schedule.frame < 2000);
        editor.game->advance({});
        editor.feed("");
    }
    CHECK(editor.received.empty());
    CHECK(editor.run("setExceptionBreakpoints", {{"filters", one("hang")}})["reason"] ==
          "exception");
    CHECK_THAT(editor.ask("exceptionInfo")["details"]["stackTrace"].get<std::string>(),
               StartsWith("hang ("));
}

TEST_CASE("A launch that fails can be tried again, and a disconnect waits for the game", "[dap]") {
    Editor editor{tally_program};
    CHECK(editor.refusal_of("launch").find("\"program\"") != std::string::npos);
    editor.send("launch", {{"program", "{lost}.bin"}, {"symbols", "a.sym"}, {"window", false}});
    REQUIRE(editor.adapter.wanted_launch());
    CHECK(editor.adapter.wanted_launch()->symbol_files == std::vector<std::string>{"a.sym"});
    editor.adapter.end_game(Error{"{lost}.bin: no such file"});
    const Json failure = editor.await("command", "launch")["body"]["error"];
    CHECK(failure["variables"]["cause"] == "{lost}.bin: no such file");

    editor.launch();
    editor.received.clear();
    editor.send("disconnect");
    CHECK(editor.adapter.wants_game_to_end());
    CHECK(editor.received.empty());
    editor.adapter.end_game({});
    CHECK(editor.event("exited")["exitCode"] == 0);
    CHECK(editor.await("command", "disconnect")["success"] == true);
    CHECK(editor.adapter.has_disconnected());
}

TEST_CASE("Bad content is told and passed over, and a bad header ends the talk", "[dap]") {
    Editor editor{tally_program};
    for (const std::string& content :
         {std::string{"{"}, std::string{"[]"}, std::string{"{}"},
          "{\"a\":" + std::string(100'000, '[') + std::string(100'000, ']') + '}'}) {
        editor.feed(fmt::format("content-length:{}\r\nX: y\r\n\r\n{}", content.size(), content));
        CHECK(editor.event("output")["category"] == "important");
    }
    CHECK(editor.ask("threads")["threads"].size() == 2);
    for (const std::string& header : {std::string{"GET / HTTP/1.1\r\n\r\n"}, std::string(2000, 'x'),
                                      std::string{"Content-Length: 99999999999\r\n\r\n"}}) {
        CHECK_FALSE(Adapter{}.take(header));
    }
}

TEST_CASE("Every request with random arguments gets its response", "[dap]") {
    constexpr std::array requests{"stackTrace",
                                  "scopes",
                                  "variables",
                                  "evaluate",
                                  "setVariable",
                                  "setExpression",
                                  "readMemory",
                                  "writeMemory",
                                  "disassemble",
                                  "source",
                                  "completions",
                                  "dataBreakpointInfo",
                                  "setBreakpoints",
                                  "setDataBreakpoints",
                                  "setFunctionBreakpoints",
                                  "setInstructionBreakpoints",
                                  "setExceptionBreakpoints",
                                  "exceptionInfo",
                                  "noSuchRequest"};
    constexpr std::array numbers{"threadId",
                                 "frameId",
                                 "variablesReference",
                                 "start",
                                 "count",
                                 "offset",
                                 "line",
                                 "bytes",
                                 "instructionOffset",
                                 "instructionCount",
                                 "sourceReference",
                                 "column",
                                 "levels",
                                 "startFrame"};
    constexpr std::array texts{"expression", "name",        "value",
                               "data",       "text",        "memoryReference",
                               "dataId",     "path",        "instructionReference",
                               "condition",  "hitCondition"};
    const Json some_numbers{0, 1, 2, 3, -1, -300, 70, 0x7FFFFFFF, 0x100000001, 2.5, "x"};
    const Json some_texts{"",     "tally",     "d0",     "0xFF0000", "0x10000FFFF",
                          "AAAA", "$FF0000/2", "game.s", "[",        7};
    std::mt19937 random{11};
    Editor editor{tally_program};
    editor.launch();
    int answered = 0;
    for (int round = 0; round < 1500; ++round) {
        Json arguments;
        for (const char* key : numbers) {
            arguments[key] = some_numbers[random() % some_numbers.size()];
        }
        for (const char* key : texts) {
            arguments[key] = some_texts[random() % some_texts.size()];
        }
        arguments.update(
            {{"source", arguments}, {"breakpoints", one(arguments)}, {"filters", some_texts}});
        editor.received.clear();
        answered +=
            editor.response_to(requests[random() % requests.size()], arguments)["success"] ? 1 : 0;
    }
    CHECK(answered > 300);
}

}  // namespace
}  // namespace scarab::remote::dap
