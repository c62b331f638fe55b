#include "debugger/breakpoints/breakpoint_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/places.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::debugger {

namespace {

// No routine is here, so no local label is in scope.
constexpr Location outside_every_routine{Space::Vram, 0};

// An address that has been placed once must not come to mean a local of wherever the game stands.
ParseContext as_stored(const BreakpointSpec& spec, const Inspector& inspector) {
    return {inspector, spec.cpu, outside_every_routine};
}

Result<> place_execution(Breakpoint& breakpoint, Binding& binding, Location where,
                         const Inspector& inspector) {
    const auto executor = executor_of(where);
    if (!executor) {
        return executor.error();
    }
    binding.executor = *executor;
    breakpoint.location = code_location(inspector.machine(), where);
    return {};
}

Result<> place_range(Breakpoint& breakpoint, const Address& address, const Inspector& inspector) {
    const Location start = watched_location(inspector.machine(), address.where);
    const u32 wanted = breakpoint.spec.length != 0 ? breakpoint.spec.length : address.size;
    const u32 length = wanted != 0 ? wanted : usual_length(start, inspector);
    if (auto inside = check_range(inspector.machine(), start, length); !inside) {
        return inside;
    }
    breakpoint.location = start;
    breakpoint.length = length;
    return {};
}

// Also makes the address one that means the same at any later time.
Result<> place(Breakpoint& breakpoint, Binding& binding, const ParseContext& context) {
    BreakpointSpec& spec = breakpoint.spec;
    const auto address = parse_address(spec.where, context);
    if (!address) {
        return address.error();
    }
    const std::string written = spec.where;
    if (!address->fixed) {
        spec.where = spec.trigger == Trigger::Execute
                         ? lasting_address(address->where, context.inspector)
                         : address_text(address->where);
    } else if (const auto elsewhere = parse_address(spec.where, as_stored(spec, context.inspector));
               !elsewhere || elsewhere->where != address->where) {
        spec.where = lasting_address(address->where, context.inspector);
    }
    if (spec.where != written && spec.length == 0) {
        spec.length = address->size;
    }
    return spec.trigger == Trigger::Execute
               ? place_execution(breakpoint, binding, address->where, context.inspector)
               : place_range(breakpoint, *address, context.inspector);
}

Result<Binding> bind_texts(Breakpoint& breakpoint, const ParseContext& of_address) {
    const BreakpointSpec& spec = breakpoint.spec;
    breakpoint.location.reset();
    breakpoint.length = 1;
    breakpoint.problem.clear();
    if (!symbol_words::is_utf8(fmt::format("{} {} {}", spec.where, spec.condition, spec.message))) {
        return Error{"a breakpoint's address, condition and message must be UTF-8 text"};
    }
    if (spec.from_hit < 1) {
        return Error{"hits are counted from 1"};
    }

    Binding binding;
    ParseContext context{of_address.inspector, spec.cpu};
    if (spec.trigger == Trigger::Catch) {
        const auto event = EventFilter::parse(spec.where, context);
        if (!event) {
            return event.error();
        }
        binding.event = *event;
    } else if (const auto placed = place(breakpoint, binding, of_address); !placed) {
        return placed.error();
    }

    context.in_breakpoint = true;
    if (spec.trigger == Trigger::Execute) {
        context.cpu = binding.executor;
        context.scope = breakpoint.location;
    }
    if (!trimmed(spec.condition).empty()) {
        const auto condition = Expression::parse(spec.condition, context);
        if (!condition) {
            return condition.error();
        }
        binding.condition = *condition;
    }
    if (!spec.message.empty()) {
        const auto message = Message::parse(spec.message, context);
        if (!message) {
            return message.error();
        }
        binding.message = *message;
    }
    return binding;
}

Error no_such_breakpoint(int id) {
    return {fmt::format("there is no breakpoint {}", id)};
}

}  // namespace

