// Commands that are run to their end.
#pragma once

#include <nlohmann/json.hpp>

#include "debugger/commands/console.hpp"
#include "support/catch.hpp"

namespace scarab::debugger {

inline Reply reply_from(Session& session, std::string_view line) {
    Console console{session};
    if (const auto at_once = console.execute(line)) {
        return *at_once;
    }
    while (session.running()) {
        session.advance({});
    }
    return console.stop_reply();
}

// The command must succeed.
inline std::string json_text_from(Session& session, std::string_view line) {
    const Reply reply = reply_from(session, line);
    INFO(line << " gave " << reply.text);
    REQUIRE_FALSE(reply.failed);
    return reply.json;
}

inline nlohmann::json json_from(Session& session, std::string_view line) {
    return nlohmann::json::parse(json_text_from(session, line));
}

}  // namespace scarab::debugger
