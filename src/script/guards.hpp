// Closes the ways by which Lua's own library would run on beyond the time limit.
#pragma once

#include "script/interpreter.hpp"

namespace scarab::script {

void install_guards(Interpreter& interpreter);

// The wrapper has the function that it replaces as its upvalue.
void wrap_function(lua_State* lua, const char* library, const char* name, lua_CFunction wrapper);

}  // namespace scarab::script
