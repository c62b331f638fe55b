// The command language, for the terminal and the window alike.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/session.hpp"

namespace scarab::debugger {

struct Reply {
    bool failed = false;
    std::string text;  // printable lines, without a final line end; the cause if it failed
    std::string json;  // one object on one line
};

class Console {
public:
    explicit Console(Session& session);
    ~Console();

    // A command that runs the game only starts it, and gives nothing: advance the session until it
    // stops, and then ask for `stop_reply`.
    std::optional<Reply> execute(std::string_view line);
    [[nodiscard]] Reply stop_reply() const;

    // What the word that ends `line` could become.
    [[nodiscard]] std::vector<std::string> complete(std::string_view line) const;
    // What an empty line after `line` does, or empty: steps repeat and listings go on.
    [[nodiscard]] std::string repetition_of(std::string_view line) const;
};

}  // namespace scarab::debugger
