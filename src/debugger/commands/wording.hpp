// How several commands show the same things.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "debugger/commands/json.hpp"
#include "debugger/session.hpp"

namespace scarab::debugger::commands {

using Rows = std::vector<std::vector<std::string>>;

// Lines with their cells aligned. A column that is empty throughout takes no room.
[[nodiscard]] std::string in_columns(const Rows& rows, std::string_view indent = "");

// "1 byte", "2 bytes".
[[nodiscard]] std::string counted(s64 count, std::string_view noun);

[[nodiscard]] bool holds_addresses(const Register& which);
// "$FF8040 (16744512) <floor_map>". The label is left out where the value is unlikely to be an
// address.
[[nodiscard]] std::string value_text(const Session& session, std::string_view expression,
                                     s64 value);

// "floor.s:57", or empty.
[[nodiscard]] std::string source_text(const Session& session, Location where);
// `space`, `address` and `label`.
[[nodiscard]] Json::Members place_json(const Session& session, Location where);

// "move.w  d0,(a0)", then its effects and the user's comment after a semicolon.
[[nodiscard]] std::string instruction_text(const Session& session, Space space, const Line& line);
[[nodiscard]] Json instruction_json(const Session& session, Space space, const Line& line);

}  // namespace scarab::debugger::commands
