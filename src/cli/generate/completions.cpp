#include <fmt/format.h>

#include <algorithm>

#include "cli/generate/outline.hpp"

namespace scarab::cli {

namespace {

// It follows the words up to the cursor through the three tables that are generated.
constexpr std::string_view bash_driver = R"bash(
_scarab() {
    local command=scarab operand=0 option= word i choices files
    local current=${COMP_WORDS[COMP_CWORD]:+$2}
    for ((i = 1; i < COMP_CWORD; i++)); do
        word=${COMP_WORDS[i]}
        # Bash splits --option=value and FRAME:FILE into three words each.
        if [[ $word == [=:] ]]; then
            [[ $word == = ]] || option=:
        elif [[ $option ]]; then
            option=
        elif [[ $word == -* ]]; then
            _scarab_value "$command $word" && option=$word
        elif ((operand == 0)) && [[ " $(_scarab_commands "$command") " == *" $word "* ]]; then
            command+=" $word"
        else
            operand=$((operand + 1))
        fi
    done

    choices= files=
    if [[ $option == : || ${COMP_WORDS[COMP_CWORD]} == : ]]; then
        files=yes
    elif [[ $option ]]; then
        _scarab_value "$command $option"
    elif [[ $current == -* ]]; then
        choices=$(_scarab_options "$command")
    else
        _scarab_value "$command $operand"
        ((operand > 0)) || choices+=" $(_scarab_commands "$command")"
        [[ $files || ${choices// /} ]] || choices=$(_scarab_options "$command")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
    if [[ $files && ${#COMPREPLY[@]} == 0 ]]; then
        compopt -o default
    elif [[ $files ]]; then
        compopt -o filenames
        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$current")
    fi
}

complete -F _scarab scarab
)bash";

constexpr std::string_view fish_driver = R"(
# Whether the words before the cursor name this command and, if given, that many operands.
function __scarab_at --argument-names wanted wanted_operands
    set -l command scarab
    set -l operands 0
    set -l is_value
    for word in (commandline -opc)[2..]
        if test -n "$is_value"
            set is_value
        else if string match -q -- '-?*' $word
            contains -- "$command $word" $__scarab_valued; and set is_value yes
        else if test $operands = 0; and contains -- "$command $word" $__scarab_commands
            set command "$command $word"
        else
            set operands (math $operands + 1)
        end
    end
    test $command = $wanted; and contains -- "$wanted_operands" "" $operands
end

complete -c scarab -f
)";

std::string bash_table(std::string_view name, std::string_view cases) {
    return fmt::format("\n_scarab_{}() {{\n    case $1 in\n{}    esac\n}}\n", name, cases);
}

std::string bash_value_case(const std::vector<std::string>& keys, const Parameter& parameter) {
    return fmt::format("        '{}') choices='{}' files={} ;;\n", fmt::join(keys, "' | '"),
                       fmt::join(parameter.choices, " "), parameter.takes_file ? "yes" : "");
}

// Each of an option's names, after its command's.
std::vector<std::string> keys_of(const Outline& command, const Parameter& option) {
    std::vector<std::string> keys = option.names;
    for (std::string& key : keys) {
        key.insert(0, command.path + " ");
    }
    return keys;
}

std::string zsh_word(std::string_view text) {
    return fmt::format("\"{}\"", backslashed(text, "\\\"$`"));
}

std::string zsh_function_name(const Outline& command) {
    std::string name = "_" + command.path;
    std::ranges::replace(name, ' ', '_');
    return name;
}

std::string zsh_action(const Parameter& parameter) {
    if (parameter.value.ends_with(":FILE")) {
        return R"({compset -P '*\:' && _files})";
    }
    if (parameter.takes_file) {
        return "_files";
    }
    return parameter.choices.empty() ? " " : fmt::format("({})", fmt::join(parameter.choices, " "));
}

std::string zsh_value(const Parameter& parameter) {
    return fmt::format(":{}:{}", backslashed(parameter.value, ":"), zsh_action(parameter));
}

// The first operand may be a command, whose own function then takes the rest.
std::string zsh_commands(const Outline& command) {
    std::string described;
    std::string cases;
    for (const Outline& below : command.commands) {
        described += fmt::format("                {}\n", zsh_word(below.name() + ":" + below.help));
        cases += fmt::format("                {}) {} && status_=0 ;;\n", below.name(),
                             zsh_function_name(below));
    }
    const bool has_file = !command.operands.empty() && command.operands[0].takes_file;
    return fmt::format(R"(    case $state in
        first)
            local commands=(
{}            )
            _describe command commands && status_=0
{}            ;;
        rest)
            case $words[1] in
{}                *) _arguments $specs && status_=0 ;;
            esac
            ;;
    esac
)",
                       described, has_file ? "            _files && status_=0\n" : "", cases);
}

std::string zsh_function(const Outline& command) {
    std::string specs;
    for (const Parameter& option : command.options) {
        for (const std::string& name : option.names) {
            const bool has_value = !option.value.empty();
            const std::string spec =
                fmt::format("{}{}{}[{}]{}", option.repeatable ? "*" : "", name,
                            has_value && name.starts_with("--") ? "=" : "",
                            backslashed(option.help, "[]"), has_value ? zsh_value(option) : "");
            specs += fmt::format("        {}\n", zsh_word(spec));
        }
    }
    std::string body = "    _arguments $specs";
    if (command.commands.empty()) {
        for (const Parameter& operand : command.operands) {
            body += fmt::format(" {}", zsh_word(zsh_value(operand)));
        }
        body += "\n";
    } else {
        body =
            "    local curcontext=$curcontext state state_descr line status_=1\n"
            "    local -A opt_args\n"
            "    _arguments -C $specs ':command:->first' '*::argument:->rest' && status_=0\n" +
            zsh_commands(command) + "    return status_\n";
    }
    return fmt::format("\n{}() {{\n    local specs=(\n{}    )\n{}}}\n", zsh_function_name(command),
                       specs, body);
}

std::string fish_word(std::string_view text) {
    return fmt::format("'{}'", backslashed(text, "\\'"));
}

std::string fish_list_item(std::string_view text) {
    return fmt::format(" \\\n    {}", fish_word(text));
}

std::string fish_rule(const std::string& condition, const Parameter& parameter) {
    std::string rule = fmt::format("complete -c scarab -n '__scarab_at {}'", condition);
    for (const std::string& name : parameter.names) {
        const bool is_long = name.starts_with("--");
        rule += fmt::format(" {} {}", is_long ? "-l" : "-s", name.substr(is_long ? 2 : 1));
    }
    if (!parameter.names.empty() && !parameter.value.empty()) {
        rule += " -r";
    }
    if (!parameter.choices.empty()) {
        rule += fmt::format(" -a '{}'", fmt::join(parameter.choices, " "));
    }
    const bool takes_file = parameter.takes_file || parameter.value.ends_with(":FILE");
    return fmt::format("{} {} -d {}\n", rule, takes_file ? "-F" : "-f", fish_word(parameter.help));
}

}  // namespace

std::string bash_completion(const Outline& program) {
    std::string commands;
    std::string options;
    std::string values;
    for (const Outline* command : program.flattened()) {
        std::vector<std::string> names;
        for (const Outline& below : command->commands) {
            names.push_back(below.name());
        }
        const auto list = [&] {
            return fmt::format("        '{}') echo '{}' ;;\n", command->path,
                               fmt::join(std::exchange(names, {}), " "));
        };
        commands += names.empty() ? "" : list();
        for (const Parameter& option : command->options) {
            names.insert(names.end(), option.names.begin(), option.names.end());
            values +=
                option.value.empty() ? "" : bash_value_case(keys_of(*command, option), option);
        }
        options += list();
        for (std::size_t index = 0; index < command->operands.size(); ++index) {
            values += bash_value_case({fmt::format("{} {}", command->path, index)},
                                      command->operands[index]);
        }
    }
    return "# Completion for scarab, from `scarab generate bash`.\n" +
           bash_table("commands", commands) + bash_table("options", options) +
           bash_table("value", values + "        *) false ;;\n").append(bash_driver);
}

std::string zsh_completion(const Outline& program) {
    std::string script = "#compdef scarab\n# Completion for scarab, from `scarab generate zsh`.\n";
    for (const Outline* command : program.flattened()) {
        script += zsh_function(*command);
    }
    // It may be loaded from the function path, or sourced.
    return script + R"(
if [[ $funcstack[1] == _scarab ]]; then
    _scarab "$@"
else
    compdef _scarab scarab
fi
)";
}

std::string fish_completion(const Outline& program) {
    std::string commands;
    std::string valued;
    std::string rules;
    for (const Outline* command : program.flattened()) {
        const std::string here = fmt::format("\"{}\"", command->path);
        for (const Outline& below : command->commands) {
            commands += fish_list_item(below.path);
            rules += fish_rule(here + " 0", {{}, "", below.help, {below.name()}});
        }
        for (const Parameter& option : command->options) {
            for (const std::string& key : keys_of(*command, option)) {
                valued += option.value.empty() ? "" : fish_list_item(key);
            }
            rules += fish_rule(here, option);
        }
        for (std::size_t index = 0; index < command->operands.size(); ++index) {
            rules += fish_rule(fmt::format("{} {}", here, index), command->operands[index]);
        }
    }
    return fmt::format(
        "# Completion for scarab, from `scarab generate fish`.\n\n"
        "set -g __scarab_commands{}\n\nset -g __scarab_valued{}\n{}{}",
        commands, valued, fish_driver, rules);
}

}  // namespace scarab::cli
