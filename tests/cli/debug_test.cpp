#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "scarab_program.hpp"

namespace scarab::test {
namespace {

constexpr std::string_view pad_reader = R"(
loop:   move.b  0xA10003,pad
store:  addq.l  #1,d0
        bra.s   loop
        .bss
pad:    .space  2
)";

bool has_part(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// `scarab debug game.bin` on a pseudo-terminal.
class Keyboard {
public:
    explicit Keyboard(const Workplace& here, const std::string& arguments = "") {
        const std::string command = "cd '" + here.folder.path().string() +
                                    "' && HOME=$PWD XDG_DATA_HOME= TERM=xterm exec '" SCARAB_PROGRAM
                                    "' debug game.bin " +
                                    arguments;
        child_ = forkpty(&terminal_, nullptr, nullptr, nullptr);
        if (child_ == 0) {
            std::signal(SIGINT, SIG_DFL);
            execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
            _exit(127);
        }
        REQUIRE(child_ > 0);
    }
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;

    ~Keyboard() {
        if (child_ > 0) {
            kill(child_, SIGKILL);
            waitpid(child_, nullptr, 0);
        }
        close(terminal_);
    }

    // Types, and then reads up to the end of `expected`.
    void type(std::string_view keys, std::string_view expected) {
        INFO("typed " << keys << ", awaiting " << expected);
        REQUIRE(write(terminal_, keys.data(), keys.size()) == std::ssize(keys));
        while (!has_part(screen_, expected) && read_more()) {
        }
        INFO(screen_);
        REQUIRE(has_part(screen_, expected));
        screen_.erase(0, screen_.find(expected) + expected.size());
    }

    void command(std::string_view keys, std::string_view expected) {
        type(keys, expected);
        type("", "(scarab) ");
    }

    // As `waitpid` gives it.
    int final_status() {
        while (read_more()) {
        }
        int status = 0;
        waitpid(std::exchange(child_, 0), &status, 0);
        return status;
    }

private:
    bool read_more() {
        pollfd ready{terminal_, POLLIN, 0};
        INFO(screen_);
        REQUIRE(poll(&ready, 1, 60'000) == 1);
        std::array<char, 4096> block{};
        const ssize_t count = read(terminal_, block.data(), block.size());
        screen_.append(block.data(), std::max<ssize_t>(count, 0));
        return count > 0;
    }

    int terminal_ = -1;
    pid_t child_ = 0;
    std::string screen_;
};

TEST_CASE("debug runs commands and scripts in order and stops at the first failure") {
    const Workplace here;
    assemble_cartridge(here.folder, pad_reader);
    write_text(here.folder / "good.txt", "\xEF\xBB\xBF# twice\r\n\r\n  print 2\r\nprint 3");
    write_text(here.folder / "bad.txt", "print 4\n\nassert 0\nprint 5\n");
    const Outcome good =
        here.scarab("debug -x 'p 1' --script good.txt game.bin -x 'p 4' -x quit -x 'p 5'");
    CHECK(good.status == 0);
    CHECK(good.output == "1\n2\n3\n4\n");
    CHECK(good.errors.empty());
    const Outcome bad = here.scarab("debug game.bin --script bad.txt --json");
    CHECK(bad.status == 1);
    CHECK(bad.output == "{\"value\":4}\n{\"error\":\"assertion failed: 0\"}\n");
    CHECK(bad.errors == "scarab: bad.txt: line 3: assertion failed: 0\n");
}

TEST_CASE("debug prints log entries as lines of text or inside a command's object") {
    const Workplace here;
    assemble_cartridge(here.folder, pad_reader);
    const std::string arguments = "debug game.bin -x 'b store log \"at {d0:d}\"' -x 'step 6'";
    CHECK(has_part(here.scarab(arguments).output, "\n[frame 0] at 0\n[frame 0] at 1\nStopped"));
    const std::string json = here.scarab(arguments + " --json").output;
    CHECK(std::ranges::count(json, '\n') == 2);
    CHECK(has_part(json, R"("text":"at 1"}]})"));
}

TEST_CASE("debug feeds the pads from a demo") {
    const Workplace here;
    assemble_cartridge(here.folder, pad_reader);
    write_text(here.folder / "input.txt", "2 UB\n");
    CHECK(here.scarab("debug game.bin --demo input.txt -x 'frame 2' -x 'assert [pad].b == $7F' "
                      "-x frame -x 'assert [pad].b == $6E'")
              .status == 0);
}

TEST_CASE("debug reads piped lines and keeps their breakpoints from scripts") {
    const Workplace here;
    assemble_cartridge(here.folder, pad_reader);
    write_text(here.folder / "lines.txt", "break store\r\n\nnonsense\nprint 7");
    const Outcome piped = here.scarab("debug game.bin <lines.txt");
    CHECK(piped.status == 1);
    CHECK(piped.output.ends_with("\n7\n"));
    CHECK(here.scarab("debug game.bin -x breakpoints").output == "No breakpoints.\n");
    write_text(here.folder / "lines.txt", "continue 5\n");
    CHECK(here.scarab("debug game.bin <lines.txt").output.starts_with("Stopped at store"));
}

TEST_CASE("Piped lines may end as on any system") {
    const Workplace here;
    assemble_cartridge(here.folder, pad_reader);
    write_text(here.folder / "lines.txt", "print 1\rprint 2\r\nprint 3\n\x1A");
    const Outcome piped = here.scarab("debug game.bin <lines.txt");
    CHECK(piped.status == 0);
    CHECK(piped.output == "1\n2\n3\n");
}

TEST_CASE("debug stores its notes before it waits for the rest of a line") {
    const Workplace here;
    assemble_cartridge(here.folder, pad_reader);
    const Outcome outcome = run_command(here.folder.path(), R"sh(
        { printf 'label $200 one\nlabel $202 two\npri'
          for try in $(seq 600); do grep -qrs '"two"' scarab && { echo 'nt 7'; break; }; sleep 0.1; done
        } | XDG_DATA_HOME=$PWD ')sh" SCARAB_PROGRAM "' debug game.bin");
    CHECK_THAT(outcome.output, Catch::EndsWith("\n7\n"));
}

TEST_CASE("With --json a warning of the last store still shows") {
    const Workplace here;
    assemble_cartridge(here.folder, pad_reader);
    const Outcome outcome = run_command(here.folder.path(), R"sh(
        { echo 'label $200 one'
          for try in $(seq 600); do grep -qs '"one"' scarab/projects/*.json && break; sleep 0.1; done
          truncate -s 0 scarab/projects/*.json
          echo 'label $202 two'
        } | XDG_DATA_HOME=$PWD ')sh" SCARAB_PROGRAM "' debug game.bin --json");
    CHECK_THAT(outcome.errors, Catch::Contains("It is set aside as"));
}

TEST_CASE("A recording keeps the file that it replaces") {
    const Workplace here;
    assemble_cartridge(here.folder, pad_reader);
    REQUIRE(here.scarab("run game.bin --frames 30 --record run.demo").status == 0);
    const Bytes earlier = read_bytes(here.folder / "run.demo");
    std::filesystem::create_symlink("elsewhere", here.folder / "run.demo.bak-1");
    for (int round = 0; round < 3; ++round) {
        CHECK(here.scarab("debug game.bin --record run.demo -x typo").status == 1);
    }
    CHECK(read_bytes(here.folder / "run.demo.bak") == earlier);
    CHECK(read_bytes(here.folder / "run.demo.bak-2") == read_bytes(here.folder / "run.demo"));
    CHECK_FALSE(std::filesystem::exists(here.folder / "run.demo.bak-3"));
    CHECK_FALSE(std::filesystem::exists(here.folder / "elsewhere"));
}

TEST_CASE("debug and --symbols name a bad file or a wrong usage") {
    const Workplace here;
    assemble_cartridge(here.folder, pad_reader);
    write_text(here.folder / "notes.txt", "These are not symbols.\n");
    const std::tuple<std::string, int, std::string> cases[] = {
        {"debug missing.bin", 1, "missing.bin: No such file"},
        {"debug game.bin -x step --script missing.txt", 1, "missing.txt: No such file"},
        {"debug game.bin -x 'step 0'", 1, "-x \"step 0\": N must be"},
        {"debug game.bin --sram game.bin", 1, "named for both the ROM and --sram"},
        {"debug game.bin --symbols notes.txt", 1, "notes.txt: "},
        {"run game.bin --frames 1 --symbols game.sym --symbols notes.txt", 1, "notes.txt: "},
        {"run game.bin --frames 1 --symbols game.sym --ram game.sym", 1, "named for both"},
        {"debug", 2, "ROM or --sample is required"},
        {"debug game.bin --sample", 2, "excludes"},
        {"--debug run game.bin --frames 1", 2, "--debug: must come after the command"}};
    for (const auto& [arguments, status, message] : cases) {
        const Outcome outcome = here.scarab(arguments);
        INFO(arguments << " gave " << outcome.errors);
        CHECK(outcome.status == status);
        CHECK(outcome.output.empty());
        CHECK(has_part(outcome.errors, message));
        CHECK(std::ranges::count(outcome.errors, '\n') == 1);
    }
}

TEST_CASE("Ctrl+C ends a script and keeps its trace") {
    const Workplace here;
    assemble_cartridge(here.folder, "stop #0x2700");
    Keyboard keyboard{here,
                      "-x 'trace a.txt' -x 'catch scanline 9 if hits == 1 log on' -x continue"};
    keyboard.type("", "] on");
    keyboard.type("\x03", "Paused");
    CHECK(WTERMSIG(keyboard.final_status()) == SIGINT);
    CHECK(has_part(text_of(read_bytes(here.folder / "a.txt")), "stop"));
}

#ifdef SCARAB_HAS_LIBEDIT
TEST_CASE("The terminal completes and repeats and breaks in and remembers") {
    const Workplace here;
    assemble_cartridge(here.folder, pad_reader);
    {
        Keyboard keyboard{here};
        keyboard.command("", "Stopped at ");
        keyboard.command("unt\tsto\t\n", "Stopped at store in");
        keyboard.command("step\n", "Stopped at store+$2");
        keyboard.command("\n", "> $000200");
        keyboard.type("half a line", "half a line");
        keyboard.command("\x03", "\n");
        keyboard.command("catch scanline 9 if hits == 1 log on\n", "Catch 1");
        keyboard.type("continue\n", "] on");
        keyboard.command("\x03", "Paused at ");
        keyboard.command("print 6 * 7\n", "(42)");
        keyboard.type("\x04", "");
        CHECK(keyboard.final_status() == 0);
    }
    Keyboard keyboard{here};
    keyboard.command("", "Stopped at ");
    keyboard.command("\x10\n", "(42)");
}
#endif

}  // namespace
}  // namespace scarab::test
