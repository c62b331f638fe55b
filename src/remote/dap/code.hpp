// Requests about code: stacks, sources and disassembly. Each gives its response's body.
#pragma once

#include "debugger/session.hpp"
#include "remote/dap/messages.hpp"

namespace scarab::remote::dap {

// By its path, or else by a reference through which the client can ask for what a listing quotes.
[[nodiscard]] Json source_json(const debugger::SourceMap& sources, u32 file);

[[nodiscard]] Result<Json> stack_trace(const debugger::Session& session, const Client& client,
                                       const Json& arguments);
[[nodiscard]] Result<Json> source_content(const debugger::Session& session, const Json& arguments);
[[nodiscard]] Result<Json> disassembly(const debugger::Session& session, const Client& client,
                                       const Json& arguments);

}  // namespace scarab::remote::dap
