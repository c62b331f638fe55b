#include "script/guards.hpp"

#include <algorithm>
#include <utility>

#include "script/patterns.hpp"

namespace scarab::script {

namespace {

// More than fit in a script's memory.
constexpr lua_Integer most_elements = lua_Integer{1} << 26;
constexpr const char* guards_key = "scarab.guards";
constexpr const char* guard_type = "scarab.guard";

// Lua calls no hook in a message handler that a hook has led to, or ever again in a coroutine that
// one has ended. A wait for Scarab passes out through the script's own coroutines.
constexpr std::string_view guarded_functions = R"(
local is_halted, was_ever_halted, is_waiting = ...
local error, type, xpcall = error, type, xpcall
local create, resume, yield, close = coroutine.create, coroutine.resume, coroutine.yield, coroutine.close

function _G.xpcall(work, handler, ...)
    if type(handler) ~= "function" then return xpcall(work, handler, ...) end
    return xpcall(work, function(cause)
        if is_halted() then return cause end
        return handler(cause)
    end, ...)
end

local function pass(thread, ...)
    if not is_waiting() then return ... end
    yield()
    return pass(thread, resume(thread))
end
local function unwrap(thread, ok, ...)
    if ok then return ... end
    if not was_ever_halted() then close(thread) end
    error((...), 0)
end
function coroutine.resume(thread, ...) return pass(thread, resume(thread, ...)) end
function coroutine.wrap(body)
    local thread = create(body)
    return function(...) return unwrap(thread, pass(thread, resume(thread, ...))) end
end
function coroutine.close(thread)
    if was_ever_halted() then return true end
    return close(thread)
end
)";

int tell_if_halted(lua_State* lua) {
    lua_pushboolean(lua, Interpreter::of(lua).is_halted());
    return 1;
}

int tell_if_ever_halted(lua_State* lua) {
    lua_pushboolean(lua, Interpreter::of(lua).was_ever_halted());
    return 1;
}

int tell_if_waiting(lua_State* lua) {
    Interpreter::check(lua);
    bool& is_waiting = Interpreter::of(lua).is_waiting;
    if (is_waiting && lua_isyieldable(lua) == 0) {
        is_waiting = false;
        return luaL_error(lua, "a script cannot wait for the game from here");
    }
    lua_pushboolean(lua, is_waiting);
    return 1;
}

int call_original(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

// Lua calls no hook in a finalizer, but does in a thread that one resumes.
int run_finalizer(lua_State* lua) {
    Interpreter& interpreter = Interpreter::of(lua);
    lua_getiuservalue(lua, 1, 1);
    lua_getfield(lua, LUA_REGISTRYINDEX, guards_key);
    lua_pushvalue(lua, 2);
    lua_pushnil(lua);
    lua_rawset(lua, -3);
    if (interpreter.is_over(nullptr)) {
        return 0;
    }
    lua_State* const thread = lua_newthread(lua);
    if (luaL_getmetafield(lua, 2, "__gc") != LUA_TNIL) {
        lua_pushvalue(lua, 2);
        lua_xmove(lua, thread, 2);
        int results = 0;
        const bool was_waiting = std::exchange(interpreter.is_waiting, false);
        ++interpreter.finalizers_running;
        interpreter.resume(thread, lua, 1, results);
        --interpreter.finalizers_running;
        interpreter.is_waiting = was_waiting;
    }
    return 0;
}

// A table with a finalizer gets a guard that dies with it, and Lua finalizes only the guard.
int guarded_setmetatable(lua_State* lua) {
    lua_settop(lua, std::min(lua_gettop(lua), 2));
    if (!lua_istable(lua, 1) || !lua_istable(lua, 2) ||
        luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) {
        return call_original(lua);
    }
    lua_pushliteral(lua, "__gc");
    lua_pushvalue(lua, 3);
    if (lua_rawget(lua, 2) == LUA_TNIL) {
        return call_original(lua);
    }
    lua_pushvalue(lua, 3);
    lua_pushnil(lua);
    lua_rawset(lua, 2);
    lua_pushvalue(lua, 2);
    lua_setmetatable(lua, 1);
    lua_rawset(lua, 2);

    lua_getfield(lua, LUA_REGISTRYINDEX, guards_key);
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, 3) == LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_newuserdatauv(lua, 0, 1);
        lua_pushvalue(lua, 1);
        lua_setiuservalue(lua, -2, 1);
        luaL_setmetatable(lua, guard_type);
        lua_rawset(lua, 3);
    }
    lua_settop(lua, 1);
    return 1;
}

