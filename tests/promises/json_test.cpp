#include <nlohmann/json.hpp>

#include "stage.hpp"

namespace scarab::test {
namespace {

std::string type_of(const nlohmann::json& value) {
    if (value.is_array()) {
        return '[' + (value.empty() ? "" : type_of(value.front())) + ']';
    }
    return value.is_number_float() ? "real" : value.is_number() ? "integer" : value.type_name();
}

// Objects inside it, and in its lists, are subjects of their own: "backtrace stack".
void add_keys(Names& keys, const std::string& subject, const nlohmann::json& value) {
    for (const auto& member : value.items()) {
        const bool is_common = member.key().starts_with("log") || member.key() == "error";
        const std::string owner = is_common ? "(any command)" : subject;
        if (value.is_object()) {
            keys[owner].insert(member.key() + ':' + type_of(member.value()));
        }
        if (member.value().is_structured()) {
            add_keys(keys, value.is_object() ? owner + ' ' + member.key() : subject,
                     member.value());
        }
    }
}

// The values of keys that hold one of a few words.
void add_choices(Names& choices, const nlohmann::json& value) {
    static const std::set<std::string> keys{
        "by",     "cpu",  "format", "how",   "kind",  "layer",   "memory", "mode",   "plane",
        "reason", "role", "shade",  "space", "stage", "trigger", "use",    "verdict"};
    for (const auto& member : value.items()) {
        if (member.value().is_structured()) {
            add_choices(choices, member.value());
        } else if (member.value().is_string() && keys.contains(member.key())) {
            choices[member.key()].insert(member.value().get<std::string>());
        }
    }
}

// Null and an empty list say nothing where the key was also seen with more.
void drop_vague_types(std::set<std::string>& keys) {
    for (const std::string& key : std::set{keys}) {
        const std::string name = key.substr(0, key.find(':') + 1);
        if (key != name + "null") {
            keys.erase(name + "null");
            if (key != name + "[]" && key != name + "[null]") {
                keys.erase(name + "[]");
                keys.erase(name + "[null]");
            }
        }
    }
}

// Objects with the same keys are of one kind, so that a null in one is made up for by another.
void pool_types(Names& keys) {
    const auto kind_of = [](const std::set<std::string>& typed) {
        std::set<std::string> names;
        for (const std::string& key : typed) {
            names.insert(key.substr(0, key.find(':')));
        }
        return names;
    };
    std::map<std::set<std::string>, std::set<std::string>> pools;
    for (const auto& [subject, typed] : keys) {
        pools[kind_of(typed)].insert(typed.begin(), typed.end());
    }
    for (auto& [subject, typed] : keys) {
        typed = pools[kind_of(typed)];
        drop_vague_types(typed);
    }
}

// "scarab demo info" of "scarab demo info a.demo".
std::string subcommand_of(const std::string& command) {
    return command.substr(0, command.rfind(' ', command.find_first_of("./")));
}

TEST_CASE("Every command gives the JSON keys that were promised, with their types") {
    if (!has_whole_build()) {
        return;
    }
    const Stage stage;
    stage.add_c_game();
    const std::string runs = text_in_file(project_path("tests/promises/json_runs.txt"));
    std::vector<Talk> talks;
    add_transcript(talks, runs.substr(runs.find("\n$ ") + 1));

    Names keys;
    Names choices;
    for (const Talk& talk : talks) {
        const Outcome outcome = stage.run(talk, "--json");
        INFO(talk.command << '\n' << outcome.errors);
        std::size_t count = 0;
        for (LineReader lines{outcome.output}; const auto line = lines.next(); ++count) {
            const std::string subject =
                talk.typed.empty() ? subcommand_of(talk.command)
                                   : talk.typed.at(count).substr(0, talk.typed[count].find(' '));
            keys.try_emplace(subject);
            const auto reply = nlohmann::json::parse(*line);
            add_keys(keys, subject, reply);
            add_choices(choices, reply);
        }
        CHECK(count >= std::max<std::size_t>(talk.typed.size(), 1));
    }
    pool_types(keys);
    check_pinned("json_keys.txt", keys);
    check_pinned("json_values.txt", choices);

    const auto listed = [](const char* list) {
        return names_in(text_in_file(project_path("tests/promises/lists") / list));
    };
    Names commands = listed("debugger_commands.txt");
    for (const auto& [subject, names] : listed("command_line.txt")) {
        if (names.contains("--json") && subject != "scarab debug") {
            commands["(commands)"].insert(subject);
        }
    }
    for (const std::string& command : commands["(commands)"]) {
        INFO("json_runs.txt does not run " << command);
        CHECK(keys.contains(command));
    }
}

}  // namespace
}  // namespace scarab::test
