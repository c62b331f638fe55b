#include <fmt/format.h>

#include <algorithm>

#include "cli/generate/outline.hpp"

namespace scarab::cli {

namespace {

constexpr std::string_view man_opening = R"(.SH DESCRIPTION
Scarab plays Genesis and Mega Drive games, and has a debugger built in.
Without a command it opens a window.
Arrows move; A, S and D are the pad's A, B and C; Enter is Start; and F1 shows more keys.
F12 opens the debugger, and F6 explains a crash or a hang.
.PP
A ROM may be plain, SMD or byte-swapped, and inside a zip, 7z or gz file.
)";

constexpr std::string_view man_ending = R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
A file could not be read or written, or a debugger command failed.
.TP
.B 2
Wrong usage.
.TP
.B 3
\fBcheck\fR found a crash or a hang; with \fB\-\-strict\fR, also a warning.
.TP
.B 4
A demo went out of step.
.SH FILES
.TP
.I ~/.config/scarab/
Settings. \fBXDG_CONFIG_HOME\fR moves the folder.
.TP
.I ~/.local/share/scarab/
Battery saves, states and all else that is kept for a game. \fBXDG_DATA_HOME\fR moves the folder.
.SH EXAMPLES
.TP
.B scarab \-\-sample
Play the sample game.
.TP
.B scarab run game.bin \-\-demo run.demo \-\-video run.mp4
Make a video of a demo.
.TP
.B scarab check game.bin \-\-frames 3600 \-\-strict
Fail on a crash, a hang or a warning in the first minute.
.SH SEE ALSO
The manual, which begins at \fIshare/doc/scarab/README.md\fR under the prefix that Scarab is
installed in, such as \fI/usr\fR.
)";

// For the middle of a line.
std::string roff(std::string_view text) {
    return backslashed(text, "\\-");
}

std::string roff_sentence(std::string_view text) {
    return fmt::format("\\&{}.\n", roff(text));
}

// A long list of choices follows in the text.
std::string roff_value(const Parameter& parameter) {
    constexpr std::size_t longest_value = 30;
    return fmt::format("\\fI{}\\fR",
                       parameter.value.size() > longest_value ? "NAME" : roff(parameter.value));
}

std::string man_synopsis(const Outline& command) {
    std::string line = fmt::format("\\fB{}\\fR", command.path);
    for (const Parameter& operand : command.operands) {
        line += fmt::format(fmt::runtime(operand.required ? " {}" : " [{}]"), roff_value(operand));
    }
    // Each has --help.
    return command.options.size() > 1 ? line + " [\\fIOPTION\\fR]..." : line;
}

std::string man_entry(const Parameter& parameter) {
    std::vector<std::string> names;
    names.reserve(parameter.names.size());
    for (const std::string& name : parameter.names) {
        names.push_back(fmt::format("\\fB{}\\fR", roff(name)));
    }
    std::string entry = fmt::format(".TP\n{}", fmt::join(names, ", "));
    if (!parameter.value.empty()) {
        entry += fmt::format("{}{}", names.empty() ? "" : " ", roff_value(parameter));
    }
    entry += fmt::format("\n{}", roff_sentence(parameter.help));
    const auto is_shown = [&](const std::string& choice) {
        return entry.find(roff(choice)) != std::string::npos;
    };
    if (!std::ranges::all_of(parameter.choices, is_shown)) {
        entry += roff_sentence(fmt::format("One of {}", fmt::join(parameter.choices, ", ")));
    }
    return entry;
}

// Options that have been described for another command are only named.
std::string man_parameters(const Outline& command, const std::vector<const Outline*>& all) {
    std::string text;
    for (const Parameter& operand : command.operands) {
        text += man_entry(operand);
    }
    std::vector<Parameter> own = command.options;
    std::erase_if(own, [&](const Parameter& option) {
        return &command != all.front() && option.names.back() == "--help";
    });
    std::string shared;
    for (auto earlier = all.begin(); *earlier != &command; ++earlier) {
        const auto is_described = [&](const Parameter& option) {
            return std::ranges::count((*earlier)->options, option) != 0;
        };
        std::vector<std::string> names;
        for (const Parameter& option : own) {
            if (is_described(option)) {
                names.push_back(fmt::format("\\fB{}\\fR", roff(option.names.back())));
            }
        }
        if (names.size() > 1) {
            std::erase_if(own, is_described);
            shared += fmt::format(".TP\nAs under \\fB{}\\fR:\n{}\n",
                                  earlier == all.begin() ? "OPTIONS" : (*earlier)->path,
                                  fmt::join(names, ", "));
        }
    }
    for (const Parameter& option : own) {
        text += man_entry(option);
    }
    return text + shared;
}

}  // namespace

std::string man_page(const Outline& program) {
    std::vector<const Outline*> all = program.flattened();
    std::erase_if(all, [&](const Outline* command) {
        return command != &program && !command->commands.empty();
    });
    std::string page = ".TH SCARAB 1 \"\" \"Scarab " SCARAB_VERSION
                       "\"\n.nh\n.ad l\n.SH NAME\n"
                       "scarab \\- Sega Genesis / Mega Drive emulator with a built-in debugger\n"
                       ".SH SYNOPSIS\n";
    for (const Outline* command : all) {
        page += man_synopsis(*command) + "\n.br\n";
    }
    page += man_opening;
    page += fmt::format(".SH OPTIONS\n{}.SH COMMANDS\n", man_parameters(program, all));
    for (const Outline* command : all) {
        if (command != &program) {
            page += fmt::format(".SS {}\n{}{}", command->path, roff_sentence(command->help),
                                man_parameters(*command, all));
        }
    }
    return page.append(man_ending);
}

}  // namespace scarab::cli