Result<int> BreakpointList::add(const BreakpointSpec& spec, const Inspector& inspector,
                                const std::vector<CFrame>& frames) {
    if (breakpoints_.size() >= capacity) {
        return Error{fmt::format("there can be no more than {} breakpoints", capacity)};
    }
    Breakpoint breakpoint;
    breakpoint.spec = spec;
    auto binding =
        bind_texts(breakpoint, {.inspector = inspector, .cpu = spec.cpu, .frames = &frames});
    if (!binding) {
        return binding.error();
    }
    breakpoint.id = ++last_id_;
    breakpoints_.push_back(std::move(breakpoint));
    bindings_.push_back(std::move(*binding));
    return last_id_;
}

Result<> BreakpointList::change(int id, const BreakpointSpec& spec, const Inspector& inspector) {
    const auto index = index_of(id);
    if (!index) {
        return no_such_breakpoint(id);
    }
    Breakpoint changed = breakpoints_[*index];
    changed.spec.enabled = spec.enabled;
    if (changed.spec != spec) {
        const bool is_moved = changed.spec.where != spec.where;
        changed.spec = spec;
        auto binding = bind_texts(
            changed, is_moved ? ParseContext{inspector, spec.cpu} : as_stored(spec, inspector));
        if (!binding) {
            return binding.error();
        }
        bindings_[*index] = std::move(*binding);
    }
    breakpoints_[*index] = std::move(changed);
    return {};
}

Result<> BreakpointList::remove(int id) {
    const auto index = index_of(id);
    if (!index) {
        return no_such_breakpoint(id);
    }
    breakpoints_.erase(breakpoints_.begin() + static_cast<std::ptrdiff_t>(*index));
    bindings_.erase(bindings_.begin() + static_cast<std::ptrdiff_t>(*index));
    return {};
}

void BreakpointList::adopt(const BreakpointSpec& spec, const Inspector& inspector) {
    Breakpoint& breakpoint = breakpoints_.emplace_back();
    breakpoint.id = ++last_id_;
    breakpoint.spec = spec;
    bindings_.emplace_back();
    bind_or_note_problem(breakpoints_.size() - 1, inspector);
}

void BreakpointList::bind_or_note_problem(std::size_t index, const Inspector& inspector) {
    Breakpoint& breakpoint = breakpoints_[index];
    if (auto binding = bind_texts(breakpoint, as_stored(breakpoint.spec, inspector))) {
        bindings_[index] = std::move(*binding);
    } else {
        breakpoint.problem = binding.error().message;
    }
}

void BreakpointList::bind_again(const Inspector& inspector) {
    for (std::size_t index = 0; index < breakpoints_.size(); ++index) {
        bind_or_note_problem(index, inspector);
    }
}

void BreakpointList::bind_again_in_place(const Inspector& inspector) {
    for (std::size_t index = 0; index < breakpoints_.size(); ++index) {
        Breakpoint& breakpoint = breakpoints_[index];
        const std::optional<Location> before = breakpoint.location;
        const u32 length_before = breakpoint.length;
        bind_or_note_problem(index, inspector);
        if (before && !breakpoint.location) {
            breakpoint.spec.where = lasting_address(*before, inspector);
            breakpoint.spec.length =
                breakpoint.spec.trigger == Trigger::Execute ? 0 : length_before;
            bind_or_note_problem(index, inspector);
        }
    }
}

std::optional<std::size_t> BreakpointList::index_of(int id) const {
    const auto found = std::ranges::find(breakpoints_, id, &Breakpoint::id);
    return found != breakpoints_.end() ? std::optional<std::size_t>{found - breakpoints_.begin()}
                                       : std::nullopt;
}

void BreakpointList::forget_hits() {
    for (Breakpoint& breakpoint : breakpoints_) {
        breakpoint.passes = breakpoint.hits = 0;
    }
}

}  // namespace scarab::debugger
