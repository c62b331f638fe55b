#include "cli/interruption.hpp"

#include <array>
#include <csignal>

namespace scarab::cli {

namespace {

constexpr std::array stopping_signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

volatile std::sig_atomic_t caught_signal = 0;

void note_signal(int number) {
    caught_signal = number;
}

// A signal that the parent chose to ignore, as nohup does, stays ignored.
void handle_stopping_signals(void (*handler)(int)) {
    for (const int number : stopping_signals) {
        if (std::signal(number, handler) == SIG_IGN) {
            std::signal(number, SIG_IGN);
        }
    }
}

}  // namespace

Interruption::Interruption() {
    handle_stopping_signals(note_signal);
}

Interruption::~Interruption() {
    handle_stopping_signals(SIG_DFL);
    if (requested()) {
        std::raise(caught_signal);
    }
}

bool Interruption::requested() {
    return caught_signal != 0;
}

bool Interruption::take_break() {
    if (caught_signal != SIGINT) {
        return false;
    }
    caught_signal = 0;
    return true;
}

}  // namespace scarab::cli
