// An X server of the test's own, and programs run on it.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/picture.hpp"
#include "support/environment.hpp"

namespace scarab::test {

using Command = std::vector<std::string>;

// Polls for up to a minute, which only a failure should need.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

// Ended with this object if it is still running.
class Process {
public:
    Process(const Command& command, const std::filesystem::path& output);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    // Waits for it. Nothing if it was killed or did not end.
    [[nodiscard]] std::optional<int> exit_status();
    [[nodiscard]] std::string output() const;

private:
    std::filesystem::path output_;
    pid_t id_ = 0;
};

class Desktop {
public:
    [[nodiscard]] static bool is_installed();
    Desktop(int width, int height);

    // Such as "DISPLAY=:1".
    [[nodiscard]] const std::string& variable() const { return variable_; }
    // Gives what it printed.
    std::string xdotool(const Command& arguments) const;
    [[nodiscard]] Picture screen() const;

private:
    ScratchFolder folder_;
    Process server_;
    std::string variable_;
};

}  // namespace scarab::test
