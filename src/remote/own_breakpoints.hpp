// The breakpoints of an outside debugger. One of its own may be several of the session's.
#pragma once

#include <map>
#include <vector>

#include "debugger/session.hpp"

namespace scarab::remote {

class OwnBreakpoints {
public:
    explicit OwnBreakpoints(debugger::Session& session) : session_{session} {}

    // All of them or none. They replace what the key had, and keep their counts if that is the
    // same.
    Result<> place(u64 key, std::vector<debugger::BreakpointSpec> specs);
    void remove(u64 key);
    void remove_all();
    // Nothing for one that was set in Scarab itself.
    [[nodiscard]] std::optional<u64> key_of(const debugger::Hit& hit) const;

private:
    struct Placed {
        std::vector<debugger::BreakpointSpec> specs;
        std::vector<int> ids;
    };

    debugger::Session& session_;
    std::map<u64, Placed> placed_;
};

}  // namespace scarab::remote
