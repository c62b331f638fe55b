// Scripts and time: callbacks, the timeline, and commands that run the game.
#include <fmt/core.h>

#include <random>

#include "debugger/coverage/code_data_log.hpp"
#include "script/scripted.hpp"

namespace scarab::script {

using debugger::Goal;

TEST_CASE("a frame calls its start, its hooks, its end and then the main loop", "[script]") {
    const Scripted game;
    game.play(3);
    game.start(R"(
        local function say(what) return function() console.write(what, emu.framecount(), " ") end end
        event.onframeend(say "end")
        event.onframestart(say "start")
        event.onmemoryexecute(say "tick", scarab.symbol "tick")
        while true do emu.frameadvance() print "main" end)");
    game.run_to("store");
    game.run(Goal::Kind::Step, 2);
    CHECK(game.play(2) == "start3 tick3 end4 main\nstart4 tick4 end5 main\n");
}

TEST_CASE("an access is told whole, once, with its instruction", "[script]") {
    const Scripted game;
    game.play(3);
    const s64 ticks = game.value("[ticks].w");
    game.start(R"(
        local wide = scarab.symbol "wide"
        for _, address in ipairs{wide, wide + 3, 0xE00000 + wide % 0x10000, wide - 1} do
            event.on_bus_write(function(at, value, flags, instruction)
                print(at - wide, value, ("%x"):format(flags), scarab.label(instruction))
            end, address)
        end
        event.on_bus_read(function(_, value) print("read", value) end, "ticks"))");
    const std::string write = fmt::format("0  {}  32100  store\n", ticks + 1);
    CHECK(game.play(1) ==
          fmt::format("read  {}\nread  {}\n{}{}{}", ticks, ticks + 1, write, write, write));
}

TEST_CASE("hooks hear the Z80, video memory and every instruction", "[script]") {
    const Scripted game{{}, R"(
        start_z80
        move.l  #0x8F028104,0xC00004
        move.l  #0xC0020000,0xC00004
        move.w  #0x0E0E,0xC00000
end:    stop    #0x2700
    )" + test::z80_code("ld a,7\n ld (0x1000),a\n halt")};
    game.start(R"(
        event.on_bus_write(function(at, value) z80 = value end, 0x1000, "", "Z80 RAM")
        event.on_bus_write(function(at, value) colour = {at, value} end, nil, "", "CRAM")
        event.on_bus_exec_any(function(at, opcode) last = {scarab.label(at), opcode} end)
        emu.frameadvance() emu.frameadvance()
        print(z80, colour, last))");
    CHECK(game.play(2) == "7  {2, 3598}  {\"end\", 20082}\n");
}

TEST_CASE("a callback can add and remove hooks, with effect at once", "[script]") {
    const Scripted game;
    game.play(3);
    game.start(R"(
        event.on_bus_exec(function()
            print(event.unregisterbyname "first", event.unregisterbyname "first")
            local id
            id = event.on_bus_write(function() print(emu.framecount(), event.unregisterbyid(id)) end, "wide")
        end, "tick", "first"))");
    CHECK(game.play(3) == "true  false\n3  true\n");
    CHECK_FALSE(game.host().is_active());
}

TEST_CASE("replays and looks ahead call no script", "[script]") {
    const Scripted game;
    game.play(2);
    game.start(R"(
        local function say() print "called" end
        event.onframestart(say) event.onframeend(say)
        event.on_bus_exec(say, "tick") event.on_bus_write(say, "wide"))");
    const std::string said = game.play(10);
    CHECK(std::ranges::count(said, '\n') == 40);
    static_cast<void>(game->picture_ahead({}, 3));
    for (const char* line : {"who-wrote wide", "autopsy", "profile 3", "back 5", "goto-frame 4"}) {
        CHECK_FALSE(game.command(line).failed);
    }
    CHECK(game.said() == said);
}

TEST_CASE("scripts that only look change nothing, even where they hold the machine", "[script]") {
    const Scripted plain;
    const Scripted game;
    game.start(R"(
        event.on_bus_read(function() end)
        event.on_bus_exec(function() assert(scarab.command("print pc").value == scarab.symbol "store") end, "store")
        event.on_bus_write(function() memorysavestate.savecorestate() end, "held"))");
    plain.play(6);
    CHECK(game.play(6).empty());
    debugger::check_same(game.state(), plain.state());
}

// The writes add, so one that was made twice would show.
TEST_CASE("a script's writes and pads are the same after going back and playing again",
          "[script]") {
    constexpr std::string_view code = R"(
        local function add(name) memory.write_u16_be(name, memory.read_u16_be(name) + 3) end
        event.on_bus_exec(function() emu.setregister("d0", emu.getregister "d0" + 1) end, "store")
        event.on_bus_write(function() add "spare" end, "wide")
        event.onframestart(function() joypad.set({B = emu.framecount() % 3 == 0}, 1) end)
        while true do emu.frameadvance() add "room" end)";
    constexpr s64 frames = 30;
    const Scripted straight;
    straight.start(code);
    straight.play(frames);
    REQUIRE(straight.value("[room].w") == 3 * frames);
    REQUIRE(straight.value("[wide].l") == straight.value("[ticks].w") + 1);

