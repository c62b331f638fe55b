#include "debugger/commands/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace scarab::debugger::commands {

namespace {

// JSON lets DEL and U+0080 to U+009F stand as they are, but a terminal obeys them.
std::string without_raw_controls(std::string_view json) {
    std::string safe;
    for (const char letter : json) {
        const auto code = static_cast<unsigned char>(letter);
        const bool ends_a_control = code >= 0x80 && code < 0xA0 && safe.ends_with('\xC2');
        if (ends_a_control || code == 0x7F) {
            safe.resize(safe.size() - (ends_a_control ? 1 : 0));
            safe += fmt::format("\\u{:04x}", code);
        } else {
            safe += letter;
        }
    }
    return safe;
}

}  // namespace

Json::Json(double number) : text_{nlohmann::json(number).dump()} {}

Json::Json(std::string_view text)
    : text_{without_raw_controls(
          nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))} {}

Json::Json(const List& list) : text_{"["} {
    for (const Json& item : list) {
        text_.append(text_.size() > 1 ? "," : "").append(item.text_);
    }
    text_ += ']';
}

Json::Json(const Members& members) : text_{"{"} {
    for (const auto& [key, value] : members) {
        text_.append(text_.size() > 1 ? "," : "").append(Json{key}.text_ + ':' + value.text_);
    }
    text_ += '}';
}

}  // namespace scarab::debugger::commands
