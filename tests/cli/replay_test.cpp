#include <fmt/core.h>

#include <random>

#include "cli/scarab_program.hpp"
#include "sample/sample_cartridge.hpp"

namespace scarab {
namespace {

// The sample cartridge as game.bin, and some play for it as input.txt.
struct SampleGame : test::Workplace {
    Bytes rom{sample_rom().begin(), sample_rom().end()};

    SampleGame() {
        REQUIRE(write_file(folder / "game.bin", rom));
        test::write_text(folder / "input.txt", "20 S\n25 -\n40 R\n70 RB\n90 UL\n120 -\n");
    }

    void run(const std::string& arguments) const {
        const test::Outcome outcome = scarab("run game.bin " + arguments);
        INFO(outcome.errors);
        REQUIRE(outcome.status == 0);
        CHECK(outcome.errors.empty());
    }

    [[nodiscard]] std::string text(const std::string& name) const {
        return std::string{text_of(test::read_bytes(folder / name))};
    }
};

TEST_CASE_METHOD(SampleGame, "A recording replays to the same pictures and sound") {
    run("--demo input.txt --frames 200 --power-on random:5 --fm ym3438 --cheat FF7000:12 "
        "--record a.demo --hashes a.txt --wav a.wav");
    run("--demo a.demo --record b.demo --hashes b.txt --wav b.wav");
    CHECK(text("a.txt") == text("b.txt"));
    CHECK((text("a.wav") == text("b.wav")));
    CHECK(text("a.demo") == text("b.demo"));
}

TEST_CASE_METHOD(SampleGame, "Neither a fast path nor drawing and mixing changes a run") {
    run("--demo input.txt --frames 150 --record a.demo --hashes a.txt --wav a.wav --ram a.ram "
        "--save-state a.state");
    for (const std::string path : {"wait-loops", "blocks", "vectors", "all"}) {
        CAPTURE(path);
        run("--demo a.demo --hashes b.txt --wav b.wav --save-state b.state --no-fast-path " + path);
        CHECK(text("a.txt") == text("b.txt"));
        CHECK((text("a.wav") == text("b.wav")));
        CHECK((text("a.state") == text("b.state")));
    }
    run("--demo a.demo --ram b.ram");
    CHECK((text("a.ram") == text("b.ram")));
    CHECK(scarab("run game.bin --frames 1 --no-fast-path loops").status == 2);
}

TEST_CASE_METHOD(SampleGame, "A state from any frame ends the same in a new process") {
    run("--demo input.txt --frames 150 --record a.demo --save-state whole.state");
    std::mt19937 random{4};
    for (int round = 0; round < 3; ++round) {
        run(fmt::format("--demo a.demo --frames {} --save-state part.state", random() % 150));
        run("--demo a.demo --state part.state --save-state part.state");
        CHECK((text("part.state") == text("whole.state")));
    }
}

TEST_CASE_METHOD(SampleGame, "A replay that departs says where, and whether that is excused") {
    using Catch::Contains;
    run("--demo input.txt --frames 130 --record a.demo");
    std::string arguments = "run game.bin --demo a.demo";
    int status = 0;
    std::string cause;
    SECTION("another console") {
        arguments += " --power-on random";
        status = 4;
        cause = "frame 0 is the first that differs; the console was not set up";
    }
    SECTION("an edited demo") {
        test::run_command(folder.path(), "sed -i 's/^70 .*/70 L/' a.demo");
        cause = "edited";
    }
    SECTION("a rebuilt ROM") {
        rom.back() ^= 1;
        cause = "another build";
    }
    SECTION("another game") {
        rom[0x150] = '#';
        status = 1;
        cause = "another game";
    }
    SECTION("another game, by force") {
        rom[0x150] = '#';
        arguments += " --force";
        cause = "another game";
    }
    REQUIRE(write_file(folder / "game.bin", rom));
    const test::Outcome outcome = scarab(arguments);
    CHECK(outcome.status == status);
    CHECK_THAT(outcome.errors, Contains("a.demo") && Contains(cause));
}

TEST_CASE_METHOD(SampleGame, "A recording survives the process being killed") {
    test::run_command(folder.path(),
                      "'" SCARAB_PROGRAM
                      "' run game.bin --demo input.txt --frames 100000000 "
                      "--record a.demo & for i in $(seq 600); do grep -q check a.demo && break; "
                      "sleep 0.1; done; kill -9 $!; wait");
    run("--demo a.demo --hashes a.txt");
    CHECK_FALSE(text("a.txt").empty());
}

}  // namespace
}  // namespace scarab
