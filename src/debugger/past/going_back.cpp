#include "debugger/past/going_back.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/breakpoints/sentry.hpp"
#include "debugger/past/earlier_instructions.hpp"
#include "debugger/running/pursuit.hpp"

namespace scarab::debugger {

namespace {

std::optional<Moment> steps_back(Past& past, Processor cpu, s64 steps) {
    s64 count = 0;
    s64 limit = never;
    Moment first;
    Moment last;
    EarlierInstructions counter{past, cpu, [&](const Sight& sight) {
                                    first = count == 0 ? sight.moment : first;
                                    last = sight.moment;
                                    return ++count != limit;
                                }};
    const auto holds_the_last_step = [&] {
        const bool enough = count >= steps;
        steps -= enough ? 0 : std::exchange(count, 0);
        return enough;
    };
    if (!past.search_back(past.present().moment, counter, holds_the_last_step,
                          past.where_running(cpu))) {
        return std::nullopt;
    }
    if (steps > 1) {
        limit = std::exchange(count, 0) - steps + 1;
        past.replay(first.run, Moment{last}, counter);
    }
    return last;
}

// Tells the instructions that a step passes over: those in a call or interrupt that has ended
// since.
class OwnCode {
public:
    OwnCode(const Past& past, Processor cpu, bool with_calls) : cpu_{cpu}, with_calls_{with_calls} {
        const CallStack& calls = past.present().notes.calls[cpu];
        const StackPosition position = stack_position(*past.present().machine, cpu);
        open_ = calls.calls(position);
        depth_ = calls.depth(position);
        depth_.serial = open_.empty() ? 0 : open_.front().serial;
    }

    [[nodiscard]] bool holds(const Sight& sight) const {
        const StackPosition position = stack_position(sight.machine(), cpu_);
        if (!with_calls_) {
            return sight.calls[cpu_].is_back_at(depth_, position);
        }
        return std::ranges::none_of(sight.calls[cpu_].calls(position), [&](const Call& call) {
            return call.entry.kind == FlowEvent::Kind::Interrupt &&
                   std::ranges::find(open_, call.serial, &Call::serial) == open_.end();
        });
    }

private:
    Processor cpu_;
    bool with_calls_;
    std::vector<Call> open_;
    CallStack::Depth depth_;
};

class OwnInstructionFinder final : public EarlierInstructions {
public:
    OwnInstructionFinder(const Past& past, Processor cpu, const OwnCode& own_code)
        : EarlierInstructions{past, cpu, [this](const Sight& sight) { return see(sight); }},
          cpu_{cpu},
          own_code_{own_code} {}

    void attend(Attention& attention, const Machine& machine) override {
        EarlierInstructions::attend(attention, machine);
        is_newest_stretch_ = !last_;
    }
    void flowed(Processor whose, const FlowEvent& event, const Sight& /*sight*/) override {
        last_returned_ |= whose == cpu_ && event.kind == FlowEvent::Kind::Return;
    }

    // The instruction just before may have led here from another stack or mode.
    [[nodiscard]] std::optional<Moment> found() const {
        return is_newest_stretch_ && !last_returned_ ? last_ : own_;
    }

private:
    bool see(const Sight& sight) {
        last_ = sight.moment;
        last_returned_ = false;
        if (own_code_.holds(sight)) {
            own_ = sight.moment;
        }
        return true;
    }

    Processor cpu_;
    const OwnCode& own_code_;
    std::optional<Moment> own_;
    std::optional<Moment> last_;
    bool last_returned_ = false;
    bool is_newest_stretch_ = true;
};

// To where the line of source that ran last began to run.
std::optional<Moment> step_line_back(Past& past, Processor cpu, const OwnCode& own_code) {
    struct Visit {
        SourcePosition line;
        Moment start;
        bool may_start_earlier;  // than its stretch
    };
    std::optional<Visit> last_in_stretch;
    std::optional<Visit> found;
    EarlierInstructions visitor{
        past, cpu, [&](const Sight& sight) {
            const auto line =
                own_code.holds(sight) ? line_at_pc(sight.inspector, cpu) : std::nullopt;
            if (line && (!last_in_stretch || last_in_stretch->line != *line)) {
                last_in_stretch = {*line, sight.moment, !last_in_stretch};
            }
            return true;
        }};
    const auto has_found_start = [&] {
        const auto visit = std::exchange(last_in_stretch, std::nullopt);
        if (visit && found && visit->line != found->line) {
            return true;
        }
        found = visit ? visit : found;
        return found && !found->may_start_earlier;
    };
    past.search_back(past.present().moment, visitor, has_found_start, past.where_running(cpu));
    return found ? std::optional{found->start} : std::nullopt;
}

std::optional<Moment> step_back_over(Past& past, const Goal& goal, Processor cpu) {
    const OwnCode own_code{past, cpu, goal.into_calls};
    if (goal.by_source && line_at_pc(past.present().inspector, cpu)) {
        return step_line_back(past, cpu, own_code);
    }
    OwnInstructionFinder finder{past, cpu, own_code};
    past.search_back(
        past.present().moment, finder, [&] { return finder.found().has_value(); },
        past.where_running(cpu));
    return finder.found();
}

class EntryFinder final : public Witness {
public:
    EntryFinder(Processor cpu, u64 serial) : cpu_{cpu}, serial_{serial} {}

    void flowed(Processor cpu, const FlowEvent& event, const Sight& sight) override {
        if (cpu == cpu_ && event.kind <= FlowEvent::Kind::Exception &&
            sight.calls[cpu].depth({}).serial + 1 == serial_) {
            found = sight.moment;
            has_seen_enough = true;
        }
    }

