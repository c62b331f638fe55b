// The user's breakpoints, watchpoints and catches, bound to the present program.
#pragma once

#include <vector>

#include "debugger/breakpoints/catches.hpp"

namespace scarab::debugger {

// What a breakpoint's texts mean.
struct Binding {
    Processor executor = Processor::M68k;  // of a `Trigger::Execute`
    std::optional<EventFilter> event;
    std::optional<Expression> condition;
    std::optional<Message> message;
};

class BreakpointList {
public:
    static constexpr std::size_t capacity = 1000;

    // An address that depends on registers or memory becomes the number that it is now. It may name
    // the locals of `frames`.
    Result<int> add(const BreakpointSpec& spec, const Inspector& inspector,
                    const std::vector<CFrame>& frames);
    Result<> change(int id, const BreakpointSpec& spec, const Inspector& inspector);
    Result<> remove(int id);
    // One that was stored is kept even if it means nothing now.
    void adopt(const BreakpointSpec& spec, const Inspector& inspector);
    // For after the symbols or the ROM have changed.
    void bind_again(const Inspector& inspector);
    // For after the user has changed a label: those that it leaves without a place stay put.
    void bind_again_in_place(const Inspector& inspector);

    [[nodiscard]] std::span<const Breakpoint> all() const { return breakpoints_; }
    [[nodiscard]] const Binding& binding(std::size_t index) const { return bindings_[index]; }
    [[nodiscard]] std::optional<std::size_t> index_of(int id) const;
    // Each gives the new count.
    s64 count_pass(std::size_t index) { return ++breakpoints_[index].passes; }
    s64 count_hit(std::size_t index) { return ++breakpoints_[index].hits; }
    void forget_hits();

private:
    void bind_or_note_problem(std::size_t index, const Inspector& inspector);

    std::vector<Breakpoint> breakpoints_;
    std::vector<Binding> bindings_;  // one for each
    int last_id_ = 0;
};

}  // namespace scarab::debugger
