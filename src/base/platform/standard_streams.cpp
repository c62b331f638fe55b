#include "base/platform/standard_streams.hpp"

#include <poll.h>
#include <unistd.h>

namespace scarab::platform {

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

InputWait wait_for_input(std::chrono::milliseconds patience) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    const int ready = poll(&input, 1, static_cast<int>(patience.count()));
    return ready > 0 ? InputWait::Ready : ready == 0 ? InputWait::TimedOut : InputWait::Signalled;
}

std::optional<char> read_input_byte() {
    char byte = 0;
    return read(STDIN_FILENO, &byte, 1) == 1 ? std::optional{byte} : std::nullopt;
}

}  // namespace scarab::platform
