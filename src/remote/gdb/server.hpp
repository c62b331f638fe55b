// Where GDB reaches the game: a port on loopback, or the standard streams.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "base/platform/link.hpp"
#include "debugger/guest.hpp"
#include "remote/gdb/stub.hpp"

namespace scarab::remote::gdb {

// The game waits for the first GDB. One at a time is served.
class Server final : public debugger::Guest {
public:
    explicit Server(std::unique_ptr<platform::Listener> listener);
    // For one talk, after which it has left.
    explicit Server(std::unique_ptr<platform::Link> link);
    // It tells GDB that the program has ended.
    ~Server() override;

    void attach(debugger::Session* session) override;
    void serve() override;
    bool wait(std::chrono::milliseconds limit) override;
    [[nodiscard]] bool is_attending() const override { return stub_.has_value(); }
    [[nodiscard]] bool follows_rebuilds() const override { return !is_attending(); }
    [[nodiscard]] std::string standstill() const override;
    [[nodiscard]] bool has_left() const override;

private:
    struct Caller {
        std::unique_ptr<platform::Link> link;  // null once it has been hung up on
        MessageReader reader{};

        [[nodiscard]] std::vector<Message> take_messages();
    };

    void greet_callers();
    void converse(std::span<const Message> messages);
    void tell_exit();

    std::unique_ptr<platform::Listener> listener_;
    // They have sent no packet yet, and have no effect on the game.
    std::deque<Caller> strangers_;
    Caller gdb_;
    std::optional<Stub> stub_;
    debugger::Session* session_ = nullptr;
    bool awaits_gdb_ = true;  // until the game is run
    bool was_killed_ = false;
};

}  // namespace scarab::remote::gdb