    const Scripted game;
    game.start(code);
    std::mt19937 random{7};
    for (s64 now = 0; now < frames; now = game->player().frames_played()) {
        game.play(std::min<s64>(1 + random() % 8, frames - now));
        if (const s64 reached = game->player().frames_played(); reached < frames) {
            REQUIRE(game->go_to_frame(std::max<s64>(reached - random() % 4, 0)));
            if (random() % 2 == 0) {
                game.run_to("store");
            }
        }
    }
    debugger::check_same(game.state(), straight.state());

    REQUIRE(game.command("lua stop").text.starts_with("Stopped"));
    REQUIRE(game->go_to_frame(1));
    game.play(frames - 1);
    debugger::check_same(game.state(), straight.state());
}

TEST_CASE("a bot's demo replays without it, and no script overrules a demo", "[script]") {
    const Scripted game;
    game.start("for i = 1, 9 do joypad.set({C = i % 2 == 1}, 1) emu.frameadvance() end");
    game.play(9);
    const auto end = std::make_unique<MachineState>(game.state());
    REQUIRE(game.value("[held].b") == 0x20);
    REQUIRE(game->save_demo(game.folder.path() / "a.demo"));
    REQUIRE(game->play_demo(game.folder.path() / "a.demo", false));
    game.start("while true do joypad.set({C = false, Up = true}, 1) emu.frameadvance() end");
    game.play(9);
    debugger::check_same(game.state(), *end);
}

TEST_CASE("a command gives its result as a table, when the game has stopped", "[script]") {
    const Scripted game;
    game->set_attended(false);
    CHECK(game.output_of(R"(
        print(scarab.command("frame 3").frame)
        scarab.command "break store"
        local stop = coroutine.wrap(function() return scarab.command "continue" end)()
        print(stop.reason, stop.label, stop.hits, stop.activity)
        print(scarab.command("who-wrote ticks").label, select(2, scarab.command "print 1 + 1"))
        print(pcall(scarab.command, "lua 1"))
        scarab.command "step 0")") ==
          "3\nbreakpoint  store  {1}  nil\ntick  2\nfalse  lua cannot be run from a script\n"
          "s.lua:8: N must be from 1 to 1000000000, not 0\n");
}

TEST_CASE("the game takes up its own goal again after a script's detour", "[script]") {
    const Scripted game;
    game.start(R"(
        for i = 1, 3 do emu.frameadvance() end
        scarab.command "until store"
        scarab.command "who-wrote ticks"
        scarab.command "reset"
        print "done")");
    CHECK(game.play(10) == "done\n");
    CHECK(game->player().frames_played() == 11);  // a reset waits for the end of its frame
}

TEST_CASE("the user's pause holds a script's command until the game runs freely", "[script]") {
    const Scripted game;
    test::write_text(game.scripts / "s.lua",
                     "print(scarab.command('frame 10').frame) client.pause()");
    REQUIRE(game.host().load(game.scripts / "s.lua"));
    game.host().tend();
    game->advance({});
    game->pause();
    game.host().tend();
    CHECK_FALSE(game->running());
    CHECK(game.play(2).empty());
    game.run(Goal{});
    CHECK(game.said() == "12\n");
}

TEST_CASE("client.pause in a hook stops the game at its event", "[script]") {
    const Scripted game;
    game.start("event.on_bus_exec(function() client.pause() end, 'store')");
    game.run(Goal{});
    CHECK(game.label() == "store");
}

TEST_CASE("a script that fails in a hook can still save a state as it ends", "[script]") {
    const Scripted game;
    game.start(R"(event.on_bus_exec(function() error "no" end, "store")
        event.onexit(function() print(savestate.save "a.state", scarab.evaluate "pc - store") end))");
    CHECK(game.play(3) == "s.lua:1: no\ntrue  0\n");
}

TEST_CASE("the code/data log can replay play with more writes than a state holds", "[script]") {
    Scripted game;
    game.options.projects_folder = game.folder.path() / "projects";
    game.open();
    game->code_data_log().begin();
    game.start(R"(event.onframeend(function()
        for at = 1, 1000 do mainmemory.write_u8(at, emu.framecount()) end
    end))");
    game.play(240);
    game.session.reset();
    game.open();
    CHECK_THAT(game.command("coverage").text, Catch::StartsWith("After 240 frames"));
    CHECK(game.said().empty());
}

TEST_CASE("the speed of callbacks", "[.][benchmark]") {
    const Scripted game;
    game.start("event.on_bus_exec_any(function() end)");
    constexpr s64 frames = 200;
    const std::clock_t start = std::clock();
    game.play(frames);
    fmt::print("{:.1f} ms a frame, with a callback for each instruction\n",
               1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / frames);
    CHECK_FALSE(game.host().has_failed());
}

}  // namespace scarab::script
