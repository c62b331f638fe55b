#include "debugger/timing/flame.hpp"

#include <algorithm>

namespace scarab::debugger::timing {

std::string span_name(const Span& span, const CallTree& tree, Processor cpu,
                      const Inspector& inspector) {
    switch (span.use) {
        case Use::Dma: return "(DMA)";
        case Use::Bus: return "(held)";
        case Use::Waiting: return "(waiting)";
        default: return routine_name(tree[span.node].routine, cpu, inspector);
    }
}

void SpanWalker::walk(const FrameProfile& frame) {
    now_ = frame.start;
    std::vector<Span> path;
    for (const Slice& slice : frame.slices) {
        path.resize(tree_[slice.node].depth);
        for (u32 node = slice.node; node != CallTree::root; node = tree_[node].parent) {
            path[tree_[node].depth - 1].node = node;
        }
        const bool in_interrupt =
            !path.empty() && tree_[path.front().node].routine.kind == Routine::Kind::Interrupt;
        for (u32 depth = 0; depth < path.size(); ++depth) {
            path[depth] = {now_, now_, depth, path[depth].node,
                           in_interrupt ? Use::Interrupt : Use::Work};
        }
        if (const Span pause{now_, now_, tree_[slice.node].depth, slice.node, slice.use};
            pause.is_pause()) {
            path.push_back(pause);
        }
        const auto fresh = std::ranges::mismatch(path, open_spans_, [](auto& one, auto& other) {
                               return one.node == other.node && one.use == other.use;
                           }).in1;
        close_to(fresh - path.begin());
        for (const Span& span : std::span{fresh, path.end()}) {
            open_(open_spans_.emplace_back(span));
        }
        now_ = slice.end;
    }
}

void SpanWalker::close_to(std::size_t depth) {
    for (; open_spans_.size() > depth; open_spans_.pop_back()) {
        open_spans_.back().end = now_;
        close_(open_spans_.back());
    }
}

std::vector<Span> spans_of(const FrameProfile& frame, const CallTree& tree) {
    std::vector<Span> spans;
    std::vector<std::size_t> open;
    SpanWalker walker{tree,
                      [&](const Span& span) {
                          open.push_back(spans.size());
                          spans.push_back(span);
                      },
                      [&](const Span& span) {
                          spans[open.back()] = span;
                          open.pop_back();
                      }};
    walker.walk(frame);
    walker.finish();
    return spans;
}

}  // namespace scarab::debugger::timing
