#pragma once

#include "../debugged.hpp"
#include "../replies.hpp"
#include "debugger/variables/variables.hpp"
#include "support/c_cartridge.hpp"

namespace scarab::debugger {

// A session on a cartridge in C. Without a `cartridge`, the test has been skipped.
struct CProgram : Debugged {
    std::optional<test::CCartridge> cartridge;

    explicit CProgram(std::string_view flags, std::string_view source = "game.c")
        : cartridge{test::build_c_cartridge(folder, flags, source)} {
        if (cartridge) {
            options.rom = cartridge->rom;
            open();
        }
    }

    [[nodiscard]] std::string line(std::string_view marker) const {
        return fmt::format("{}:{}", cartridge->source.filename().string(), cartridge->line(marker));
    }
    void go_to(std::string_view marker) const { run_to(line(marker)); }

    [[nodiscard]] Variable variable(std::string_view expression, std::size_t frame = 0) const {
        INFO(expression);
        return *sure(examine(*session, expression, frame));
    }
    // Its text, or why it has none.
    [[nodiscard]] std::string text(std::string_view expression, std::size_t frame = 0) const {
        const auto found = examine(*session, expression, frame);
        return found ? found->text : found.error().message;
    }
    [[nodiscard]] std::string reply(std::string_view command) const {
        return reply_from(*session, command).text;
    }
};

// Such as "x = 1; y = 2".
inline std::string names_and_texts(const std::vector<Variable>& variables) {
    std::string text;
    for (const Variable& variable : variables) {
        text += fmt::format("{}{} = {}", text.empty() ? "" : "; ", variable.name, variable.text);
    }
    return text;
}

}  // namespace scarab::debugger
