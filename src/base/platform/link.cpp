#include "base/platform/link.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>

namespace scarab::platform {

namespace {

using std::chrono::milliseconds;

bool becomes_ready(int descriptor, short event, milliseconds limit) {
    pollfd asked{descriptor, event, 0};
    return poll(&asked, 1, static_cast<int>(limit.count())) > 0;
}

bool is_passing(int number) {
    return number == EAGAIN || number == EINTR;
}

void switch_on_option(int socket, int level, int option) {
    const int on = 1;
    setsockopt(socket, level, option, &on, sizeof on);
}

// Packets are small, and each waits for an answer.
int prepared_socket(int socket) {
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    fcntl(socket, F_SETFL, O_NONBLOCK);
    switch_on_option(socket, IPPROTO_TCP, TCP_NODELAY);
    return socket;
}

}  // namespace

Link::Link(int input, int output) : input_{input}, output_{output} {
    std::signal(SIGPIPE, SIG_IGN);
}

std::unique_ptr<Link> Link::on_standard_streams() {
    auto link = std::make_unique<Link>(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1),
                                       fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    link->can_read_ = link->input_ >= 0;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return link;
}

Link::~Link() {
    flush(milliseconds{500});
    close(input_);
    if (output_ != input_) {
        close(output_);
    }
}

std::string Link::receive() {
    constexpr std::size_t most_at_once = 0x10000;
    flush();
    if (!can_read_ || !becomes_ready(input_, POLLIN, {})) {
        return {};
    }
    std::string bytes(most_at_once, '\0');
    const ssize_t count = read(input_, bytes.data(), bytes.size());
    can_read_ = count > 0 || (count < 0 && is_passing(errno));
    bytes.resize(count > 0 ? count : 0);
    return bytes;
}

void Link::send(std::string_view bytes) {
    if (unsent_.size() > most_unsent) {
        can_write_ = false;
        unsent_.clear();
    }
    if (can_write_) {
        unsent_ += bytes;
        flush();
    }
}

bool Link::wait(milliseconds limit) {
    flush(limit);
    return !is_open() || becomes_ready(input_, POLLIN, unsent_.empty() ? limit : milliseconds{});
}

// The standard streams are shared with other programs, so they are left blocking. A pipe that has
// room takes PIPE_BUF bytes at once.
void Link::flush(milliseconds patience) {
    std::string_view rest = unsent_;
    while (!rest.empty() && becomes_ready(output_, POLLOUT, patience)) {
        const ssize_t count =
            write(output_, rest.data(), std::min<std::size_t>(rest.size(), PIPE_BUF));
        if (count < 0 && !is_passing(errno)) {
            can_write_ = false;
            rest = {};
        }
        rest.remove_prefix(count > 0 ? count : 0);
    }
    unsent_.erase(0, unsent_.size() - rest.size());
}

Result<std::unique_ptr<Listener>> Listener::open(u16 port) {
    constexpr int backlog = 8;
    std::unique_ptr<Listener> listener{new Listener};
    const int own = listener->socket_ = prepared_socket(socket(AF_INET, SOCK_STREAM, 0));
    switch_on_option(own, SOL_SOCKET, SO_REUSEADDR);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* const general = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(own, general, size) != 0 || listen(own, backlog) != 0 ||
        getsockname(own, general, &size) != 0) {
        return Error{fmt::format("cannot listen on port {}: {}", port, std::strerror(errno))};
    }
    listener->port_ = ntohs(address.sin_port);
    return listener;
}

Listener::~Listener() {
    close(socket_);
}

std::unique_ptr<Link> Listener::accept() const {
    const int caller = ::accept(socket_, nullptr, nullptr);
    return caller < 0 ? nullptr : std::make_unique<Link>(prepared_socket(caller), caller);
}

bool Listener::wait(milliseconds limit) const {
    return becomes_ready(socket_, POLLIN, limit);
}

}  // namespace scarab::platform
