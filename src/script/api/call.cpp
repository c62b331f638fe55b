#include "script/api/call.hpp"

#include <fmt/core.h>

#include <cmath>

#include "player/playhead.hpp"

namespace scarab::script {

namespace {

constexpr int call_waits = -1;
constexpr int call_failed = -2;

struct Binding {
    Script* script;
    int (*run)(Call&);
    int variant;
    Function::Needs needs;
};

Error wrong_argument(lua_State* lua, int index, std::string_view cause) {
    const std::string what = index > 0 ? fmt::format("argument #{}", index) : "table entry";
    return {
        fmt::format("bad {} to '{}' ({})", what, lua_tostring(lua, lua_upvalueindex(2)), cause)};
}

Error wrong_type(lua_State* lua, int index, std::string_view wanted) {
    return wrong_argument(lua, index,
                          fmt::format("{} expected, got {}", wanted, luaL_typename(lua, index)));
}

// Every C++ object ends in here. The message of a failure is left on the stack.
int attempt_call(lua_State* lua, const Binding& binding, std::optional<Wait> waited) {
    try {
        Call call{lua, *binding.script, binding.variant, waited};
        if (binding.needs != Function::Needs::Nothing &&
            call.script.interpreter.finalizers_running > 0) {
            throw Error{"a finalizer may print, but not use the game"};
        }
        return binding.needs == Function::Needs::Rest &&
                       call.session.player().playhead().is_in_run()
                   ? call.wait(Wait::Turn)
                   : binding.run(call);
    } catch (const Error& error) {
        push_value(lua, error.message);
    } catch (const std::exception& error) {
        push_value(lua, error.what());
    }
    return call_failed;
}

int carry_out_call(lua_State* lua, int status, lua_KContext wait) {
    const auto& binding = *static_cast<const Binding*>(lua_touserdata(lua, lua_upvalueindex(1)));
    Interpreter& interpreter = binding.script->interpreter;
    interpreter.check_memory(lua);
    Interpreter::check(lua);
    const bool refused = std::exchange(interpreter.refuses_memory, false);
    const int results = attempt_call(
        lua, binding, status == LUA_YIELD ? std::optional{static_cast<Wait>(wait)} : std::nullopt);
    interpreter.refuses_memory = refused;
    if (interpreter.is_halted()) {
        Interpreter::check(lua);
    }
    if (results == call_failed) {
        luaL_where(lua, 1);
        lua_insert(lua, -2);
        lua_concat(lua, 2);
        return lua_error(lua);
    }
    if (results == call_waits) {
        interpreter.is_waiting = true;
        return lua_yieldk(lua, 0, static_cast<lua_KContext>(binding.script->task().wait),
                          carry_out_call);
    }
    return results;
}

}  // namespace

double Call::number(int index) const {
    int is_number = 0;
    const double value = lua_tonumberx(lua, index, &is_number);
    return is_number != 0 ? value : throw wrong_type(lua, index, "number");
}

s64 Call::integer(int index) const {
    constexpr double farthest = 9e18;
    int is_integer = 0;
    if (const lua_Integer value = lua_tointegerx(lua, index, &is_integer); is_integer != 0) {
        return value;
    }
    const double value = number(index);
    return std::isnan(value) ? 0 : std::llrint(std::clamp(value, -farthest, farthest));
}

s64 Call::integer(int index, s64 lowest, s64 highest) const {
    const s64 value = integer(index);
    if (value < lowest || value > highest) {
        throw wrong_argument(lua, index,
                             fmt::format("{} is not from {} to {}", value, lowest, highest));
    }
    return value;
}

std::string Call::text(int index) const {
    return lua_isstring(lua, index) != 0 ? std::string{text_at(lua, index)}
                                         : throw wrong_type(lua, index, "string");
}

std::string Call::text_or(int index, std::string_view otherwise) const {
    return has(index) ? text(index) : std::string{otherwise};
}

void Call::expect(int index, int type) const {
    if (lua_type(lua, index) != type) {
        throw wrong_type(lua, index, lua_typename(lua, type));
    }
}

int Call::function(int index) const {
    expect(index, LUA_TFUNCTION);
    lua_pushvalue(lua, index);
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

void Call::for_each_entry(int index, const std::function<void()>& visit) const {
    expect(index, LUA_TTABLE);
    const int table = lua_absindex(lua, index);
    const CollectorPause pause{lua};
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        visit();
    }
}

std::filesystem::path Call::file(int index, debugger::FileAccess access) const {
    return or_raise(script.files.admit(text(index), access));
}

int Call::wait(Wait wait) const {
    if (lua_isyieldable(lua) == 0) {
        throw Error{"a script cannot wait for the game from here"};
    }
    script.task().wait = wait;
    return call_waits;
}

void push_function(Script& script, const Function& function) {
    lua_State* const lua = script.interpreter.lua();
    new (lua_newuserdatauv(lua, sizeof(Binding), 0))
        Binding{&script, function.run, function.variant, function.needs};
    push_value(lua, function.name);
    lua_pushcclosure(
        lua, [](lua_State* thread) { return carry_out_call(thread, LUA_OK, 0); }, 2);
}

void define_functions(Script& script, const char* library, const std::vector<Function>& functions) {
    lua_State* const lua = script.interpreter.lua();
    lua_pushglobaltable(lua);
    luaL_getsubtable(lua, -1, library);
    for (const Function& function : functions) {
        push_function(script, function);
        lua_setfield(lua, -2, function.name.c_str());
    }
    lua_pop(lua, 2);
}

}  // namespace scarab::script
