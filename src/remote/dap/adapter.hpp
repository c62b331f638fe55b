// One talk with an editor, in bytes. It knows no pipe, and leaves opening the game to its owner.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "remote/dap/breakpoints.hpp"
#include "remote/dap/launch_request.hpp"
#include "remote/dap/values.hpp"

namespace scarab::remote::dap {

class Adapter {
public:
    Adapter() = default;
    Adapter(const Adapter&) = delete;
    Adapter& operator=(const Adapter&) = delete;

    // Answers the requests, and tells what has become of the game. After an error, the bytes can no
    // longer be understood.
    Result<> take(std::string_view bytes);
    [[nodiscard]] std::string take_output() { return std::exchange(output_, {}); }

    // While there is one, other requests wait for `attach` or `end_game`.
    [[nodiscard]] const std::optional<LaunchRequest>& wanted_launch() const { return launch_; }
    // As `Guest::attach`.
    void attach(debugger::Session* session);
    // When the game has been put away, or could not be opened.
    void end_game(const Result<>& outcome);
    void print(std::string_view category, const std::string& line);

    [[nodiscard]] bool is_debugging() const { return debugs_; }
    [[nodiscard]] bool wants_game_to_end() const { return ends_game_; }
    [[nodiscard]] bool has_disconnected() const { return has_disconnected_; }

private:
    struct Request {
        s64 number = 0;
        std::string command;
    };

    // adapter.cpp
    void handle(const Json& message);
    Result<Json> answer(const std::string& command, const Json& arguments);
    Result<Json> answer_about_game(const std::string& command, const Json& arguments);
    Result<Json> initialize(const Json& arguments);
    Result<Json> launch(const Json& arguments);
    Result<Json> restart(const Json& arguments);
    void take_way_of_debugging(const Json& configuration);
    // The request that is being handled, which is then answered later.
    [[nodiscard]] std::optional<Request> put_off() { return std::exchange(present_request_, {}); }
    void respond(std::optional<Request>& request, const Result<Json>& body);
    void tell(std::string_view event, Json body = Json::object());
    void send(Json message);

    // adapter_running.cpp
    Result<Json> run(const Json& arguments, debugger::Goal goal);
    Result<Json> evaluate(const Json& arguments);
    [[nodiscard]] Result<Json> complete(const Json& arguments) const;
    [[nodiscard]] Result<Json> exception_info() const;
    void follow_game();
    void begin();
    void tell_news();
    void tell_stop(const std::optional<debugger::Autopsy>& death);

    [[nodiscard]] debugger::Session& session() const { return game_->session; }
    [[nodiscard]] bool has_job() const { return game_ && session().progress(); }

    MessageReader reader_;
    std::vector<Json> held_;  // requests that wait for a job to end
    std::string output_;
    s64 messages_sent_ = 0;
    Client client_;

    std::optional<Request> present_request_;
    std::optional<Request> launch_request_;
    std::optional<Request> command_request_;  // a command that is running the game
    std::optional<Request> disconnect_request_;

    std::optional<LaunchRequest> launch_;
    LaunchRequest last_launch_;
    bool stops_on_entry_ = false;
    bool debugs_ = true;
    bool is_configured_ = false;
    bool has_begun_ = false;
    bool ends_game_ = false;
    bool has_disconnected_ = false;

    Breakpoints breakpoints_{client_};
    std::optional<Debuggee> game_;
    std::optional<Values> values_;

    // What the client believes.
    bool told_running_ = false;
    Moment told_moment_;
    u64 told_revision_ = 0;
    std::optional<u64> placed_at_revision_;
    Json exception_;  // of the last stop, or null
};

}  // namespace scarab::remote::dap
