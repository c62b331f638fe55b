#include "cli/generate/command_reference.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/generate/outline.hpp"
#include "debugger/commands/command.hpp"

#ifdef SCARAB_HAS_LUA
#include "script/lua.hpp"
#endif

namespace scarab::cli {

namespace {

using debugger::commands::Command;
using debugger::commands::Family;

std::string markdown_text(std::string_view text) {
    return backslashed(text, "\\*_$|<");
}

std::string reference_row(const Command& command) {
    return fmt::format("| `{}` | {} | {} |\n", backslashed(command.synopsis(), "|"), command.alias,
                       markdown_text(command.summary));
}

// Lines that `help` sets in columns, or indents, keep their layout.
std::string reference_details(const Command& command) {
    const std::string details = details_of(command);
    std::string text = details.empty() ? "" : fmt::format("\n**`{}`**: ", command.name);
    bool in_block = false;
    for (LineReader lines{details}; const auto line = lines.next();) {
        const bool is_laid_out = line->find("  ") != std::string_view::npos;
        if (std::exchange(in_block, is_laid_out) != is_laid_out) {
            text = std::string{text.substr(0, text.find_last_not_of(" \n") + 1)} + "\n\n";
        }
        text += (is_laid_out ? "    " + std::string{*line} : markdown_text(*line)) + '\n';
    }
    return text;
}

}  // namespace

std::string command_reference() {
    const auto built_in = debugger::commands::all_families();
    std::vector<Family> families{built_in.begin(), built_in.end()};
#ifdef SCARAB_HAS_LUA
    families.insert(families.end() - 1, {"Scripts", {&script::lua_command, 1}});
#endif
    std::string text;
    for (const Family& family : families) {
        text +=
            fmt::format("\n### {}\n\n| Command | Short | Action |\n|---|---|---|\n", family.title);
        for (const auto describe : {reference_row, reference_details}) {
            for (const Command& command : family.commands) {
                text += describe(command);
            }
        }
    }
    return text;
}

}  // namespace scarab::cli
