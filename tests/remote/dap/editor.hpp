// The editor's side of a talk with the adapter.
#pragma once

#include <fmt/core.h>

#include "debugger/debugged.hpp"
#include "remote/dap/adapter.hpp"

namespace scarab::remote::dap {

struct Editor {
    debugger::Debugged game;
    Adapter adapter;
    std::vector<Json> received;
    int last_sent = 0;

    // With the assembler's line records.
    explicit Editor(std::string_view program) : game{program} { build(program); }

    void build(std::string_view program) const {
        test::write_text(game.folder / "game.s",
                         fmt::format(".include \"minimal.inc\"\n{}\n", program));
        test::assemble_file(game.folder / "game.s", "-g");
    }

    void launch(const Json& client = Json::object(), bool stops_on_entry = true) {
        ask("initialize", client);
        send("launch", {{"program", "game.bin"}, {"stopOnEntry", stops_on_entry}});
        game.open();
        adapter.attach(game.session.get());
        ask("configurationDone");
    }

    void feed(std::string_view bytes) {
        static_cast<void>(game.sure(adapter.take(bytes)));
        MessageReader reader;
        reader.add(adapter.take_output());
        while (const auto content = *game.sure(reader.next())) {
            received.push_back(Json::parse(*content));
        }
    }

    void send(const char* command, const Json& arguments = Json::object()) {
        const std::string content = Json{
            {"seq", ++last_sent},
            {"type", "request"},
            {"command", command},
            {"arguments", arguments}}.dump();
        feed(fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content));
    }

    // Runs the game until such a message has come, and takes it.
    Json await(const char* key, const Json& value) {
        for (int turn = 0; turn < 2000; ++turn) {
            const auto found = std::ranges::find_if(
                received, [&](const Json& message) { return message.value(key, Json{}) == value; });
            if (found != received.end()) {
                Json message = *found;
                received.erase(found);
                return message;
            }
            game->advance({});
            feed("");
        }
        FAIL("no message came with " << value);
        return {};
    }

    Json event(const char* name) { return await("event", name)["body"]; }

    Json response_to(const char* command, const Json& arguments = Json::object()) {
        send(command, arguments);
        return await("request_seq", last_sent);
    }

    Json ask(const char* command, const Json& arguments = Json::object()) {
        const Json response = response_to(command, arguments);
        INFO(response);
        REQUIRE(response["success"] == true);
        return response["body"];
    }

    std::string refusal_of(const char* command, const Json& arguments = Json::object()) {
        const Json response = response_to(command, arguments);
        REQUIRE(response["success"] == false);
        return response["message"];
    }

    // Gives the event.
    Json run(const char* command, const Json& arguments = {{"threadId", 1}}) {
        received.clear();
        ask(command, arguments);
        return event("stopped");
    }

    Json break_on(const Json& breakpoints) {
        return ask("setBreakpoints", {{"source", {{"path", (game.folder / "game.s").string()}}},
                                      {"breakpoints", breakpoints}})["breakpoints"];
    }

    std::string type_in(const char* line) {
        return ask("evaluate", {{"expression", line}, {"context", "repl"}})["result"];
    }
};

}  // namespace scarab::remote::dap
