#include "cli/generate/generate.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cartridge/board.hpp"
#include "cli/generate/command_reference.hpp"
#include "cli/generate/outline.hpp"
#include "cli/option_kinds.hpp"
#include "formats/ports.hpp"

namespace scarab::cli {

namespace {

// The words of "zero|random[:SEED]". Those in capitals stand for something else.
std::vector<std::string> choices_in(const std::string& value) {
    std::vector<std::string> choices;
    std::istringstream words{value};
    for (std::string word; std::getline(words, word, '|');) {
        word = word.substr(0, word.find('['));
        if (!word.empty() && word == to_lower(word)) {
            choices.push_back(word);
        }
    }
    return choices;
}

std::vector<std::string> choices_of(const CLI::Option& option) {
    // These two lists are too long for the help.
    if (option.check_lname("board")) {
        std::vector<std::string> names{"auto"};
        for (const cartridge::Board& board : cartridge::all_boards()) {
            names.emplace_back(board.name);
        }
        return names;
    }
    if (option.check_lname("ports")) {
        return {port_device_names.begin(), port_device_names.end()};
    }
    return choices_in(option.get_type_name());
}

Parameter parameter_of(const CLI::Option& option) {
    Parameter parameter{.names = {},
                        .value = "",
                        .help = option.get_description(),
                        .required = option.get_required(),
                        .repeatable = option.get_description().ends_with("repeatable")};
    for (const std::string& letter : option.get_snames()) {
        parameter.names.push_back("-" + letter);
    }
    for (const std::string& word : option.get_lnames()) {
        parameter.names.push_back("--" + word);
    }
    if (option.get_items_expected_max() != 0) {
        parameter.value = option.get_positional() ? option.get_name() : option.get_type_name();
        parameter.choices = choices_of(option);
        parameter.takes_file = option.get_type_name() == "FILE";
    }
    return parameter;
}

Outline outline_of(const CLI::App& app, const std::string& path) {
    Outline outline{path, app.get_description()};
    const auto is_listed = [](const auto* part) { return !part->get_group().empty(); };
    for (const CLI::Option* option : app.get_options(is_listed)) {
        (option->get_positional() ? outline.operands : outline.options)
            .push_back(parameter_of(*option));
    }
    for (const CLI::App* command : app.get_subcommands(is_listed)) {
        outline.commands.push_back(outline_of(*command, path + " " + command->get_name()));
    }
    return outline;
}

}  // namespace

void add_generate(CLI::App& app) {
    using Writer = std::string (*)(const Outline&);
    const std::vector<std::pair<std::string, Writer>> writers{
        {"man", man_page},
        {"bash", bash_completion},
        {"zsh", zsh_completion},
        {"fish", fish_completion},
        {"commands", [](const Outline& /*program*/) { return command_reference(); }}};
    CLI::App& generate = *app.add_subcommand(
        "generate", "Print the manual page, completion for a shell, or the debugger's commands");
    const auto write = std::make_shared<Writer>();
    add_choice(generate, "KIND", *write, writers, "What to print")->required();
    generate.callback([&app, write] {
        const auto written = write_file("-", bytes_of((*write)(outline_of(app, app.get_name()))));
        if (!written) {
            throw std::runtime_error{written.error().message};
        }
        throw CLI::Success{};
    });
}

}  // namespace scarab::cli
