// The functions that scripts call, by library.
#pragma once

#include "script/script.hpp"

namespace scarab::script {

void define_console(Script& script);
// Lua's own files, modules and shell, as far as the options allow. It needs the console.
void define_system(Script& script);
void define_memory(Script& script);
void define_emulator(Script& script);
void define_pads(Script& script);
void define_drawing(Script& script);
void define_events(Script& script);
void define_states(Script& script);
void define_debugger(Script& script);
void define_utilities(Script& script);

inline void install_api(Script& script) {
    for (const auto define :
         {define_console, define_system, define_memory, define_emulator, define_pads,
          define_drawing, define_events, define_states, define_debugger, define_utilities}) {
        define(script);
    }
}

}  // namespace scarab::script
