// JSON for the commands to fill in. It keeps the library, which is slow to compile, in one file.
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace scarab::debugger::commands {

class Json {
public:
    using List = std::vector<Json>;
    using Members = std::vector<std::pair<std::string_view, Json>>;

    Json() = default;  // null
    Json(bool truth) : text_{truth ? "true" : "false"} {}
    Json(std::integral auto number) : text_{std::to_string(number)} {}
    // Null unless it is finite.
    Json(double number);
    // Bytes that are not UTF-8 become U+FFFD.
    Json(std::string_view text);
    Json(const std::string& text) : Json{std::string_view{text}} {}
    Json(const char* text) : Json{std::string_view{text}} {}
    Json(const List& list);
    Json(const Members& members);

    // Which must be JSON.
    [[nodiscard]] static Json from_text(std::string text) {
        Json value;
        value.text_ = std::move(text);
        return value;
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_ = "null";
};

[[nodiscard]] inline Json null_if_empty(std::string_view text) {
    return text.empty() ? Json{} : Json{text};
}

}  // namespace scarab::debugger::commands
