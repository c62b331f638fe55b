#include "debugger/commands/json.hpp"

#include <nlohmann/json.hpp>

namespace scarab::debugger::commands {

Json::Json(double number) : text_{nlohmann::json(number).dump()} {}

Json::Json(std::string_view text)
    : text_{nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)} {}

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
