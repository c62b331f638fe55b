#include "script/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "debugger/commands/json.hpp"

namespace scarab::script {

namespace {

constexpr int deepest_table = 6;
constexpr int most_entries_told = 1000;
constexpr std::size_t longest_text_told = 1 << 16;

// Spells a value as Lua or as JSON.
class Speller {
public:
    Speller(lua_State* lua, bool as_json) : lua_{lua}, as_json_{as_json} {}

    std::string spell(int index, int depth) {
        using debugger::commands::Json;
        switch (lua_type(lua_, index)) {
            case LUA_TNIL: return as_json_ ? "null" : "nil";
            case LUA_TBOOLEAN: return lua_toboolean(lua_, index) != 0 ? "true" : "false";
            case LUA_TNUMBER:
                return as_json_ && lua_isinteger(lua_, index) == 0
                           ? Json{lua_tonumber(lua_, index)}.text()
                           : copied_text(index);
            case LUA_TSTRING:
                return as_json_ || depth > 0 ? Json{copied_text(index)}.text() : copied_text(index);
            case LUA_TTABLE: return spell_table(lua_absindex(lua_, index), depth);
            default: return as_json_ ? "null" : luaL_typename(lua_, index);
        }
    }

private:
    // A key that was made a string in place would end the walk.
    std::string copied_text(int index) {
        lua_checkstack(lua_, 1);
        lua_pushvalue(lua_, index);
        std::string text{text_at(lua_, -1).substr(0, longest_text_told)};
        lua_pop(lua_, 1);
        return text;
    }

    std::string spell_table(int table, int depth) {
        if (depth == deepest_table || lua_checkstack(lua_, 4) == 0) {
            return as_json_ ? "null" : "{...}";
        }
        // Gathered first, since spelling may let a finalizer change the table.
        const int top = lua_gettop(lua_);
        bool is_list = true;
        lua_pushnil(lua_);
        for (lua_Integer count = 1; lua_next(lua_, table) != 0; ++count) {
            if (entries_left_-- <= 0 || lua_checkstack(lua_, 4) == 0) {
                lua_pop(lua_, 2);
                break;
            }
            is_list = is_list && lua_isinteger(lua_, -2) != 0 && lua_tointeger(lua_, -2) == count;
            lua_pushvalue(lua_, -2);
        }
        const bool is_cut = entries_left_ < 0;
        std::vector<std::string> entries;
        for (int key = top + 1; key < lua_gettop(lua_); key += 2) {
            entries.push_back((is_list ? "" : spell_key(key)) + spell(key + 1, depth + 1));
        }
        lua_settop(lua_, top);
        if (!is_list) {
            std::ranges::sort(entries);
        }
        if (as_json_) {
            return fmt::format(fmt::runtime(is_list ? "[{}]" : "{{{}}}"), fmt::join(entries, ","));
        }
        return fmt::format("{{{}{}}}", fmt::join(entries, ", "), is_cut ? " ..." : "");
    }

    std::string spell_key(int index) {
        const bool is_name = lua_type(lua_, index) == LUA_TSTRING;
        const std::string key = is_name ? copied_text(index) : spell(index, deepest_table);
        if (as_json_) {
            return debugger::commands::Json{key}.text() + ':';
        }
        return is_name ? key + " = " : '[' + key + "] = ";
    }

    lua_State* lua_;
    bool as_json_;
    int entries_left_ = most_entries_told;
};

void push_parsed(lua_State* lua, const nlohmann::json& value) {
    lua_checkstack(lua, 3);
    if (value.is_structured()) {
        lua_newtable(lua);
        lua_Integer count = 0;
        for (const auto& entry : value.items()) {
            value.is_array() ? push_value(lua, ++count) : push_value(lua, entry.key());
            push_parsed(lua, entry.value());
            lua_rawset(lua, -3);
        }
    } else if (value.is_string()) {
        push_value(lua, value.get_ref<const std::string&>());
    } else if (value.is_number_integer()) {
        push_value(lua, value.get<lua_Integer>());
    } else if (value.is_number()) {
        push_value(lua, value.get<double>());
    } else if (value.is_boolean()) {
        push_value(lua, value.get<bool>());
    } else {
        lua_pushnil(lua);
    }
}

}  // namespace

std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* const text = lua_tolstring(lua, index, &size);
    return {text, size};
}

std::string describe_value(lua_State* lua, int index) {
    return Speller{lua, false}.spell(index, 0);
}

std::string value_as_json(lua_State* lua, int index) {
    return Speller{lua, true}.spell(index, 0);
}

void push_json(lua_State* lua, std::string_view json) {
    push_parsed(lua, nlohmann::json::parse(json));
}

}  // namespace scarab::script
