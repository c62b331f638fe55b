// The settings that are a choice among a few values, page by page.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/settings.hpp"

namespace scarab::ui {

struct SettingChoice {
    const char* title;
    const char* explanation;
    std::vector<std::string> values;
    int chosen;
    std::function<void(int)> choose;  // changes the settings that the choice was made from
};

[[nodiscard]] std::vector<SettingChoice> picture_choices(Settings& settings);
[[nodiscard]] std::vector<SettingChoice> time_choices(Settings& settings);

}  // namespace scarab::ui
