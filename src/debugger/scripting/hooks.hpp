// Matches what the machine does against the scripts' hooks.
#pragma once

#include <map>
#include <vector>

#include "debugger/scripting/hook.hpp"

namespace scarab {
class Machine;
}

namespace scarab::debugger {

class Hooks {
public:
    int add(Hook hook, const Machine& machine);
    void remove(int id);
    [[nodiscard]] bool empty() const { return hooks_.empty(); }

    void arm(Attention& attention, const Machine& machine) const;
    [[nodiscard]] bool need_every_instruction(Processor cpu) const {
        return of_all_instructions_[cpu] > 0 || !pending_[cpu].empty();
    }
    // For when the machine has jumped to another time.
    void forget_pending() { pending_ = {}; }

    // Valid until the next call.
    const std::vector<HookHit>& hits_at(const Event& event, const Machine& machine);

private:
    void count(const Hook& hook, int change);
    void notice_access(Event access, Location landing, const Machine& machine);
    void match_execution(const Event& event, const Machine& machine);
    void match_access(const HookHit& access);

    std::map<int, Hook> hooks_;
    int last_id_ = 0;
    int of_accesses_ = 0;
    PerProcessor<int> of_all_instructions_{};
    PerProcessor<std::vector<HookHit>> pending_;  // the accesses of the instruction under way
    u32 dma_starter_ = 0;
    std::vector<HookHit> hits_;
};

}  // namespace scarab::debugger
