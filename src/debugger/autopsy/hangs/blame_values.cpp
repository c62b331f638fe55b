// Flags that nothing sets, and loops whose values never meet their exit test.
#include <fmt/core.h>

#include <algorithm>

#include "debugger/autopsy/code_shapes.hpp"
#include "debugger/autopsy/hangs/inquest.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::hangs {

namespace {

// The instructions from an interrupt to some moment in its handler, less the calls that returned.
class HandlerPath final : public Witness {
public:
    void attend(Attention& attention, const Machine& /*machine*/) override {
        attention.buses.m68k.every_instruction = true;
    }

    void notice(const Event& event, const Sight& /*sight*/) override {
        if (event.kind == Event::Kind::Instruction && event.actor == Actor::M68k) {
            path.push_back(event.where.address);
        }
    }

    void flowed(Processor cpu, const FlowEvent& event, const Sight& /*sight*/) override {
        if (cpu != Processor::M68k || event.kind == FlowEvent::Kind::StackLoad) {
            return;
        }
        if (event.kind != FlowEvent::Kind::Return) {
            starts_.push_back(path.size());
        } else if (!starts_.empty()) {
            path.resize(starts_.back());
            starts_.pop_back();
        }
    }

    std::vector<u32> path;

private:
    std::vector<std::size_t> starts_;
};

class ExitFinder final : public Witness {
public:
    ExitFinder(u32 test, const Moment& after) : test_{test}, after_{after} {}

    void attend(Attention& attention, const Machine& /*machine*/) override {
        attention.buses.m68k.any_executed = true;
        attention.buses.m68k.executed.set(static_cast<u16>(test_));
    }

