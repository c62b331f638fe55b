// Lua matches patterns in C, where nothing can stop it, and some take years. So a search that might
// be long is first walked here, under the script's time limit.
#pragma once

#include <functional>
#include <string_view>

namespace scarab::script {

enum class Search : unsigned char { Plain, First, Each, EachUnanchored };

// Does about the work that Lua would. False as soon as `is_over`, which it asks often.
bool rehearse_search(std::string_view subject, std::string_view pattern, Search search,
                     const std::function<bool()>& is_over);

}  // namespace scarab::script
