// `event`.
#include "base/text.hpp"
#include "debugger/places.hpp"
#include "script/api/api.hpp"
#include "script/api/domains.hpp"

namespace scarab::script {

namespace {

// Beside a `Direction`, for a function that takes no address.
constexpr int anywhere_bit = 4;

int give_callback_id(const Call& call, Callback callback) {
    return call.give(std::to_string(or_raise(call.script.add_callback(std::move(callback)))));
}

int add_event_callback(Call& call) {
    const std::string name = call.text_or(2, "");
    return give_callback_id(call, {static_cast<Occasion>(call.variant), call.function(1), name});
}

// The function, an address, a name, a scope and a length.
int add_hook_callback(Call& call) {
    const bool is_anywhere = (call.variant & anywhere_bit) != 0;
    const int name_index = is_anywhere ? 2 : 3;
    call.expect(1, LUA_TFUNCTION);
    const std::string name = call.text_or(name_index, "");
    const Domain* const named = domain_argument(call, name_index + 1);
    const Domain* const domain = named != nullptr ? named : all_domains().data();

    debugger::Hook hook{static_cast<Direction>(call.variant & ~anywhere_bit), domain->space, {}};
    const bool executes = hook.direction == Direction::Fetch;
    const debugger::Inspector inspector = call.session.inspector();
    Location where = domain->place_of(0);
    if (!is_anywhere && (executes || call.has(2))) {
        where = place_at(call, 2, named);
        const bool is_label = lua_isnumber(call.lua, 2) == 0;
        hook = {hook.direction, where.space, where.address,
                call.has(5) ? static_cast<u32>(call.integer(5, 1, 1 << 24))
                : is_label  ? debugger::usual_length(where, inspector)
                            : 1};
        or_raise(debugger::check_range(inspector.machine(), where, hook.length));
    } else if (!executes && domain->kind != Domain::Kind::Space) {
        hook = {hook.direction, where.space, where.address, domain->size(call.session)};
    }
    if (executes && where.space != Space::M68k && where.space != Space::Z80) {
        throw Error{"no code runs there"};
    }
    if (inspector.size_of(where.space) == 0) {
        throw Error{"the cartridge has no save RAM"};
    }
    return give_callback_id(call,
                            {Occasion::Hook, call.function(1), name, call.session.add_hook(hook)});
}

int unregister_by_id(Call& call) {
    const auto id = whole_number<int>(call.text(1));
    return call.give(id && call.script.remove_callback(*id));
}

int unregister_by_name(Call& call) {
    const std::string name = call.text(1);
    for (const auto& [id, callback] : call.script.callbacks()) {
        if (callback.name == name) {
            return call.give(call.script.remove_callback(id));
        }
    }
    return call.give(false);
}

int tell_of_parameters(Call& call) {
    return call.give(call.text_or(1, "") == "memory");
}

}  // namespace

void define_events(Script& script) {
    const auto on = [](const char* name, Occasion occasion) {
        return Function{name, add_event_callback, static_cast<int>(occasion)};
    };
    const auto hooked = [](const char* name, Direction direction, int bits = 0) {
        return Function{name, add_hook_callback, static_cast<int>(direction) | bits};
    };
    define_functions(
        script, "event",
        {on("onframestart", Occasion::FrameStart), on("onframeend", Occasion::FrameEnd),
         on("onloadstate", Occasion::StateLoaded), on("onsavestate", Occasion::StateSaved),
         on("onexit", Occasion::Exit), on("onconsoleclose", Occasion::Exit),
         hooked("on_bus_exec", Direction::Fetch), hooked("onmemoryexecute", Direction::Fetch),
         hooked("on_bus_exec_any", Direction::Fetch, anywhere_bit),
         hooked("onmemoryexecuteany", Direction::Fetch, anywhere_bit),
         hooked("on_bus_read", Direction::Read), hooked("onmemoryread", Direction::Read),
         hooked("on_bus_write", Direction::Write), hooked("onmemorywrite", Direction::Write),
         Function{"unregisterbyid", unregister_by_id},
         Function{"unregisterbyname", unregister_by_name},
         Function{"can_use_callback_params", tell_of_parameters}});
    script.interpreter.run_own("event.availableScopes = memory.getmemorydomainlist", 0);
}

}  // namespace scarab::script