    void notice(const Event& event, const Sight& sight) override {
        has_seen_enough = event.kind == Event::Kind::Instruction && event.actor == Actor::M68k &&
                          event.where.address == test_ && after_.is_before(sight.moment);
    }

private:
    u32 test_;
    Moment after_;
};

u64 call_of(const Site& site) {
    return site.stack.empty() || !site.stack.front().call ? 0 : site.stack.front().call->serial;
}

// As `wait_vblank` clears its flag.
bool prepares_wait(const Inquest& inquest, const Site& site) {
    const Site& onset = inquest.onset.site;
    return site.cpu == Processor::M68k && call_of(site) == call_of(onset) &&
           site.frame + 1 >= onset.frame;
}

std::vector<Holder> in_memory(std::vector<Holder> holders) {
    std::erase_if(holders, [](const Holder& holder) { return !holder.is_memory(); });
    return holders;
}

// Complete, and by nobody if no handler made any of the last few.
Write last_write_by_handler(Inquest& inquest, const Holder& holder) {
    constexpr int most_writes = 6;
    Moment until = inquest.present();
    for (int count = 0; count < most_writes; ++count) {
        Write write = inquest.tracer.last_change(holder, until);
        if (!write.happened()) {
            break;
        }
        inquest.tracer.complete(write);
        if (write.site && interrupt_of(*write.site)) {
            return write;
        }
        until = write.before;
    }
    return {};
}

// What decides the branch at which the handler now leaves the way that once led to this write.
std::vector<Holder> reasons_for_parting(Inquest& inquest, const Site& write) {
    const Stall& stall = inquest.stall;
    HandlerPath handler;
    inquest.past.replay(std::max(inquest.past.first_run(), write.moment.run - 1), write.moment,
                        handler);
    const auto parting = std::find_if(handler.path.rbegin(), handler.path.rend(), [&](u32 pc) {
        return stall.survey.runs({Party::Handler, pc});
    });
    if (parting == handler.path.rend() || parting == handler.path.rbegin()) {
        return {};
    }
    const Dependence& dependence = stall.dependence;
    std::vector<Holder> reasons =
        in_memory(dependence.fixed_in(dependence.slice_of(Place{Party::Handler, *parting})));
    if (reasons.empty() && area_of(*parting) == Area::WorkRam) {
        const u32 size = code_at(*stall.survey.start.machine, Processor::M68k, *parting).size;
        for (u32 offset = 0; offset < size; offset += 2) {
            reasons.push_back(Holder::memory(
                inquest.inspector().without_mirrors({Space::M68k, *parting + offset}), 2));
        }
    }
    return reasons;
}

bool was_tested_between(Inquest& inquest, const Moment& first, const Moment& last) {
    constexpr s64 longest = 600;
    if (last.run - first.run > longest) {
        return true;
    }
    ExitFinder finder{inquest.stall.pc, first};
    inquest.past.replay(first.run, last, finder);
    return finder.has_seen_enough;
}

Autopsy::Step step_of(Inquest& inquest, Write write) {
    inquest.tracer.complete(write);
    return {write.site.value_or(inquest.onset.site), "It " + inquest.deed_of(write) + '.'};
}

Finding blame_race(Inquest& inquest, const Write& signal, const Write& clearing) {
    Finding finding{AutopsyKind::LostSignal,
                    "The change came, but was undone before the loop saw it."};
    finding.steps.push_back(step_of(inquest, signal));
    return inquest.blame(std::move(finding), clearing);
}

// The value changes during the wait, but is always back when the loop looks.
std::optional<Finding> blame_standing_race(Inquest& inquest, const Holder& holder) {
    Write clearing = inquest.tracer.last_change(holder, inquest.present());
    const auto is_in_wait = [&](const Write& write) {
        return write.site && inquest.onset.site.moment.is_before(write.site->moment);
    };
    if (!is_in_wait(clearing)) {
        return std::nullopt;
    }
    Write signal = inquest.tracer.last_change(holder, clearing.before);
    if (!is_in_wait(signal) || signal.old_value != clearing.new_value) {
        return std::nullopt;
    }
    const Scene onset = inquest.past.scene_at(inquest.onset.first_test.value_or(inquest.present()));
    if (value_in(holder, onset.inspector) == signal.new_value) {
        std::swap(signal, clearing);
    }
    return blame_race(inquest, signal, clearing);
}

std::optional<Finding> blame_handler(Inquest& inquest, const Holder& holder) {
    const Write signal = last_write_by_handler(inquest, holder);
    if (!signal.site) {
        return std::nullopt;
    }
    const Site& setter = *signal.site;
    if (interrupt_of(setter).value_or(Call{}).entry.vector <=
        vectors::first_interrupt + inquest.state().m68k.mask) {
        return blame_mask(inquest);
    }
    const Write reason = inquest.latest_origin(reasons_for_parting(inquest, setter));
    // A handler that answers a request also takes the request away, and that is no fault.
    const bool is_own_doing = reason.site && reason.frame == setter.frame && [&] {
        const auto interrupt = interrupt_of(step_of(inquest, reason).site);
        return interrupt && interrupt->serial == interrupt_of(setter).value_or(Call{}).serial;
    }();
    const Write last = inquest.tracer.last_change(holder, inquest.present());
    const bool was_undone = last.site && setter.moment.is_before(last.site->moment) &&
                            last.new_value != signal.new_value;
    if (is_own_doing && was_undone && !was_tested_between(inquest, setter.moment, last.before)) {
        return blame_race(inquest, signal, last);
    }
    // Only a value that the handler has stopped moving, or that was put back, is its to change.
    const bool is_stray = was_undone && last.new_value != signal.old_value;
    if (!reason.happened() || (is_own_doing && is_stray)) {
        return std::nullopt;
    }
    Finding finding{AutopsyKind::HandlerSkips,
                    fmt::format("The interrupt handler no longer reaches {}, which did that.",
                                inquest.inspector().describe(setter.where()))};
    finding.steps.push_back({setter, "It " + inquest.deed_of(signal) + ", for the last time."});
    if (is_own_doing && was_undone && prepares_wait(inquest, step_of(inquest, last).site) &&
        !breaks_habit(inquest.stall,
                      footing_in(inquest.past, inquest.onset.site.moment.run - frames_of_habit),
                      inquest.effort)) {
        finding.steps.push_back(step_of(inquest, reason));
        return finding;
    }
    return inquest.blame(std::move(finding), reason);
}

// The writes before the wait that the values in its first test came from. What a runaway search
// looks for is not at fault.
std::vector<Write> origins_of_test(Inquest& inquest) {
    constexpr int most_steps = 64;
    std::vector<Write> origins;
    const auto test = inquest.onset.first_test
                          ? inquest.past.site_at(Processor::M68k, *inquest.onset.first_test)
                          : std::nullopt;
    std::vector<Write> open = test ? inquest.tracer.writes_of(*test) : std::vector<Write>{};
    for (int step = 0; step < most_steps && !open.empty(); ++step) {
        const Write write = std::move(open.back());
        open.pop_back();
        for (const Input& input : write.inputs) {
            if (input.store == Input::Store::Rom || input.store == Input::Store::Port ||
                input.role == Role::Destination || points_to_stack(input.holder)) {
                continue;
            }
            Write earlier = inquest.tracer.last_write(input.holder, input.moment);
            if (earlier.site && !earlier.site->moment.is_before(inquest.onset.site.moment)) {
                open.push_back(std::move(earlier));
            } else if (inquest.stall.kind != Stall::Kind::Runaway || input.role != Role::Data ||
                       earlier.holder.is_memory()) {
                origins.push_back(inquest.origin_of(input.holder, input.moment));
            }
        }
    }
    std::erase_if(origins, [](const Write& write) { return !write.happened(); });
    std::ranges::stable_sort(origins, [](const Write& left, const Write& right) {
        return right.before.is_before(left.before);
    });
    return origins;
}

std::optional<Finding> blame_list(Inquest& inquest) {
    const Dependence& dependence = inquest.stall.dependence;
    std::vector<Holder> links;
    for (const u32 id : inquest.stall.slice) {
        const Node& node = dependence.nodes[id];
        if (dependence.follows_links(id)) {
            for (const Holder& link : in_memory(dependence.fixed_in(node.sources))) {
                links.push_back(link);
            }
        }
    }
    if (links.empty()) {
        return std::nullopt;
    }
    return inquest.blame(
        {AutopsyKind::CircularList, fmt::format("It follows a ring of {} link{}.", links.size(),
                                                links.size() == 1 ? "" : "s")},
        inquest.latest_origin(links));
}

}  // namespace

