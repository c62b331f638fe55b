#include "ui/settings_choices.hpp"

#include <algorithm>
#include <set>

namespace scarab::ui {

namespace {

SettingChoice choice_of_two(const char* title, bool& setting, const char* off, const char* on,
                            const char* explanation) {
    return {title, explanation, {off, on}, setting ? 1 : 0, [&setting](int index) {
                setting = index == 1;
            }};
}

// A number that was written into the file by hand is offered too.
SettingChoice choice_of_numbers(const char* title, int& setting, std::set<int> offered,
                                const char* explanation) {
    offered.insert(setting);
    const std::vector numbers(offered.begin(), offered.end());
    std::vector<std::string> values(numbers.size());
    std::ranges::transform(numbers, values.begin(),
                           [](int number) { return number == 0 ? "Off" : std::to_string(number); });
    return {title, explanation, values,
            static_cast<int>(std::ranges::find(numbers, setting) - numbers.begin()),
            [&setting, numbers](int index) { setting = numbers[index]; }};
}

}  // namespace

std::vector<SettingChoice> picture_choices(Settings& settings) {
    PictureOptions& options = settings.picture;
    return {
        choice_of_two("Size", options.integer_scaling, "Fill the window", "Integer scaling",
                      "Integer scaling makes all lines equally high."),
        choice_of_two("Shape", options.square_pixels, "Television", "Square pixels",
                      "On a television the pixels were not square."),
        choice_of_two("Border", options.border, "Hidden", "Shown",
                      "The backdrop's colour round the picture."),
        choice_of_two("Cable", options.composite, "RGB", "Composite",
                      "Composite video blends dithering and stripes."),
    };
}

std::vector<SettingChoice> time_choices(Settings& settings) {
    return {
        choice_of_numbers(
            "Run-ahead, in frames", settings.run_ahead, {0, 1, 2, 3, 4},
            "Most games take a frame or two to answer a button. Run-ahead shows the picture from "
            "that many frames later, so the answer comes sooner. Too many make movement jump, "
            "and each costs the time of one more frame."),
        choice_of_numbers("Memory for rewinding, in MB", settings.rewind_megabytes,
                          {64, 128, 256, 512, 1024},
                          "With more, going far back is quicker. It takes effect when a game is "
                          "next opened or switched on."),
    };
}

}  // namespace scarab::ui
