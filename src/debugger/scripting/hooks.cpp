#include "debugger/scripting/hooks.hpp"

#include <algorithm>

#include "debugger/breakpoints/marking.hpp"
#include "debugger/places.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

// So that both halves of a long access are seen when one touches the range.
constexpr u32 hook_margin = 3;

void mark_hooked_range(Attention& attention, const Machine& machine, const Hook& hook) {
    const u32 size = size_of(machine, hook.space);
    const u32 first = hook.address.value_or(0);
    const u32 length = hook.address ? hook.length : size;
    const u32 end = std::min(first + length + hook_margin, size);
    const u32 before = std::min(first, hook_margin);
    // Each alone, since the margin may lie in another kind of memory.
    if (before > 0) {
        mark_range(attention, machine, {hook.space, first - before}, before, hook.direction);
    }
    mark_range(attention, machine, {hook.space, first}, end - first, hook.direction);
}

}  // namespace

int Hooks::add(Hook hook, const Machine& machine) {
    if (hook.address) {
        const auto plain = hook.direction == Direction::Fetch ? code_location : watched_location;
        const Location where = plain(machine, {hook.space, *hook.address});
        hook.space = where.space;
        hook.address = where.address;
    }
    count(hook, 1);
    hooks_[++last_id_] = hook;
    return last_id_;
}

void Hooks::remove(int id) {
    if (const auto removed = hooks_.extract(id)) {
        count(removed.mapped(), -1);
    }
    if (of_accesses_ == 0) {
        forget_pending();
    }
}

void Hooks::count(const Hook& hook, int change) {
    if (hook.direction != Direction::Fetch) {
        of_accesses_ += change;
    } else if (!hook.address) {
        of_all_instructions_[processor_in(hook.space)] += change;
    }
}

void Hooks::arm(Attention& attention, const Machine& machine) const {
    for (const auto& [id, hook] : hooks_) {
        const Processor cpu = processor_in(hook.space);
        if (hook.direction == Direction::Fetch) {
            if (hook.address) {
                mark_execution(attention, cpu, {hook.space, *hook.address});
            }
        } else if (!hook.address && hook.space == space_of(cpu)) {
            attention.buses[cpu].every_cycle = true;
        } else {
            mark_hooked_range(attention, machine, hook);
        }
    }
}

const std::vector<HookHit>& Hooks::hits_at(const Event& event, const Machine& machine) {
    hits_.clear();
    if (event.kind == Event::Kind::Instruction) {
        match_execution(event, machine);
    } else if (event.kind == Event::Kind::Done) {
        std::vector<HookHit>& pending = pending_[processor_of(event.actor)];
        for (const HookHit& access : pending) {
            match_access(access);
        }
        pending.clear();
    } else if (event.kind == Event::Kind::Dma) {
        dma_starter_ = machine.pc(processor_of(event.actor));
    } else if (of_accesses_ > 0) {
        for (const auto find : {landing_of, banked_address_of}) {
            if (const auto place = find(event, machine)) {
                notice_access(event, *place, machine);
            }
        }
        if (const auto access = eeprom_access_of(event, machine)) {
            notice_access(*access, access->where, machine);
        }
    }
    return hits_;
}

void Hooks::notice_access(Event access, Location landing, const Machine& machine) {
    access.where = landing;
    if (access.actor == Actor::Dma) {
        match_access({0, access, dma_starter_});
        return;
    }
    const Processor cpu = processor_of(access.actor);
    for (HookHit& earlier : pending_[cpu]) {
        if (join_accesses(earlier.event, access)) {
            return;
        }
    }
    pending_[cpu].push_back({0, access, machine.pc(cpu)});
}

void Hooks::match_execution(const Event& event, const Machine& machine) {
    const Location where = code_location(machine, event.where);
    for (const auto& [id, hook] : hooks_) {
        if (hook.direction == Direction::Fetch &&
            (hook.address ? where == Location{hook.space, *hook.address}
                          : event.where.space == hook.space)) {
            hits_.push_back({id, event, event.where.address});
        }
    }
}

void Hooks::match_access(const HookHit& access) {
    const Event& event = access.event;
    for (const auto& [id, hook] : hooks_) {
        if (hook.direction == event.direction && hook.space == event.where.space &&
            (!hook.address || (event.where.address < *hook.address + hook.length &&
                               *hook.address < event.where.address + event.size))) {
            hits_.push_back({id, event, access.instruction});
        }
    }
}

}  // namespace scarab::debugger
