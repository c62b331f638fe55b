#include "ui/workspace/status.hpp"

#include <fmt/core.h>

namespace scarab::ui {

namespace {

const char* stop_words(debugger::Stop::Reason reason) {
    using enum debugger::Stop::Reason;
    switch (reason) {
        case Start: return "Ready";
        case Pause: return "Paused";
        case Step: return "Stepped";
        case Frame: return "End of frame";
        case Breakpoint: return "Breakpoint";
        case Watchpoint: return "Watchpoint";
        case Catch: return "Caught";
        case Halt: return "Halted";
        case Locked: return "Locked up";
        case Waiting: return "Waiting";
    }
    return "Stopped";
}

}  // namespace

std::string status_headline(const debugger::Session& session) {
    if (session.running()) {
        return "Running";
    }
    const debugger::Stop& stop = session.last_stop();
    const Location where{space_of(stop.cpu), session.inspector().pc(stop.cpu)};
    const std::string label = session.inspector().label_of(where);
    return fmt::format("{} at {}", stop_words(stop.reason),
                       label.empty() ? debugger::address_text(where) : label);
}

std::string status_details(const debugger::Session& session) {
    if (session.running()) {
        return session.player().lock_up().value_or("");
    }
    std::string text;
    for (const std::string& sentence : session.last_stop().details) {
        text += (text.empty() ? "" : " ") + sentence;
    }
    return text;
}

std::string status_time(const debugger::Session& session) {
    const debugger::Inspector inspector = session.inspector();
    const debugger::BeamPosition beam = inspector.beam();
    if (session.running()) {
        return status_frame(session);
    }
    const std::string activity = inspector.activity(session.cpu());
    return fmt::format("{} {} · frame {} · line {} · tick {}", processor_name(session.cpu()),
                       activity.empty() ? "active" : activity, beam.frame, beam.line, beam.ticks);
}

std::string status_frame(const debugger::Session& session) {
    return fmt::format("frame {}", session.inspector().beam().frame);
}

}  // namespace scarab::ui
