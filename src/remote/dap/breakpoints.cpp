#include "remote/dap/breakpoints.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "debugger/breakpoints/breakpoint_list.hpp"
#include "debugger/places.hpp"
#include "remote/dap/code.hpp"

namespace scarab::remote::dap {

using debugger::BreakpointSpec;
using debugger::Trigger;
using Specs = std::vector<BreakpointSpec>;

namespace {

struct Filter {
    std::string_view name;
    std::string_view label;
    std::string_view description;
    bool is_catch;  // of that name; the others are on at first
};

constexpr std::array filters{
    Filter{"crash", "Crashes", "Stop at the last sane instruction, with the autopsy", false},
    Filter{"hang", "Hangs", "Stop a few seconds into a wait that cannot end", false},
    Filter{"exception", "All exceptions", "Stop at any exception of the 68000 but an interrupt",
           true},
    Filter{"warning", "Hardware warnings", "Stop at what would fail on a real console", true},
};

// "5" and ">= 5" stop from the fifth hit on.
Result<s64> first_stopping_hit(std::string_view condition) {
    condition = trimmed(condition);
    const std::size_t sign = condition.starts_with(">=") ? 2 : condition.starts_with('>') ? 1 : 0;
    const auto number = whole_number<s32>(trimmed(condition.substr(sign)));
    if (!number && !condition.empty()) {
        return Error{R"(a hit count is such as "5" or "> 5"; a condition can use "hits" for more)"};
    }
    return s64{number.value_or(1)} + (sign == 1 ? 1 : 0);
}

BreakpointSpec execution_at(Location where) {
    BreakpointSpec spec;
    spec.where = debugger::address_text(where);
    return spec;
}

// A `dataId` is "ADDRESS/LENGTH", by a label where there is one, so that it follows a rebuild.
Result<Specs> watches_for(const Json& asked) {
    const auto id = asked.at("dataId").get<std::string>();
    const std::size_t slash = id.rfind('/');
    const auto length = whole_number<u32>(id.substr(slash + 1));
    if (slash == std::string::npos || !length) {
        return Error{quoted_excerpt(id) + " is not from dataBreakpointInfo"};
    }
    const auto access = member_or<std::string>(asked, "accessType", "write");
    BreakpointSpec spec;
    spec.where = id.substr(0, slash);
    spec.length = *length;
    // Editors offer "write" as "Break on Value Change".
    spec.trigger = access == "write" ? Trigger::Change : Trigger::Read;
    Specs specs{spec};
    if (access == "readWrite") {
        specs.emplace_back(spec).trigger = Trigger::Write;
    }
    return specs;
}

Result<Specs> catches_for(const std::string& name) {
    const auto* const filter = std::ranges::find(filters, name, &Filter::name);
    if (filter == filters.end()) {
        return Error{"there is no filter " + quoted_excerpt(name)};
    }
    BreakpointSpec spec;
    spec.trigger = Trigger::Catch;
    spec.where = name;
    return filter->is_catch ? Specs{spec} : Specs{};
}

Json asked_for(Breakpoints::Kind kind, const Json& arguments) {
    const bool is_filters = kind == Breakpoints::Kind::Exception;
    if (!is_filters && arguments.contains("breakpoints")) {
        return member_or(arguments, "breakpoints", Json::array());
    }
    // "lines" is the older form.
    Json asked = Json::array();
    for (const Json& each : member_or(arguments, is_filters ? "filters" : "lines", Json::array())) {
        asked.push_back(Json{{is_filters ? "name" : "line", each}});
    }
    return asked;
}

}  // namespace

Json Breakpoints::exception_filters() {
    Json all = Json::array();
    for (const Filter& filter : filters) {
        all.push_back(Json{{"filter", filter.name},
                           {"label", filter.label},
                           {"description", filter.description},
                           {"default", !filter.is_catch}});
    }
    return all;
}

Json Breakpoints::data_info(const debugger::Session& session,
                            const Result<debugger::Variable>& variable, const Json& arguments) {
    const auto refusal = [](const std::string& why) {
        return Json{{"dataId", nullptr}, {"description", why}};
    };
    if (!variable) {
        return refusal(variable.error().message);
    }
    std::optional<Location> where = variable->location;
    if (member_or(arguments, "asAddress", false) && variable->number) {
        where = {Space::M68k, bits<23, 0>(*variable->number)};
    }
    if (!where) {
        return refusal("it is not in memory");
    }
    const auto length = member_or<u32>(arguments, "bytes", std::max(variable->size, 1U));
    const std::string address = debugger::lasting_address(*where, session.inspector());
    return {{"dataId", fmt::format("{}/{}", address, length)},
            {"description",
             fmt::format("{} at {}", variable->expression, debugger::address_text(*where))},
            {"accessTypes", {"read", "write", "readWrite"}},
            {"canPersist", false}};
}

Json Breakpoints::set(Kind kind, const Json& arguments, Debuggee* game) {
    std::string file;
    if (kind == Kind::Line) {
        const Json& source = arguments.at("source");
        file = member_or(source, "path", text_member(source, "name"));
    }
    const Json asked = asked_for(kind, arguments);
    has_filters_ |= kind == Kind::Exception;

    const auto replaced = std::stable_partition(
        wishes_.begin(), wishes_.end(),
        [&](const Wish& wish) { return wish.kind != kind || wish.file != file; });
    std::vector<Wish> old{replaced, wishes_.end()};
    wishes_.erase(replaced, wishes_.end());
    Json states = Json::array();
    for (const Json& each : asked) {
        if (wishes_.size() >= debugger::BreakpointList::capacity) {
            states.push_back(
                Json{{"verified", false}, {"message", "there are too many breakpoints"}});
            continue;
        }
        // One that stays keeps its number, and so its count of hits.
        const auto same = std::ranges::find(old, each, &Wish::asked);
        Wish& wish =
            wishes_.emplace_back(Wish{kind, file, each, same != old.end() ? same->id : ++last_id_});
        if (same != old.end()) {
            old.erase(same);
        }
        states.push_back(wish.told = place(wish, game));
    }
    for (const Wish& wish : old) {
        if (game != nullptr) {
            game->breakpoints.remove(wish.id);
        }
    }
    return {{"breakpoints", std::move(states)}};
}

std::vector<Json> Breakpoints::place_anew(Debuggee& game) {
    std::vector<Json> changed;
    for (Wish& wish : wishes_) {
        if (Json state = place(wish, &game); state != wish.told) {
            changed.push_back(wish.told = std::move(state));
        }
    }
    return changed;
}

void Breakpoints::explain(const debugger::Stop& stop, const Debuggee& game, Json& event) const {
    constexpr std::array reasons{"breakpoint", "function breakpoint", "instruction breakpoint",
                                 "data breakpoint", "exception"};
    for (const Wish& wish : wishes_) {
        if (std::ranges::any_of(stop.hits, [&](const debugger::Hit& hit) {
                return game.breakpoints.key_of(hit) == static_cast<u64>(wish.id);
            })) {
            event["reason"] = reasons[static_cast<unsigned>(wish.kind)];
            event["hitBreakpointIds"].push_back(wish.id);
        }
    }
}

bool Breakpoints::stops_at(std::string_view filter) const {
    return !has_filters_ || std::ranges::any_of(wishes_, [&](const Wish& wish) {
        return wish.kind == Kind::Exception && wish.asked["name"] == filter;
    });
}

Json Breakpoints::place(const Wish& wish, Debuggee* game) const {
    Json state{{"id", wish.id}, {"verified", false}};
    if (game == nullptr) {
        state.update({{"reason", "pending"}, {"message", "no game is being debugged"}});
        return state;
    }
    Result<> placed;
    try {
        auto specs = specs_for(wish, game->session, state);
        const auto from_hit = first_stopping_hit(text_member(wish.asked, "hitCondition"));
        if (specs && from_hit) {
            for (BreakpointSpec& spec : *specs) {
                spec.condition = text_member(wish.asked, "condition");
                spec.message = text_member(wish.asked, "logMessage");
                spec.from_hit = *from_hit;
            }
            placed = game->breakpoints.place(wish.id, std::move(*specs));
        } else {
            placed = specs ? from_hit.error() : specs.error();
        }
    } catch (const Json::exception& malformed) {
        placed = Error{malformed.what()};
    }
    state["verified"] = static_cast<bool>(placed);
    if (!placed) {
        game->breakpoints.remove(wish.id);
        state.update({{"reason", "failed"}, {"message", placed.error().message}});
    }
    return state;
}

// It adds the place in the source to `state`.
Result<Specs> Breakpoints::specs_for(const Wish& wish, const debugger::Session& session,
                                     Json& state) const {
    const debugger::SourceMap& sources = session.symbols().sources();
    std::vector<Location> starts;
    std::optional<debugger::SourcePosition> position;
    switch (wish.kind) {
        case Kind::Data: return watches_for(wish.asked);
        case Kind::Exception: return catches_for(wish.asked.at("name"));
        case Kind::Instruction: {
            const auto start = Reference::in(wish.asked, "instructionReference");
            if (!start) {
                return start.error();
            }
            return Specs{execution_at({start->space, static_cast<u32>(start->address)})};
        }
        case Kind::Function: {
            const auto entry = session.locate(wish.asked.at("name").get<std::string>());
            if (!entry) {
                return entry.error();
            }
            starts = {*entry};
            break;
        }
        case Kind::Line: {
            const s64 line = s64{wish.asked.at("line").get<s32>()} + 1 - client_.first_line;
            const auto places = sources.locate_all(wish.file, static_cast<int>(line));
            if (!places) {
                return places.error();
            }
            starts = places->starts;
            position = places->position;
            break;
        }
    }
    Specs specs;
    for (const Location start : starts) {
        const Location body = debugger::after_prologue(session.symbols(), start);
        if (specs.empty() && (body != start || !position)) {
            position = sources.position_of(body);
        }
        if (std::ranges::find(specs, execution_at(body)) == specs.end()) {
            specs.push_back(execution_at(body));
        }
    }
    if (position) {
        state["source"] = source_json(sources, position->file);
        state["line"] = client_.line_for_it(position->line);
    }
    return specs;
}

}  // namespace scarab::remote::dap
