// The editor's memory view. Each gives its response's body.
#pragma once

#include "debugger/session.hpp"
#include "remote/dap/messages.hpp"

namespace scarab::remote::dap {

[[nodiscard]] Result<Json> read_memory(const debugger::Session& session, const Json& arguments);
[[nodiscard]] Result<Json> write_memory(debugger::Session& session, const Json& arguments);

}  // namespace scarab::remote::dap
