// Where an editor reaches the adapter.
#pragma once

#include <memory>
#include <optional>

#include "base/platform/link.hpp"
#include "debugger/guest.hpp"
#include "remote/dap/launch_request.hpp"

namespace scarab::remote::dap {

class Adapter;

class Server final : public debugger::Guest {
public:
    explicit Server(std::unique_ptr<platform::Link> link);
    ~Server() override;

    // Serves the editor until it asks for a game. Nothing once it has gone; an error if it did not
    // speak the protocol.
    [[nodiscard]] Result<std::optional<LaunchRequest>> await_launch();
    // When it has been put away, or could not be opened.
    void end_game(const Result<>& outcome);
    // For the editor's debug console.
    void warn(const std::string& line);

    void attach(debugger::Session* session) override;
    void serve() override;
    bool wait(std::chrono::milliseconds limit) override { return link_->wait(limit); }
    [[nodiscard]] bool is_attending() const override;
    [[nodiscard]] bool follows_rebuilds() const override { return true; }
    [[nodiscard]] std::string standstill() const override { return "Stopped in the editor"; }
    [[nodiscard]] bool has_left() const override;

private:
    [[nodiscard]] bool has_editor() const;

    std::unique_ptr<platform::Link> link_;
    std::unique_ptr<Adapter> adapter_;
    Result<> understood_;
};

}  // namespace scarab::remote::dap
