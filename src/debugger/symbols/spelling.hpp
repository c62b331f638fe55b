// What a label may be called, and what its name tells.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "debugger/symbols/label.hpp"

namespace scarab::debugger {

// A file's name for a place in `space`, changed as little as lets an expression take it.
[[nodiscard]] std::string typeable_name(std::string_view name, Space space);

Result<> check_user_name(std::string_view name);

// Linkers and sources mark the bounds of sections with names such as __bss_start and RomEnd.
enum class SectionMark : u8 { None, Start, End };
[[nodiscard]] SectionMark section_mark_of(std::string_view name);

// Whether `name` is a local such as "Start@loop", and `bare` is "@loop", ".loop" or "loop".
[[nodiscard]] bool is_local_called(std::string_view name, std::string_view bare);

// Lower for a likelier slip; nothing if the names are not alike. Both are in lower case.
[[nodiscard]] std::optional<int> unlikeness(std::string_view typed, std::string_view name);

}  // namespace scarab::debugger
