// Variables that have only a label: they reach to the next one.
#pragma once

#include "debugger/symbols/label.hpp"
#include "debugger/variables/variables.hpp"

namespace scarab::debugger {

// Nothing unless it names a place in work RAM.
[[nodiscard]] std::optional<Variable> labelled_variable(const Session& session, const Label& label);
// Its bytes.
[[nodiscard]] std::vector<Variable> labelled_children(const Session& session,
                                                      const Variable& parent, u32 first, u32 count);

}  // namespace scarab::debugger
