// One talk with GDB, in bytes. It knows no socket.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "remote/debuggee.hpp"
#include "remote/gdb/packets.hpp"

namespace scarab::remote::gdb {

class Stub {
public:
    enum class Ending : u8 { None, Detached, Killed };

    // It stops the game.
    explicit Stub(debugger::Session& session);

    // To another game, which gets GDB's breakpoints and runs if GDB thinks that it does.
    void turn_to(debugger::Session& session);
    void take(const Message& message);
    // Tells GDB what it is waiting to hear, and keeps the game still while GDB holds it.
    void follow_game();
    void tell_exit();
    // Takes GDB's breakpoints away. Unless GDB has detached, the game stands still.
    void leave_game();

    [[nodiscard]] std::string take_output() { return std::exchange(output_, {}); }
    [[nodiscard]] Ending ending() const { return ending_; }

private:
    // Nothing where the answer comes later, or never.
    using Answer = Result<std::optional<std::string>>;
    enum class Awaited : u8 { Nothing, Stop, Command };

    // Of a Z packet.
    struct Point {
        enum class Type : u8 { Software, Hardware, Write, Read, Access };

        Type type = Type::Software;
        u32 address = 0;
        u32 length = 0;

        [[nodiscard]] u64 key() const {
            return u64{static_cast<u8>(type)} << 60 | u64{length} << 32 | address;
        }
        [[nodiscard]] bool is_watch() const { return type >= Type::Write; }
        bool operator==(const Point&) const = default;
    };

    static Answer say(std::string packet) { return std::optional{std::move(packet)}; }
    static Answer say_done(const Result<>& done) { return done ? say("OK") : done.error(); }
    static Answer malformed() { return Error{"the packet is malformed"}; }

    // stub.cpp
    void send(std::string_view packet);
    void print(std::string_view text);
    Answer answer(std::string_view packet);
    Answer answer_named(std::string_view packet);
    Answer agree_on_features(std::string_view offers);
    Answer give_registers(u32 first, u32 count);
    Answer set_registers(u32 first, std::string_view digits);
    Answer give_memory(std::string_view range);
    Answer set_memory(std::string_view arguments, bool is_binary);
    Answer kill();

    // stub_running.cpp
    Answer change_point(std::string_view arguments, bool inserts);
    Result<> place(const Point& point);
    Answer resume_by(char action, std::string_view arguments);
    Answer resume_from(char action, std::string_view address);
    Answer resume(const debugger::Goal& goal);
    Answer restart();
    Answer run_command(std::string_view digits);
    void finish_command(const debugger::Reply& reply);
    [[nodiscard]] std::string explain_stop(const std::optional<debugger::Autopsy>& death);
    [[nodiscard]] std::string reason_for(const Point& point, Location touched);
    [[nodiscard]] std::vector<Bytes> watched_bytes() const;

    [[nodiscard]] debugger::Session& session() const { return game_->session; }

    std::optional<Debuggee> game_;
    std::vector<Point> points_;
    std::string output_;
    std::string last_sent_;

    Awaited awaited_ = Awaited::Nothing;
    debugger::Goal goal_;
    std::vector<Bytes> watched_before_;  // a step back
    Moment before_command_;
    std::string stop_packet_;
    std::optional<u32> breakpoint_at_pc_;  // as GDB wrote it, which may be by another mirror
    bool has_jumped_ = false;              // since the last stop
    bool interrupt_is_queued_ = false;

    bool acknowledges_ = true;
    bool is_extended_ = false;
    bool takes_error_text_ = false;
    bool takes_swbreak_ = false;
    bool takes_hwbreak_ = false;
    Ending ending_ = Ending::None;
};

// A stop packet. Signals are by GDB's own numbers.
enum class Signal : u8 {
    Interrupt = 2,
    Illegal = 4,
    Trap = 5,
    Arithmetic = 8,
    Bus = 10,
    Segment = 11
};
[[nodiscard]] std::string stopped_by(Signal signal, std::string_view reason = "");

}  // namespace scarab::remote::gdb
