#include "debugger/breakpoints/sentry.hpp"

#include <fmt/core.h>

#include "debugger/breakpoints/marking.hpp"
#include "debugger/places.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

// The part of an access that lies in a watched range, if any does.
std::optional<Event> clipped(Event access, Location landing, const Breakpoint& watch) {
    const u32 first = std::max(landing.address, watch.location->address);
    const u32 end = std::min(landing.address + access.size, watch.location->address + watch.length);
    if (landing.space != watch.location->space || first >= end) {
        return std::nullopt;
    }
    if (end - first < access.size) {
        const unsigned shift = first == landing.address ? 8 : 0;
        access.value = static_cast<u8>(access.value >> shift);
        access.old = static_cast<u8>(access.old >> shift);
        access.size = 1;
    }
    access.where = {landing.space, first};
    return access;
}

// A write to ROM, or to protected save RAM, changes nothing.
bool took_effect(const Event& write, const Machine& machine) {
    const Location last = write.where + (write.size - 1U);
    const auto low_byte = static_cast<u8>(write.value);
    const auto high_byte = static_cast<u8>(write.value >> (8 * (write.size - 1)));
    return peek(machine, last).value_or(low_byte) == low_byte &&
           peek(machine, write.where).value_or(high_byte) == high_byte;
}

std::string access_text(const Event& access, const Inspector& inspector) {
    const int digits = access.size * 2;
    const std::string place = inspector.describe(access.where);
    if (access.direction == Direction::Read) {
        return fmt::format("read ${:0{}X} from {}", access.value, digits, place);
    }
    const std::string text = fmt::format("wrote ${:0{}X} to {}", access.value, digits, place);
    return peek(inspector.machine(), access.where)
               ? fmt::format("{} (it held ${:0{}X})", text, access.old, digits)
               : text;
}

Stop::Reason reason_for(Trigger trigger) {
    switch (trigger) {
        case Trigger::Execute: return Stop::Reason::Breakpoint;
        case Trigger::Catch: return Stop::Reason::Catch;
        default: return Stop::Reason::Watchpoint;
    }
}

}  // namespace

void Sentry::disarm() {
    executions_.clear();
    ranges_.clear();
    catches_.clear();
    catches_warnings_ = false;
}

void Sentry::forget_pending() {
    pending_ = {};
    flaws_.forget_recent();
    warned_.clear();
}

void Sentry::arm(Attention& attention, const Machine& machine) {
    disarm();
    const auto all = breakpoints_.all();
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Breakpoint& breakpoint = all[index];
        const Trigger trigger = breakpoint.spec.trigger;
        if (!breakpoint.spec.enabled || !breakpoint.problem.empty()) {
            continue;
        }
        if (trigger == Trigger::Catch) {
            catches_.push_back(index);
            arm_catch(*breakpoints_.binding(index).event, attention);
        } else if (trigger == Trigger::Execute) {
            executions_.push_back(index);
            mark_execution(attention, breakpoints_.binding(index).executor, *breakpoint.location);
        } else {
            ranges_.push_back(index);
            mark_range(attention, machine, *breakpoint.location, breakpoint.length,
                       trigger == Trigger::Read ? Direction::Read : Direction::Write);
        }
    }
}

void Sentry::arm_catch(const EventFilter& filter, Attention& attention) {
    attention.lines = true;
    if (filter.catches_warnings()) {
        catches_warnings_ = true;
        FlawFinder::mark_ports(attention);
    }
    if (filter.catches_warning(WarningKind::UnwrittenRam)) {
        for (const Processor cpu : all_processors) {
            FlawFinder::mark_ram(attention, cpu);
        }
    }
}

void Sentry::notice(const Event& event, const Inspector& inspector) {
    if (catches_warnings_) {
        if (const auto flaw = flaws_.find(event, inspector)) {
            notice_happening({Happening::Kind::Warning, event, flaw}, inspector);
        }
    }
    if (event.kind == Event::Kind::Dma) {
        dma_starter_ = instruction_behind(event.actor, inspector.machine());
    }
    if (event.kind == Event::Kind::Instruction) {
        notice_execution(event, inspector);
    } else if (event.kind == Event::Kind::Done) {
        std::vector<Candidate>& pending = pending_[processor_of(event.actor)];
        for (const Candidate& candidate : pending) {
            judge(candidate, inspector);
        }
        pending.clear();
    } else if (const auto happening = happening_of(event)) {
        notice_happening(*happening, inspector);
    } else if (!ranges_.empty()) {
        for (const auto find : {landing_of, banked_address_of}) {
            if (const auto place = find(event, inspector.machine())) {
                notice_access(event, *place, inspector);
            }
        }
        if (const auto access = eeprom_access_of(event, inspector.machine())) {
            notice_access(*access, access->where, inspector);
        }
    }
}

void Sentry::flowed(Processor cpu, const FlowEvent& event, const Inspector& inspector) {
    if (const auto happening = happening_of(cpu, event)) {
        notice_happening(*happening, inspector);
    }
}

