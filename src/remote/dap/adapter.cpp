// Messages, and the life of the talk. Running and stopping are in adapter_running.cpp.
#include "remote/dap/adapter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "remote/dap/code.hpp"
#include "remote/dap/memory.hpp"

namespace scarab::remote::dap {

namespace {

constexpr std::size_t most_held = 1000;

constexpr auto breakpoint_requests = std::to_array<std::pair<std::string_view, Breakpoints::Kind>>({
    {"setBreakpoints", Breakpoints::Kind::Line},
    {"setFunctionBreakpoints", Breakpoints::Kind::Function},
    {"setInstructionBreakpoints", Breakpoints::Kind::Instruction},
    {"setDataBreakpoints", Breakpoints::Kind::Data},
    {"setExceptionBreakpoints", Breakpoints::Kind::Exception},
});

constexpr auto running_requests = std::to_array<std::pair<std::string_view, debugger::Goal>>({
    {"continue", {}},
    {"next", {.kind = debugger::Goal::Kind::Next}},
    {"stepIn", {.kind = debugger::Goal::Kind::Next, .into_calls = true}},
    {"stepOut", {.kind = debugger::Goal::Kind::Finish}},
    {"stepBack", {.kind = debugger::Goal::Kind::ReverseNext}},
    {"reverseContinue", {.kind = debugger::Goal::Kind::ReverseContinue}},
});

constexpr std::array abilities{
    "supportsCompletionsRequest",
    "supportsConditionalBreakpoints",
    "supportsConfigurationDoneRequest",
    "supportsDataBreakpointBytes",
    "supportsDataBreakpoints",
    "supportsDelayedStackTraceLoading",
    "supportsDisassembleRequest",
    "supportsEvaluateForHovers",
    "supportsExceptionInfoRequest",
    "supportsFunctionBreakpoints",
    "supportsHitConditionalBreakpoints",
    "supportsInstructionBreakpoints",
    "supportsLogPoints",
    "supportsReadMemoryRequest",
    "supportsRestartRequest",
    "supportsSetExpression",
    "supportsSetVariable",
    "supportsStepBack",
    "supportsSteppingGranularity",
    "supportsTerminateRequest",
    "supportsWriteMemoryRequest",
};

Json threads() {
    Json all = Json::array();
    for (const Processor cpu : all_processors) {
        all.push_back(Json{{"id", thread_id(cpu)}, {"name", processor_name(cpu)}});
    }
    return {{"threads", std::move(all)}};
}

// One text will do for a list of one.
std::vector<std::string> texts_member(const Json& object, const char* key) {
    const Json member = member_or(object, key, Json::array());
    return member.is_string() ? std::vector{member.get<std::string>()}
                              : member.get<std::vector<std::string>>();
}

LaunchRequest launch_request_in(const Json& configuration) {
    return {text_member(configuration, "program"), texts_member(configuration, "symbols"),
            texts_member(configuration, "args"), text_member(configuration, "cwd"),
            member_or(configuration, "window", true)};
}

}  // namespace

Result<> Adapter::take(std::string_view bytes) {
    reader_.add(bytes);
    follow_game();
    while (!launch_ && !disconnect_request_ && !has_disconnected_) {
        if (!held_.empty() && !has_job()) {
            for (const Json& message : std::exchange(held_, {})) {
                handle(message);
            }
        }
        const auto content = reader_.next();
        if (!content) {
            return content.error();
        }
        if (!*content) {
            break;
        }
        if (const auto message = parse_content(**content)) {
            handle(*message);
        } else {
            print("important", message.error().message);
        }
        follow_game();
    }
    return {};
}

void Adapter::attach(debugger::Session* session) {
    respond(command_request_, Error{"the game has been closed"});
    values_.reset();
    game_.reset();
    if (session == nullptr) {
        ends_game_ = true;
        return;
    }
    game_.emplace(*session);
    values_.emplace(*session, client_);
    placed_at_revision_.reset();
    if (std::exchange(launch_, std::nullopt)) {
        has_begun_ = false;
        told_running_ = true;  // as the response implies
        respond(launch_request_, Json::object());
    }
}

void Adapter::end_game(const Result<>& outcome) {
    attach(nullptr);
    ends_game_ = false;
    if (std::exchange(launch_, std::nullopt)) {
        respond(launch_request_, outcome ? Error{"the game was not started"} : outcome.error());
        return;
    }
    if (!outcome) {
        print("important", outcome.error().message);
    }
    tell("exited", {{"exitCode", outcome ? 0 : 1}});
    tell("terminated");
    has_disconnected_ = disconnect_request_.has_value();
    respond(disconnect_request_, Json::object());
}

void Adapter::print(std::string_view category, const std::string& line) {
    tell("output", {{"category", category}, {"output", line + '\n'}});
}

void Adapter::handle(const Json& message) {
    Result<Json> body;
    try {
        if (message.at("type") != "request") {
            return;
        }
        const Request request{message.at("seq"), message.at("command")};
        // Any change would cancel the job.
        if (has_job() && request.command.starts_with("set") && held_.size() < most_held) {
            held_.push_back(message);
            return;
        }
        present_request_ = request;
        body = answer(request.command, member_or(message, "arguments", Json::object()));
    } catch (const Json::exception& malformed) {
        body = Error{fmt::format("the request is malformed: {}", printable(malformed.what()))};
        if (!present_request_) {
            print("important", body.error().message);
        }
    }
    const std::string command = present_request_ ? present_request_->command : "";
    respond(present_request_, body);
    if (command == "initialize" && body) {
        tell("initialized");
    }
    // The client knows what it has changed itself, unless by a command.
    if (game_ && command != "evaluate") {
        told_revision_ = session().revision();
    }
}

Result<Json> Adapter::answer(const std::string& command, const Json& arguments) {
    for (const auto& [name, kind] : breakpoint_requests) {
        if (command == name) {
            return breakpoints_.set(kind, arguments, game_ ? &*game_ : nullptr);
        }
    }
    if (command == "initialize") {
        return initialize(arguments);
    }
    if (command == "launch") {
        return launch(arguments);
    }
    if (command == "attach") {
        return Error{R"(Scarab starts the game itself: use "request": "launch")"};
    }
    if (command == "threads") {
        return threads();
    }
    if (command == "configurationDone") {
        is_configured_ = true;
    } else if (command == "terminate") {
        ends_game_ = game_.has_value();
        if (!game_) {
            tell("terminated");
        }
    } else if (command == "disconnect") {
        // The client may kill the adapter once it has the response, so the game is saved first.
        ends_game_ = game_.has_value();
        has_disconnected_ = !game_;
        disconnect_request_ = game_ ? put_off() : std::nullopt;
    } else {
        return game_ ? answer_about_game(command, arguments) : Error{"no game has been launched"};
    }
    return Json::object();
}

Result<Json> Adapter::answer_about_game(const std::string& command, const Json& arguments) {
    for (const auto& [name, goal] : running_requests) {
        if (command == name) {
            return run(arguments, goal);
        }
    }
    if (command == "pause") {
        session().pause();
        return Json::object();
    }
    // Bare registers, and commands, mean the CPU that is selected.
    if ((arguments.contains("frameId") || command == "evaluate" || command == "setExpression") &&
        session().cpu() != FrameId::in(arguments).cpu && !session().running()) {
        session().select_cpu(FrameId::in(arguments).cpu);
    }
    return command == "restart"         ? restart(arguments)
           : command == "stackTrace"    ? stack_trace(session(), client_, arguments)
           : command == "source"        ? source_content(session(), arguments)
           : command == "disassemble"   ? disassembly(session(), client_, arguments)
           : command == "readMemory"    ? read_memory(session(), arguments)
           : command == "writeMemory"   ? write_memory(session(), arguments)
           : command == "scopes"        ? values_->scopes(arguments)
           : command == "variables"     ? values_->variables(arguments)
           : command == "setVariable"   ? values_->set_variable(arguments)
           : command == "setExpression" ? values_->set_expression(arguments)
           : command == "evaluate"      ? evaluate(arguments)
           : command == "completions"   ? complete(arguments)
           : command == "exceptionInfo" ? exception_info()
           : command == "dataBreakpointInfo"
               ? Breakpoints::data_info(session(), values_->named(arguments), arguments)
               : Result<Json>{Error{"there is no request " + quoted_excerpt(command)}};
}

Result<Json> Adapter::initialize(const Json& arguments) {
    if (member_or<std::string>(arguments, "pathFormat", "path") != "path") {
        return Error{"Scarab takes paths, and no URIs"};
    }
    client_ = {member_or(arguments, "linesStartAt1", true) ? 1 : 0,
               member_or(arguments, "columnsStartAt1", true) ? 1 : 0,
               member_or(arguments, "supportsVariableType", false),
               member_or(arguments, "supportsInvalidatedEvent", false)};
    Json capabilities{{"exceptionBreakpointFilters", Breakpoints::exception_filters()}};
    for (const char* ability : abilities) {
        capabilities[ability] = true;
    }
    return capabilities;
}

Result<Json> Adapter::launch(const Json& arguments) {
    if (game_) {
        return Error{"a game has been launched already"};
    }
    LaunchRequest request = launch_request_in(arguments);
    if (request.rom.empty()) {
        return Error{R"(the launch configuration needs "program", the path of the ROM)"};
    }
    take_way_of_debugging(arguments);
    launch_ = last_launch_ = std::move(request);
    launch_request_ = put_off();
    return {};
}

Result<Json> Adapter::restart(const Json& arguments) {
    if (const Json configuration = member_or(arguments, "arguments", Json{});
        configuration.is_object()) {
        if (launch_request_in(configuration) != last_launch_) {
            return Error{"the launch configuration has changed: stop, and start again"};
        }
        take_way_of_debugging(configuration);
    }
    if (const Result<> reloaded = session().reload(); !reloaded) {
        return reloaded.error();
    }
    has_begun_ = false;
    return Json::object();
}

void Adapter::take_way_of_debugging(const Json& configuration) {
    debugs_ = !member_or(configuration, "noDebug", false);
    stops_on_entry_ = debugs_ && member_or(configuration, "stopOnEntry", false);
}

void Adapter::respond(std::optional<Request>& request, const Result<Json>& body) {
    if (!request) {
        return;
    }
    Json response{{"type", "response"},
                  {"request_seq", request->number},
                  {"command", request->command},
                  {"success", static_cast<bool>(body)},
                  {"body", body ? *body : Json::object()}};
    if (!body) {
        // As a variable, so that braces in it stay text.
        const std::string& cause = body.error().message;
        response["message"] = cause;
        response["body"]["error"] = {{"id", 1},
                                     {"format", "{cause}"},
                                     {"variables", {{"cause", cause}}},
                                     {"showUser", request->command == "launch"}};
    }
    request.reset();
    send(std::move(response));
}

void Adapter::tell(std::string_view event, Json body) {
    send({{"type", "event"}, {"event", event}, {"body", std::move(body)}});
}

void Adapter::send(Json message) {
    message["seq"] = ++messages_sent_;
    output_ += framed(message);
}

}  // namespace scarab::remote::dap
