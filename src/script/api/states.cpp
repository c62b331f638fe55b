// `savestate` and `memorysavestate`.
#include "player/state_slots.hpp"
#include "script/api/api.hpp"
#include "script/api/call.hpp"

namespace scarab::script {

namespace {

using debugger::FileAccess;

// They are strings of the script's, so that its memory limit counts them.
constexpr std::string_view memory_state_functions = R"(
local save, load = ...
local states, count = {}, 0
memorysavestate = {}
function memorysavestate.savecorestate()
    count = count + 1
    local id = "state " .. count
    states[id] = save()
    return id
end
function memorysavestate.loadcorestate(id)
    load(states[id] or error("there is no such state in memory", 2))
end
function memorysavestate.removestate(id) states[id] = nil end
function memorysavestate.clearstatesfrommemory() states = {} end
)";

// The window shows all but BizHawk's tenth.
constexpr s64 last_slot = 10;

StateSlots slots_for(const Call& call) {
    return StateSlots{call.host.options.states_folder / call.session.player().shelf()};
}

int save_to_file(Call& call) {
    or_raise(call.session.save_state(call.file(1, FileAccess::Write)));
    return call.give(true);
}

int save_to_numbered_slot(Call& call) {
    const auto slot = static_cast<int>(call.integer(1, 0, last_slot));
    or_raise(slots_for(call).store(slot, call.session.player().state()));
    call.host.state_saved(slots_for(call).file(slot).string());
    return call.give(true);
}

int load_if_possible(const Call& call, const Result<std::filesystem::path>& file) {
    or_raise(call.host.take_helm());
    const Result<> loaded = file ? call.session.load_state(*file, false) : file.error();
    if (!loaded) {
        call.warn(loaded.error().message);
    }
    return call.give(static_cast<bool>(loaded));
}

int load_from_file(Call& call) {
    return load_if_possible(call, call.script.files.admit(call.text(1), FileAccess::Read));
}

int load_from_numbered_slot(Call& call) {
    return load_if_possible(call,
                            slots_for(call).file(static_cast<int>(call.integer(1, 0, last_slot))));
}

int save_to_string(Call& call) {
    return call.give(text_of(call.session.player().state()));
}

int load_from_string(Call& call) {
    const std::span<const u8> bytes = bytes_of(text_at(call.lua, 1));
    or_raise(call.host.take_helm());
    or_raise(call.session.restore_state({bytes.begin(), bytes.end()}));
    call.host.forget_edits();
    return 0;
}

}  // namespace

void define_states(Script& script) {
    constexpr auto rest = Function::Needs::Rest;
    define_functions(script, "savestate",
                     {{"save", save_to_file, 0, rest},
                      {"load", load_from_file, 0, rest},
                      {"saveslot", save_to_numbered_slot, 0, rest},
                      {"loadslot", load_from_numbered_slot, 0, rest}});
    push_function(script, {"savecorestate", save_to_string, 0, rest});
    push_function(script, {"loadcorestate", load_from_string, 0, rest});
    script.interpreter.run_own(memory_state_functions, 2);
}

}  // namespace scarab::script
