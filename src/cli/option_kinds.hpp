// Kinds of option that several commands take.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "base/text.hpp"

namespace scarab::cli {

template <typename Value>
CLI::Option* add_choice(CLI::App& app, const std::string& name, Value& target,
                        const std::vector<std::pair<std::string, Value>>& choices,
                        const std::string& help) {
    std::string names;
    for (const auto& choice : choices) {
        names += (names.empty() ? "" : "|") + choice.first;
    }
    const auto choose = [=, &target](const std::string& text) {
        const auto found =
            std::ranges::find(choices, to_lower(text), &std::pair<std::string, Value>::first);
        if (found == choices.end()) {
            throw CLI::ValidationError{
                name, fmt::format("{} is not one of {}", quoted_excerpt(text), names)};
        }
        target = found->second;
    };
    return app.add_option_function<std::string>(name, choose, help)->type_name(names);
}

CLI::Option* add_path(CLI::App& app, const std::string& name, auto& target,
                      const std::string& help) {
    return app
        .add_option_function<std::string>(
            name, [&target](const std::string& text) { target = text; }, help)
        ->type_name("FILE");
}

// Each use takes one value, which is handled in the order of the command line.
inline CLI::Option* add_repeatable(CLI::App& app, const std::string& name,
                                   const std::function<void(const std::string&)>& take,
                                   const std::string& help) {
    return app.add_option_function<std::string>(name, take, help + "; repeatable")
        ->trigger_on_parse();
}

}  // namespace scarab::cli
