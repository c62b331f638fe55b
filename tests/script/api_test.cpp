// The calls that BizHawk has too. What they should give is from its documentation and source.
#include "debugger/digging/rom_edits.hpp"
#include "debugger/scripting/drawing.hpp"
#include "script/scripted.hpp"

namespace scarab::script {

TEST_CASE("numbers are read and written in each size, sign and byte order", "[script]") {
    const Scripted game;
    CHECK(game.output_of(R"(
        memory.write_bytes_as_array(0xFF0000, {0x81, 0x02, 0x03, 0x84})
        print(memory.read_u8(0xFF0000), memory.read_s8(0xFF0000), memory.readbyte(0xE00001))
        print(mainmemory.read_u16_be(0), mainmemory.read_u16_le(0), mainmemory.read_s16_be(0))
        print(memory.read_u24_be(0, "68K RAM"), mainmemory.read_s24_le(1))
        print(memory.read_u32_be(0xE0FF0000), memory.read_s32_le(0xFFFF0000))
        mainmemory.write_s16_le(0, -2)
        mainmemory.write_u16_be(2, 0x12345)
        print(mainmemory.read_bytes_as_array(0, 4), mainmemory.readbyterange(2, 2)[0])
        print(mainmemory.read_bytes_as_dict(2, 2))
        mainmemory.writefloat(8, 1.5, true)
        print(mainmemory.read_u32_be(8) == 0x3FC00000, mainmemory.readfloat(8, true))
        memory.write_bytes_as_dict({[0xFF0010] = 65, [0xFF0011] = 66})
        print(mainmemory.read_bytes_as_binary_string(16.2, 2)))") ==
          "129  -127  2\n33026  641  -32510\n8454659  -8125694\n2164392836  -2080177535\n"
          "{254, 255, 35, 69}  35\n{[2] = 35, [3] = 69}\ntrue  1.5\nAB\n");
}

TEST_CASE("memory domains have BizHawk's names, and labels are addresses", "[script]") {
    const Scripted game;
    CHECK(game.output_of(R"(
        print(memory.getcurrentmemorydomain(), mainmemory.getname(), memory.getmemorydomainlist()[0])
        for _, name in ipairs{"68K RAM", "Z80 RAM", "VRAM", "CRAM", "VSRAM"} do
            assert(memory.usememorydomain(name))
            memory.write_u8(3, 2)
            console.write(memory.getcurrentmemorydomainsize(), " ")
        end
        print(memory.read_u32_be "table" == 0x12345678, scarab.label(scarab.symbol "wide" + 1))
        print(scarab.symbol "nothing" == nil, scarab.evaluate "wide - ticks"))") ==
          "M68K BUS  68K RAM  M68K BUS\n65536 8192 65536 128 80 true  wide+$1\ntrue  4\n");
    for (const char* place : {"$FF0003", "z80:3", "vram:3", "cram:3", "vsram:3"}) {
        CHECK(game->inspector().peek(game.place(place)) == 2);
    }
}

TEST_CASE("a label must lie in a domain that is named with it", "[script]") {
    const Scripted game;
    CHECK(game.output_of(R"(
        memory.write_u8("spare", 5, "68K RAM")
        memory.write_u8("vram:2", 6, "VRAM")
        print(mainmemory.read_u8 "spare", memory.read_u8(2, "VRAM"), memory.read_u8("table", "MD CART")))") ==
          "5  6  18\n");
    for (const char* code :
         {"memory.read_u8('ticks', 'VRAM')", "memory.write_u8('ticks', 1, 'MD CART')",
          "mainmemory.read_u8 'table'", "memory.write_bytes_as_dict({ticks = 1}, 'Z80 RAM')",
          "scarab.label('vram:0', 'System Bus')",
          "event.on_bus_read(print, 'ticks', '', 'CRAM')"}) {
        CHECK_THAT(game.output_of(code), Catch::Contains(", which is not in "));
    }
    for (const char* code : {"scarab.label(0, 'RAM')", "emu.disassemble(0, 'RAM')",
                             "event.on_bus_read(print, 0, '', 'RAM')"}) {
        CHECK(game.output_of(code) == "s.lua:1: \"RAM\" is no memory domain\n");
    }
}

TEST_CASE("bizstring pads numbers too, with one letter", "[script]") {
    CHECK(Scripted{}.output_of(R"(
        print(bizstring.pad_start(7, 3, 0), bizstring.pad_end("hm", 4, "mx"))
        print(bizstring.pad_start("long", 2, "-"), bizstring.pad_end("a", 2, "") .. "|"))") ==
          "007  hmmm\nlong  a |\n");
}

TEST_CASE("an address outside its domain is zero and one warning", "[script]") {
    CHECK(Scripted{}.output_of("for i = 1, 3 do print(mainmemory.read_u8(0xFF0000)) end") ==
          "s.lua:1: 0xff0000 is outside 68K RAM, which has 0x10000 bytes\n0\n0\n0\n");
}

TEST_CASE("only the cartridge's domain changes the ROM, and not for good", "[script]") {
    const Scripted game;
    game.start("memory.write_u8('table', 1)");
    CHECK(game.value("[table].b") == 0x12);
    game.start("memory.write_u8(scarab.symbol 'table', 1, 'MD CART')");
    CHECK(game.value("[table].b") == 1);
    CHECK(game->rom_edits().runs().empty());
}

TEST_CASE("registers go by BizHawk's names and the debugger's", "[script]") {
    const Scripted game;
    CHECK(game.output_of(R"(
        emu.setregister("M68K D3", -1)
        emu.setregister("Z80 HL", 0x1234)
        print(emu.getregister "d3", emu.getregisters()["Z80 HL"], emu.getregister "z80.l")
        print(emu.disassemble(scarab.symbol "idle").length, emu.getsystemid(), emu.getdisplaytype())
        emu.getregister "Q")") ==
          "4294967295  4660  52\n2  GEN  NTSC\ns.lua:6: \"Q\" is no register\n");
}

TEST_CASE("bit works on 32 bits", "[script]") {
    CHECK(Scripted{}.output_of(R"(
        print(bit.band(-1, 0xF0), bit.bnot(0), bit.lshift(3, 31), bit.arshift(-1000, 4))
        print(bit.ror(1, 1), bit.check(4, 2), bit.clear(7, 1), bit.byteswap_16(0xFF00))
        print(bizstring.hex(10), bizstring.binary(5), bizstring.split("a, b", ", ")))") ==
          "240  4294967295  2147483648  -63\n2147483648  true  5  255\n0A  101  {\"a\", \"b\"}\n");
}

TEST_CASE("joypad.set forces the buttons that it names, for one frame", "[script]") {
    const Scripted game;
    game.play(3);
    Pads held;
    held[0].press(Button::Up);
    held[0].press(Button::Left);
    game.start(R"(
        joypad.set({Up = false, B = true}, 1)
        emu.frameadvance()
        print(memory.readbyte "held", joypad.get(1).Up, joypad.getwithmovie()["P1 B"])
        joypad.set{["P1 C"] = "True", ["P2 A"] = true}
        emu.frameadvance()
        print(memory.readbyte "held", movie.getinput(emu.framecount() - 1, 2).A)
        emu.frameadvance()
        print(memory.readbyte "held"))");
    CHECK(game.play(3, held) == "20  true  true\n37  true\n5\n");
}

TEST_CASE("states are kept in files, slots and memory", "[script]") {
    const Scripted game;
    game.play(5);
    game.start(R"(
        event.onloadstate(function() loads = (loads or 0) + 1 end)
        local id = memorysavestate.savecorestate()
        emu.frameadvance()
        savestate.save "a.state"
        emu.frameadvance()
        savestate.saveslot(3)
        for _, load in ipairs{function() savestate.load "a.state" end,
                              function() savestate.loadslot(3) end,
                              function() memorysavestate.loadcorestate(id) end} do
            load()
            console.write(emu.framecount(), " ")
        end
        emu.frameadvance()
        print(loads))");
    CHECK(game.play(3) == "6 7 5 2\n");
    CHECK(game->player().frames_played() == 6);
}

TEST_CASE("shapes cover the pixels that they do in BizHawk", "[script]") {
    const Scripted game;
    game.start(R"(
        while true do
            gui.drawBox(14, 14, 10, 10, "red", 0x800000FF)
            gui.drawRectangle(20, 10, 4, 4, "#00FF00")
            gui.drawLine(30, 10, 34, 14)
            gui.drawPixel(80, 20, "Yellow", "client")
            gui.drawPolygon({{0, 0}, {10, 0}, {0, 10}}, 50, 10, "white", "blue")
            gui.drawEllipse(70, 10, 10, 10, "white", "lime")
            gui.pixelText(90, 10, "T", "white", "red")
            gui.drawBox(-1e9, 0/0, 1e300, -5, 0)
            emu.frameadvance()
        end)");
    game.play(3);
    const Picture plain = game->picture();
    const Picture drawn = game->drawing().over(plain);
    const auto at = [&](int x, int y) { return drawn.pixels[y * drawn.width + x]; };
    REQUIRE(plain.pixels[0] == 0);
    CHECK(std::array{at(9, 10), at(10, 10), at(14, 14), at(12, 12), at(15, 14)} ==
          std::array<u32, 5>{0, 0xFF0000, 0xFF0000, 0x000080, 0});
    CHECK(std::array{at(24, 14), at(22, 12), at(32, 12), at(33, 12), at(40, 10)} ==
          std::array<u32, 5>{0x00FF00, 0, 0xFFFFFF, 0, 0xFFFF00});
    CHECK(std::array{at(52, 12), at(58, 18), at(75, 15), at(70, 15), at(70, 10)} ==
          std::array<u32, 5>{0x0000FF, 0, 0x00FF00, 0xFFFFFF, 0});
    CHECK(std::array{at(90, 10), at(91, 11), at(91, 12), at(92, 15), at(95, 11)} ==
          std::array<u32, 5>{0xFF0000, 0xFFFFFF, 0xFF0000, 0xFFFFFF, 0});
}

TEST_CASE("a drawing lasts for the picture that it was made for", "[script]") {
    const Scripted game;
    game.start(R"(
        event.on_bus_exec(function() gui.drawPixel(emu.framecount(), 0) end, "tick")
        event.onframeend(function() gui.text(0, 0, "a") gui.cleartext() end))");
    game.play(5);
    REQUIRE(game->drawing().shapes().size() == 1);
    CHECK(game->drawing().shapes()[0].points[0].x == 4);
    game.run_to("store");
    REQUIRE(game->drawing().shapes().size() == 1);
    CHECK(game->drawing().shapes()[0].points[0].x == 4);
    REQUIRE(game->go_to_frame(2));
    CHECK(game->drawing().shapes().empty());
}

TEST_CASE("the console evaluates Lua, keeps its globals and outlives its errors", "[script]") {
    const Scripted game;
    CHECK(game.command("lua 1 + 1, 'a', {x = {1}}").text == "2  a  {x = {1}}");
    CHECK(game.command("lua stop = 3 print 'set'").text == "set");
    CHECK(game.command("lua nothing.x").text ==
          "console:1: attempt to index a nil value (global 'nothing')");
    CHECK(game.command("lua if").failed);
    CHECK(game.command("lua {stop, 0.5}").json == R"({"value":[3,0.5],"text":"{3, 0.5}"})");
    CHECK(game.command("lua local t = {} t[1], t[2] = t, t return t").text.starts_with("{{{"));
    CHECK(game.command("lua for i = 1, 4 do emu.frameadvance() end return emu.framecount()").text ==
          "4");
    CHECK(game->player().frames_played() == 4);
}

TEST_CASE("a script's command hides Scarab's own, but not another script's", "[script]") {
    const Scripted game;
    CHECK_FALSE(
        game.command(R"(lua scarab.addcommand("ss", function() return "mine" end))").failed);
    CHECK(game.command("ss").text == "mine");
    CHECK_THAT(game.command(R"(lua scarab.addcommand("ss", print))").text,
               Catch::EndsWith("ss is a command already"));
    CHECK(game.command(R"(lua scarab.addcommand("lua", print))").failed);
    CHECK(game.command(R"(lua scarab.addcommand("quit", print))").failed);
    CHECK_FALSE(game.command(R"(lua scarab.addcommand("print", print))").failed);
    CHECK(game.command(R"(lua scarab.command("print 7").value)").text == "7");
}

TEST_CASE("the console loads, lists and stops scripts, which may add commands", "[script]") {
    const Scripted game;
    const std::string file = (game.scripts / "s.lua").string();
    test::write_text(file, R"(
        scarab.addcommand("twice", function(text) return text .. text end, "Say it twice", "TEXT")
        event.onexit(function() print "bye" end))");
    CHECK_FALSE(game.command("lua load " + file).failed);
    CHECK(game.command("twice ab").text == "abab");
    CHECK(game.command("help twice").text.starts_with("twice TEXT\nSay it twice."));
    CHECK(debugger::Console{*game.session}.complete("twi") == std::vector<std::string>{"twice"});
    CHECK(game.command("lua list").text == file + "  has 2 callbacks");

    test::write_text(file, "error 'early'");
    CHECK(game.command("lua load " + file).text.ends_with("s.lua:1: early"));
    CHECK(game.said() == "bye\n");
    CHECK(game.command("twice ab").failed);
    CHECK(game.command("lua stop s.lua").failed);

    game.start("while true do emu.frameadvance() end");
    CHECK(game.command("lua stop s.lua").text == "Stopped " + file + '.');
    CHECK_FALSE(game.host().is_active());
}

}  // namespace scarab::script
