// Files from strangers are only data.
#include <nlohmann/json.hpp>

#include "stage.hpp"
#include "support/hostile_game.hpp"

namespace scarab::test {
namespace {

TEST_CASE("Text from a ROM, its archive, its symbols and its demo stays text, also in JSON") {
    if (!has_whole_build()) {
        return;
    }
    const Stage stage;
    make_hostile_game(stage.folder);
    std::filesystem::copy(stage.folder / "game.bin", stage.folder / "member\x1B[31m.bin");
    write_text(stage.folder / "typed",
               "list $200\nframe 5\nautopsy\nwarnings\nbacktrace\nglobals\ndisassemble $200 16\n"
               "who-wrote $FF8000 4\nwhy a0\nprofile 4 from 0\ntrace last\nfind text said\n"
               "dump $100 256\nsymbols\n");
    write_text(stage.folder / "names.lua", "print(gameinfo.getromname(), scarab.label(0x200))");
    REQUIRE(stage.run(R"("$CMAKE" -E tar cf game.zip --format=zip member*)").status == 0);

    for (const std::string command :
         {"info game.zip", "symbols game.elf", "symbols game.sym",
          "check game.bin --frames 5 --record a.demo --save-state a.state", "demo info a.demo",
          "run floor.bin --demo a.demo", "run floor.bin --state a.state --frames 1",
          "run game.bin --lua names.lua", "debug game.bin --script typed"}) {
        INFO(command);
        const Outcome plain = stage.run("scarab " + command);
        CHECK_THAT(plain.output + plain.errors, Catch::Contains("?[31m"));
        check_is_plain(plain.output + plain.errors);

        const Outcome as_json = stage.run("scarab " + command + " --json");
        CHECK(as_json.status == plain.status);
        check_is_plain(as_json.output + as_json.errors);
        for (LineReader lines{as_json.output}; const auto line = lines.next();) {
            CHECK(nlohmann::json::accept(*line));
        }
    }
}

TEST_CASE("Opening a stranger's files runs nothing, and writes only in Scarab's own folder") {
    if (!has_whole_build()) {
        return;
    }
    const Stage stage;
    // A title and a member that lead out of a folder, scripts wherever one might be looked for, and
    // a project whose every text is a command.
    const Outcome laid = stage.run(R"sh(
        mkdir -p gift/deep && cd gift/deep
        cp ../../game.bin ../../game.elf .
        printf '../../../../escaped' | dd of=game.bin bs=1 seek=$((0x150)) conv=notrunc status=none
        cp game.bin ../member.bin
        "$CMAKE" -E tar cf game.zip --format=zip ../member.bin
        rm ../member.bin
        for name in game.lua game.bin.lua init.lua autorun.lua a.lua; do
            echo 'io.open("ran.txt", "w"):close() os.exit(9)' >$name
        done
        echo 'save 0 2 ran.bin' | tee game.txt game.script .scarabrc >.gdbinit
        scarab run game.bin --frames 2 --record a.demo --save-state a.state
        scarab debug game.bin <<<'label 0 first')sh");
    REQUIRE(laid.status == 0);
    write_text(stage.folder / "project", R"json({"format": "scarab-project", "version": 1,
        "symbol_files": [{"path": "HERE/gift/deep/game.lua"}],
        "comments": [{"address": "$200", "text": "$(touch ran)\nsave 0 2 ran.bin"}],
        "breakpoints": [{"trigger": "execute", "where": "$200\nsave 0 2 ran.bin"},
                        {"trigger": "catch", "where": "vblank", "message": "lua os.exit(9)"},
                        {"trigger": "catch", "where": "vblank", "condition": "lua os.exit(9)"}],
        "watches": ["save 0 2 ran.bin", "lua load game.lua"]})json");
    REQUIRE(
        stage.run(R"(sed "s|HERE|$PWD|" project | tee .local/share/scarab/projects/game-*.json)")
            .status == 0);
    const std::string listing =
        "find . -path ./.local/share/scarab -prune -o -type f ! -name .commands -printf '%p %s "
        "%T@\\n'";
    const std::string before = stage.run(listing).output;

    const Outcome opened = stage.run(R"sh(
        cd gift/deep
        for rom in game.bin game.zip; do
            scarab info $rom
            scarab check $rom --demo a.demo
            scarab $rom --state a.state
            printf 'frame 2\nbreakpoints\nlabel 2 second\nset [$3000].b = 1\ncoverage\nlua list\n' |
                scarab debug $rom --demo a.demo
        done)sh");

    INFO(opened.errors);
    CHECK(opened.status == 0);
    CHECK_THAT(opened.output,
               Catch::Contains("lua os.exit(9)") && Catch::Contains("No script is running."));
    CHECK(stage.run(listing).output == before);
}

}  // namespace
}  // namespace scarab::test
