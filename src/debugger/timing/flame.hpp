// A profile in order of time: each stay in a routine is a span, under that of its caller.
#pragma once

#include <functional>

#include "debugger/timing/profile.hpp"

namespace scarab::debugger::timing {

struct Span {
    s64 start = 0;  // in cycles since power-on
    s64 end = 0;
    u32 depth = 0;  // from 0
    u32 node = 0;
    // Work or Interrupt for the routine itself. Any other is a pause of it, one row deeper.
    Use use = Use::Work;

    [[nodiscard]] bool is_pause() const { return use != Use::Work && use != Use::Interrupt; }
};

[[nodiscard]] std::string span_name(const Span& span, const CallTree& tree, Processor cpu,
                                    const Inspector& inspector);

// Tells of each span as it opens, when it has no end yet, and as it closes.
class SpanWalker {
public:
    using Visit = std::function<void(const Span&)>;

    SpanWalker(const CallTree& tree, Visit open, Visit close)
        : tree_{tree}, open_{std::move(open)}, close_{std::move(close)} {}

    // The frames must follow one another.
    void walk(const FrameProfile& frame);
    void finish() { close_to(0); }

private:
    void close_to(std::size_t depth);

    const CallTree& tree_;
    Visit open_;
    Visit close_;
    std::vector<Span> open_spans_;
    s64 now_ = 0;
};

// By start, and the outer one first.
[[nodiscard]] std::vector<Span> spans_of(const FrameProfile& frame, const CallTree& tree);

}  // namespace scarab::debugger::timing
