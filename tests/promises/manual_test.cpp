// Runs the manual's examples, as docs/promises.md describes.
#include <nlohmann/json.hpp>

#include "links.hpp"
#include "stage.hpp"
#include "ui/play/cheat_list.hpp"
#include "ui/settings.hpp"

namespace scarab::test {
namespace {

struct Example {
    int line = 0;
    std::string language;
    std::string test;  // from the comment above it
    std::string text{};
};

std::vector<Example> examples_on(std::string_view page) {
    constexpr std::string_view opening = "<!-- test: ";
    std::vector<Example> examples;
    std::string_view above;
    bool is_inside = false;
    for (LineReader lines{page}; const auto line = lines.next();) {
        if (!trimmed(*line).starts_with("```")) {
            if (is_inside) {
                examples.back().text.append(*line) += '\n';
            }
        } else if (is_inside = !is_inside; is_inside) {
            above = above.starts_with(opening) ? above.substr(opening.size()) : "";
            examples.push_back({lines.number(), std::string{trimmed(*line).substr(3)},
                                std::string{above.substr(0, above.rfind(" -->"))}});
        }
        above = *line;
    }
    return examples;
}

// One goes on after a backslash or a pipe.
std::vector<std::string> shell_commands_in(std::string_view text) {
    std::vector<std::string> commands;
    bool goes_on = false;
    for (LineReader lines{text}; const auto line = lines.next();) {
        (goes_on ? commands.back() : commands.emplace_back()).append(*line) += '\n';
        goes_on = line->ends_with('\\') || line->ends_with('|');
    }
    return commands;
}

void check_printed(const std::vector<std::string>& expected, std::string_view output) {
    LineReader lines{output};
    bool skips = false;
    for (const std::string& wanted : expected) {
        if (wanted == "...") {
            skips = true;
            continue;
        }
        auto line = lines.next();
        while (skips && line && *line != wanted) {
            line = lines.next();
        }
        if (line != wanted) {
            FAIL_CHECK("it does not print this line: " << wanted);
            return;
        }
        skips = false;
    }
    CHECK((skips || !lines.next()));
}

// How many were tried in each way.
using Tally = std::map<std::string, int>;

struct PageReader {
    Stage stage;
    Tally& tally;
    std::vector<Talk> talks{};

    void check_runs(const std::string& commands, const std::string& way) const {
        const Outcome outcome = stage.run(commands);
        INFO(commands << '\n' << outcome.output << outcome.errors);
        CHECK(outcome.status == 0);
        ++tally[way];
    }

    // What builds, installs or opens another program's window is only parsed.
    void try_shell(const std::string& command) const {
        const std::set<std::string_view> foreign{"cmake",     "ctest",         "sudo", "micromamba",
                                                 "retroarch", "gdb-multiarch", "git",  "cd"};
        std::string_view words = command;
        const std::string_view program = take_field(words, " \n");
        const bool is_own_script = program.starts_with("scripts/") || program.starts_with(".ci/");
        if (is_own_script || program.starts_with("build/tests/") || foreign.contains(program)) {
            write_text(stage.folder / "example", command);
            check_runs("bash -n example", "shell commands parsed");
            CHECK((!is_own_script || std::filesystem::exists(project_path(program))));
        } else {
            check_runs(command + R"(for job in $(jobs -p); do wait "$job"; done)",
                       "shell commands run");
        }
    }

    void try_file(const Example& example) const {
        const std::filesystem::path file = stage.folder / "example";
        write_text(file, example.text);
        if (example.test == "a cheat list") {
            CHECK(ui::CheatList::open(file).problem().empty());
        } else if (example.test == "a workspace") {
            write_text(file, fmt::format(R"({{"version": 1, "workspaces": {{"code": {}}}}})",
                                         example.text));
            const auto settings = ui::load_settings(file);
            CHECK((settings && settings->workspaces.contains("code")));
        } else {
            return check_runs(example.test, example.language + " blocks given to a command");
        }
        ++tally["files of the window opened"];
    }

    void try_example(const Example& example) {
        if (example.language == "console") {
            if (!example.test.empty()) {
                talks.push_back({example.test, {}, {"..."}});
            }
            add_transcript(talks, example.text);
        } else if (!example.test.empty()) {
            try_file(example);
        } else if (example.language == "sh") {
            for (const std::string& command : shell_commands_in(example.text)) {
                try_shell(command);
            }
        } else if (example.language == "json") {
            CHECK(nlohmann::json::accept(example.text));
            ++tally["json blocks parsed"];
        } else {
            INFO("docs/promises.md says how to mark an example");
            CHECK(example.language == "text");
            ++tally["text blocks left alone"];
        }
    }

    void check_talks() const {
        for (const Talk& talk : talks) {
            const Outcome outcome = stage.run(talk, "");
            INFO(talk.command << '\n' << outcome.output);
            CHECK(outcome.errors.empty());
            check_printed(talk.printed, outcome.output);
            ++tally["transcripts compared"];
        }
    }
};

TEST_CASE("The manual's examples work, and print what their pages say") {
    if (!has_whole_build("ffmpeg jq python3")) {
        return;
    }
    const Stage stand_ins;
    stand_ins.add_c_game();
    Tally tally;
    for (const std::filesystem::path& page : pages_in(project_path("."))) {
        const std::vector<Example> examples = examples_on(text_in_file(page));
        if (!examples.empty()) {
            INFO(page.filename());
            PageReader reader{stand_ins, tally};
            for (const Example& example : examples) {
                INFO("line " << example.line);
                reader.try_example(example);
            }
            reader.check_talks();
        }
    }
    for (const auto& [way, count] : tally) {
        fmt::print("{} {}\n", count, way);
    }
    CHECK(tally["transcripts compared"] > 0);
}

TEST_CASE("The manual's links lead to files and headings that exist") {
    check_links_in(project_path("."));
}

TEST_CASE("The reference of the debugger's commands is what their table gives") {
    if (!has_whole_build()) {
        return;
    }
    const std::string page = text_in_file(project_path("docs/debugger-commands.md"));
    const std::string reference = run_command(".", "'" SCARAB_PROGRAM "' generate commands").output;
    if (!page.ends_with(" -->\n" + reference)) {
        FAIL("The page is stale. Mend it with scripts/update-reference.");
    }
    CHECK_THAT(reference, Catch::Contains("| `dump ADDR [LENGTH]` | x | Show memory in hex |"));
}

}  // namespace
}  // namespace scarab::test
