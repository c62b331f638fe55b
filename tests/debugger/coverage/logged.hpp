#pragma once

#include <fmt/core.h>

#include "debugger/coverage/code_data_log.hpp"
#include "debugger/debugged.hpp"
#include "debugger/replies.hpp"

namespace scarab::debugger {

// A session whose code/data log can be asked about labels.
struct Logged : Debugged {
    using Debugged::Debugged;

    [[nodiscard]] CodeDataLog& cdl() const { return session->code_data_log(); }

    void catch_up() const {
        ask([&](Past& past) {
            cdl().catch_up(past);
            return true;
        });
    }

    // A letter for each word's use: Code, Video, Z80, Data, Unused, Padding or Header.
    [[nodiscard]] std::string uses(std::string_view start, u32 words = 1) const {
        catch_up();
        std::string letters;
        for (u32 word = 0; word < words; ++word) {
            const auto offset = static_cast<u32>(value(start)) + 2 * word;
            letters += "CVZDUPH"[static_cast<unsigned>(cdl().survey().range_at(offset).use)];
        }
        return letters;
    }

    void open_with_projects() {
        session.reset();
        options.projects_folder = folder / "projects";
        open();
    }

    Reply reply_to(const std::string& line) const { return reply_from(*session, line); }
    std::string command(const std::string& line) const { return json_text_from(*session, line); }

    [[nodiscard]] std::string file_named(std::string_view name) const {
        return fmt::format("\"{}\"", (folder / name).string());
    }
};

[[nodiscard]] inline bool has_part(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace scarab::debugger
