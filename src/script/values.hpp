// Between Lua's values and C++'s. Nothing here runs a metamethod.
#pragma once

#include <concepts>
#include <lua.hpp>
#include <string>
#include <string_view>

namespace scarab::script {

inline void push_value(lua_State* lua, bool truth) {
    lua_pushboolean(lua, static_cast<int>(truth));
}
void push_value(lua_State* lua, std::integral auto number) {
    lua_pushinteger(lua, static_cast<lua_Integer>(number));
}
inline void push_value(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
}
inline void push_value(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}
inline void push_value(lua_State* lua, const char* text) {
    lua_pushstring(lua, text);
}

// In the table on top of the stack.
void set_entry(lua_State* lua, const auto& key, const auto& value) {
    push_value(lua, key);
    push_value(lua, value);
    lua_rawset(lua, -3);
}

// For a walk through a table, which a finalizer must not change meanwhile.
class CollectorPause {
public:
    explicit CollectorPause(lua_State* lua) : lua_{lua} {
        if (was_running_) {
            lua_gc(lua_, LUA_GCSTOP);
        }
    }
    CollectorPause(const CollectorPause&) = delete;
    CollectorPause& operator=(const CollectorPause&) = delete;
    ~CollectorPause() {
        if (was_running_) {
            lua_gc(lua_, LUA_GCRESTART);
        }
    }

private:
    lua_State* lua_;
    bool was_running_ = lua_gc(lua_, LUA_GCISRUNNING) == 1;
};

// Of a string or a number. It lasts while the value stays on the stack.
[[nodiscard]] std::string_view text_at(lua_State* lua, int index);

// For a person: a table with its contents, cut short if they are long.
[[nodiscard]] std::string describe_value(lua_State* lua, int index);
// Null for what JSON cannot hold.
[[nodiscard]] std::string value_as_json(lua_State* lua, int index);
// Null becomes nil.
void push_json(lua_State* lua, std::string_view json);

}  // namespace scarab::script
