#include "debugger/timing/profile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace scarab::debugger::timing {

s64 Budget::total() const {
    return std::accumulate(cycles.begin(), cycles.end(), s64{0});
}

Budget& Budget::operator+=(const Budget& more) {
    for (const Use use : all_uses) {
        (*this)[use] += more[use];
    }
    return *this;
}

s64 FrameProfile::self_of(Routine routine, const CallTree& tree) const {
    s64 cycles = 0;
    for (const NodeCost& cost : costs) {
        cycles += tree[cost.node].routine == routine ? cost.own.running() : 0;
    }
    return cycles;
}

void ProfileSum::add(const FrameProfile& frame) {
    ++frames_;
    budget_ += frame.budget;
    for (const NodeCost& cost : frame.costs) {
        costs_.resize(std::max<std::size_t>(costs_.size(), cost.node + 1));
        costs_[cost.node].calls += cost.calls;
        costs_[cost.node].own += cost.own;
    }
}

std::vector<RoutineCost> ProfileSum::routines(const CallTree& tree) const {
    std::vector<RoutineCost> found;
    std::unordered_map<u32, std::size_t> places;
    std::unordered_map<u64, std::size_t> caller_places;  // by routine and caller
    std::vector<s64> below(costs_.size());
    for (auto node = static_cast<u32>(costs_.size()); node-- > 1;) {
        const NodeCost& cost = costs_[node];
        const CallTree::Node& path = tree[node];
        const s64 whole = below[node] + cost.own.running();
        below[path.parent] += whole;
        if (whole == 0 && cost.calls == 0 && cost.own.total() == 0) {
            continue;
        }
        const auto [place, is_new] = places.try_emplace(path.routine.key(), found.size());
        RoutineCost& routine = is_new ? found.emplace_back() : found[place->second];
        const s64 total = path.recurs ? 0 : whole;
        routine.routine = path.routine;
        routine.calls += cost.calls;
        routine.own += cost.own;
        routine.total += total;
        if (path.parent != CallTree::root) {
            const Routine above = tree[path.parent].routine;
            const auto [known, is_new_caller] = caller_places.try_emplace(
                u64{path.routine.key()} << 32 | above.key(), routine.callers.size());
            CallerCost& caller = is_new_caller ? routine.callers.emplace_back(CallerCost{above})
                                               : routine.callers[known->second];
            caller.calls += cost.calls;
            caller.total += total;
        }
    }
    for (RoutineCost& routine : found) {
        std::ranges::sort(routine.callers, {}, [](const CallerCost& caller) {
            return std::pair{-caller.total, caller.routine.key()};
        });
    }
    std::ranges::sort(found, {}, [](const RoutineCost& routine) {
        return std::pair{-routine.self(), routine.routine.key()};
    });
    return found;
}

std::string grouped(s64 number) {
    std::string text = std::to_string(number);
    for (s64 place = std::ssize(text) - 3; place > (number < 0 ? 1 : 0); place -= 3) {
        text.insert(text.begin() + place, ',');
    }
    return text;
}

std::string percentage(s64 part, s64 whole) {
    return fmt::format("{:.1f}%", 100.0 * part / std::max<s64>(whole, 1));
}

}  // namespace scarab::debugger::timing
