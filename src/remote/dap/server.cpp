#include "remote/dap/server.hpp"

#include "remote/dap/adapter.hpp"

namespace scarab::remote::dap {

Server::Server(std::unique_ptr<platform::Link> link)
    : link_{std::move(link)}, adapter_{std::make_unique<Adapter>()} {}

Server::~Server() {
    link_->send(adapter_->take_output());
}

Result<std::optional<LaunchRequest>> Server::await_launch() {
    for (serve(); has_editor(); serve()) {
        if (adapter_->wanted_launch()) {
            return adapter_->wanted_launch();
        }
        wait(std::chrono::seconds{1});
    }
    if (!understood_) {
        return understood_.error();
    }
    return {};
}

void Server::end_game(const Result<>& outcome) {
    adapter_->end_game(outcome);
}

void Server::warn(const std::string& line) {
    adapter_->print("important", line);
}

void Server::attach(debugger::Session* session) {
    adapter_->attach(session);
}

void Server::serve() {
    if (understood_) {
        understood_ = adapter_->take(link_->receive());
    }
    link_->send(adapter_->take_output());
}

bool Server::is_attending() const {
    return adapter_->is_debugging();
}

bool Server::has_left() const {
    return !has_editor() || adapter_->wants_game_to_end();
}

bool Server::has_editor() const {
    return understood_ && link_->is_open() && !adapter_->has_disconnected();
}

}  // namespace scarab::remote::dap
