#include "cli/debug/line_source.hpp"

#include <cstdio>

#include "base/platform/standard_streams.hpp"
#include "cli/interruption.hpp"
#include "debugger/commands/console.hpp"

namespace scarab::cli {

// It polls because a blocked read would be resumed after a signal.
std::optional<char> PlainInput::next_byte() const {
    using namespace std::chrono_literals;
    for (auto patience = 0ms; !Interruption::requested(); patience = 200ms) {
        if (platform::wait_for_input(patience) == platform::InputWait::Ready) {
            return platform::read_input_byte();
        }
        if (patience == 0ms) {
            before_waiting_();
        }
    }
    return std::nullopt;
}

std::optional<std::string> PlainInput::read_line() {
    constexpr char dos_end_of_file = '\x1A';
    std::fputs(prompt_.c_str(), stderr);
    std::string line;
    std::optional<char> byte;
    while ((byte = next_byte()) && *byte != '\n' && *byte != '\r') {
        // Enough of an overlong line is kept for the console to refuse it.
        if (*byte != dos_end_of_file && line.size() <= 2 * debugger::Console::longest_line) {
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
