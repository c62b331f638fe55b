#pragma once

#include "debugger/session.hpp"
#include "debugger/variables/describing.hpp"
#include "debugger/variables/frames.hpp"

namespace scarab::debugger {

// Lets `work` read `text` with the locals of that frame, and gives what it returns or throws.
template <typename Value>
Result<Value> parse_in_frame(const Session& session, std::string_view text, std::size_t frame,
                             auto work) {
    const std::vector<CFrame> frames = c_frames(session, frame);
    const ParseContext context{
        .inspector = session.inspector(), .cpu = session.cpu(), .frames = &frames};
    return ExpressionParser::parse_whole<Value>(text, context, [&](ExpressionParser& parser) {
        Describer describer{parser, context.inspector, frame};
        return work(parser, describer);
    });
}

}  // namespace scarab::debugger
