// A call from Lua to one of Scarab's functions. Arguments count from 1.
#pragma once

#include <optional>

#include "script/host.hpp"
#include "script/values.hpp"

namespace scarab::script {

// A function gives the number of its results, and throws `Error` to raise one in Lua.
class Call {
public:
    Call(lua_State* thread, Script& caller, int own_variant, std::optional<Wait> ended_wait)
        : lua{thread}, script{caller}, variant{own_variant}, waited{ended_wait} {}

    // Neither nil nor missing.
    [[nodiscard]] bool has(int index) const { return !lua_isnoneornil(lua, index); }
    [[nodiscard]] bool truth(int index) const { return lua_toboolean(lua, index) != 0; }
    [[nodiscard]] double number(int index) const;
    // A fraction is rounded, as BizHawk does.
    [[nodiscard]] s64 integer(int index) const;
    [[nodiscard]] s64 integer(int index, s64 lowest, s64 highest) const;
    [[nodiscard]] std::string text(int index) const;
    [[nodiscard]] std::string text_or(int index, std::string_view otherwise) const;
    void expect(int index, int type) const;
    // Keeps it in the registry.
    [[nodiscard]] int function(int index) const;
    // Calls `visit` with each key at -2 and its value at -1.
    void for_each_entry(int index, const std::function<void()>& visit) const;
    [[nodiscard]] std::filesystem::path file(int index, debugger::FileAccess access) const;

    int give(const auto&... values) const {
        (push_value(lua, values), ...);
        return sizeof...(values);
    }
    // To be returned. The function is called again afterwards.
    [[nodiscard]] int wait(Wait wait) const;
    void warn(std::string_view text) const { script.warn(lua, text); }

    lua_State* const lua;
    Script& script;
    Host& host = script.host;
    debugger::Session& session = host.session;
    const int variant;  // of a function that has several names
    const std::optional<Wait> waited;
};

template <typename Value>
Value or_raise(Result<Value> result) {
    if (!result) {
        throw Error{result.error()};
    }
    return std::move(*result);
}

struct Function {
    enum class Needs : u8 {
        Nothing,  // so even a finalizer may call it
        Task,
        Rest,  // a hook's callback waits until the machine stands still
    };

    std::string name;
    int (*run)(Call&);
    int variant = 0;
    Needs needs = Needs::Task;
};

// Makes the global table if need be.
void define_functions(Script& script, const char* library, const std::vector<Function>& functions);
void push_function(Script& script, const Function& function);

}  // namespace scarab::script
