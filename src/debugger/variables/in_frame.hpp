#pragma once

#include "debugger/session.hpp"
#include "debugger/variables/describing.hpp"
#include "debugger/variables/frames.hpp"

namespace scarab::debugger {

// Expressions mean the locals of that frame, and by `function::name` those of its callers.
struct InFrame {
    InFrame(const Session& session, std::size_t frame)
        : frames{c_frames(session, frame)},
          context{.inspector = session.inspector(), .cpu = session.cpu(), .frames = &frames} {}
    InFrame(const InFrame&) = delete;
    InFrame& operator=(const InFrame&) = delete;

    std::vector<CFrame> frames;
    ParseContext context;
};

// As `Session::assign`.
Result<> assign_untyped(Session& session, std::string_view target, s64 value, std::size_t frame);

// Lets `work` read `text` with the locals of that frame, and gives what it returns or throws.
template <typename Value>
Result<Value> parse_in_frame(const Session& session, std::string_view text, std::size_t frame,
                             auto work) {
    const InFrame scope{session, frame};
    const ParseContext& context = scope.context;
    return ExpressionParser::parse_whole<Value>(text, context, [&](ExpressionParser& parser) {
        Describer describer{parser, context.inspector, frame};
        return work(parser, describer);
    });
}

}  // namespace scarab::debugger
