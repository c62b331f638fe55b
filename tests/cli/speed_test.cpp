#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "cli/scarab_program.hpp"
#include "sample/sample_cartridge.hpp"

namespace scarab {
namespace {

// These time the real program, since the tests are not optimised. SCARAB_ROM names another game.
Bytes rom_to_time() {
    const char* const other = std::getenv("SCARAB_ROM");
    return other != nullptr ? test::read_bytes(other)
                            : Bytes{sample_rom().begin(), sample_rom().end()};
}

TEST_CASE("Speed with 100 breakpoints and 10 watchpoints", "[.][benchmark]") {
    const test::Workplace place;
    const Bytes rom = rom_to_time();
    REQUIRE(write_file(place.folder / "game.bin", rom));

    // They lie in the game's code and variables, and are judged at every pass but never stop it.
    std::string script;
    for (u32 i = 0; i < 100; ++i) {
        script +=
            fmt::format("break {} if d0 == $5CA4AB\n", (0x200 + i * 0x96) % (rom.size() & ~1U));
    }
    for (u32 i = 0; i < 10; ++i) {
        script += fmt::format("watch {} 4 {} if value == $5CA4AB\n", 0xFF0000 + i * 0x40,
                              i % 3 == 0 ? "read" : "write");
    }
    test::write_text(place.folder / "script", script + "frame 3000\nassert frame == 3000\n");

    const auto best_seconds = [&](const std::string& arguments) {
        std::chrono::duration<double> best{1000};
        for (int run = 0; run < 5; ++run) {
            const auto start = std::chrono::steady_clock::now();
            REQUIRE(place.scarab(arguments).status == 0);
            best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
        }
        return best.count();
    };
    const double bare = best_seconds("run game.bin --frames 3000 --bench");
    const double watched = best_seconds("debug game.bin --script script");
    fmt::print("bare {:.0f} frames/s, watched {:.0f}: {:.0f}%\n", 3000 / bare, 3000 / watched,
               100 * bare / watched);
}

TEST_CASE("Time travel after an hour of play", "[.][benchmark]") {
    const test::Workplace place;
    REQUIRE(write_file(place.folder / "game.bin", rom_to_time()));
    // Those frames lie farthest from a keyframe. Nothing but the start-up code writes the middle of
    // RAM. The last commands make a crash.
    const std::vector<std::string> commands{"frame 216000",
                                            "step 2000",
                                            "back",
                                            "back",
                                            "back 100000",
                                            "goto-frame 239",
                                            "goto-frame 100079",
                                            "goto-frame 215039",
                                            "present",
                                            "who-wrote sp",
                                            "who-wrote $FFE000",
                                            "who-wrote vram:$20",
                                            "autopsy",
                                            "set pc = $100",
                                            "frame 120",
                                            "autopsy"};
    test::write_text(place.folder / "script", fmt::to_string(fmt::join(commands, "\n")));
    const std::string command = fmt::format("cd '{}' && HOME=$PWD '" SCARAB_PROGRAM
                                            "' debug game.bin --json --script script",
                                            place.folder.path().string());
    std::FILE* const replies = popen(command.c_str(), "r");
    REQUIRE(replies != nullptr);
    auto last = std::chrono::steady_clock::now();
    for (const std::string& line : commands) {
        for (int letter = 0; letter != '\n' && letter != EOF;) {
            letter = std::fgetc(replies);
        }
        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double, std::milli> taken = now - std::exchange(last, now);
        fmt::print("{:<24}{:>10.1f} ms\n", line, taken.count());
    }
    CHECK(pclose(replies) == 0);
}

}  // namespace
}  // namespace scarab
