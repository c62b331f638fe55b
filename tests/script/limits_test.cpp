// What stops a script, and what it may not do.
#include <fmt/core.h>

#include "script/scripted.hpp"

namespace scarab::script {

namespace fs = std::filesystem;

TEST_CASE("an error stops its script alone, and names the file and the line", "[script]") {
    const Scripted game;
    game.start("while true do emu.frameadvance() print 'on' end", "other.lua");
    game.start(R"(event.onexit(function() print "bye" end)
        local function inner() gui.drawLine(1, {}) end
        event.onframeend(function() inner() end))");
    CHECK(game.play(2) ==
          "s.lua:2: bad argument #2 to 'drawLine' (number expected, got table) (called from "
          "s.lua:3)\nbye\non\non\n");
    CHECK(game.host().has_failed());
    CHECK(game.output_of("\nerror({})") == "s.lua:2: an error was raised with a table value\n");
    CHECK(game.output_of("\nerror('a\\27b', 0)") == "s.lua:2: a?b\n");
}

TEST_CASE("endless recursion is a stack overflow", "[script]") {
    CHECK_THAT(Scripted{}.output_of("local function f() return 1 + f() end f()"),
               Catch::StartsWith("s.lua:1: stack overflow"));
}

TEST_CASE("a backslash parts folders, and leads no further than a slash", "[script]") {
    const Scripted game;
    fs::create_directory(game.scripts / "lib");
    test::write_text(game.scripts / "lib/x.lua", "return 7");
    test::write_text(game.folder.path() / "outside.lua", "return 8");
    CHECK(game.output_of(R"(
        print(dofile "lib\\x.lua", (require "lib\\x"), savestate.save ".\\lib\\a.state")
        print(loadfile "..\\outside.lua"))")
              .starts_with("7  7  true\nnil  ..\\outside.lua: a script may use only the files in"));
    CHECK(fs::exists(game.scripts / "lib/a.state"));
}

TEST_CASE("loading a state that is refused gives false", "[script]") {
    const Scripted game;
    CHECK_THAT(game.output_of("print(savestate.load '../a.state')"),
               Catch::Contains("in its own folder") && Catch::EndsWith("\nfalse\n"));
    CHECK_FALSE(game.host().has_failed());
}

TEST_CASE("a script's breakpoints stay out of the project", "[script]") {
    Scripted game;
    game.options.projects_folder = game.folder.path() / "projects";
    game.open();
    game.command("break tick");
    game.start(
        "for _, line in ipairs{'break store', 'watch ticks', 'catch vblank', 'disable 2'} do "
        "scarab.command(line) end");
    INFO(game.said());
    REQUIRE(game->breakpoints().size() == 4);
    REQUIRE(game->store());
    game.open();
    REQUIRE(game->breakpoints().size() == 1);
    CHECK(game->breakpoints()[0].spec.where == "tick");
}

TEST_CASE("no endless loop outlasts the time limit", "[script]") {
    const std::string code = GENERATE(
        "loop()", "while true do pcall(loop) end", "while true do xpcall(loop, loop) end",
        "while true do coroutine.resume(coroutine.create(loop)) end",
        "coroutine.wrap(function() local x <close> = setmetatable({}, {__close = loop}) loop() "
        "end)()",
        "local c = coroutine.create(function() local x <close> = setmetatable({}, {__close = "
        "loop}) "
        "loop() end) event.onexit(function() coroutine.close(c) end) coroutine.resume(c)",
        "setmetatable({}, {__gc = loop}) collectgarbage() emu.frameadvance()",
        "event.on_bus_exec(loop, 'tick')", "event.onframestart(loop)", "event.onexit(loop)",
        "event.on_bus_exec_any(function() for i = 1, 2e4 do end end)",
        "table.sort({1, 2, 3}, loop)", "string.gsub('a', '.', loop)", "load(loop) loop()",
        "string.find(('a'):rep(60), ('a*'):rep(30) .. 'b')",
        "string.gsub(('a'):rep(60), ('a?'):rep(60) .. ('a'):rep(60) .. 'b', '')",
        "for _ in ('('):rep(1e6):gmatch '%b()' do end",
        "string.find(('a'):rep(2e7), ('a'):rep(1e7) .. 'b', 1, true)",
        "while true do local s = ('x'):rep(1e7) end", "while true do string.rep('', 1e18) end",
        "while true do scarab.command 'print 1' end",
        "savestate.save 'a.state' event.onloadstate(function() savestate.load 'a.state' end) "
        "savestate.load 'a.state'");
    INFO(code);
    const Scripted game{{.timeout = std::chrono::milliseconds{50}}};
    game.start("local function loop() while true do end end " + code);
    CHECK_THAT(game.play(3), Catch::Contains("s.lua:1: it has worked for 0.05 s in one frame"));
    CHECK(game.host().running_files().empty());
}

TEST_CASE("a finalizer that loops as its script ends holds nothing up", "[script]") {
    const Scripted game{{.timeout = std::chrono::milliseconds{50}}};
    CHECK(game.output_of(R"(
        kept = setmetatable({}, {__gc = function() print "last" while true do end end})
        print(getmetatable(io.open("a.txt", "w"))))") == "false\nlast\n");
}

TEST_CASE("what would fill memory or never end is refused", "[script]") {
    const auto [code, cause] = GENERATE(table<std::string, std::string>({
        {"local t = {} while true do t[#t + 1] = ('x'):rep(1000) .. #t end", "8 MB of memory"},
        {"local s = ('x'):rep(1e9)", "8 MB of memory"},
        {"local t = {} while true do t[#t + 1] = memory.readbyterange(0, 99999) end", "8 MB"},
        {"local function f() return 1 + f() end f()", "8 MB"},
        {"for i = 1, 1e9 do mainmemory.write_bytes_as_binary_string(0, ('%9d'):format(i):rep(7e3)) "
         "end",
         "8 MB of the timeline"},
        {"while true do gui.drawBox(0, 0, 300, 200) end", "too much has been drawn"},
        {"while true do event.onframeend(print) end", "up to 10000 callbacks"},
        {"table.move({}, 1, 1e18, 2)", "too many elements"},
        {"table.insert(setmetatable({}, {__len = function() return 1e18 end}), 1, 1)", "too many"},
        {"table.sort({1, 2}, emu.frameadvance)", "cannot wait for the game from here"},
        {"table.sort({1, 2}, coroutine.wrap(emu.frameadvance))", "cannot wait for the game"},
    }));
    INFO(code);
    const Scripted game{{.timeout = std::chrono::seconds{60}, .memory_limit = 8 << 20}};
    CHECK_THAT(game.output_of(code), Catch::StartsWith("s.lua:1: ") && Catch::Contains(cause));
}

TEST_CASE("the guards leave Lua's own behaviour as it is", "[script]") {
    CHECK(Scripted{}.output_of(R"lua(
        local meta = {__gc = function(it) print("gone", it.name) end}
        setmetatable({name = "a"}, meta)
        collectgarbage()
        print(meta.__gc ~= nil, xpcall(error, function(cause) return cause .. "!" end, "x"))
        local next_of = coroutine.wrap(function(a) print(coroutine.yield(a + 1)) error("y", 0) end)
        print(next_of(1), pcall(next_of, "back"))
        local text = ("key = value; "):rep(5000)
        print(select(2, text:gsub("(%w+)%s*=%s*(%w+)", "%2")), text:find("%f[%w]v.-;", -20))
        print(pcall(string.find, text, "(.*[")))lua") ==
          "gone  a\ntrue  false  x!\nback\n2  false  y\n5000  64981  64986\n"
          "false  malformed pattern (missing ']')\n");
}

TEST_CASE("a script reads and writes data files and modules beside it", "[script]") {
    const Scripted game;
    fs::create_directory(game.scripts / "lib");
    test::write_text(game.scripts / "lib/two.lua", "\xEF\xBB\xBF#!lua\r\nreturn 2\r\n");
    CHECK(game.output_of(R"(
        assert(io.open("lib/../a.txt", "w")):write("one\n"):close()
        assert(os.rename("a.txt", "b.csv"))
        for line in io.lines "b.csv" do io.write(line, " ", require "lib.two", "\n") end
        scarab.command "save ticks 2 c.bin"
        print(dofile "lib/two.lua", #io.open("c.bin"):read "a", os.remove "c.bin"))") ==
          "one 2\n2  2  true\n");
}

TEST_CASE("without --lua-unsafe a script reaches nothing else", "[script]") {
    const std::string code = GENERATE(
        "os.execute 'echo x > ../secret.txt'", "io.popen 'true'", "package.loadlib('x.so', '*')",
        "assert(load(string.dump(function() end), 'x', 'b'))", "debug.getregistry()",
        "debug.sethook()", "debug.getupvalue(io.open, 1)", "assert(debug.getinfo(1).func)",
        "require('debug').getlocal(1, 1)", "io.read()", "assert(io.open '../secret.txt')",
        "assert(io.open('../secret.txt', 'a'))", "assert(io.open('link.txt', 'r+'))",
        "assert(io.open('none/../link.txt', 'w'))", "assert(io.open('up/secret.txt', 'w'))",
        "assert(io.open('dangling.txt', 'w'))", "assert(io.open('.bashrc', 'w'))",
        "assert(io.open('s.lua', 'w'))", "assert(io.open('CMakeLists.txt', 'w'))",
        "assert(io.open('run.sh\\0.txt', 'w'))", "io.output '../secret.txt'",
        "io.lines '../secret.txt'", "dofile '../secret.txt'",
        "package.path = '../?.txt' require 'secret'", "assert(os.remove '../secret.txt')",
        "io.open('a.txt', 'w'):close() assert(os.rename('a.txt', 'a.sh'))",
        "savestate.save '../secret.txt'", "emu.frameadvance() client.screenshot '../secret.txt'",
        "scarab.command 'save ticks 2 ../secret.txt'", "scarab.command 'load ticks ../secret.txt'",
        "scarab.command 'trace ../secret.txt'", "scarab.command 'symbols a.txt'",
        "scarab.command 'lua load ../secret.txt'");
    INFO(code);
    const Scripted game;
    const fs::path secret = game.folder.path() / "secret.txt";
    test::write_text(secret, "return 1");
    test::write_text(game.scripts / "a.txt", "FF0000 name\n");
    fs::create_symlink(secret, game.scripts / "link.txt");
    fs::create_symlink(game.folder.path() / "new.txt", game.scripts / "dangling.txt");
    fs::create_directory_symlink("..", game.scripts / "up");
    game.start(code);
    CHECK_THAT(game.play(2), Catch::Contains("--lua-unsafe") || Catch::Contains("binary chunk") ||
                                 Catch::Contains("assertion failed") ||
                                 Catch::Contains("not a file's name") ||
                                 Catch::Contains("from a script"));
    CHECK(game.host().has_failed());
    CHECK(text_of(test::read_bytes(secret)) == "return 1");
}

TEST_CASE("with it a script has the shell and every file but the game's own", "[script]") {
    const Scripted game{{.unsafe = true}};
    CHECK(game.output_of(fmt::format(R"(
        assert(io.open("../a.sh", "w")):close()
        print(io.popen("echo shell"):read(), load(string.dump(function() return 1 end))())
        print((pcall(scarab.command, "save ticks 2 {}"))))",
                                     game.options.rom->string())) == "shell  1\nfalse\n");
    CHECK(fs::exists(game.folder.path() / "a.sh"));
}

}  // namespace scarab::script
