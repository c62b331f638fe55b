// The real GDB, on the real program.
#include "support/c_cartridge.hpp"

namespace scarab::remote::gdb {
namespace {

using test::Outcome;

constexpr std::string_view own_home =
    "export HOME=$PWD XDG_CONFIG_HOME= XDG_DATA_HOME= SDL_AUDIODRIVER=dummy; ";
constexpr std::string_view gdb_in_batch = "timeout 120 gdb-multiarch -nx -batch";

struct GdbBench {
    test::ScratchFolder folder;
    std::optional<test::CCartridge> game;

    explicit GdbBench(std::string_view optimisation = "-O0") {
        if (test::run_command(".", "gdb-multiarch --version").status != 0) {
            test::skip("gdb-multiarch is needed");
        } else {
            game = test::build_c_cartridge(folder, optimisation);
        }
    }

    // `scarab` is the rest of its command line.
    [[nodiscard]] std::string run(std::string_view scarab, std::string_view commands) const {
        test::write_text(folder / "commands",
                         fmt::format("target remote | SDL_VIDEODRIVER=offscreen '" SCARAB_PROGRAM
                                     "' {} --gdb -\n{}",
                                     scarab, commands));
        const Outcome outcome = test::run_command(
            folder.path(), fmt::format("{}{} -x commands game.elf 2>&1", own_home, gdb_in_batch));
        INFO(outcome.output);
        CHECK(outcome.status == 0);
        return outcome.output;
    }
};

void check_in_order(std::string_view text, const std::vector<std::string>& parts) {
    INFO(text);
    for (const std::string& part : parts) {
        INFO(part);
        const std::size_t at = text.find(part);
        REQUIRE(at != std::string_view::npos);
        text.remove_prefix(at + part.size());
    }
}

TEST_CASE("GDB breaks on a line, prints a struct, and watches back to the write", "[gdb]") {
    const auto [optimisation, scarab] = GENERATE(table<const char*, const char*>(
        {{"-O0", "run game.bin"}, {"-O1", "debug game.bin"}, {"-O0", "game.bin"}}));
    const GdbBench bench{optimisation};
    if (!bench.game) {
        return;
    }
    const auto line = [&](std::string_view marker) {
        return fmt::format("game.c:{}", bench.game->line(marker));
    };
    const std::string output = bench.run(scarab, fmt::format(R"(
        break {}
        continue
        print player
        print *enemy
        backtrace
        delete
        watch score
        continue
        continue
        delete
        watch enemies[1].hp
        reverse-continue
        backtrace
        stepi
        print &score
        monitor who-wrote score
        kill)",
                                                             line("store")));
    check_in_order(
        output,
        {"Tiny game started",
         "Breakpoint 1, hurt (",
         line("store"),
         R"({pos = {x = 161, y = 112}, lives = 3 '\003', facing = 1, boost = -2, name = "Khepri\000"})",
         "{pos = {x = 10, y = 20}, hp = 100, next = 0xe0ff",
         "#1 ",
         "in update (turn=",
         line("call_hurt"),
         "#2 ",
         "in main () at " + line("call_update"),
         "Old value = 0\nNew value = 10\n",
         "Old value = 10\nNew value = 20\n",
         "Old value = 196\nNew value = 198\n",
         "#0 ",
         "hurt (enemy=",
         "damage=",
         "Old value = 198\nNew value = 196\n",
         "(u16 *) 0xe0ff",
         "update+$",
         "killed"});
}

TEST_CASE("GDB steps by lines both ways, past interrupts, and calls a function", "[gdb]") {
    const GdbBench bench;
    if (!bench.game) {
        return;
    }
    const std::string output = bench.run("run game.bin", fmt::format(R"(
        tbreak game.c:{}
        continue
        next
        step
        reverse-finish
        reverse-next
        print hurt(&enemies[2], 5)
        print enemies[2].hp
        set var crash_wanted = 1
        continue
        backtrace
        print enemy)",
                                                                     bench.game->line("wait")));
    check_in_order(output,
                   {"@wait", "@call_update", "@update", "@call_update", "$1 = 300", "$2 = 295",
                    "crash (address-error)", "SIGBUS", "@crash", "in update", "<enemies+1>"});
}

TEST_CASE("GDB hears that the frames have run out", "[gdb]") {
    const GdbBench bench;
    if (bench.game) {
        check_in_order(bench.run("run game.bin --frames 5 --hashes hashes", "continue"),
                       {"exited normally"});
        CHECK(std::ranges::count(test::read_bytes(bench.folder / "hashes"), '\n') == 5);
    }
}

TEST_CASE("GDB can leave a port and come back to where the game was", "[gdb]") {
    const GdbBench bench;
    if (!bench.game) {
        return;
    }
    const Outcome outcome =
        test::run_command(bench.folder.path(), fmt::format(R"(
        {0} mkfifo said; timeout 120 ')" SCARAB_PROGRAM R"(' run game.bin --gdb 0 2>said &
        exec 3<said; read -r line <&3; place=${{line##* }}
        {1} -ex "target remote $place" -ex 'break update' -ex 'ignore 1 6' -ex continue -ex disconnect game.elf
        {1} -ex "target remote $place" -ex 'print turn' -ex kill game.elf
        wait $!)",
                                                           own_home, gdb_in_batch));
    INFO(outcome.errors);
    CHECK(outcome.status == 0);
    check_in_order(outcome.output, {"update (turn=6)", "$1 = 6"});
}

}  // namespace
}  // namespace scarab::remote::gdb
