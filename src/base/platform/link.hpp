// Bytes to and from another program on this computer. Nothing here blocks, but for `wait`.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "base/integers.hpp"
#include "base/result.hpp"

namespace scarab::platform {

class Link {
public:
    // A peer that leaves more than this unread is cut off.
    static constexpr std::size_t most_unsent = std::size_t{32} << 20;

    // What is printed from then on goes to standard error, so that it cannot get into the talk.
    static std::unique_ptr<Link> on_standard_streams();

    // It takes these descriptors over. They may be one socket.
    Link(int input, int output);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    // It gives the peer a moment to take what is unsent.
    ~Link();

    // Some of what has come in; empty if nothing has.
    [[nodiscard]] std::string receive();
    void send(std::string_view bytes);
    [[nodiscard]] bool is_open() const { return can_read_ && can_write_; }
    // Until there is something to `receive`, or the peer has gone. False if the time ran out.
    bool wait(std::chrono::milliseconds limit);

private:
    void flush(std::chrono::milliseconds patience = {});

    int input_ = -1;
    int output_ = -1;
    std::string unsent_;
    bool can_read_ = true;
    bool can_write_ = true;
};

// On 127.0.0.1 alone.
class Listener {
public:
    // Port 0 is any free one.
    static Result<std::unique_ptr<Listener>> open(u16 port);

    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener();

    [[nodiscard]] u16 port() const { return port_; }
    // Null if nobody is calling.
    [[nodiscard]] std::unique_ptr<Link> accept() const;
    // Until somebody calls. False if the time ran out.
    [[nodiscard]] bool wait(std::chrono::milliseconds limit) const;

private:
    Listener() = default;

    int socket_ = -1;
    u16 port_ = 0;
};

}  // namespace scarab::platform
