#include "cli/guests.hpp"

#include <fmt/core.h>

#include "cli/game_files.hpp"
#include "cli/interruption.hpp"
#include "remote/gdb/server.hpp"

namespace scarab::cli {

Result<std::unique_ptr<debugger::Guest>> open_gdb(const std::optional<GdbRequest>& request) {
    std::unique_ptr<debugger::Guest> server;
    if (request && request->port) {
        auto listener = platform::Listener::open(*request->port);
        if (!listener) {
            return listener.error();
        }
        fmt::print(stderr, "scarab: waiting for GDB on 127.0.0.1:{}\n", (*listener)->port());
        server = std::make_unique<remote::gdb::Server>(std::move(*listener));
    } else if (request) {
        server = std::make_unique<remote::gdb::Server>(platform::Link::on_standard_streams());
    }
    return server;
}

bool tend_and_go_on(debugger::Session& session, const debugger::Guest* guest) {
    if (Interruption::requested() || (guest != nullptr && guest->has_left())) {
        return false;
    }
    debugger::ScriptHost* const scripts = session.scripts();
    if (scripts != nullptr) {
        scripts->tend();
    }
    return scripts == nullptr || !scripts->exit_status();
}

const Frame* host_turn(debugger::Session& session, debugger::Guest& guest) {
    constexpr std::chrono::milliseconds longest_wait{100};
    guest.serve();
    session.set_attended(guest.is_attending());
    if (guest.has_left()) {
        return nullptr;
    }
    if (session.running()) {
        return session.advance({});
    }
    guest.wait(longest_wait);
    return nullptr;
}

void host(debugger::Session& session, debugger::Guest& guest) {
    guest.attach(&session);
    for (s64 turn = 1; tend_and_go_on(session, &guest); ++turn) {
        if (turn % frames_between_stores == 0) {
            static_cast<void>(session.store());  // a failure is told at the end
        }
        host_turn(session, guest);
    }
    guest.attach(nullptr);
}

}  // namespace scarab::cli