    std::optional<Moment> found;

private:
    Processor cpu_;
    u64 serial_;
};

std::optional<Moment> step_back_out(Past& past, Processor cpu) {
    const Scene& present = past.present();
    const u64 serial =
        present.notes.calls[cpu].calls(stack_position(*present.machine, cpu)).front().serial;
    const auto begins_before_it = [&](s64 first, s64 /*end*/) {
        const auto keyframe = past.timeline().keyframe_at_or_before(first);
        return Notes::in(keyframe->notes).calls[cpu].depth({}).serial < serial;
    };
    EntryFinder finder{cpu, serial};
    past.search_back(
        present.moment, finder, [] { return false; }, begins_before_it);
    const auto site = finder.found ? past.site_at(cpu, *finder.found) : std::nullopt;
    return site ? std::optional{site->moment} : std::nullopt;
}

// Hits are not counted backwards, and nothing is logged again.
class HitFinder final : public Witness {
public:
    HitFinder(const Past& past, const BreakpointList& breakpoints, bool undoes_access)
        : present_{past.present().moment},
          undoes_access_{undoes_access},
          breakpoints_{breakpoints} {
        for (const Breakpoint& breakpoint : breakpoints.all()) {
            if (BreakpointSpec spec = breakpoint.spec; std::exchange(spec.from_hit, 1) != 1) {
                static_cast<void>(
                    breakpoints_.change(breakpoint.id, spec, past.present().inspector));
            }
        }
    }

    void attend(Attention& attention, const Machine& machine) override {
        attention_ = &attention;
        sentry_.forget_pending();
        sentry_.arm(attention, machine);
    }
    void notice(const Event& event, const Sight& sight) override {
        sentry_.notice(event, sight.inspector);
        if (sentry_.has_hits()) {
            Stop stop = sentry_.take_hits();
            if (sight.moment != present_ ||
                (undoes_access_ && stop.reason == Stop::Reason::Watchpoint)) {
                name_overwritten_return(stop, sight.calls[stop.cpu], sight.inspector);
                found = {sight.moment, std::move(stop)};
            }
        }
        follow_instructions();
    }
    void flowed(Processor cpu, const FlowEvent& event, const Sight& sight) override {
        if (event.kind == FlowEvent::Kind::Exception || event.kind == FlowEvent::Kind::Interrupt) {
            sentry_.flowed(cpu, event, sight.inspector);
            follow_instructions();
        }
    }

    std::optional<Destination> found;

private:
    void follow_instructions() {
        for (const Processor cpu : all_processors) {
            attention_->buses[cpu].every_instruction = sentry_.awaits_end_of_instruction(cpu);
        }
    }

    Moment present_;
    bool undoes_access_;
    BreakpointList breakpoints_;
    Log unread_log_;
    Sentry sentry_{breakpoints_, unread_log_, Sentry::Search::Backwards};
    Attention* attention_ = nullptr;
};

std::optional<Destination> last_hit(Past& past, const Goal& goal, Processor cpu,
                                    const BreakpointList& breakpoints) {
    const auto can_be_hit = [&](s64 first, s64 end) {
        return std::ranges::any_of(breakpoints.all(), [&](const Breakpoint& breakpoint) {
            const BreakpointSpec& spec = breakpoint.spec;
            const bool is_write = spec.trigger == Trigger::Write || spec.trigger == Trigger::Change;
            return spec.enabled && spec.message.empty() && breakpoint.problem.empty() &&
                   (!is_write ||
                    past.where_written(*breakpoint.location, breakpoint.length)(first, end));
        });
    };
    HitFinder finder{past, breakpoints, goal.undoes_access};
    past.search_back(
        past.present().moment, finder, [&] { return finder.found.has_value(); }, can_be_hit);
    if (finder.found && goal.undoes_access &&
        finder.found->stop.reason == Stop::Reason::Watchpoint) {
        const auto site = past.site_at(cpu, finder.found->moment);
        finder.found->moment = site ? site->moment : Moment{.run = past.first_run()};
    }
    return finder.found;
}

}  // namespace

Result<> check_way_back(const Goal& goal, Processor cpu, const Machine& machine,
                        const CallStack& calls) {
    if (goal.count < 1) {
        return Error{"the count must be 1 or more"};
    }
    if (goal.kind == Goal::Kind::ReverseFinish &&
        calls.calls(stack_position(machine, cpu)).empty()) {
        return Error{fmt::format("the {} is in no routine that was called", processor_name(cpu))};
    }
    return {};
}

Destination find_way_back(Past& past, const Goal& goal, Processor cpu,
                          const BreakpointList& breakpoints) {
    std::optional<Moment> moment;
    switch (goal.kind) {
        case Goal::Kind::Back: moment = steps_back(past, cpu, goal.count); break;
        case Goal::Kind::ReverseNext: moment = step_back_over(past, goal, cpu); break;
        case Goal::Kind::ReverseFinish: moment = step_back_out(past, cpu); break;
        default:
            if (auto hit = last_hit(past, goal, cpu, breakpoints)) {
                return std::move(*hit);
            }
            break;
    }
    Stop stop;
    stop.cpu = cpu;
    stop.reason = moment ? Stop::Reason::Step : Stop::Reason::Start;
    if (!moment) {
        stop.details.emplace_back(past.began_at_power_on()
                                      ? "This is power-on: there is no earlier moment."
                                      : "The timeline begins here, with a state that was loaded.");
    }
    return {moment.value_or(Moment{.run = past.first_run()}), stop};
}

}  // namespace scarab::debugger
