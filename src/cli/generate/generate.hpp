// `scarab generate`: the manual page and shell completion, from the parser's own definition, and
// the reference of the debugger's commands, from their table.
#pragma once

namespace CLI {
class App;
}

namespace scarab::cli {

// The command prints while the arguments are parsed, and ends that as --help does.
void add_generate(CLI::App& app);

}  // namespace scarab::cli
