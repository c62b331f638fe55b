#include "cli/debug/line_source.hpp"

#include <cstdio>

#include "base/platform/standard_streams.hpp"
#include "cli/interruption.hpp"
#include "debugger/commands/console.hpp"

namespace scarab::cli {

namespace {

// It polls because a blocked read would be resumed after a signal.
std::optional<char> next_input_byte() {
    constexpr std::chrono::milliseconds patience{200};
    while (!Interruption::requested()) {
        if (platform::wait_for_input(patience) == platform::InputWait::Ready) {
            return platform::read_input_byte();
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
