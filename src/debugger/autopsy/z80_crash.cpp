#include "debugger/autopsy/z80_crash.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <map>

#include "debugger/breakpoints/marking.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

// The first instruction that was written over after it had run, or return whose address was. One
// that the driver outlives by some frames was its own doing.
class Z80Follower final : public Witness {
public:
    struct Slip {
        Site last_sane;
        Processor writer;
        Moment written;
        u32 address = 0;
        bool is_return = false;
    };

    void attend(Attention& attention, const Machine& machine) override {
        attention.buses.z80.every_instruction = true;
        mark_range(attention, machine, {Space::Z80, 0}, z80_map::ram_size, Direction::Write);
    }

    void notice(const Event& event, const Sight& sight) override {
        if (event.kind == Event::Kind::Instruction && event.actor == Actor::Z80) {
            begin_instruction(event.where.address, sight);
        } else if (const auto landing = landing_of(event, sight.machine());
                   landing && landing->space == Space::Z80 &&
                   landing->address < z80_map::ram_size && event.direction == Direction::Write &&
                   event.value != event.old) {
            writes_[landing->address] = {processor_of(event.actor), sight.moment,
                                         has_run_[landing->address]};
        }
    }

    void flowed(Processor cpu, const FlowEvent& event, const Sight& sight) override {
        if (cpu != Processor::Z80) {
            return;
        }
        if (event.kind == FlowEvent::Kind::Reset) {
            *this = {};
        } else if (event.kind == FlowEvent::Kind::Return) {
            follow_return(event, sight.calls.z80.stacks(false).calls());
        }
    }

    std::optional<Slip> slip;

private:
    struct Change {
        Processor writer;
        Moment moment;
        bool hit_code = false;
    };

    void begin_instruction(u32 pc, const Sight& sight) {
        constexpr s64 longest_wild_run = 4;
        if (slip && sight.moment.run - slip->last_sane.frame > longest_wild_run) {
            slip.reset();
        }
        const u32 address = pc % z80_map::ram_size;
        const auto change = writes_.find(address);
        if (pc < z80_map::fm && change != writes_.end()) {
            if (!slip && previous_ && change->second.hit_code) {
                slip = {*previous_, change->second.writer, change->second.moment, address};
            }
            writes_.erase(change);
        }
        has_run_[address] = has_run_[address] || pc < z80_map::fm;
        previous_ = bare_site(Processor::Z80, sight);
    }

    void follow_return(const FlowEvent& event, const std::vector<Call>& calls) {
        const auto call = std::find_if(calls.rbegin(), calls.rend(), [&](const Call& made) {
            return made.entry.slot == event.slot && !made.astray;
        });
        if (call == calls.rend() || slip || !previous_ || call->entry.return_address == event.to) {
            return;
        }
        const u32 differing =
            event.slot + (bits<15, 8>(call->entry.return_address ^ event.to) != 0);
        const auto change = writes_.find(differing % z80_map::ram_size);
        if (change != writes_.end() && !has_run_[event.to % z80_map::ram_size]) {
            slip = {*previous_, change->second.writer, change->second.moment, event.to, true};
        }
    }

    std::bitset<z80_map::ram_size> has_run_;
    std::map<u32, Change> writes_;
    std::optional<Site> previous_;
};

}  // namespace

std::optional<Failure> find_z80_crash(Inquest& inquest, const Site& site) {
    constexpr s64 frames_followed = 120;
    Z80Follower follower;
    inquest.past.replay(std::max(site.frame - frames_followed, inquest.past.first_run()),
                        site.moment, follower);
    const auto& slip = follower.slip;
    if (!slip) {
        return std::nullopt;
    }
    const std::string place = address_text({Space::Z80, slip->address});
    return Failure{
        AutopsyKind::Z80Crash,
        slip->last_sane,
        slip->is_return ? fmt::format("returned to {}, not to its caller", place)
                        : fmt::format("went on to {}, which had been written over", place),
        {inquest.past.site_at(slip->writer, slip->written),
         slip->is_return ? "wrote over that return address" : "wrote over the Z80's code",
         slip->writer == Processor::Z80}};
}

}  // namespace scarab::debugger
