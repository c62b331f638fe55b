// Another program, fed through its standard input. Errors give the cause alone.
#pragma once

#include <chrono>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace scarab {

class ChildProcess {
public:
    // The first argument is looked up in PATH; there is no shell. The program has a process group
    // of its own, which the terminal's Ctrl+C does not reach. It is killed if it takes no input for
    // as long as `patience`.
    static Result<std::unique_ptr<ChildProcess>> start(std::vector<std::string> arguments,
                                                       std::chrono::milliseconds patience);

    // Kills a program that has not finished.
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    // Neither may be called after an error.
    Result<> write(std::span<const u8> bytes);
    // Ends the input and waits, for ten times the patience.
    Result<> finish();

private:
    ChildProcess() = default;

    Result<> wait_for_exit(std::chrono::milliseconds limit);
    void kill();
    [[nodiscard]] std::string first_message() const;

    std::string name_;
    std::chrono::milliseconds patience_{};
    int id_ = 0;  // 0 once it has ended
    int input_ = -1;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> messages_{std::tmpfile(), std::fclose};
};

}  // namespace scarab
