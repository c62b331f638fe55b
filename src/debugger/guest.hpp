// A debugger outside Scarab. It has no loop of its own: whoever runs the session serves it in turn.
#pragma once

#include <chrono>
#include <string>

namespace scarab::debugger {

class Session;

class Guest {
public:
    virtual ~Guest() = default;

    // Whenever another session takes the last one's place, which may be gone by then. Null means
    // that the game has been closed.
    virtual void attach(Session* session) = 0;
    // Answers what has come in, and tells what has become of the game. It never runs the game, and
    // never waits.
    virtual void serve() = 0;
    // False if nothing came in.
    virtual bool wait(std::chrono::milliseconds limit) = 0;

    // While it is, breakpoints stop the game.
    [[nodiscard]] virtual bool is_attending() const = 0;
    // Whether it can follow the game into a ROM that has been rebuilt.
    [[nodiscard]] virtual bool follows_rebuilds() const = 0;
    // Why the game stands still, such as "Stopped in GDB"; empty if that is not for its sake.
    [[nodiscard]] virtual std::string standstill() const = 0;
    // It wants Scarab to end.
    [[nodiscard]] virtual bool has_left() const = 0;
};

}  // namespace scarab::debugger
