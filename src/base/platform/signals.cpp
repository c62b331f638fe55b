#include "base/platform/signals.hpp"

#include <array>
#include <csignal>

namespace scarab::platform {

namespace {

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

volatile std::sig_atomic_t caught_signal = 0;

void note_signal(int number) {
    caught_signal = number;
}

// What `signal` does after the first one differs from system to system.
void handle_stop_signals(void (*handler)(int)) {
    for (const int number : stop_signals) {
        struct sigaction action {};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) {
            action.sa_handler = handler;
            action.sa_flags = SA_RESTART;
            sigaction(number, &action, nullptr);
        }
    }
}

}  // namespace

void hold_stop_signals() {
    handle_stop_signals(note_signal);
}

void release_stop_signals() {
    handle_stop_signals(SIG_DFL);
    if (has_stop_signal()) {
        std::raise(caught_signal);
    }
}

bool has_stop_signal() {
    return caught_signal != 0;
}

bool take_ctrl_c() {
    if (caught_signal != SIGINT) {
        return false;
    }
    caught_signal = 0;
    return true;
}

}  // namespace scarab::platform
