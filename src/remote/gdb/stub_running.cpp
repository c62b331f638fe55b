// Breakpoints, running, and why the game stopped.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/commands/autopsy_report.hpp"
#include "remote/gdb/stub.hpp"
#include "remote/gdb/target.hpp"

namespace scarab::remote::gdb {

using debugger::Goal;
using debugger::Stop;
using debugger::Trigger;

namespace {

constexpr u32 longest_watch = 0x1000000;

Signal signal_for(std::string_view crash) {
    return crash == "address-error"                                           ? Signal::Bus
           : crash == "division-by-zero"                                      ? Signal::Arithmetic
           : crash == "illegal-instruction" || crash == "privilege-violation" ? Signal::Illegal
                                                                              : Signal::Segment;
}

}  // namespace

std::string stopped_by(Signal signal, std::string_view reason) {
    return fmt::format("T{:02x}{}thread:1;", static_cast<u8>(signal), reason);
}

void Stub::turn_to(debugger::Session& session) {
    game_.emplace(session);
    static_cast<void>(game_->take_news());
    for (const Point& point : points_) {
        static_cast<void>(place(point));
    }
    session.pause();
    if (awaited_ == Awaited::Stop) {
        static_cast<void>(resume({}));
    }
}

void Stub::leave_game() {
    game_->breakpoints.remove_all();
    session().pause();
    if (ending_ == Ending::Detached) {
        static_cast<void>(session().start({}));
    }
}

Stub::Answer Stub::change_point(std::string_view arguments, bool inserts) {
    const auto type = take_number(arguments);
    const auto address = take_number(arguments);
    const auto length = take_number(arguments);
    if (type > u32{static_cast<u8>(Point::Type::Access)}) {
        return say("");
    }
    if (!type || !address || !length || *length > longest_watch) {
        return malformed();
    }
    const Point point{static_cast<Point::Type>(*type), *address, *length};
    std::erase(points_, point);
    if (!inserts) {
        game_->breakpoints.remove(point.key());
        return say("OK");
    }
    const Result<> placed = place(point);
    if (placed) {
        points_.push_back(point);
    }
    return say_done(placed);
}

Result<> Stub::place(const Point& point) {
    std::vector<debugger::BreakpointSpec> specs;
    const auto add = [&](Trigger trigger) {
        debugger::BreakpointSpec& spec = specs.emplace_back();
        spec.trigger = trigger;
        spec.where = debugger::address_text(on_bus(point.address));
        spec.length = point.is_watch() ? point.length : 0;
    };
    switch (point.type) {
        case Point::Type::Access: add(Trigger::Read); [[fallthrough]];
        case Point::Type::Write: add(Trigger::Write); break;
        case Point::Type::Read: add(Trigger::Read); break;
        default: add(Trigger::Execute); break;
    }
    return game_->breakpoints.place(point.key(), std::move(specs));
}

// The console has no signals to deliver. A step passes over interrupts, or else GDB's `next` would
// end in the vertical blank's handler.
Stub::Answer Stub::resume_by(char action, std::string_view arguments) {
    Goal step{.kind = Goal::Kind::Next, .into_calls = true};
    switch (action) {
        case 'c':
        case 'C': return resume({});
        case 's':
        case 'S': return resume(step);
        case 'r': {
            const auto start = take_number(arguments);
            const auto end = take_number(arguments);
            if (!start || end < start) {
                return malformed();
            }
            step.address = on_bus(*start);
            step.length = *end - *start;
            return resume(step);
        }
        default: return malformed();
    }
}

Stub::Answer Stub::resume_from(char action, std::string_view address) {
    if (!address.empty()) {
        const auto pc = take_number(address);
        if (!pc) {
            return malformed();
        }
        if (const Result<> moved = write_register(session(), pc_number, *pc); !moved) {
            return moved.error();
        }
        has_jumped_ = true;
    }
    return resume_by(action, "");
}

Stub::Answer Stub::resume(const Goal& goal) {
    // The session goes on from a breakpoint at PC, but GDB has not stopped at this one yet.
    if (std::exchange(has_jumped_, false) && goal.kind == Goal::Kind::Continue) {
        for (const Point& point : points_) {
            if (!point.is_watch() && is_at_pc(session(), point.address)) {
                return say(stop_packet_ = stopped_by(Signal::Trap, reason_for(point, {})));
            }
        }
    }
    session().select_cpu(Processor::M68k);
    if (const Result<> started = session().start(goal); !started) {
        return started.error();
    }
    goal_ = goal;
    awaited_ = Awaited::Stop;
    breakpoint_at_pc_.reset();
    watched_before_ = goal.kind == Goal::Kind::ReverseNext ? watched_bytes() : std::vector<Bytes>{};
    if (std::exchange(interrupt_is_queued_, false)) {
        session().pause();
    }
    return {};
}

Stub::Answer Stub::restart() {
    if (const Result<> reloaded = session().reload(); !reloaded) {
        return reloaded.error();
    }
    stop_packet_ = stopped_by(Signal::Trap);
    return say(stop_packet_);
}

Stub::Answer Stub::run_command(std::string_view digits) {
    const auto bytes = from_hex(digits);
    if (!bytes) {
        return malformed();
    }
    const std::string_view line = trimmed(text_of(*bytes));
    before_command_ = session().present();
    awaited_ = Awaited::Command;
    if (const auto reply = game_->console.execute(line.empty() ? "help" : line)) {
        finish_command(*reply);
    } else if (!session().progress() && session().remaining_goal().kind == Goal::Kind::Continue) {
        // GDB sends no Ctrl+C while it waits for a command.
        session().pause();
        finish_command({.failed = true,
                        .text = "use GDB's own continue, or give a number of frames",
                        .json = ""});
    }
    return {};
}

void Stub::finish_command(const debugger::Reply& reply) {
    print(reply.text.empty() ? "" : (reply.failed ? "error: " : "") + reply.text + '\n');
    if (session().present() != before_command_) {
        print(
            "GDB does not know that the game has moved. Tell it: maintenance flush "
            "register-cache\n");
    }
    awaited_ = Awaited::Nothing;
    send("OK");
}

void Stub::follow_game() {
    if (awaited_ == Awaited::Nothing) {
        if (session().running() && !session().progress()) {
            session().pause();
            session().log().add(debugger::LogEntry::Source::Notice, session().last_stop().frame,
                                "GDB holds the game: continue there.");
        }
        static_cast<void>(game_->take_news());
        return;
    }
    for (const debugger::LogEntry& entry : game_->take_news()) {
        print(entry.text + '\n');
    }
    const auto death =
        awaited_ == Awaited::Stop ? game_->death_stop.watch(session()) : std::nullopt;
    if (session().running()) {
        return;
    }
    if (awaited_ == Awaited::Command) {
        finish_command(game_->console.stop_reply());
        return;
    }
    stop_packet_ = explain_stop(death);
    awaited_ = Awaited::Nothing;
    send(stop_packet_);
}

// It prints what GDB could not tell by itself.
std::string Stub::explain_stop(const std::optional<debugger::Autopsy>& death) {
    if (death) {
        print(debugger::commands::autopsy_text(session(), *death));
        return stopped_by(signal_for(death->kind));
    }
    const Stop& stop = session().last_stop();
    for (const debugger::Hit& hit : stop.hits) {
        const auto key = game_->breakpoints.key_of(hit);
        if (const auto point = std::ranges::find(points_, key, &Point::key);
            point != points_.end()) {
            return stopped_by(Signal::Trap, reason_for(*point, hit.event.where));
        }
    }
    if (goal_.is_backwards() && stop.reason == Stop::Reason::Start) {
        return stopped_by(Signal::Trap, "replaylog:begin;");
    }
    if (watched_before_.size() == points_.size()) {
        const auto now = watched_bytes();
        const std::size_t changed = std::ranges::mismatch(now, watched_before_).in1 - now.begin();
        if (changed < points_.size()) {
            return stopped_by(Signal::Trap, reason_for(points_[changed], {}));
        }
    }
    for (const std::string& detail : stop.details) {
        print(detail + '\n');
    }
    return stopped_by(stop.reason == Stop::Reason::Pause    ? Signal::Interrupt
                      : stop.reason == Stop::Reason::Locked ? Signal::Segment
                                                            : Signal::Trap);
}

// GDB knows a place only by the address that it gave.
std::string Stub::reason_for(const Point& point, Location touched) {
    if (!point.is_watch()) {
        breakpoint_at_pc_ = point.address;
        return point.type == Point::Type::Software ? (takes_swbreak_ ? "swbreak:;" : "")
                                                   : (takes_hwbreak_ ? "hwbreak:;" : "");
    }
    const u32 offset =
        touched.address - session().inspector().without_mirrors(on_bus(point.address)).address;
    const char* const prefix = point.type == Point::Type::Write  ? ""
                               : point.type == Point::Type::Read ? "r"
                                                                 : "a";
    return fmt::format("{}watch:{:x};", prefix,
                       point.address + (offset < point.length ? offset : 0));
}

// For each point; empty unless it watches writes.
std::vector<Bytes> Stub::watched_bytes() const {
    std::vector<Bytes> all;
    all.reserve(points_.size());
    for (const Point& point : points_) {
        const bool sees_writes = point.is_watch() && point.type != Point::Type::Read;
        all.push_back(session().inspector().peek_range(on_bus(point.address),
                                                       sees_writes ? point.length : 0));
    }
    return all;
}

}  // namespace scarab::remote::gdb
