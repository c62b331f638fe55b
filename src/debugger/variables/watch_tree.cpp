#include "debugger/variables/watch_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "debugger/session.hpp"

namespace scarab::debugger {

namespace {

constexpr u32 children_at_a_time = 64;

}  // namespace

void WatchTree::read(const Session& session, u64 stops) {
    const bool running = session.running();
    is_stale_ |= std::exchange(revision_, session.revision()) != session.revision();
    is_stale_ |= std::exchange(cpu_, session.cpu()) != session.cpu();
    is_stale_ |= std::exchange(watches_, session.watches()) != session.watches();
    is_stale_ |= std::exchange(was_running_, running) != running;
    if (std::exchange(stops_, stops) != stops) {
        earlier_ = std::exchange(at_stop_, {});
        is_stale_ = true;
    }
    if (!is_stale_ && !running) {
        return;
    }
    const std::vector<WatchRow> before = std::exchange(rows_, {});
    for (std::size_t index = 0; index < watches_.size(); ++index) {
        add_watch(session, index, before);
    }
    if (!running && cpu_ == Processor::M68k) {
        add_locals(session);
    }
    is_stale_ = false;
}

void WatchTree::add_watch(const Session& session, std::size_t index,
                          const std::vector<WatchRow>& before) {
    WatchRow row{.variable = {.name = printable(watches_[index]), .expression = watches_[index]},
                 .path = watches_[index],
                 .watch = index};
    // A name that is not found is slow to look for, so failures are not tried in every frame.
    const auto old = std::ranges::find(before, row.path, &WatchRow::path);
    if (!is_stale_ && old != before.end() && !old->problem.empty()) {
        row.problem = old->problem;
    } else if (auto variable = examine(session, watches_[index])) {
        row.variable = std::move(*variable);
    } else {
        row.problem = variable.error().message;
    }
    add(session, std::move(row));
}

void WatchTree::add_locals(const Session& session) {
    std::vector<Variable> variables = locals(session);
    if (variables.empty()) {
        return;
    }
    const std::string function =
        function_at(session, {Space::M68k, session.inspector().pc(Processor::M68k)});
    rows_.push_back({.kind = WatchRow::Kind::Locals,
                     .variable = {.name = "Locals of " + function,
                                  .child_count = static_cast<u32>(variables.size())},
                     .is_open = shows_locals_});
    variables.resize(shows_locals_ ? variables.size() : 0);
    for (const Variable& variable : variables) {
        add(session, {.kind = WatchRow::Kind::Part,
                      .variable = variable,
                      .path = fmt::format("\n{}\n{}", function, variable.name),
                      .depth = 1});
    }
}

void WatchTree::add(const Session& session, WatchRow row) {
    if (row.problem.empty() && !session.running()) {
        const auto old = earlier_.find(row.path);
        row.changed = old != earlier_.end() && old->second != row.variable.text;
        at_stop_[row.path] = row.variable.text;
    }
    const auto shown = shown_.find(row.path);
    row.is_open = shown != shown_.end() && row.variable.child_count != 0;
    rows_.push_back(row);
    if (!row.is_open) {
        return;
    }
    for (const Variable& child : children(session, row.variable, 0, shown->second)) {
        add(session, {.kind = WatchRow::Kind::Part,
                      .variable = child,
                      .path = row.path + '\n' + child.name,
                      .depth = row.depth + 1});
    }
    if (row.variable.child_count > shown->second) {
        rows_.push_back(
            {.kind = WatchRow::Kind::More,
             .variable = {.name = fmt::format("{} more", row.variable.child_count - shown->second)},
             .path = row.path,
             .depth = row.depth + 1});
    }
}

void WatchTree::toggle(const WatchRow& row) {
    is_stale_ = true;
    if (row.kind == WatchRow::Kind::Locals) {
        shows_locals_ = !shows_locals_;
    } else if (row.is_open) {
        shown_.erase(row.path);
    } else {
        shown_[row.path] += children_at_a_time;
    }
}

}  // namespace scarab::debugger
