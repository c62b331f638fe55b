#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace scarab::cli {

// One line of standard output. Bytes that are not UTF-8 become U+FFFD.
inline void print_json_line(const nlohmann::ordered_json& object) {
    fmt::print("{}\n", object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

[[nodiscard]] inline nlohmann::ordered_json text_or_null(const std::string& text) {
    return text.empty() ? nlohmann::ordered_json{} : nlohmann::ordered_json(text);
}

}  // namespace scarab::cli
