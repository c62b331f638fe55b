#pragma once

#include "../debugged.hpp"
#include "debugger/replies.hpp"

namespace scarab::debugger {

// A console on a session, whose files go to a scratch folder.
struct Sounding {
    Session& session;
    const test::ScratchFolder& folder;

    // "@" stands for the folder.
    [[nodiscard]] std::string in_folder(std::string line) const {
        if (const std::size_t place = line.find('@'); place != std::string::npos) {
            line.replace(place, 1, folder.path().string());
        }
        return line;
    }

    Reply reply(const std::string& line) { return reply_from(session, in_folder(line)); }
    nlohmann::json json(const std::string& line) { return json_from(session, in_folder(line)); }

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
