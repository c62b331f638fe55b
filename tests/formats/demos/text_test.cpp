// Scarab's own demos, and plain input files.
#include <fmt/core.h>

#include <chrono>

#include "demo_checks.hpp"

namespace scarab::demos {
namespace {

std::string edited_fixture(std::string_view old_text, std::string_view new_text) {
    std::string text = version_1_text();
    return text.replace(text.find(old_text), old_text.size(), new_text);
}

TEST_CASE("A version 1 demo opens whole and is written back the same", "[demos]") {
    const Demo demo = demo_in(version_1_text());
    CHECK(demo.format == "scarab");
    CHECK(demo.author == "Ana");
    CHECK(demo.rerecords == 12);
    CHECK(demo.emulation == 1);
    CHECK(demo.rom == RomIdentity{"FLOOR #2 \"ソニ\"", "GM 00000000-00", 0x1A2B3C4D});
    CHECK(demo.region == Region::Europe);
    CHECK(demo.pad_buttons == 6);
    CHECK(demo.ports.text() == "team-player,mouse");
    CHECK(demo.tmss == true);
    CHECK(demo.board == "sram");
    CHECK(demo.fm == "ym3438");
    CHECK(demo.power_on == PowerOn{7});
    REQUIRE(demo.save_ram.size() == 34);
    CHECK(demo.save_ram[33] == 0xFE);
    CHECK(demo.needs_gens_state);
    CHECK(text_of(demo.state) == "STAT");
    CHECK(demo.first_frame == 100);
    REQUIRE(demo.end_frame() == 163);
    CHECK(demo.pads[9] == Pads{});
    CHECK(demo.pads[13] == pads_of(0x80));
    CHECK(demo.pads[30] == pads_of(0x28, 0x904));
    CHECK(demo.pads[61] == pads_of(0, 0x10));
    CHECK(demo.pads[62][3] == Buttons{0x40});
    CHECK(demo.pads[62].mouse == MouseInput{3, -255, 0b1001});
    CHECK(demo.resets == std::set<s64>{130});
    REQUIRE(demo.cheats.at(100).size() == 2);
    CHECK(demo.cheats.at(100)[0].address == 0x9C76);
    CHECK(demo.cheats.at(161).empty());
    REQUIRE(demo.checks.size() == 63);
    CHECK(demo.checks[62] == 62 * 0x41);
    CHECK_FALSE(demo.edited);
    CHECK_FALSE(demo.holds_last_pads);
    CHECK(demo_text(demo) == version_1_text());
}

TEST_CASE("A demo's layout is not an edit", "[demos]") {
    const Demo clean = demo_in(version_1_text());
    std::string from_dos = "\xEF\xBB\xBF# a remark\r\n";
    for (const char letter : version_1_text()) {
        from_dos += letter == '\n' ? " \t# why\r\n\r\n" : std::string{letter};
    }
    CHECK(demo_in(from_dos + '\x1A') == clean);
    CHECK(demo_in(edited_fixture("130 RB LXM", "  130\tbr mxl\n131 RB LXM")) == clean);
    CHECK(demo_in(edited_fixture("board sram\nfm ym3438", "fm ym3438\nboard sram")) == clean);
    CHECK(demo_in(edited_fixture("state 53544154", "state 53 54\nstate 4154")) == clean);
    CHECK(demo_in(edited_fixture("SCRA-BJX0", "scrabjx0")) == clean);
    CHECK_FALSE(demo_in(edited_fixture("Ana", "Bo")).edited);
}

TEST_CASE("Only a demo's names have a letter case", "[demos]") {
    std::string shouted = version_1_text();
    std::ranges::transform(shouted, shouted.begin(),
                           [](u8 letter) { return std::toupper(letter); });
    Demo expected = demo_in(version_1_text());
    expected.author = "ANA";
    CHECK(demo_in(shouted) == expected);
    CHECK(demo_in("0 a Mouse 1 2 l") == demo_in("0 A mouse 1 2 L"));
}

TEST_CASE("A change to a demo's setup or input is an edit and stays one", "[demos]") {
    const std::pair<std::string_view, std::string_view> edits[] = {
        {"110 S", "111 S"},        {"130 reset\n", ""},  {"region eu", "region us"},
        {"FFFE\n", "FF\n"},        {" FFFE12:0009", ""}, {"end 163", "end 170"},
        {"end 163 ", "end 163 # "}};
    for (const auto& [old_text, new_text] : edits) {
        INFO(old_text);
        const Demo demo = demo_in(edited_fixture(old_text, new_text));
        CHECK(demo.edited);
        CHECK(demo_in(demo_text(demo)) == demo);
    }
}

TEST_CASE("A demo needs only its first and last lines", "[demos]") {
    const Demo demo = demo_in("scarab-demo 1\n2 X\nend 4");
    CHECK(demo.pads == std::vector{Pads{}, Pads{}, pads_of(0x100), pads_of(0x100)});
    CHECK(demo.pad_buttons == 6);
    CHECK(demo.warnings.empty());
}

TEST_CASE("An earlier end drops what follows it", "[demos]") {
    const Demo demo = demo_in(edited_fixture("end 163", "end 120"));
    CHECK(demo.pads.size() == 20);
    CHECK(demo.checks.size() == 20);
    CHECK(demo.resets.empty());
    CHECK(demo.cheats.size() == 1);
    CHECK(demo.warnings[0] == "it ends at frame 120, so the lines for later frames are ignored");
}

TEST_CASE("Checks count up to the first gap", "[demos]") {
    const Demo demo = demo_in("scarab-demo 1\n0 check 001 002\n3 check 004\n4 check 005\nend 5\n");
    CHECK(demo.checks == std::vector<u16>{1, 2});
    REQUIRE(demo.warnings.size() == 1);
    CHECK(demo.warnings[0].ends_with("frames from 2 on are not checked"));
}

TEST_CASE("Only the frames that a demo covers are written", "[demos]") {
    Demo demo = demo_in(version_1_text());
    demo.cheats[40] = demo.cheats.extract(100).mapped();
    demo.cheats[20] = demo.cheats[163] = {};
    demo.resets.insert({99, 163});
    demo.checks.resize(200);
    demo.checks[0] |= 0xF000;
    CHECK(demo_text(demo) == version_1_text());
}

TEST_CASE("A demo that is cut short anywhere says so", "[demos]") {
    const std::string text = version_1_text();
    const std::size_t after_frame = text.rfind(' ');
    for (std::size_t size = 1; size + 1 < text.size(); ++size) {
        INFO(size);
        const std::string_view start = std::string_view{text}.substr(0, size);
        if (size == after_frame || size == after_frame + 1) {
            CHECK(demo_in(start).edited);
        } else {
            CHECK(demo_error(start).starts_with("the file is cut short"));
        }
    }
}

TEST_CASE("A demo that is cut short says how to mend it", "[demos]") {
    CHECK(demo_error("scarab-demo 1\n7 A\n").ends_with("what is there, add the line \"end 8\""));
    CHECK(demo_error("scarab-demo 1\n0 check 001002003\n1 A\n2")
              .ends_with("delete line 4, which is unfinished, and add the line \"end 3\""));
}

TEST_CASE("A bad line of a demo is named with its cause", "[demos]") {
    const std::pair<std::string, std::string_view> cases[] = {
        {"ports pad3 gun", "line 2: this Scarab has no device \"gun\""},
        {"ports pad mouse", "line 2: this Scarab has no device \"pad\""},
        {"ports pad3 \"\"", "line 2: this Scarab has no device \"\""},
        {"ports pad3 pad6", "line 2: this Scarab needs all pads to be alike"},
        {"ports pad3", "line 2: \"ports\" takes a device for each"},
        {"ports 4-way-play3 none", "line 2: the 4-Way Play takes both ports"},
        {"tmss yes", "line 2: \"tmss\" takes on or off"},
        {"1 mouse 256 0", "line 2: \"mouse\" takes two numbers from -255 to 255"},
        {"1 mouse 1", "line 2: \"mouse\" takes"},
        {"1 mouse 1 2 A", "line 2: \"A\" is not a set of buttons: use letters of LRMS"},
        {"region mars", "line 2: \"region\" takes us, jp or eu"},
        {"region us\nregion us", "line 3: a second \"region\" line"},
        {"rom 12 \"A\"", "line 2: \"rom\" takes a CRC-32"},
        {"author \"A", "line 2: a closing quote is missing"},
        {"author " + std::string(5000, 'A'), "line 2: a header line may be 4096 bytes"},
        {"power-on random:x", "line 2: \"power-on\" takes"},
        {"state 123", "line 2: \"3\" is not 2 hex digits"},
        {"start 5", "it starts at frame 5, but has no \"state\" lines"},
        {"start 5\n4 A", "line 3: frame 4 is before the start"},
        {"speed 2", "line 2: \"speed\" is neither a frame number nor a word of the header"},
        {"1 A\nregion us", "line 3: \"region\" is not a frame number"},
        {"5 reset\n4 A", "line 3: frame 4 comes after frame 5"},
        {"5 reset A", "line 2: nothing may follow"},
        {"5 cheats", "line 2: \"cheats\" takes codes"},
        {"5 cheats HELLO", "line 2: \"HELLO\""},
        {"0 check 12G", "line 2: \"12G\" is not 3 hex digits"},
        {"end 4000000000", "line 2: longer than the limit of 5184000 frames"},
        {"end 5 XYZ", "line 2: \"end\" takes"},
        {"end 5", "line 3: only comments may follow"}};
    for (const auto& [lines, start] : cases) {
        CHECK_THAT(demo_error("scarab-demo 1\n" + lines + "\nend 9\n"),
                   Catch::StartsWith(std::string{start}));
    }
    CHECK(demo_error("scarab-demo 2") ==
          "line 1: the demo is of version 2, from a newer Scarab; this one reads up to version 1");
}

TEST_CASE("A demo's errors and warnings start with the file's name", "[demos]") {
    const test::ScratchFolder folder;
    const std::filesystem::path path = folder / "a.demo";
    test::write_text(path, "");
    CHECK(read_demo(path)->warnings == std::vector{path.string() + ": the file is empty"});
    test::write_text(path, std::string{"\x4E\x71\0", 3});
    CHECK(read_demo(path).error().message.starts_with(path.string() + ": not a Scarab demo"));
}

TEST_CASE("Each line of an input file holds both pads until the next", "[demos]") {
    const Demo demo = demo_in("# title\n10 Sr\tA\n\n20 D\n20 U # up\n30 - x");
    CHECK(demo.format == "input");
    REQUIRE(demo.pads.size() == 31);
    CHECK(demo.pads[9] == Pads{});
    CHECK(demo.pads[19] == pads_of(0x88, 0x10));
    CHECK(demo.pads[20] == pads_of(0x01));
    CHECK(demo.holds_last_pads);
    CHECK(demo.pad_buttons == 6);
    CHECK_FALSE(demo_in("0 UDLRABCS").pad_buttons);
}

TEST_CASE("A bad line of an input file is named with its cause", "[demos]") {
    CHECK(demo_error("1 A\n-2 B") == "line 2: \"-2\" is not a frame number");
    CHECK(demo_error("5 A\n4 B") == "line 2: frame 4 comes after frame 5: frames must ascend");
    CHECK(demo_error("5 AQ").starts_with("line 1: \"AQ\" is not a set of buttons"));
    CHECK(demo_error("5").starts_with("line 1: expected"));
    CHECK(demo_error("5 A B C A B C A B C").starts_with("line 1: expected"));
    CHECK(demo_error("4000000000 A").starts_with("line 1: longer than the limit"));
}

TEST_CASE("Power-on RAM is zero or random with a seed", "[demos]") {
    CHECK(PowerOn::parse("zero")->text() == "zero");
    CHECK(PowerOn::parse("random")->text() == "random:1");
    CHECK(PowerOn::parse("random:4294967295") == PowerOn{0xFFFFFFFF});
    CHECK_FALSE(PowerOn::parse("random:"));
    CHECK_FALSE(PowerOn::parse("random:-1"));
}

TEST_CASE("Writing and reading an hour of demo", "[.][benchmark]") {
    Demo demo;
    demo.format = "scarab";
    for (unsigned frame = 0; frame < 60 * 60 * 60; ++frame) {
        demo.pads.push_back(pads_of(frame / 8 * 37 & 0xFF));
        demo.checks.push_back(frame * 97 & Demo::check_mask);
    }
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::duration<double, std::milli>;
    const auto start = Clock::now();
    const std::string text = demo_text(demo);
    const auto written = Clock::now();
    const auto copy = parse_native(text);
    fmt::print("{} bytes, written in {:.1f} ms, read in {:.1f} ms\n", text.size(),
               Milliseconds{written - start}.count(), Milliseconds{Clock::now() - written}.count());
    CHECK(*copy == demo);
}

}  // namespace
}  // namespace scarab::demos