Finding blame_awaited_value(Inquest& inquest) {
    const Dependence& dependence = inquest.stall.dependence;
    std::vector<Holder> polled = inquest.polled();
    Slice slice = inquest.stall.slice;
    for (const Place gate : inquest.gates_in(Party::Waiter)) {
        slice.merge(dependence.slice_of(gate));
    }
    std::vector<Holder> awaited = in_memory(dependence.fixed_in(slice));
    for (const Holder& holder : polled) {
        if (auto finding = blame_standing_race(inquest, holder)) {
            return *finding;
        }
    }
    constexpr std::size_t most_followed = 4;
    for (const Holder& holder : awaited) {
        if (std::ranges::find(polled, holder) == polled.end() && polled.size() < most_followed) {
            polled.push_back(holder);
        }
    }
    for (const Holder& holder : polled) {
        if (auto finding = blame_handler(inquest, holder)) {
            return *finding;
        }
    }
    Finding finding{AutopsyKind::NeverWritten, "Nothing that still runs will change it."};
    Write write = inquest.latest_origin(awaited.empty() ? dependence.fixed_in(slice) : awaited);
    inquest.tracer.complete(write);
    const bool is_preparation = write.site && prepares_wait(inquest, *write.site);
    if (write.happened() && !is_preparation) {
        return inquest.blame(std::move(finding), std::move(write));
    }
    if (is_preparation) {
        finding.steps.push_back(step_of(inquest, write));
    }
    Slice gates;
    for (const Place gate : inquest.gates_in(Party::Handler)) {
        gates.merge(dependence.slice_of(gate));
    }
    const std::vector<Holder> reasons = in_memory(dependence.fixed_in(gates));
    if (reasons.empty()) {
        return finding;
    }
    finding.kind = AutopsyKind::HandlerSkips;
    finding.cause = fmt::format("The interrupt handler passes over that because of {}.",
                                holder_text(reasons.front(), inquest.inspector()));
    return inquest.blame(std::move(finding), inquest.latest_origin(reasons));
}

Finding blame_loop(Inquest& inquest) {
    const Stall& stall = inquest.stall;
    if (auto finding = stall.kind == Stall::Kind::Circling ? blame_list(inquest) : std::nullopt) {
        return *finding;
    }
    Finding finding{AutopsyKind::EndlessLoop,
                    "Its values come round again without meeting its exit test."};
    if (stall.kind == Stall::Kind::Overshot) {
        finding = {AutopsyKind::MissedCount, "Its count has missed the one value that ends it."};
    } else if (stall.kind == Stall::Kind::Runaway) {
        finding = {AutopsyKind::MissingTerminator,
                   "It looks for an end mark, and has run past the end of the cartridge."};
    }
    // The loop's own constants are as its author meant them, and a handler's count is only a clock.
    std::optional<Write> suspect;
    std::vector<Write> origins = origins_of_test(inquest);
    const Write meddling = inquest.latest_origin(stall.wait.awaited);
    if (meddling.happened() && inquest.onset.site.moment.is_before(meddling.before)) {
        origins.insert(origins.begin(), meddling);
    }
    for (Write& write : origins) {
        inquest.tracer.complete(write);
        const bool is_innocent =
            write.site &&
            (stall.survey.runs({Party::Handler, write.site->pc}) ||
             (write.kind == Transfer::Kind::Constant && prepares_wait(inquest, *write.site)));
        if (!suspect && !is_innocent) {
            suspect = write;
        } else if (write.site) {
            finding.steps.push_back(step_of(inquest, write));
        }
    }
    if (suspect) {
        return inquest.blame(std::move(finding), *suspect);
    }
    if (inquest.onset.first_test && stall.kind != Stall::Kind::Runaway) {
        finding.culprit = inquest.past.site_at(Processor::M68k, *inquest.onset.first_test);
        finding.deed = "has an exit test that its own constants cannot meet";
    }
    return finding;
}

}  // namespace scarab::debugger::hangs
