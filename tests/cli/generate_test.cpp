#include <fmt/core.h>

#include <regex>

#include "scarab_program.hpp"

namespace scarab::test {
namespace {

bool has_programs(const Workplace& here, const std::string& names) {
    if (run_command(here.folder.path(),
                    "for name in " + names + "; do command -v $name || exit; done")
            .status != 0) {
        skip("it needs " + names);
        return false;
    }
    return true;
}

TEST_CASE("Tab completes commands and options and choices and files in each shell") {
    // In the shell, `scarab` only notes the words that it was given.
    const auto [shell, start, setup] = GENERATE(table<std::string, std::string, std::string>({
        {"bash", "bash --norc", "scarab() { echo \"$*\" >>words; }; source ./script"},
        {"zsh", "zsh -f",
         "scarab() { echo \"$*\" >>words; }; autoload compinit; compinit -u -D; source ./script"},
        {"fish", "fish --no-config",
         "function scarab; echo \"$argv\" >>words; end; source ./script"},
    }));
    const std::vector<std::pair<std::string, std::string>> completions{
        {"unp", "unpack"},
        {"ga", "game one.bin"},
        {"--sam", "--sample"},
        {"a.bin --deb", "a.bin --debug"},
        {"--region e", "--region eu"},
        {"run --region=j", "run --region=jp"},
        {"run ga", "run game one.bin"},
        {"run --power-on r", "run --power-on random"},
        {"run --ports te", "run --ports team-player"},
        {"info --board lock", "info --board lock-on"},
        {"check a.bin --stri", "check a.bin --strict"},
        {"run a.bin --stri", "run a.bin --stri"},
        {"run --state ga", "run --state game one.bin"},
        {"run --frames ga", "run --frames ga"},
        {"run --frames 9 ga", "run --frames 9 game one.bin"},
        {"run --png 9:ga", "run --png 9:game one.bin"},
        {"demo c", "demo convert"},
        {"demo info ga", "demo info game one.bin"},
        {"demo convert a ga", "demo convert a game one.bin"},
        {"demo convert --format al", "demo convert --format aladdin"},
        {"unpack -o ga", "unpack -o game one.bin"},
        {"generate z", "generate zsh"},
    };
    const Workplace here;
    if (!has_programs(here, "script " + shell)) {
        return;
    }
    write_text(here.folder / "game one.bin", "");
    write_text(here.folder / "script", here.scarab("generate " + shell).output);
    std::string keys = setup + "\n";
    std::string expected;
    for (const auto& [typed, completed] : completions) {
        keys += fmt::format("scarab {}\t\n", typed);
        expected += completed + "\n";
    }
    write_text(here.folder / "keys", keys + "exit\n");

    // Else fish would spend its first start on the system's manual pages.
    const Outcome outcome =
        run_command(here.folder.path(),
                    "mkdir -p data/fish/generated_completions; HOME=$PWD XDG_DATA_HOME=$PWD/data "
                    "XDG_CONFIG_HOME= TERM=vt100 timeout 120 script -qc '" +
                        start + "' /dev/null <keys");
    INFO(shell << outcome.errors);
    CHECK(text_of(read_bytes(here.folder / "words")) == expected);
}

TEST_CASE("The manual page is sound and names every option that the help does") {
    const Workplace here;
    if (!has_programs(here, "groff")) {
        return;
    }
    write_text(here.folder / "scarab.1", here.scarab("generate man").output);
    const Outcome page = run_command(here.folder.path(), "groff -man -ww -Tascii -P-cbou scarab.1");
    CHECK(page.errors.empty());
    const std::regex option{"--[a-z-]+"};
    for (const std::string command : {"", "run", "check", "debug", "demo convert", "unpack"}) {
        const std::string help = here.scarab(command + " --help").output;
        for (std::sregex_iterator name{help.begin(), help.end(), option};
             name != std::sregex_iterator{}; ++name) {
            INFO(name->str());
            CHECK(page.output.find(name->str()) != std::string::npos);
        }
    }
    CHECK(page.output.find("scarab demo convert IN OUT [OPTION]...") != std::string::npos);
    CHECK(here.scarab("generate csh").status == 2);
    CHECK(here.scarab("generate man >/dev/full").status == 1);
}

}  // namespace
}  // namespace scarab::test
