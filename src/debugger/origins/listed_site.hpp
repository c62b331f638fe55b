// A runaway recursion is a thousand calls deep, and a list may have thousands of sites.
#pragma once

#include "debugger/past/site.hpp"

namespace scarab::debugger {

inline constexpr std::size_t listed_stack_depth = 32;

// With only the innermost entries of its call stack.
[[nodiscard]] inline Site as_listed(Site site) {
    if (site.stack.size() > listed_stack_depth) {
        site.stack.resize(listed_stack_depth);
        site.stack.shrink_to_fit();
    }
    return site;
}

}  // namespace scarab::debugger
