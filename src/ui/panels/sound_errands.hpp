// What the sound panels and the Sound menu start: dialogs, and the jobs that follow them.
#pragma once

#include "debugger/sound/logs.hpp"

namespace scarab::ui {

class Frontend;

inline constexpr const char* channels_panel_name = "channels";
inline constexpr const char* operators_panel_name = "operators";
inline constexpr const char* gems_panel_name = "gems";

[[nodiscard]] std::filesystem::path sounds_folder(const Frontend& frontend);

void ask_to_save_sound(Frontend& frontend, debugger::sound::LogFormat format,
                       debugger::sound::Stretch stretch);
// The writes go to the Answers panel. With `only`, just those to that FM register.
void ask_who_played(Frontend& frontend, unsigned channel, std::optional<u16> only = {});

}  // namespace scarab::ui
