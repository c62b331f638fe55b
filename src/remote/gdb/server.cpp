#include "remote/gdb/server.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace scarab::remote::gdb {

namespace {

constexpr std::size_t most_strangers = 8;

}  // namespace

Server::Server(std::unique_ptr<platform::Listener> listener) : listener_{std::move(listener)} {}

Server::Server(std::unique_ptr<platform::Link> link) {
    strangers_.push_back({std::move(link)});
}

Server::~Server() {
    tell_exit();
}

void Server::attach(debugger::Session* session) {
    session_ = session;
    if (session == nullptr) {
        tell_exit();
    } else if (stub_) {
        stub_->turn_to(*session);
    } else if (awaits_gdb_) {
        session->pause();
    }
}

void Server::serve() {
    if (stub_) {
        converse(gdb_.take_messages());
    }
    awaits_gdb_ = awaits_gdb_ && (session_ == nullptr || !session_->running());
    greet_callers();
}

bool Server::wait(std::chrono::milliseconds limit) {
    if (stub_) {
        return gdb_.link->wait(limit);
    }
    if (!strangers_.empty()) {
        return strangers_.back().link->wait(limit);
    }
    return listener_ && listener_->wait(limit);
}

std::string Server::standstill() const {
    if (stub_) {
        return "Stopped in GDB";
    }
    return awaits_gdb_ && listener_ ? fmt::format("Waiting for GDB on port {}", listener_->port())
                                    : "";
}

bool Server::has_left() const {
    return was_killed_ || (!listener_ && !stub_ && strangers_.empty());
}

std::vector<Message> Server::Caller::take_messages() {
    auto messages = reader.read(link->receive());
    if (!messages || !link->is_open()) {
        link.reset();
        return {};
    }
    return std::move(*messages);
}

void Server::greet_callers() {
    if (auto link = listener_ ? listener_->accept() : nullptr) {
        if (strangers_.size() == most_strangers) {
            strangers_.pop_front();
        }
        strangers_.push_back({std::move(link)});
    }
    for (Caller& caller : strangers_) {
        const std::vector<Message> messages = caller.take_messages();
        const auto first = std::ranges::find(messages, Message::Kind::Packet, &Message::kind);
        if (first == messages.end()) {
            if (std::ranges::count(messages, Message::Kind::Damaged, &Message::kind) > 0) {
                caller.link->send("-");
            }
        } else if (stub_ || session_ == nullptr) {
            caller.link.reset();
        } else {
            gdb_ = std::move(caller);
            stub_.emplace(*session_);
            converse({first, messages.end()});
        }
    }
    std::erase_if(strangers_, [](const Caller& caller) { return !caller.link; });
}

void Server::converse(std::span<const Message> messages) {
    for (const Message& message : messages) {
        if (stub_->ending() == Stub::Ending::None) {
            stub_->take(message);
            stub_->follow_game();
        }
    }
    if (gdb_.link) {
        stub_->follow_game();
        gdb_.link->send(stub_->take_output());
    }
    if (!gdb_.link || stub_->ending() != Stub::Ending::None) {
        was_killed_ = stub_->ending() == Stub::Ending::Killed;
        stub_->leave_game();
        awaits_gdb_ = !session_->running();
        stub_.reset();
        gdb_ = {};
    }
}

// The session may be gone.
void Server::tell_exit() {
    if (stub_) {
        stub_->tell_exit();
        gdb_.link->send(stub_->take_output());
        stub_.reset();
        gdb_ = {};
    }
}

}  // namespace scarab::remote::gdb
