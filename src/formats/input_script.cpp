#include "formats/input_script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/files.hpp"
#include "base/text.hpp"

namespace scarab {

namespace {

constexpr std::size_t size_limit = 64 << 20;

Result<Buttons> parse_buttons(std::string_view word) {
    Buttons buttons;
    if (word == "-") {
        return buttons;
    }
    for (const u8 letter : word) {
        const std::size_t index = button_letters.find(static_cast<char>(std::toupper(letter)));
        if (index == std::string_view::npos) {
            return Error{fmt::format("{} is not a set of buttons: use letters of {}, or - for none",
                                     quoted_excerpt(word), button_letters)};
        }
        buttons.press(static_cast<Button>(index));
    }
    return buttons;
}

}  // namespace

Result<InputScript> InputScript::parse(std::string_view text) {
    InputScript script;
    LineReader lines{text};
    while (const auto line = lines.next()) {
        if (const auto added = script.add_line(line->substr(0, line->find('#'))); !added) {
            return Error{fmt::format("line {}: {}", lines.number(), added.error().message)};
        }
    }
    return script;
}

Result<InputScript> InputScript::load(const std::filesystem::path& path) {
    const auto text = read_text_file(path, size_limit);
    if (!text) {
        return text.error();
    }
    auto script = parse(*text);
    if (!script) {
        return file_error(path, script.error().message);
    }
    return script;
}

Result<> InputScript::add_line(std::string_view line) {
    const std::string_view frame_word = take_word(line);
    if (frame_word.empty()) {
        return {};
    }
    const auto frame = whole_number<u32>(frame_word);
    if (!frame) {
        return Error{fmt::format("{} is not a frame number", quoted_excerpt(frame_word))};
    }
    if (*frame + s64{1} < length()) {
        return Error{
            fmt::format("frame {} comes after frame {}: frames must ascend", *frame, length() - 1)};
    }

    const std::array words{take_word(line), take_word(line)};
    if (words[0].empty() || !take_word(line).empty()) {
        return Error{"expected a frame number, then the buttons of one or two pads"};
    }
    Pads pads;
    for (std::size_t port = 0; port < pads.size(); ++port) {
        const auto buttons = parse_buttons(words[port]);
        if (!buttons) {
            return buttons.error();
        }
        pads[port] = *buttons;
    }
    changes_[*frame] = pads;
    return {};
}

Pads InputScript::pads_at(s64 frame) const {
    const auto after = changes_.upper_bound(frame);
    return after == changes_.begin() ? Pads{} : std::prev(after)->second;
}

bool InputScript::needs_six_buttons() const {
    return std::ranges::any_of(changes_, [](const auto& change) {
        const unsigned held = change.second[0].mask | change.second[1].mask;
        return held >> static_cast<unsigned>(Button::X) != 0;
    });
}

}  // namespace scarab
