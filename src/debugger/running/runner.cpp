#include "debugger/running/runner.hpp"

#include <fmt/core.h>

#include "debugger/breakpoints/marking.hpp"
#include "debugger/running/backtrace.hpp"

namespace scarab::debugger {

namespace {

std::string bus_cycle_text(const Event& cycle, const Inspector& inspector) {
    constexpr std::array verbs{"read", "wrote", "fetched"};
    return fmt::format(
        "The {} {} ${:0{}X} {} {}.",
        cycle.actor == Actor::Dma ? "DMA" : processor_name(processor_of(cycle.actor)),
        verbs[static_cast<unsigned>(cycle.direction)], cycle.value, cycle.size * 2,
        cycle.direction == Direction::Write ? "to" : "from", inspector.describe(cycle.where));
}

bool has_own_marks(const Goal& goal) {
    return goal.kind == Goal::Kind::Until || goal.kind == Goal::Kind::Cycle ||
           goal.kind == Goal::Kind::Line;
}

}  // namespace

void Runner::take_over(Player& player) {
    player_ = &player;
    presses_.clear();
    playhead().follow(*this);
    attention_is_stale_ = true;
    stand_anew();
}

Result<> Runner::start(const Goal& goal) {
    const auto pursuit = Pursuit::begin(goal, selected_cpu, is_announced(selected_cpu), inspector(),
                                        notes_.calls[selected_cpu]);
    if (!pursuit) {
        return pursuit.error();
    }
    attention_is_stale_ |= has_own_marks(pursuit_.goal()) || has_own_marks(goal);
    pursuit_ = *pursuit;
    recent_writes_.forget();
    running_ = true;
    return {};
}

const Frame* Runner::advance(Pads pads) {
    if (!running_) {
        return nullptr;
    }
    if (std::exchange(attention_is_stale_, false)) {
        refresh_attention();
    }
    follow_instructions_as_needed();
    if (!std::exchange(held_for_script_, false) && trace && is_announced(trace->cpu())) {
        trace_instruction(trace->cpu());
    }

    const bool was_frozen = playhead().machine().why_frozen().has_value();
    const s64 run = playhead().run();
    const Frame* const finished = playhead().advance(with_override(with_presses(pads)));
    if (playhead().run() != run) {
        hang_watch.run_ended(playhead().machine());
    }
    if (auto stop = found_stop_ ? std::exchange(found_stop_, {}) : stop_between_runs(was_frozen)) {
        stand(std::move(*stop));
        return finished != nullptr ? playhead().last_frame() : nullptr;
    }
    return finished;
}

// A button takes a game that is replaying its past somewhere new. Only a press ends a demo.
Pads Runner::with_presses(Pads pads) {
    std::erase_if(presses_, [&](const Press& press) { return press.end_frame <= frame(); });
    bool pressed = false;
    for (const Press& press : presses_) {
        if (press.first_frame <= frame()) {
            pads[0].mask |= press.buttons.mask;
            pressed = true;
        }
    }
    const bool takes_over = pressed || (pads != Pads{} && !playhead().is_replaying());
    if (takes_over && !playhead().held_at()) {
        playhead().drop_future();
    }
    return pads;
}

// A demo keeps its pads. The past keeps what lies ahead of it for as long as a script agrees.
Pads Runner::with_override(Pads pads) {
    const PadOverride forced = std::exchange(pad_override, {});
    if (forced == PadOverride{} || playhead().is_replaying() || playhead().held_at()) {
        return pads;
    }
    const Pads planned = playhead().timeline().pads_in(playhead().run());
    const Pads wanted = forced.applied_to(pads == Pads{} ? planned : pads);
    if (wanted != planned) {
        playhead().drop_future();
    }
    return wanted;
}

void Runner::press(Buttons buttons, s64 frames) {
    constexpr s64 for_ever = s64{1} << 40;
    const s64 first = first_open_frame();
    presses_.push_back({buttons, first, first + std::clamp<s64>(frames, 0, for_ever)});
}

void Runner::pause() {
    if (running_) {
        stand_paused();
    }
}

// For before it travels. What a press has done so far is on the timeline.
void Runner::keep_presses_to_come() {
    for (Press& press : presses_) {
        press.first_frame = std::max(press.first_frame, first_open_frame());
    }
}

void Runner::change_between_runs(Change change) {
    playhead().edit(std::move(change));
    go_on_anew();
}

void Runner::jumped() {
    presses_.clear();
    go_on_anew();
}

void Runner::go_on_anew() {
    const bool was_running = running_;
    stand_anew();
    running_ = was_running;
}

Result<> Runner::go_to_frame(s64 frame) {
    const Timeline& timeline = playhead().timeline();
    if (frame < timeline.first_frame() || frame > timeline.last_frame()) {
        return Error{fmt::format("frame {} has not been played: the timeline has {} to {}", frame,
                                 timeline.first_frame(), timeline.last_frame())};
    }
    keep_presses_to_come();
    playhead().go_to(frame);
    stand_anew();
    return {};
}

Result<> Runner::go_to(const Moment& moment, Stop stop) {
    const Timeline& timeline = playhead().timeline();
    if (moment.run < timeline.first_frame() || timeline.latest().is_before(moment)) {
        return Error{"that moment is no longer on the timeline"};
    }
    keep_presses_to_come();
    playhead().go_to(moment);
    stand_anew();
    stand(std::move(stop));
    return {};
}

void Runner::set_attended(bool attended) {
    attention_is_stale_ |= std::exchange(attended_, attended) != attended;
}

void Runner::set_awaited(bool awaited) {
    attention_is_stale_ |= std::exchange(awaited_, awaited) != awaited;
}

int Runner::add_hook(const Hook& hook) {
    attention_is_stale_ = true;
    return hooks_.add(hook, playhead().machine());
}

void Runner::remove_hook(int id) {
    attention_is_stale_ = true;
    hooks_.remove(id);
}

void Runner::track_writes(bool wanted) {
    attention_is_stale_ |= std::exchange(tracks_writes_, wanted) != wanted;
}

bool Runner::is_announced(Processor cpu) const {
    const auto& moment = playhead().held_at();
    return moment && moment->kind == Event::Kind::Instruction && moment->actor == actor_of(cpu);
}

void Runner::refresh_attention() {
    const Machine& machine = playhead().machine();
    const Goal& goal = pursuit_.goal();
    attention_ = {};
    attention_.lines = goal.kind == Goal::Kind::Line;
    if (is_attended()) {
        sentry_.arm(attention_, machine);
    } else {
        sentry_.disarm();
        sentry_.forget_pending();
    }
    if (tracks_writes_) {
        RecentWrites::mark(attention_);
    }
    if (goal.kind == Goal::Kind::Until) {
        mark_execution(attention_, pursuit_.cpu(), goal.address);
    }
    attention_.buses[pursuit_.cpu()].every_cycle = goal.kind == Goal::Kind::Cycle;
    hooks_.arm(attention_, machine);
}

void Runner::follow_instructions_as_needed() {
    for (const Processor cpu : all_processors) {
        attention_.buses[cpu].every_instruction =
            sentry_.awaits_end_of_instruction(cpu) || pursuit_.needs_every_instruction(cpu) ||
            hooks_.need_every_instruction(cpu) || halting_ == cpu ||
            (trace && trace->cpu() == cpu && !trace->is_full());
    }
}

void Runner::trace_instruction(Processor cpu) {
    if (!trace || trace->cpu() != cpu || trace->is_full()) {
        return;
    }
    trace->add_line(inspector());
    if (trace->is_full()) {
        log_.add(LogEntry::Source::Warning, frame(),
                 fmt::format("The trace is full: it takes {} instructions.", Trace::most_lines));
    }
}

// True if a script needs the machine to stand still.
bool Runner::fire_hooks(const Event& event) {
    bool holds = false;
    for (const HookHit& hit : hooks_.hits_at(event, playhead().machine())) {
        holds |= script_host->hook_fired(hit);
    }
    if (std::exchange(attention_is_stale_, false)) {
        refresh_attention();
        follow_instructions_as_needed();
        playhead().attend_anew();
    }
    return holds;
}

bool Runner::holds_at(const Event& event) {
    const bool holds_for_script = !hooks_.empty() && fire_hooks(event);
    const Machine& machine = playhead().machine();
    if (tracks_writes_) {
        recent_writes_.notice(event, machine);
    }
    if (event.kind == Event::Kind::VdpRegister && kdebug_.take(event, machine.state(), log_) &&
        is_attended()) {
        halting_ = processor_of(event.actor);
    }
    found_stop_ = stop_at(event);
    if (event.kind == Event::Kind::Instruction && !found_stop_) {
        trace_instruction(processor_of(event.actor));
    }
    follow_instructions_as_needed();
    held_for_script_ = holds_for_script && !found_stop_;
    return holds_for_script || found_stop_;
}

void Runner::edited(const Edit& edit) {
    if (!fits_in_demo(edit.change)) {
        replayed_edit_at_ = edit.moment;
    }
}

std::optional<Stop> Runner::stop_at(const Event& event) {
    const Inspector now = inspector();
    sentry_.notice(event, now);
    const bool reached = pursuit_.ends_at(event, now, notes_.calls[pursuit_.cpu()]);
    const bool halted = event.kind == Event::Kind::Done && halting_ == processor_of(event.actor);
    if (!sentry_.has_hits() && !reached && !halted) [[likely]] {
        return std::nullopt;
    }

    Stop stop = sentry_.take_hits();
    name_overwritten_return(stop, notes_.calls[stop.cpu], now);
    if (halted) {
        stop.reason = Stop::Reason::Halt;
        stop.cpu = *std::exchange(halting_, std::nullopt);
        stop.details.emplace_back("The program asked to be halted, through VDP register $1D.");
    } else if (stop.hits.empty()) {
        const Goal::Kind goal = pursuit_.goal().kind;
        stop.reason = goal == Goal::Kind::Frames ? Stop::Reason::Frame : Stop::Reason::Step;
        stop.cpu = pursuit_.cpu();
        if (goal == Goal::Kind::Cycle) {
            stop.details.push_back(bus_cycle_text(event, now));
        }
    }
    return stop;
}

std::optional<Stop> Runner::stop_between_runs(bool was_frozen) const {
    const Machine& machine = playhead().machine();
    // Time runs on in a frozen console, and so does the Z80 after a double fault.
    const Goal::Kind goal = pursuit_.goal().kind;
    const bool can_go_on = goal == Goal::Kind::Frames || goal == Goal::Kind::Line ||
                           (goal != Goal::Kind::Continue && pursuit_.cpu() == Processor::Z80 &&
                            !machine.state().lock_up.happened());
    if (is_attended() && machine.why_frozen() && !(was_frozen && can_go_on)) {
        return plain_stop(Stop::Reason::Locked);
    }
    if (pursuit_.ends_between_runs(frame())) {
        return plain_stop(Stop::Reason::Frame);
    }
    if (pursuit_.waits_in_vain(frame())) {
        Stop stop = plain_stop(Stop::Reason::Waiting);
        stop.details.push_back(fmt::format("The {} did nothing for {} frames: it is {}.",
                                           processor_name(stop.cpu), Pursuit::frames_of_patience,
                                           inspector().activity(stop.cpu)));
        return stop;
    }
    return std::nullopt;
}

Stop Runner::plain_stop(Stop::Reason reason) const {
    Stop stop;
    stop.reason = reason;
    stop.cpu = selected_cpu;
    const Machine& machine = playhead().machine();
    if (const auto frozen = machine.why_frozen()) {
        if (reason == Stop::Reason::Locked || reason == Stop::Reason::Pause) {
            stop.reason = Stop::Reason::Locked;
            stop.cpu = machine.state().lock_up.by_z80 ? Processor::Z80 : Processor::M68k;
        }
        stop.details.push_back(*frozen);
    }
    return stop;
}

// For when the machine has come to where it stands by another way than running.
void Runner::stand_anew() {
    attention_is_stale_ |= has_own_marks(pursuit_.goal());
    pursuit_ = {};
    sentry_.forget_pending();
    hooks_.forget_pending();
    held_for_script_ = false;
    if (replayed_edit_at_ != playhead().present()) {
        replayed_edit_at_.reset();
    }
    recent_writes_.forget();
    kdebug_ = {};
    hang_watch.start_afresh();
    halting_.reset();
    stand(plain_stop(Stop::Reason::Start));
}

void Runner::stand(Stop stop) {
    playhead().catch_up_frames();
    running_ = false;
    selected_cpu = stop.cpu;
    stop.pc = playhead().machine().pc(stop.cpu);
    stop.frame = frame();
    last_stop_ = std::move(stop);
    ++stops_;
}

void Runner::flowed(Processor cpu, const FlowEvent& event) {
    notes_.follow(cpu, event, playhead().machine());
    if (event.kind == FlowEvent::Kind::Exception || event.kind == FlowEvent::Kind::Interrupt) {
        sentry_.flowed(cpu, event, inspector());
        follow_instructions_as_needed();
    }
}

}  // namespace scarab::debugger
