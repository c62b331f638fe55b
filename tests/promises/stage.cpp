#include "stage.hpp"

#include "sample/sample_cartridge.hpp"
#include "support/c_cartridge.hpp"

namespace scarab::test {

bool has_whole_build(std::string_view programs) {
#if defined(SCARAB_HAS_LUA) && defined(SCARAB_HAS_LIBDW)
    const bool is_whole = !sample_rom().empty();
#else
    const bool is_whole = false;
#endif
    const std::string search = fmt::format(
        "for name in m68k-linux-gnu-gcc {}; do command -v $name || exit; done", programs);
    if (!is_whole || run_command(".", search).status != 0) {
        skip(fmt::format("it needs Lua, libdw, the sample cartridge, m68k-linux-gnu-gcc {}",
                         programs));
        return false;
    }
    return true;
}

void add_transcript(std::vector<Talk>& talks, std::string_view transcript) {
    constexpr std::string_view prompt = "(scarab) ";
    bool shows_nothing = false;  // of the last line that was typed, whose reply is then passed over
    for (LineReader lines{transcript}; const auto line = lines.next();) {
        if (line->starts_with("$ ")) {
            talks.push_back({std::string{line->substr(2)}});
            shows_nothing = false;
            continue;
        }
        INFO("no command has been started for " << *line);
        REQUIRE_FALSE(talks.empty());
        Talk& talk = talks.back();
        const bool is_typed = line->starts_with(prompt);
        if (std::exchange(shows_nothing, is_typed) && !is_typed) {
            talk.printed.pop_back();
        }
        if (is_typed) {
            talk.typed.emplace_back(line->substr(prompt.size()));
        }
        talk.printed.emplace_back(is_typed ? "..." : *line);
    }
}

Stage::Stage() {
    const Outcome made = run(R"(source "$PROJECT/tests/promises/stand_ins.sh")");
    INFO(made.errors);
    REQUIRE(made.status == 0);
}

Stage::Stage(const Stage& other) {
    using std::filesystem::copy_options;
    std::filesystem::copy(
        other.folder.path(), folder.path(),
        copy_options::recursive | copy_options::copy_symlinks | copy_options::create_hard_links);
}

void Stage::add_c_game() const {
    const ScratchFolder built;
    REQUIRE(build_c_cartridge(built));
    std::filesystem::copy(built.path(), folder / "c");
}

Outcome Stage::run(const std::string& commands) const {
    write_text(folder / ".commands", commands);
    return run_command(
        folder.path(),
        fmt::format(
            "HOME=$PWD XDG_CONFIG_HOME= XDG_DATA_HOME= SCARAB='" SCARAB_PROGRAM
            "' CMAKE='" SCARAB_CMAKE "' CXX='" SCARAB_COMPILER
            "' PROJECT='{0}' PATH='{0}/tests/promises/bin':$PATH bash -eo pipefail .commands",
            project_path(".").string()));
}

Outcome Stage::run(const Talk& talk, std::string_view options) const {
    write_text(folder / ".typed", fmt::format("{}\n", fmt::join(talk.typed, "\n")));
    return run(fmt::format("{} {} {}", talk.command, talk.typed.empty() ? "" : "--script .typed",
                           options));
}

}  // namespace scarab::test
