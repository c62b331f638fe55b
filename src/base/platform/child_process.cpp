#include "base/platform/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include "base/text.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace scarab {

namespace {

using ChildClock = std::chrono::steady_clock;

// Gives an errno.
int spawn_child(pid_t& id, std::vector<std::string>& arguments, int input, int messages) {
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) {
        pointers.push_back(argument.data());
    }
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, messages, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, messages, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int failure =
        posix_spawnp(&id, pointers[0], &files, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

}  // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> arguments,
                                                          std::chrono::milliseconds patience) {
    std::unique_ptr<ChildProcess> child{new ChildProcess};
    child->name_ = arguments.front();
    child->patience_ = patience;
    const auto cannot_start = [&](int number) {
        return Error{number == ENOENT
                         ? fmt::format("{} is not installed, or not in PATH", child->name_)
                         : fmt::format("cannot start {}: {}", child->name_, std::strerror(number))};
    };
    // Unlike a pipe, a pair of sockets can be written without the risk of SIGPIPE.
    std::array<int, 2> ends{};
    if (!child->messages_ || socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
        return cannot_start(errno);
    }
    for (const int end : ends) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    child->input_ = ends[0];
    fcntl(child->input_, F_SETFL, O_NONBLOCK);
    pid_t id = 0;
    const int failure = spawn_child(id, arguments, ends[1], fileno(child->messages_.get()));
    close(ends[1]);
    if (failure != 0) {
        return cannot_start(failure);
    }
    child->id_ = id;
    return child;
}

ChildProcess::~ChildProcess() {
    kill();
    if (input_ >= 0) {
        close(input_);
    }
}

void ChildProcess::kill() {
    if (id_ != 0) {
        ::kill(-id_, SIGKILL);
        while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
        }
        id_ = 0;
    }
}

Result<> ChildProcess::write(std::span<const u8> bytes) {
    while (!bytes.empty()) {
        pollfd room{input_, POLLOUT, 0};
        if (poll(&room, 1, static_cast<int>(patience_.count())) == 0) {
            kill();
            return Error{fmt::format("{} stopped taking input", name_)};
        }
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes = bytes.subspan(sent);
        } else if (errno != EINTR && errno != EAGAIN) {
            const auto ended = wait_for_exit(patience_);
            return ended ? Error{fmt::format("{} ended before its input did", name_)} : ended;
        }
    }
    return {};
}

Result<> ChildProcess::finish() {
    shutdown(input_, SHUT_WR);
    return wait_for_exit(10 * patience_);
}

Result<> ChildProcess::wait_for_exit(std::chrono::milliseconds limit) {
    const auto deadline = ChildClock::now() + limit;
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(id_, &status, WNOHANG)) == 0) {
        if (ChildClock::now() > deadline) {
            kill();
            return Error{fmt::format("{} did not finish", name_)};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    id_ = 0;
    if (WIFSIGNALED(status)) {
        return Error{
            fmt::format("{} was ended by a signal ({})", name_, strsignal(WTERMSIG(status)))};
    }
    // Where SIGCHLD is ignored there is no status, and only a message tells of a failure.
    const std::string message = first_message();
    if (WEXITSTATUS(status) == 0 && (ended > 0 || message.empty())) {
        return {};
    }
    return Error{message.empty()
                     ? fmt::format("{} failed with status {}", name_, WEXITSTATUS(status))
                     : fmt::format("{} failed: {}", name_, message)};
}

std::string ChildProcess::first_message() const {
    std::array<char, 300> start{};
    const ssize_t size = pread(fileno(messages_.get()), start.data(), start.size(), 0);
    LineReader lines{{start.data(), size < 0 ? 0 : static_cast<std::size_t>(size)}};
    return printable(trimmed(lines.next().value_or("")));
}

}  // namespace scarab
