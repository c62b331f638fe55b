// The folder and the games that the readers work on.
#pragma once

#include <filesystem>
#include <memory>

#include "debugger/commands/console.hpp"
#include "debugger/session.hpp"

namespace scarab::robustness {

// `folder` holds tests/fixtures/c_game, built. While this lives, the working folder is an empty one
// inside it, where commands may write.
class Workshop {
public:
    explicit Workshop(const std::filesystem::path& folder);
    ~Workshop();
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;

    // The C game at power-on, with nothing left of the last input.
    [[nodiscard]] std::unique_ptr<debugger::Session> fresh_game() const;
    // The same game two calls deep, kept from one input to the next.
    [[nodiscard]] debugger::Session& stopped_game();
    // The sample cartridge's, from inside an instruction and with edits.
    [[nodiscard]] const Bytes& sample_state();

    // A file with these bytes.
    [[nodiscard]] std::filesystem::path file_of(std::span<const u8> bytes) const;

private:
    std::filesystem::path folder_;
    std::filesystem::path outside_ = std::filesystem::current_path();
    std::unique_ptr<debugger::Session> stopped_;
    Bytes state_;
};

[[nodiscard]] std::unique_ptr<debugger::Session> open_session(
    const debugger::SessionOptions& options);

// Whether a command with this text could name a file outside the working folder.
[[nodiscard]] bool may_leave_folder(std::string_view text);

// Gives a command `turns` frames or slices, and then stops it. Its reply must be plain text and
// valid JSON.
debugger::Reply obey(debugger::Session& session, std::string_view line, int turns = 3);

}  // namespace scarab::robustness