std::string_view text_argument(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* const text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

bool ends_in_time(lua_State* lua, std::string_view subject, std::string_view pattern, Search kind) {
    return rehearse_search(subject, pattern, kind,
                           [lua] { return Interpreter::of(lua).is_over(lua); });
}

// `start_index` is the argument that says where to start, or 0.
template <Search kind, int start_index, bool may_be_plain = false>
int guarded_search(lua_State* lua) {
    std::string_view subject = text_argument(lua, 1);
    const std::string_view pattern = text_argument(lua, 2);
    const auto size = static_cast<lua_Integer>(subject.size());
    const lua_Integer start = start_index == 0 ? 1 : luaL_optinteger(lua, start_index, 1);
    const auto skipped = std::clamp<lua_Integer>(start < 0 ? size + start : start - 1, 0, size);
    const bool is_plain = may_be_plain && (lua_toboolean(lua, 4) != 0 ||
                                           pattern.find_first_of("^$*+?.([%-") == pattern.npos);
    if (!ends_in_time(lua, subject.substr(skipped), pattern, is_plain ? Search::Plain : kind)) {
        Interpreter::check(lua);
    }
    return call_original(lua);
}

// Nothing, repeated, takes time and no memory.
int guarded_rep(lua_State* lua) {
    if (text_argument(lua, 1).empty() &&
        (lua_isnoneornil(lua, 3) || text_argument(lua, 3).empty())) {
        luaL_checkinteger(lua, 2);
        lua_settop(lua, 1);
        return 1;
    }
    return call_original(lua);
}

void check_span(lua_State* lua, lua_Integer first, lua_Integer last) {
    const auto count = static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first);
    if (last > first && count > most_elements) {
        luaL_error(lua, "too many elements");
    }
    if (last > first && count > 1000) {
        Interpreter::check(lua);
    }
}

int guarded_move(lua_State* lua) {
    check_span(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
    return call_original(lua);
}

// A table can claim any length.
int guarded_by_length(lua_State* lua) {
    if (lua_istable(lua, 1)) {
        check_span(lua, 0, luaL_len(lua, 1));
    }
    return call_original(lua);
}

int guarded_concat(lua_State* lua) {
    check_span(lua, luaL_optinteger(lua, 3, 1), luaL_optinteger(lua, 4, 0));
    return guarded_by_length(lua);
}

int guarded_collection(lua_State* lua) {
    Interpreter::check(lua);
    return call_original(lua);
}

}  // namespace

void wrap_function(lua_State* lua, const char* library, const char* name, lua_CFunction wrapper) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void install_guards(Interpreter& interpreter) {
    lua_State* const lua = interpreter.lua();
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, guards_key);
    luaL_newmetatable(lua, guard_type);
    lua_pushcfunction(lua, run_finalizer);
    lua_setfield(lua, -2, "__gc");
    // A file's finalizer could else be replaced.
    luaL_getmetatable(lua, LUA_FILEHANDLE);
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);

    wrap_function(lua, "_G", "setmetatable", guarded_setmetatable);
    wrap_function(lua, "_G", "collectgarbage", guarded_collection);
    wrap_function(lua, "string", "find", guarded_search<Search::First, 3, true>);
    wrap_function(lua, "string", "match", guarded_search<Search::First, 3>);
    wrap_function(lua, "string", "gmatch", guarded_search<Search::EachUnanchored, 3>);
    wrap_function(lua, "string", "gsub", guarded_search<Search::Each, 0>);
    wrap_function(lua, "string", "rep", guarded_rep);
    wrap_function(lua, "table", "move", guarded_move);
    wrap_function(lua, "table", "concat", guarded_concat);
    for (const char* name : {"insert", "remove", "sort"}) {
        wrap_function(lua, "table", name, guarded_by_length);
    }

    lua_pushcfunction(lua, tell_if_halted);
    lua_pushcfunction(lua, tell_if_ever_halted);
    lua_pushcfunction(lua, tell_if_waiting);
    interpreter.run_own(guarded_functions, 3);
}

}  // namespace scarab::script
