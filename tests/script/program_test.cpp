// `--lua` on the command line, and the examples.
#include "cli/scarab_program.hpp"
#include "formats/checksum.hpp"
#include "sample/sample_cartridge.hpp"
#include "script/scripted.hpp"

namespace scarab::script {

namespace {

struct ScriptPlace : test::Workplace {
    std::string rom = test::assemble_cartridge(folder, ticking_program).filename().string();

    [[nodiscard]] test::Outcome with(std::string_view code, const std::string& command,
                                     const std::string& options = "") const {
        test::write_text(folder.path() / "s.lua", code);
        return scarab(command + ' ' + rom + " --lua s.lua " + options);
    }
};

// False after a `skip`.
bool has_sample_for_examples() {
    if (sample_rom().empty()) {
        test::skip("the sample cartridge was not built");
    }
    return !sample_rom().empty();
}

std::string example(const std::string& name) {
    return "run '" SCARAB_SAMPLE "' --lua '" SCARAB_EXAMPLES "/" + name + "' ";
}

}  // namespace

TEST_CASE("without a window a script decides the exit status", "[script]") {
    const ScriptPlace place;
    const auto [command, options] = GENERATE(table<std::string, std::string>(
        {{"run", ""}, {"check", ""}, {"debug", "-x continue"}, {"debug", "--json -x continue"}}));
    INFO(command << ' ' << options);
    const auto ended =
        place.with("emu.frameadvance() print 'said' client.exit()", command, options);
    CHECK(ended.status == 0);
    CHECK_THAT(ended.output, Catch::Contains("said"));
    CHECK(place
              .with("event.on_bus_exec(function() pcall(os.exit, 7) error 'on' end, 'tick')",
                    command, options)
              .status == 7);
    const auto failed = place.with("emu.frameadvance()\nassert(false, 'wrong')", command, options);
    CHECK(failed.status == 1);
    CHECK_THAT(failed.errors + failed.output, Catch::Contains("s.lua:2: wrong"));
    const auto broken = place.with("\nif", command, options);
    CHECK(broken.status == 1);
    CHECK_THAT(broken.errors, Catch::StartsWith("scarab: s.lua:2: "));
}

TEST_CASE("a run lasts for its frames, or else for its scripts", "[script]") {
    const ScriptPlace place;
    CHECK(place.with("for i = 1, 3 do emu.frameadvance() end print 'a'", "run", "--json").output ==
          "{\"kind\":\"script\",\"frame\":3,\"text\":\"a\"}\n{\"frames\":3,\"lock_up\":null}\n");
    const auto failed =
        place.with("while true do end", "run", "--json --frames 5 --lua-timeout 0.05");
    CHECK(failed.status == 1);
    CHECK_THAT(failed.output, Catch::EndsWith("}\n{\"frames\":5,\"lock_up\":null}\n"));
    CHECK(place.with("", "run", "--lua-timeout soon").status == 2);
    CHECK(place.with("", "run", "--ram s.lua").errors ==
          "scarab: s.lua: named for both --lua and --ram\n");
}

TEST_CASE("with --json a script's failure is a line before the result", "[script]") {
    const auto failed =
        ScriptPlace{}.with("emu.frameadvance() error 'wrong'", GENERATE("run", "check"), "--json");
    CHECK_THAT(failed.output,
               Catch::StartsWith(R"({"kind":"script-error","frame":1,"text":"s.lua:1: wrong"})"
                                 "\n{"));
    CHECK(failed.errors == "scarab: s.lua:1: wrong\n");
}

TEST_CASE("a script is told the program's version and the ROM's CRC-32", "[script]") {
    const ScriptPlace place;
    CHECK(place.with("print('scarab ' .. client.getversion())", "run").output ==
          place.scarab("--version").output);
    CHECK(place.with("print(tonumber(gameinfo.getromhash(), 16))", "run").output ==
          std::to_string(crc32_of(test::read_bytes(place.folder.path() / place.rom))) + '\n');
}

TEST_CASE("a drawing is in pictures and not in hashes, and printing spoils neither", "[script]") {
    const ScriptPlace place;
    const auto plain = place.scarab("run " + place.rom + " --frames 3 --hashes - --png 2:a.png");
    const auto drawn = place.with("event.onframeend(function() gui.text(0, 0, 'a') print 'a' end)",
                                  "run", "--frames 3 --hashes - --png 2:b.png");
    CHECK(drawn.output == plain.output);
    CHECK(drawn.errors == "a\na\na\n");
    CHECK(test::read_bytes(place.folder.path() / "a.png") !=
          test::read_bytes(place.folder.path() / "b.png"));
}

TEST_CASE("the boxes example draws on the sample game", "[script]") {
    if (!has_sample_for_examples()) {
        return;
    }
    const test::Workplace place;
    const std::string bot = example("bot.lua") + "--frames 200 ";
    REQUIRE(place.scarab(bot + "--png 199:a.png").status == 0);
    REQUIRE(place.scarab(bot + "--png 199:b.png --lua '" SCARAB_EXAMPLES "/boxes.lua'").status ==
            0);
    CHECK(test::read_bytes(place.folder.path() / "a.png") !=
          test::read_bytes(place.folder.path() / "b.png"));
}

TEST_CASE("the examples need no more labels than the built-in sample has", "[script]") {
    if (!has_sample_for_examples()) {
        return;
    }
    const auto played = test::Workplace{}.scarab("debug --sample --lua '" SCARAB_EXAMPLES
                                                 "/bot.lua' --lua '" SCARAB_EXAMPLES
                                                 "/boxes.lua' "
                                                 "-x 'frame 400' -x 'assert [score].w >= 100'");
    INFO(played.errors);
    CHECK(played.status == 0);
}

TEST_CASE("the bot example scores, and its demo replays", "[script]") {
    if (!has_sample_for_examples()) {
        return;
    }
    const test::Workplace place;
    const auto played =
        place.scarab(example("bot.lua") + "--frames 1000 --record a.demo --ram a.ram");
    constexpr std::string_view start = "level 2 with ";
    REQUIRE(played.output.starts_with(start));
    CHECK(std::stoi(played.output.substr(start.size())) >= 300);
    CHECK(place.scarab("run '" SCARAB_SAMPLE "' --demo a.demo --ram b.ram").status == 0);
    CHECK(test::read_bytes(place.folder.path() / "a.ram") ==
          test::read_bytes(place.folder.path() / "b.ram"));
}

TEST_CASE("the regression example leaves the user's breakpoints", "[script]") {
    if (!has_sample_for_examples()) {
        return;
    }
    Scripted game;
    game.options.rom = SCARAB_SAMPLE;
    game.open();
    game.command("break next_level");
    game.command("disable 1");
    REQUIRE(game.host().load(SCARAB_EXAMPLES "/regression.lua"));
    game.command("continue");
    CHECK(game.host().exit_status() == 0);
    CHECK(game->breakpoints().size() == 1);
}

TEST_CASE("the regression example passes, and fails on a changed game", "[script]") {
    if (!has_sample_for_examples()) {
        return;
    }
    const test::Workplace place;
    const auto passed = place.scarab(example("regression.lua"));
    INFO(passed.output << passed.errors);
    CHECK(passed.status == 0);
    test::write_text(place.folder.path() / "bug.lua",
                     "event.on_bus_exec(function() emu.setregister('d0', 1) end, 'add_points')");
    const auto failed = place.scarab(example("regression.lua") + "--lua bug.lua");
    CHECK(failed.status == 1);
    CHECK_THAT(failed.output, Catch::Contains("the score is 1, not 10"));
}

}  // namespace scarab::script
