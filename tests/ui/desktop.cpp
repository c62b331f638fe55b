#include "desktop.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <stdexcept>
#include <thread>

namespace scarab::test {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace {

Bytes whole_file(const fs::path& path) {
    const auto bytes = read_file(path, 1 << 26);
    if (!bytes) {
        throw std::runtime_error{bytes.error().message};
    }
    return *bytes;
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(20ms);
    }
    return true;
}

Process::Process(const Command& command, const fs::path& output) : output_{output} {
    std::vector<char*> arguments;
    for (const std::string& word : command) {
        arguments.push_back(const_cast<char*>(word.c_str()));
    }
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int failure =
        posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        throw std::runtime_error{fmt::format("{}: {}", command[0], std::strerror(failure))};
    }
}

Process::~Process() {
    if (id_ != 0) {
        kill(id_, SIGTERM);
        if (!exit_status() && id_ != 0) {
            kill(id_, SIGKILL);
            waitpid(id_, nullptr, 0);
        }
    }
}

std::optional<int> Process::exit_status() {
    int status = 0;
    if (!eventually([&] { return waitpid(id_, &status, WNOHANG) == id_; })) {
        return std::nullopt;
    }
    id_ = 0;
    return WIFEXITED(status) ? std::optional{WEXITSTATUS(status)} : std::nullopt;
}

std::string Process::output() const {
    return std::string{text_of(whole_file(output_))};
}

bool Desktop::is_installed() {
    return Process{{"sh", "-c", "command -v Xvfb && command -v xdotool"}, "/dev/null"}
               .exit_status() == 0;
}

// The server picks a free display and, once it is ready, writes its number to descriptor 3.
Desktop::Desktop(int width, int height)
    : server_{{"sh", "-c",
               R"(exec Xvfb -displayfd 3 -noreset -nolisten tcp -fbdir "$0" -screen 0 $1 3>"$0/n")",
               folder_.path(), fmt::format("{}x{}x24", width, height)},
              folder_ / "server.log"} {
    std::string number;
    if (!eventually([&] {
            number = fs::exists(folder_ / "n") ? text_of(whole_file(folder_ / "n")) : "";
            return number.ends_with('\n');
        })) {
        throw std::runtime_error{"Xvfb did not start: " + server_.output()};
    }
    variable_ = fmt::format("DISPLAY=:{}", std::stoi(number));
}

std::string Desktop::xdotool(const Command& arguments) const {
    Command command{"env", variable_, "xdotool"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    Process process{command, folder_ / "xdotool.log"};
    if (process.exit_status() != 0) {
        throw std::runtime_error{"xdotool failed: " + process.output()};
    }
    return process.output();
}

// Xvfb keeps its screen in an XWD file: a header, a colour map, then 32-bit pixels.
Picture Desktop::screen() const {
    const Bytes file = whole_file(folder_ / "Xvfb_screen0");
    const auto field = [&](std::size_t index) { return load_be32(&file.at(index * 4)); };
    Picture picture{static_cast<int>(field(4)), static_cast<int>(field(5)), {}};
    picture.pixels.resize(field(4) * field(5));
    std::memcpy(picture.pixels.data(), &file.at(field(0) + field(19) * 12),
                picture.pixels.size() * sizeof(u32));
    return picture;
}

}  // namespace scarab::test
