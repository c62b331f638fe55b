#pragma once

#include "debugger/session.hpp"
#include "machine/machine.hpp"
#include "player/player.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::debugger {

// A session on a test's program, with its symbols.
struct Debugged {
    test::ScratchFolder folder;
    SessionOptions options;
    std::unique_ptr<Session> session;

    Debugged() = default;
    explicit Debugged(std::string_view program) {
        options.rom = test::assemble_cartridge(folder, program);
        open();
    }

    Session* operator->() const { return session.get(); }

    void open() { session = std::move(*sure(Session::open(options))); }

    // False after a `skip`.
    [[nodiscard]] bool open_sample() {
        if (!Player::has_sample()) {
            test::skip("the sample cartridge was not built");
            return false;
        }
        options.rom.reset();
        open();
        return true;
    }

    template <typename Value>
    static Result<Value> sure(Result<Value> result) {
        INFO((result ? "" : result.error().message));
        REQUIRE(result);
        return result;
    }

    // Without a goal, it gives up after 20 frames.
    const Stop& run(Goal::Kind kind = Goal::Kind::Frames, s64 count = 0, Pads pads = {}) const {
        const s64 usual = kind == Goal::Kind::Frames ? 20 : 1;
        return run({kind, count == 0 ? usual : count}, pads);
    }

    const Stop& run(const Goal& goal, Pads pads = {}) const {
        static_cast<void>(sure(session->start(goal)));
        for (int turn = 0; session->running() && (session->progress() || turn < 500); ++turn) {
            session->advance(pads);
        }
        REQUIRE_FALSE(session->running());
        return session->last_stop();
    }

    // Gives what `question` makes of the past.
    auto ask(auto question) const {
        std::optional<std::invoke_result_t<decltype(question), Past&>> answer;
        session->inquire("Asking", [&](Past& past) { answer.emplace(question(past)); });
        while (session->running()) {
            session->advance({});
        }
        return std::move(answer.value());
    }

    const Stop& run_to(std::string_view address) const {
        return run({Goal::Kind::Until, 1, place(address)});
    }

    int add(Trigger trigger, std::string where, u32 length = 0, std::string condition = "") const {
        BreakpointSpec spec;
        spec.trigger = trigger;
        spec.where = std::move(where);
        spec.length = length;
        spec.condition = std::move(condition);
        return *sure(session->add_breakpoint(spec));
    }

    [[nodiscard]] s64 value(std::string_view expression) const {
        return *sure(session->evaluate(expression));
    }
    [[nodiscard]] Location place(std::string_view address) const {
        return *sure(session->locate(address));
    }
    [[nodiscard]] std::string label() const {
        const Stop& stop = session->last_stop();
        return session->inspector().label_of({space_of(stop.cpu), stop.pc});
    }
    // The routines alone, innermost first, with "?" for a place without a name.
    [[nodiscard]] std::string routines(Processor cpu = Processor::M68k) const {
        std::string names;
        for (const StackEntry& entry : session->backtrace(cpu)) {
            names += names.empty() ? "" : " ";
            names += entry.label.empty() ? "?" : entry.label.substr(0, entry.label.find('+'));
        }
        return names;
    }
    [[nodiscard]] std::string log() const {
        std::string text;
        for (const LogEntry& entry : session->log().entries()) {
            text += entry.text + '\n';
        }
        return text;
    }
    [[nodiscard]] const MachineState& state() const { return session->player().machine().state(); }
};

inline void check_same(const MachineState& left, const MachineState& right) {
    const bool same = left == right;
    INFO((same ? "" : first_difference(list_fields(left), list_fields(right)).value_or("")));
    CHECK(same);
}

}  // namespace scarab::debugger
