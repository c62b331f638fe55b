// Scarab's window.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/result.hpp"
#include "debugger/guest.hpp"
#include "debugger/session.hpp"

namespace scarab::ui {

// With neither a ROM nor the sample, the window opens on its welcome screen.
struct Launch {
    std::optional<std::filesystem::path> rom;
    bool sample = false;
    PlayOptions options;
    std::optional<std::filesystem::path> record{};  // a demo to record
    bool debug = false;                             // the game starts stopped, in the debugger
    std::vector<std::filesystem::path> symbol_files{};
    debugger::ScriptSetup scripts{};
    bool always_opens = false;  // for a desktop, where nobody sees standard error
};

[[nodiscard]] bool has_display();

// Returns when the user closes the window, or the guest leaves. A game that cannot be opened is an
// error before any window appears, or with `always_opens` a notice on the welcome screen.
Result<> run_window(const Launch& launch, debugger::Guest* guest = nullptr);

}  // namespace scarab::ui
