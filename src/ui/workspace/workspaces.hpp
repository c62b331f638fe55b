// A layout for each kind of work, so that no screen has to hold every panel.
#pragma once

#include <array>

#include "ui/workspace/layout.hpp"

namespace scarab::ui {

enum class Workspace : u8 { Code, Picture, Time, Sound, Digging };

inline constexpr std::array all_workspaces{Workspace::Code, Workspace::Picture, Workspace::Time,
                                           Workspace::Sound, Workspace::Digging};

// Its layout is stored under it, so it can never change.
[[nodiscard]] const char* stored_name(Workspace workspace);
[[nodiscard]] Layout usual_layout(Workspace workspace = Workspace::Code);

}  // namespace scarab::ui