void Sentry::notice_execution(const Event& event, const Inspector& inspector) {
    if (executions_.empty()) {
        return;
    }
    const Location where = code_location(inspector.machine(), event.where);
    for (const std::size_t index : executions_) {
        if (const Breakpoint& breakpoint = breakpoints_.all()[index];
            breakpoint.location == where) {
            judge({{breakpoint.id, event, event.where.address}}, inspector);
        }
    }
}

void Sentry::notice_access(const Event& event, Location landing, const Inspector& inspector) {
    const Machine& machine = inspector.machine();
    for (const std::size_t index : ranges_) {
        const Breakpoint& watch = breakpoints_.all()[index];
        const auto access = clipped(event, landing, watch);
        const Trigger trigger = watch.spec.trigger;
        if (!access || (trigger == Trigger::Read) != (event.direction == Direction::Read) ||
            (trigger == Trigger::Change && !took_effect(*access, machine))) {
            continue;
        }
        const Candidate candidate{{watch.id, *access, instruction_behind(event.actor, machine)}};
        if (event.actor == Actor::Dma) {
            judge(candidate, inspector);
        } else {
            defer(candidate);
        }
    }
}

void Sentry::notice_happening(const Happening& happening, const Inspector& inspector) {
    for (const std::size_t index : catches_) {
        const auto caught = breakpoints_.binding(index).event->match(happening);
        if (!caught) {
            continue;
        }
        const Candidate candidate{{breakpoints_.all()[index].id, caught->event,
                                   instruction_behind(caught->event.actor, inspector.machine())},
                                  caught};
        if (caught->event.kind == Event::Kind::Line || caught->event.kind == Event::Kind::Dma) {
            judge(candidate, inspector);
        } else {
            defer(candidate);
        }
    }
}

void Sentry::defer(const Candidate& candidate) {
    const Hit& hit = candidate.hit;
    std::vector<Candidate>& pending = pending_[processor_of(hit.event.actor)];
    for (Candidate& earlier : pending) {
        if (!candidate.caught && earlier.hit.breakpoint == hit.breakpoint &&
            join_accesses(earlier.hit.event, hit.event)) {
            return;
        }
    }
    pending.push_back(candidate);
}

void Sentry::judge(const Candidate& candidate, const Inspector& inspector) {
    // It may have been changed or removed while the machine stood inside the instruction.
    const auto index = breakpoints_.index_of(candidate.hit.breakpoint);
    if (!index) {
        return;
    }
    const Breakpoint& breakpoint = breakpoints_.all()[*index];
    const Binding& binding = breakpoints_.binding(*index);
    const Event& event = candidate.hit.event;
    if (!breakpoint.spec.enabled ||
        (breakpoint.spec.trigger == Trigger::Change && event.value == event.old)) {
        return;
    }

    const HitFacts facts{breakpoints_.count_pass(*index), event.where.address, event.value,
                         event.old};
    const auto holds =
        binding.condition ? binding.condition->evaluate(inspector, facts) : Result<s64>{1};
    if ((holds && *holds == 0) || is_repeated_warning(candidate) ||
        breakpoints_.count_hit(*index) < breakpoint.spec.from_hit) {
        return;
    }
    if (binding.message && holds) {
        log_.add(LogEntry::Source::Breakpoint, inspector.machine().state().schedule.frame,
                 binding.message->fill(inspector, facts));
        return;
    }

    if (found_.hits.empty()) {
        found_.reason = reason_for(breakpoint.spec.trigger);
        found_.cpu = processor_of(event.actor);
    }
    found_.hits.push_back(candidate.hit);
    found_.details.push_back(sentence(candidate, breakpoint, inspector));
    if (!holds) {
        found_.details.push_back(fmt::format("Its condition failed: {}.", holds.error().message));
    }
}

// The two halves of a long access are never two warnings.
bool Sentry::is_repeated_warning(const Candidate& candidate) {
    if (!candidate.caught || !candidate.caught->flaw) {
        return false;
    }
    const Hit& hit = candidate.hit;
    if (search_ == Search::Backwards && !has_hits()) {
        warned_.clear();
    }
    return !warned_
                .emplace(hit.breakpoint, candidate.caught->flaw->kind, hit.event.actor,
                         hit.instruction)
                .second;
}

u32 Sentry::instruction_behind(Actor actor, const Machine& machine) const {
    return actor == Actor::Dma ? dma_starter_ : machine.pc(processor_of(actor));
}

std::string Sentry::sentence(const Candidate& candidate, const Breakpoint& breakpoint,
                             const Inspector& inspector) const {
    const Event& event = candidate.hit.event;
    const Location culprit{space_of(processor_of(event.actor)), candidate.hit.instruction};
    if (candidate.caught) {
        return fmt::format("Catch {}: {}.", breakpoint.id,
                           describe(*candidate.caught, culprit, inspector));
    }
    if (event.kind == Event::Kind::Instruction) {
        return search_ == Search::Backwards
                   ? fmt::format("Breakpoint {}.", breakpoint.id)
                   : fmt::format("Breakpoint {}, hit {}.", breakpoint.id, breakpoint.hits);
    }
    return fmt::format("Watchpoint {}: {}{} {}.", breakpoint.id,
                       event.actor == Actor::Dma ? "the DMA started by " : "",
                       inspector.describe(culprit), access_text(event, inspector));
}

}  // namespace scarab::debugger
