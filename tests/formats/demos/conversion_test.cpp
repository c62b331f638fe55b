// Other emulators' movies and games' own streams.
#include "formats/demos/conversion.hpp"

#include <random>

#include "base/text.hpp"
#include "demo_checks.hpp"
#include "formats/archive.hpp"
#include "formats/demos/data_lines.hpp"

namespace scarab::demos {
namespace {

using Phrases = std::vector<std::string>;

Demo copy_through(const Demo& demo, Format format) {
    const auto encoded = encode(demo, format);
    REQUIRE(encoded);
    const auto copy = decode(encoded->bytes, format, {});
    REQUIRE(copy);
    return *copy;
}

std::string bk2_with(std::string_view header, std::string_view log,
                     std::string_view settings = "") {
    std::vector<ArchiveMember> members{{"Header.txt", {header.begin(), header.end()}},
                                       {"Input Log.txt", {log.begin(), log.end()}}};
    if (!settings.empty()) {
        members.push_back({"SyncSettings.json", {settings.begin(), settings.end()}});
    }
    return std::string{text_of(*make_zip(members))};
}

std::string gmv_with(char version, char flags, std::string_view frames) {
    std::string file = std::string{"Gens Movie TEST"} + version;
    file += std::string{"\x02\x01\0\00066", 6} + flags + '\0' + std::string(40, 'n');
    return file + std::string{frames};
}

Demo random_demo(std::mt19937& random) {
    Demo demo;
    demo.format = "scarab";
    demo.pad_buttons = 6;
    demo.region = all_regions[random() % 3];
    demo.power_on = PowerOn{static_cast<u32>(random())};
    demo.rom = RomIdentity{" a\\\"#b", "", static_cast<u32>(random())};
    demo.save_ram.resize(random() % 100, static_cast<u8>(random()));
    demo.state.resize(random() % 3 * 32, static_cast<u8>(random()));
    demo.first_frame = demo.state.empty() ? 0 : random() % 1000;
    for (auto runs = random() % 12; runs > 0; --runs) {
        if (random() % 4 == 0) {
            demo.resets.insert(demo.end_frame());
        }
        if (random() % 4 == 0) {
            demo.cheats[demo.end_frame()].resize(random() % 3, *parse_cheat("SCRA-BJX0"));
        }
        const std::array lengths{1, 2, 60, 255, 256, 257};
        const Pads pads = pads_of(random() & 0xFFF, random() % 2 * random() & 0xFFF);
        demo.pads.insert(demo.pads.end(), lengths[random() % lengths.size()], pads);
    }
    demo.checks.resize(random() % (demo.pads.size() + 1));
    std::ranges::generate(demo.checks, [&] { return random() & Demo::check_mask; });
    return demo;
}

TEST_CASE("Every sample movie has its frame count and survives round trips", "[demos]") {
    const auto folder = test::shared_folder("samples");
    if (!folder) {
        return;
    }
    const Bytes table = test::read_bytes(*folder / "samples.tsv");
    int checked = 0;
    LineReader rows{text_of(table)};
    while (auto row = rows.next()) {
        const std::string_view name = take_word(*row);
        const std::string_view format = take_word(*row);
        if (format != "gmv" && format != "bk2") {
            continue;
        }
        INFO(name);
        const auto demo = read_demo(*folder / name);
        REQUIRE(demo);
        CHECK(demo->format == format);
        CHECK(row->ends_with("frames=" + std::to_string(demo->pads.size())));
        CHECK(demo->needs_gens_state == (name == "needs-state.gmv"));
        CHECK(demo->warnings.size() == (demo->needs_gens_state ? 1 : 0));
        CHECK((demo->region == Region::Europe) == (name == "pal.gmv"));
        for (const Format other : {Format::Input, Format::Gmv, Format::Bk2}) {
            CHECK(copy_through(*demo, other).pads == demo->pads);
        }
        const Format own = format == "gmv" ? Format::Gmv : Format::Bk2;
        CHECK(demo_text(copy_through(copy_through(*demo, Format::Scarab), own)) ==
              demo_text(*demo));
        ++checked;
    }
    CHECK(checked == 5);
}

TEST_CASE("Any demo keeps all that each format can hold", "[demos]") {
    std::mt19937 random{4};
    const std::pair<Format, Pads> kept[] = {
        {Format::Input, pads_of(0xFFF, 0xFFF)}, {Format::Gmv, pads_of(0xFFF, 0xFFF)},
        {Format::Bk2, pads_of(0xFFF, 0xFFF)},   {Format::PadBytes, pads_of(0xFF)},
        {Format::Aladdin, pads_of(0x6F)},       {Format::PadRuns, pads_of(0xFF)}};
    for (int round = 0; round < 60; ++round) {
        const Demo demo = random_demo(random);
        REQUIRE(copy_through(demo, Format::Scarab) == demo);
        REQUIRE(encode(demo, Format::Scarab)->losses.empty());
        REQUIRE(copy_through(demo, Format::Bk2).resets.size() == demo.resets.size());
        REQUIRE(copy_through(demo, Format::Bk2).region == demo.region);
        for (const auto& [format, mask] : kept) {
            INFO("round " << round << ", " << format_name(format));
            std::vector<Pads> expected = demo.pads;
            for (Pads& pads : expected) {
                pads = pads_of(pads[0].mask & mask[0].mask, pads[1].mask & mask[1].mask);
            }
            REQUIRE(copy_through(demo, format).pads == expected);
        }
    }
}

TEST_CASE("A damaged demo gives an error or one that can be written again", "[demos]") {
    std::mt19937 random{5};
    const Demo demo = demo_in(version_1_text());
    const std::string log = "LogKey:#Power|Reset|#P1 Up|P1 X|#P2 A|\n|..|U.|A|\n|Pr|.X|.|\n";
    const auto damaged = [&](std::string text) {
        for (auto count = random() % 3 + 1; count > 0 && !text.empty(); --count) {
            const std::size_t at = random() % text.size();
            const char letter = random() % 2 == 0 ? text[random() % text.size()] : char(random());
            text.replace(at, random() % 8 == 0 ? random() % 500 : 1, random() % 2, letter);
        }
        return text;
    };
    for (int round = 0; round < 1500; ++round) {
        const std::string file =
            round % 5 == 4
                ? bk2_with("Platform GEN", damaged(log), damaged(R"({"o":{"Region":2,"a":[1]}})"))
                : damaged(std::string{text_of(encode(demo, Format(round % 5))->bytes)});
        const auto read = parse_any(bytes_of(file));
        INFO("round " << round);
        if (!read) {
            REQUIRE(read.error().message == printable(read.error().message));
        } else if (read->pads.size() < 10'000) {
            REQUIRE(demo_in(demo_text(*read)).pads == read->pads);
        }
    }
}

TEST_CASE("A conversion lists what it loses", "[demos]") {
    const Demo demo = demo_in(version_1_text());
    CHECK(encode(demo, Format::Bk2)->losses ==
          Phrases{"buttons C of pad 4", "the mouse", "the cheats", "the checks",
                  "the emulation revision", "which ROM it is for", "what is in the ports", "TMSS",
                  "the board", "the power-on RAM", "the starting save RAM", "the starting state",
                  "the need for a Gens state"});
    CHECK_THAT(encode(demo, Format::Gmv)->losses,
               Catch::Contains(Phrases{"the resets", "the FM chip"}));
    CHECK_THAT(encode(demo, Format::Input)->losses,
               Catch::Contains(Phrases{"the release of the last buttons at the end", "the region",
                                       "the author"}));
    CHECK(encode(demo_in("0 RAS B\n1 -"), Format::Aladdin)->losses ==
          Phrases{"buttons AS of pad 1", "buttons B of pad 2"});
    CHECK(encode(demo_in("0 R"), Format::Scarab)->losses ==
          Phrases{"the holding of the last buttons after the end"});
}

TEST_CASE("A GMV frame has A before B and the extra buttons in its third byte", "[demos]") {
    const std::string file = gmv_with('A', '\x80', "\xEE\x7F\x7E\xFF\xFF");
    const Demo demo = demo_in(file);
    CHECK(demo.pads == std::vector{pads_of(0x111, 0x880)});
    CHECK(demo.region == Region::Europe);
    CHECK(demo.rerecords == 0x102);
    CHECK(demo.author == std::string(40, 'n'));
    CHECK(text_of(gmv_bytes(demo)).substr(0x40) == "\xEE\x7F\x7E");
    CHECK(demo_error(file.substr(0, 0x3F)) == "the GMV file is cut short, inside its header");
}

TEST_CASE("A GMV's flags count from version A and its third pad is left out", "[demos]") {
    CHECK(demo_in(gmv_with('9', '\xE0', "")).warnings.empty());
    const Demo demo = demo_in(gmv_with('A', '\x20', "\xFF\xFF\x01"));
    CHECK(demo.pads == std::vector{Pads{}});
    CHECK(demo.warnings == Phrases{"it is for three players, and the third pad is left out"});
}

TEST_CASE("A BK2's columns are found by name", "[demos]") {
    const Demo demo =
        demo_in(bk2_with("Platform GEN\r\n",
                         "[Input]\r\nLogKey:#Reset|Power|#P1 Mode|P1 Up|#P3 "
                         "A|\r\n|.P|M.|.|\r\n|r.|.U|A|\r\n|.P|..|.|",
                         R"({"o":{"UseSixButton":true,"Region":3,"GenesisFMSoundChip":4}})"));
    CHECK(demo.pads == std::vector{pads_of(0x800), pads_of(0x001), Pads{}});
    CHECK(demo.resets == std::set<s64>{1, 2});
    CHECK(demo.region == Region::Japan);
    CHECK(demo.fm == "ym3438");
    CHECK(demo.warnings ==
          Phrases{"it switches the console off and on at frame 2, which becomes a reset",
                  "only two pads are read, so input such as \"P3 A\" is left out"});
}

TEST_CASE("A BK2 that cannot be played is refused with the cause", "[demos]") {
    const auto error = [](std::string_view header, std::string_view log) {
        return demo_error(bk2_with(header, log));
    };
    CHECK(error("Platform NES", "").starts_with("the movie is for the platform \"NES\""));
    CHECK(error("Platform GEN\nStartsFromSavestate True", "").starts_with("the movie starts from"));
    CHECK(error("Platform GEN", "") == "Input Log.txt has no LogKey line");
    CHECK(error("Platform GEN", "LogKey:#P1 A|\n|..|").starts_with("Input Log.txt, line 2: exp"));
    CHECK(error("Platform GEN", "LogKey:#P1 Mouse X|\n|  12,|").ends_with("reads only its pads"));
    CHECK(demo_error(text_of(*make_zip(std::array{ArchiveMember{"game.bin", {1}}})))
              .starts_with("the archive is not a BK2 movie"));
}

TEST_CASE("Aladdin's stream is the port with TH high and ends in a zero", "[demos]") {
    CHECK(encode(demo_in("1 R\n2 BC\n3 UDLRBC"), Format::Aladdin)->bytes ==
          Bytes{0x7F, 0x77, 0x4F, 0x40, 0});
    CHECK(decode(Bytes{0x7E, 0, 0x7D}, Format::Aladdin, {})->pads == std::vector{pads_of(1)});
    CHECK(decode(Bytes{0, 0x7E}, Format::Aladdin, {})->warnings ==
          Phrases{"the stream has no frames"});
    CHECK(decode(Bytes{0x7E}, Format::Aladdin, {})->warnings ==
          Phrases{"no byte $00 ends the stream"});
}

TEST_CASE("Sonic's pairs last one frame more than their count but for the first", "[demos]") {
    CHECK(encode(demo_in("0 R\n300 A\n301 BS\n303 BS"), Format::PadRuns)->bytes ==
          Bytes{0x08, 255, 0x08, 44, 0x40, 0, 0x90, 2});
    const auto demo = decode(Bytes{0x08, 1, 0x20, 1, 0x01}, Format::PadRuns, {});
    CHECK(demo->pads == std::vector{pads_of(0x08), pads_of(0x40), pads_of(0x40)});
    CHECK(demo->warnings.size() == 1);
    CHECK(decode(Bytes{0x08, 0}, Format::PadRuns, {})->pads.size() == 256);
    CHECK(decode(Bytes(50'000, 0xFF), Format::PadRuns, {}).error().message.starts_with("longer"));
}

TEST_CASE("A stream has a stated layout and stands for a part of one pad", "[demos]") {
    const StreamOptions options{{*parse_stream_bits("sa-01xRL"), false, 0xA7}, {1, 2, 2}};
    const auto encoded = encode(demo_in("0 - S\n3 - AX\n9 -"), Format::PadBytes, options);
    CHECK(encoded->bytes == Bytes{0xF6, 0xD5, 0xA7});
    CHECK(encoded->losses == Phrases{"the kind of pads"});
    CHECK(decode(encoded->bytes, Format::PadBytes, options)->pads ==
          std::vector{Pads{}, Pads{}, pads_of(0, 0x80), pads_of(0, 0x110)});
    CHECK(encode(demo_in("0 -"), Format::PadBytes, options).error().message ==
          "frame 2 is outside the demo, which runs from 0 to 1");
    CHECK(encode(demo_in("0 -"), Format::PadBytes, {{.stop = 0}, {}}).error().message ==
          "the buttons of frame 0 make $00, which ends the stream");
    for (const std::string_view bad : {"UDLR", "UUDLRABC", "UDLRABCQ", "UDLRABCSX"}) {
        CHECK_FALSE(parse_stream_bits(bad));
    }
}

TEST_CASE("A name cannot add a line to what is written", "[demos]") {
    CHECK(data_lines({}, "a\n\tinclude b\x1B") == "; a??include b?\n\teven\n");
    Demo demo;
    demo.pads.resize(1);
    demo.author = "a\nPAL True\nregion eu";
    demo.rom = {"b\"\nPAL True", "\\", 1};
    for (const Format format : {Format::Scarab, Format::Gmv, Format::Bk2}) {
        const auto copy = decode(encode(demo, format)->bytes, format, {});
        CHECK(copy->author == "a?PAL True?region eu");
        CHECK_FALSE(copy->region);
    }
}

TEST_CASE("Bytes are written as dc.b lines and read from them", "[demos]") {
    CHECK(data_lines(Bytes{0, 0xAB, 7}, "walk") == "; walk\n\tdc.b\t$00,$AB,$07\n\teven\n");
    const Bytes many(33, 0x7F);
    CHECK(*parse_data_lines(data_lines(many, "")) == many);
    CHECK(*parse_data_lines("* old\nDemo:\tDC.B 0, $8B,%101 ; a: b\nMore dc.b 0x10\ndc.b 9\nEnd") ==
          Bytes{0, 0x8B, 5, 16, 9});
    CHECK(parse_data_lines("\n dc.w 1").error().message == "line 2: expected dc.b, not \"dc.w\"");
    CHECK(parse_data_lines(" dc.b 256").error().message.ends_with("not a number from 0 to 255"));
}

}  // namespace
}  // namespace scarab::demos
