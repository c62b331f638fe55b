#include "remote/own_breakpoints.hpp"

#include <algorithm>

namespace scarab::remote {

Result<> OwnBreakpoints::place(u64 key, std::vector<debugger::BreakpointSpec> specs) {
    const auto is_there = [&](int id) {
        return std::ranges::count(session_.breakpoints(), id, &debugger::Breakpoint::id) > 0;
    };
    if (const auto known = placed_.find(key); known != placed_.end() &&
                                              known->second.specs == specs &&
                                              std::ranges::all_of(known->second.ids, is_there)) {
        return {};
    }
    remove(key);
    for (debugger::BreakpointSpec spec : specs) {
        spec.kept = false;
        const auto id = session_.add_breakpoint(spec);
        if (!id) {
            remove(key);
            return id.error();
        }
        placed_[key].ids.push_back(*id);
    }
    placed_[key].specs = std::move(specs);
    return {};
}

void OwnBreakpoints::remove(u64 key) {
    if (const auto removed = placed_.extract(key)) {
        for (const int id : removed.mapped().ids) {
            static_cast<void>(session_.remove_breakpoint(id));  // the user may have deleted it
        }
    }
}

void OwnBreakpoints::remove_all() {
    while (!placed_.empty()) {
        remove(placed_.begin()->first);
    }
}

std::optional<u64> OwnBreakpoints::key_of(const debugger::Hit& hit) const {
    for (const auto& [key, placed] : placed_) {
        if (std::ranges::find(placed.ids, hit.breakpoint) != placed.ids.end()) {
            return key;
        }
    }
    return std::nullopt;
}

}  // namespace scarab::remote
