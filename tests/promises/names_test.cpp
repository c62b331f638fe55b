#include <nlohmann/json.hpp>
#include <regex>

#include "debugger/autopsy/kinds.hpp"
#include "debugger/warnings/kinds.hpp"
#include "stage.hpp"

namespace scarab::test {
namespace {

// From the tables of the completion, which come from the parser. A flag that takes a value ends in
// "=", and its choices follow under its own name.
constexpr std::string_view list_command_line = R"sh(
source <(scarab generate bash)
describe() {
    local word choices
    echo "$1: $(_scarab_commands "$1")"
    for word in 0 1 2 $(_scarab_options "$1"); do
        if _scarab_value "$1 $word"; then
            [[ $word == -* ]] && echo "$1: $word=" || echo "$1: (operand-$((word + 1)))"
            [[ $word == -* ]] && echo "$1 $word: $choices" || echo "$1: $choices"
        elif [[ $word == -* ]]; then
            echo "$1: $word"
        fi
    done
    for word in $(_scarab_commands "$1"); do describe "$1 $word"; done
}
describe scarab)sh";

TEST_CASE("The subcommands, their flags and their choices are those that were promised") {
    if (!has_whole_build()) {
        return;
    }
    const Stage stage;
    const Names found = names_in(stage.run(std::string{list_command_line}).output);
    check_pinned("command_line.txt", found);

    // Without its operands a command stops at the first wrong value, or else for want of them.
    std::set<std::string> tried;
    std::string commands;
    for (const auto& [subject, choices] : found) {
        const std::size_t flag = subject.find(" --");
        for (const std::string& choice : choices) {
            if (flag != std::string::npos && !subject.starts_with("scarab --") &&
                tried.insert(subject.substr(flag) + choice).second) {
                commands +=
                    fmt::format("{} {} 2>&1 | grep -v 'is required' || true\n", subject, choice);
            }
        }
    }
    CHECK(stage.run(commands).output.empty());
    CHECK_THAT(stage.run("scarab run --region mars").errors, Catch::Contains("mars"));
}

TEST_CASE("Each exit status has the causes that were promised") {
    if (!has_whole_build()) {
        return;
    }
    const Stage stage;
    const std::string list = text_in_file(project_path("tests/promises/lists/exit_statuses.txt"));
    std::set<int> seen;
    for (LineReader lines{list}; auto line = lines.next();) {
        if (const auto status = whole_number<int>(take_field(*line, ":"))) {
            const Outcome outcome = stage.run(std::string{*line});
            INFO(*line << '\n' << outcome.errors);
            CHECK(outcome.status == *status);
            seen.insert(*status);
        }
    }
    CHECK(seen == std::set{0, 1, 2, 3, 4, 77});
}

// The words of the first column in the table whose heading starts so.
std::set<std::string> documented_kinds(std::string_view page, std::string_view heading) {
    const std::string text = text_in_file(project_path(page));
    const std::regex word{"`([^`]+)`"};
    std::set<std::string> kinds;
    LineReader lines{std::string_view{text}.substr(text.find(heading) + 1)};
    lines.next();
    for (auto line = lines.next(); line && line->starts_with('|'); line = lines.next()) {
        const std::string cell{line->substr(0, line->find('|', 1))};
        kinds.insert(std::sregex_token_iterator{cell.begin(), cell.end(), word, 1}, {});
    }
    return kinds;
}

TEST_CASE("The kinds that check reports are those that were promised") {
    const std::set<std::string> deaths{debugger::autopsy_kind_names.begin(),
                                       debugger::autopsy_kind_names.end()};
    check_pinned("check_kinds.txt",
                 {{"crashes and hangs", deaths},
                  {"warnings", {debugger::warning_names.begin(), debugger::warning_names.end()}}});

    std::set<std::string> documented = documented_kinds("docs/autopsy.md", "\n| `kind` |");
    documented.merge(documented_kinds("docs/hangs.md", "\n| Kind |"));
    CHECK(documented == deaths);
}

TEST_CASE("The debugger's commands, short forms and keywords are those that were promised") {
    if (!has_whole_build()) {
        return;
    }
    const Stage stage;
    const auto ask = [&](const std::string& line) {
        return nlohmann::json::parse(
            stage.run("scarab debug game.bin --json -x '" + line + "'").output);
    };
    const auto add_matches = [](std::set<std::string>& names, const std::string& text,
                                const char* pattern) {
        const std::regex expression{pattern};
        names.insert(std::sregex_token_iterator{text.begin(), text.end(), expression, 1}, {});
    };
    Names found;
    const nlohmann::json help = ask("help");
    for (const auto& command : help.at("commands")) {
        const std::string name = command.at("name");
        found["(commands)"].insert(name);
        if (command.at("alias").is_string()) {
            found["(short forms)"].insert(command.at("alias").get<std::string>() + '=' + name);
        }
        add_matches(found[name], command.at("usage").get<std::string>().substr(name.size()),
                    "([a-z][a-z0-9-]*)");
    }
    add_matches(found["catch EVENT"], ask("help catch").at("details"), "\n  (\\S+)");
    check_pinned("debugger_commands.txt", found);
}

TEST_CASE("The debugger takes the other words that were promised") {
    if (!has_whole_build()) {
        return;
    }
    std::string script = "frame 2\n";
    for (const auto& [pattern, words] :
         names_in(text_in_file(project_path("tests/promises/lists/typed_words.txt")))) {
        for (const std::string& word : words) {
            script += std::regex_replace(pattern, std::regex{"WORD"}, word) + '\n';
        }
    }
    const Stage stage;
    write_text(stage.folder / "words.txt", script);
    const Outcome outcome = stage.run("scarab debug game.bin --pad 6 --script words.txt");
    INFO(outcome.errors);
    CHECK(outcome.status == 0);
    CHECK(std::ranges::count(script, '\n') > 100);
}

TEST_CASE("The functions that scripts can call are those that were promised") {
    if (!has_whole_build()) {
        return;
    }
    const Stage stage;
    write_text(stage.folder / "names.lua", R"(
        local is_luas = {_G = 1, coroutine = 1, debug = 1, io = 1, math = 1, os = 1, package = 1,
                         string = 1, table = 1, utf8 = 1}
        for library, members in pairs(_G) do
            if is_luas[library] then
                print("Lua's own: " .. library)
            elseif type(members) == "table" then
                for name in pairs(members) do print(library .. ": " .. name) end
            end
        end
        for _, name in pairs(memory.getmemorydomainlist()) do
            print("domains: " .. name:gsub(" ", "_"))
        end)");
    check_pinned("lua_functions.txt",
                 names_in(stage.run("scarab run game.bin --lua names.lua").output));
}

TEST_CASE("The keys of an editor's launch configuration are those that were promised") {
    const auto extension =
        nlohmann::json::parse(text_in_file(project_path("editors/vscode/package.json")));
    const auto declared = extension.at(
        "/contributes/debuggers/0/configurationAttributes/launch/properties"_json_pointer);
    const ScratchFolder folder;
    const auto is_read = [&](const std::string& key) {
        nlohmann::json request{{"seq", 1}, {"type", "request"}, {"command", "launch"}};
        request["arguments"] = {{"program", "missing.bin"}, {"window", false}};
        request["arguments"][key] = 7;
        const std::string content = request.dump();
        write_text(folder / "request",
                   fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content));
        return run_command(folder.path(),
                           "HOME=$PWD XDG_DATA_HOME= '" SCARAB_PROGRAM "' dap <request")
                   .output.find("malformed") != std::string::npos;
    };
    CHECK_FALSE(is_read("unknown"));

    Names found;
    for (const auto& key : declared.items()) {
        INFO(key.key());
        CHECK(is_read(key.key()));
        for (const auto& type : key.value().at("type")) {
            found["launch"].insert(key.key() + ':' + type.get<std::string>());
        }
    }
    check_pinned("editor_launch.txt", found);
}

}  // namespace
}  // namespace scarab::test
