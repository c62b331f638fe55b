#include "formats/demos/pad_lines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace scarab::demos {

namespace {

Result<Buttons> parse_button_letters(std::string_view word) {
    Buttons buttons;
    if (word == "-") {
        return buttons;
    }
    for (const char letter : word) {
        const auto* const known = std::ranges::find_if(
            button_letters, [&](char other) { return to_lower(other) == to_lower(letter); });
        if (known == button_letters.end()) {
            return Error{fmt::format("{} is not a set of buttons: use letters of {}, or - for none",
                                     quoted_excerpt(word), button_letters)};
        }
        buttons.press(static_cast<Button>(known - button_letters.begin()));
    }
    return buttons;
}

}  // namespace

Error line_error(int line, const Error& error) {
    return Error{fmt::format("line {}: {}", line, error.message)};
}

Result<s64> parse_frame(std::string_view word) {
    const auto frame = whole_number<u32>(word);
    if (!frame) {
        return Error{fmt::format("{} is not a frame number", quoted_excerpt(word))};
    }
    return s64{*frame};
}

Result<> check_ascending(s64 frame, s64 previous) {
    if (frame < previous) {
        return Error{
            fmt::format("frame {} comes after frame {}: frames must ascend", frame, previous)};
    }
    return {};
}

Result<Pads> parse_pads(std::string_view words) {
    const std::array sets{take_word(words), take_word(words)};
    if (sets[0].empty() || !take_word(words).empty()) {
        return Error{"expected a frame number, then the buttons of one or two pads"};
    }
    Pads pads;
    for (std::size_t port = 0; port < pads.size(); ++port) {
        const auto buttons = parse_button_letters(sets[port]);
        if (!buttons) {
            return buttons.error();
        }
        pads[port] = *buttons;
    }
    return pads;
}

void hold_pads_for(std::vector<Pads>& frames, s64 count) {
    const Pads held = frames.empty() ? Pads{} : frames.back();
    frames.resize(count, held);
}

std::string letters_of(Buttons buttons) {
    std::string letters;
    for (std::size_t index = 0; index < button_letters.size(); ++index) {
        if (buttons.held(static_cast<Button>(index))) {
            letters += button_letters[index];
        }
    }
    return letters.empty() ? "-" : letters;
}

std::string pad_line(s64 frame, const Pads& pads) {
    std::string line = std::to_string(frame) + ' ' + letters_of(pads[0]);
    if (pads[1] != Buttons{}) {
        line += ' ' + letters_of(pads[1]);
    }
    return line;
}

}  // namespace scarab::demos
