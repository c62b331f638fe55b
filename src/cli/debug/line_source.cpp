#include "cli/debug/line_source.hpp"

#include <poll.h>
#include <unistd.h>

#include <cstdio>

#include "cli/interruption.hpp"
#include "debugger/commands/console.hpp"

namespace scarab::cli {

namespace {

// It polls because a blocked read would be resumed after a signal.
std::optional<char> next_input_byte() {
    constexpr int patience_ms = 200;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    while (!Interruption::requested()) {
        if (poll(&input, 1, patience_ms) > 0) {
            char byte = 0;
            return read(STDIN_FILENO, &byte, 1) == 1 ? std::optional{byte} : std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> PlainInput::read_line() {
    std::fputs(prompt_.c_str(), stderr);
    std::string line;
    std::optional<char> byte;
    while ((byte = next_input_byte()) && *byte != '\n') {
        // Enough of an overlong line is kept for the console to refuse it.
        if (*byte != '\r' && line.size() <= 2 * debugger::Console::longest_line) {
            line += *byte;
        }
    }
    if (!byte && (line.empty() || Interruption::requested())) {
        std::fputs(prompt_.empty() ? "" : "\n", stderr);
        return std::nullopt;
    }
    return line.starts_with("\xEF\xBB\xBF") ? line.substr(3) : line;
}

}  // namespace scarab::cli
