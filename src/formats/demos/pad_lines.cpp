#include "formats/demos/pad_lines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace scarab::demos {

namespace {

constexpr std::string_view mouse_word = "mouse";

// A bit for each letter, by its place in `letters`.
Result<u16> parse_button_letters(std::string_view word, std::string_view letters) {
    u16 mask = 0;
    for (const char letter : word == "-" ? "" : word) {
        const auto* const known = std::ranges::find_if(
            letters, [&](char other) { return to_lower(other) == to_lower(letter); });
        if (known == letters.end()) {
            return Error{fmt::format("{} is not a set of buttons: use letters of {}, or - for none",
                                     quoted_excerpt(word), letters)};
        }
        mask |= 1U << (known - letters.begin());
    }
    return mask;
}

std::string letters_in_mask(u16 mask, std::string_view letters) {
    std::string held;
    for (std::size_t index = 0; index < letters.size(); ++index) {
        if ((mask >> index & 1) != 0) {
            held += letters[index];
        }
    }
    return held.empty() ? "-" : held;
}

Result<MouseInput> parse_mouse_words(std::string_view words) {
    const auto x = whole_number<s16>(take_word(words));
    const auto y = whole_number<s16>(take_word(words));
    const auto buttons = parse_button_letters(take_word(words), mouse_button_letters);
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > MouseInput::farthest ||
        !take_word(words).empty()) {
        return Error{fmt::format("\"{0}\" takes two numbers from -{1} to {1}, then its buttons",
                                 mouse_word, MouseInput::farthest)};
    }
    if (!buttons) {
        return buttons.error();
    }
    return MouseInput{*x, *y, static_cast<u8>(*buttons)};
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
    const auto wrong_count = [] {
        return Error{
            fmt::format("expected a frame number, then the buttons of 1 to {} pads", most_pads)};
    };
    if (trimmed(words).empty()) {
        return wrong_count();
    }
    Pads pads;
    std::string_view word = take_word(words);
    for (std::size_t player = 0; !word.empty() && to_lower(word) != mouse_word;
         word = take_word(words)) {
        const auto mask = parse_button_letters(word, button_letters);
        if (!mask || player == most_pads) {
            return mask ? wrong_count() : mask.error();
        }
        pads[player++].mask = *mask;
    }
    if (!word.empty()) {
        const auto mouse = parse_mouse_words(words);
        if (!mouse) {
            return mouse.error();
        }
        pads.mouse = *mouse;
    }
    return pads;
}

void hold_pads_for(std::vector<Pads>& frames, s64 count) {
    const Pads held = frames.empty() ? Pads{} : frames.back();
    frames.resize(count, held);
}

std::string letters_of(Buttons buttons) {
    return letters_in_mask(buttons.mask, button_letters);
}

std::string mouse_text(const MouseInput& mouse) {
    return fmt::format("{} {} {}", mouse.x, mouse.y,
                       letters_in_mask(mouse.buttons, mouse_button_letters));
}

std::string pad_line(s64 frame, const Pads& pads) {
    std::string line = std::to_string(frame);
    for (std::size_t player = 0; player < std::max<std::size_t>(pads.last_in_use(), 1); ++player) {
        line += ' ' + letters_of(pads[player]);
    }
    if (pads.mouse != MouseInput{}) {
        line += fmt::format(" {} {}", mouse_word, mouse_text(pads.mouse));
    }
    return line;
}

}  // namespace scarab::demos
