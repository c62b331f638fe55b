#pragma once

#include <nlohmann/json.hpp>

#include "../debugged.hpp"
#include "debugger/commands/console.hpp"

namespace scarab::debugger {

// A console on a session, whose files go to a scratch folder.
struct Sounding {
    Session& session;
    const test::ScratchFolder& folder;
    Console console{session};

    // "@" stands for the folder.
    Reply reply(std::string line) {
        if (const std::size_t place = line.find('@'); place != std::string::npos) {
            line.replace(place, 1, folder.path().string());
        }
        if (const auto at_once = console.execute(line)) {
            return *at_once;
        }
        while (session.running()) {
            session.advance({});
        }
        return console.stop_reply();
    }

    nlohmann::json json(const std::string& line) {
        const Reply answer = reply(line);
        INFO(line << " gave " << answer.text);
        REQUIRE_FALSE(answer.failed);
        return nlohmann::json::parse(answer.json);
    }

    void check_refused(const std::string& line, std::string_view cause) {
        const Reply answer = reply(line);
        INFO(line << " gave " << answer.text);
        CHECK(answer.failed);
        CHECK(answer.text.find(cause) != std::string::npos);
    }

    [[nodiscard]] Bytes file(std::string_view name) const {
        return test::read_bytes(folder / name);
    }
};

}  // namespace scarab::debugger
