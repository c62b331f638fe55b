#include "debugger/autopsy/hangs/stall.hpp"

#include <algorithm>
#include <bit>

#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::hangs {

namespace {

using Kind = Stall::Kind;

constexpr u32 stop_size = 4;

bool is_pad_port(Location where) {
    return where.space == Space::M68k && where.address >= 0xA10002 && where.address <= 0xA10007;
}

// The fewest steps that bring the gap to zero, if any do.
std::optional<u32> steps_to_close(const Gap& gap) {
    const int twos = std::countr_zero(gap.step);
    if (gap.value % (1U << twos) != 0) {
        return std::nullopt;
    }
    const u32 odd = gap.step >> twos;
    u32 inverse = odd;
    for (int round = 0; round < 4; ++round) {
        inverse *= 2 - odd * inverse;
    }
    return ((-gap.value & gap.mask) >> twos) * inverse & gap.mask >> twos;
}

// A count that has just passed its end meets it again after going all the way round. That is a
// hang if it takes minutes, while any other wait is believed for an hour.
bool is_missed(const Gap& gap, VideoStandard standard) {
    const auto steps = steps_to_close(gap);
    if (!steps) {
        return true;
    }
    const double seconds = static_cast<double>(gap.last_change - gap.first_change) /
                           (gap.changes - 1) * *steps /
                           static_cast<double>(ticks_per_second(standard));
    const u64 stride = std::min(gap.step, -gap.step & gap.mask);
    const bool goes_round = *steps * stride > gap.mask - gap.mask / 4;
    return seconds > (goes_round ? 60 : 3600);
}

// Of a loop that has an exit.
class Judge {
public:
    Judge(Survey survey, const Thoroughness& thoroughness, Effort& effort)
        : stall_{.survey = std::move(survey)}, thoroughness_{thoroughness}, effort_{effort} {}

    std::optional<Stall> judge(const std::vector<Turning>& exits) && {
        for (const Turning& exit : exits) {
            const bool is_shared = survey().runs({Party::Handler, exit.untaken});
            const u32 pointer = survey().visits.at(exit.place).stack_pointer;
            stall_.wait.ways_out.push_back(
                {exit.untaken, is_shared ? std::optional{pointer} : std::nullopt});
        }
        // The cheapest acquittals come first.
        if (ends_within(2 * survey().frames) ||
            (survey().pads_were_read && buttons_matter(survey().start, stall_.wait, effort_)) ||
            !trace(exits) || !find_kind(exits) || !is_a_wait(exits) || may_be_freed(exits) ||
            ends_within(frames_to_be_sure())) {
            return std::nullopt;
        }
        return std::move(stall_);
    }

private:
    [[nodiscard]] const Survey& survey() const { return stall_.survey; }
    [[nodiscard]] const Dependence& dependence() const { return stall_.dependence; }
    [[nodiscard]] const Machine& machine() const { return *survey().start.machine; }

    [[nodiscard]] bool any_in(const Slice& slice, auto holds) const {
        return std::ranges::any_of(slice, [&](u32 id) { return holds(dependence().nodes[id]); });
    }

    bool ends_within(int frames) {
        Trial trial{survey().start, stall_.wait, effort_};
        trial.run(frames);
        return trial.is_freed();
    }

    // Where nothing else can take a new way, only the luck of timing is left.
    [[nodiscard]] int frames_to_be_sure() const {
        constexpr int frames_for_luck = 60;
        const bool has_other_life =
            dependence().any_in(stall_.slice, &Node::reads_port) ||
            std::ranges::any_of(dependence().branches, [&](const auto& branch) {
                return branch.first.party != Party::Waiter && dependence().is_live(branch.first);
            });
        if (has_other_life || stall_.is_doubtful) {
            return thoroughness_.frames_ahead;
        }
        return survey().size_of(Party::Handler) + survey().size_of(Party::Z80) == 0
                   ? 0
                   : frames_for_luck;
    }

    // The Z80 is followed only where the wait depends on it.
    bool trace(const std::vector<Turning>& exits) {
        stall_.dependence = dependence_of(survey(), false, effort_);
        const auto reads_z80 = [](const Node& node) {
            return node.load && node.load->start.space == Space::Z80;
        };
        if (std::ranges::any_of(survey().turnings(), [&](const Turning& turning) {
                return turning.place.party == Party::Waiter &&
                       any_in(dependence().slice_of(turning.place), reads_z80);
            })) {
            auto wider = hangs::survey(survey().start,
                                       {survey().frames, thoroughness_.most_code, true}, effort_);
            if (!wider || !std::ranges::all_of(exits, [&](const Turning& exit) {
                    return wider->runs(exit.place);
                })) {
                return false;
            }
            stall_.survey = std::move(*wider);
            stall_.dependence = dependence_of(survey(), true, effort_);
        }
        for (const Turning& exit : exits) {
            stall_.slice.merge(dependence().slice_of(exit.place));
        }
        for (const Holder& holder : dependence().fixed_in(stall_.slice)) {
            if (holder.is_memory()) {
                stall_.wait.awaited.push_back(holder);
            }
        }
        stall_.wait.test = exits.front().place;
        return !any_in(stall_.slice,
                       [](const Node& node) { return node.load && is_pad_port(node.load->start); });
    }

    // A value that is set only on some rounds also depends on the branches that choose the rounds.
    [[nodiscard]] Slice deciding(Place branch) const {
        const Slice slice = dependence().slice_of(branch);
        const s64 rounds = survey().visits.at(branch).count;
        std::vector<u32> roots{slice.begin(), slice.end()};
        const bool is_chosen = any_in(slice, [&](const Node& node) {
            return !node.leaf && node.place.party == branch.party &&
                   std::abs(node.count - rounds) > 1;
        });
        for (const auto& [place, id] : dependence().branches) {
            const auto visit = survey().visits.find(place);
            if (is_chosen && place.party == branch.party && visit != survey().visits.end() &&
                visit->second.forks) {
                roots.push_back(id);
            }
        }
        return dependence().slice_of(roots);
    }

    [[nodiscard]] const Gap* even_gap_of(Place branch) const {
        const auto gap = dependence().gaps.find(branch);
        const bool is_even =
            gap != dependence().gaps.end() && gap->second.is_even && gap->second.changes >= 3 &&
            !any_in(dependence().slice_of(branch), [](const Node& node) {
                return node.reads_port || node.load_moves || (node.varies && !node.is_linear);
            });
        return is_even ? &gap->second : nullptr;
    }

    [[nodiscard]] bool reads_past_cartridge(const Slice& slice) const {
        return any_in(slice, [&](const Node& node) {
            return node.load_moves && node.load->start.space == Space::M68k &&
                   node.load_address >= machine().rom().layout().rom_size &&
                   area_of(node.load_address) <= Area::Expansion;
        });
    }

    // Why the branch will never go its other way. Nothing if it may.
    std::optional<Kind> fate_of(Place branch) {
        if (const Gap* gap = even_gap_of(branch)) {
            return is_missed(*gap, machine().state().vdp.standard) ? std::optional{Kind::Overshot}
                                                                   : std::nullopt;
        }
        const Slice own = dependence().slice_of(branch);
        if (reads_past_cartridge(own)) {
            return Kind::Runaway;
        }
        const Slice slice = deciding(branch);
        if (dependence().any_in(slice, &Node::varies) &&
            find_repetition(survey(), dependence(), slice, stall_.wait, branch,
                            thoroughness_.frames_ahead, effort_) != Repetition::Repeats) {
            return std::nullopt;
        }
        const bool circles = std::ranges::any_of(own, [&](u32 id) {
            const Node& node = dependence().nodes[id];
            return node.place.party == branch.party &&
                   ((node.varies && dependence().feeds_itself(id)) ||
                    dependence().follows_links(id));
        });
        // An inner loop that ends in each round is not what keeps the outer one going.
        const bool is_inner = branch.party == Party::Waiter && survey().is_paced() &&
                              survey().visits.at(branch).count > survey().rounds() + 1;
        return circles && !is_inner ? Kind::Circling : Kind::Awaiting;
    }

    bool find_kind(const std::vector<Turning>& exits) {
        for (const Turning& exit : exits) {
            const auto kind = fate_of(exit.place);
            if (!kind) {
                return false;
            }
            if (*kind > stall_.kind) {
                stall_.kind = *kind;
                stall_.pc = exit.place.pc;
                stall_.wait.test = exit.place;
            }
        }
        return true;
    }

    // More than a count of its rounds, or a random number.
    [[nodiscard]] bool does_work() const {
        constexpr int most_idle_stores = 3;
        int stores = 0;
        for (const Node& node : dependence().nodes) {
            if (!node.leaf && node.place.party == Party::Waiter) {
                stores += node.outputs ? most_idle_stores + 1 : node.stores && node.varies ? 1 : 0;
            }
        }
        return stores > most_idle_stores;
    }

    // No interrupt comes, though with them the loop would end, if need be by a button.
    [[nodiscard]] bool is_deaf() {
        if (survey().size_of(Party::Handler) != 0 || survey().pads_were_read) {
            return false;
        }
        const Footing woken = survey().start.with([](MachineState& state) {
            state.m68k.mask = 0;
            state.vdp.registers.raw[1] |= 0x20;
        });
        const Wait exit{stall_.wait.ways_out};
        Trial trial{woken, exit, effort_};
        trial.try_buttons();
        stall_.is_doubtful = false;
        return trial.is_freed();
    }

    // A main loop has tests that never hold too, such as for the end of the game.
    bool is_a_wait(const std::vector<Turning>& exits) {
        const bool is_for_good = std::ranges::any_of(exits, [&](const Turning& exit) {
            return exit.place.pc == stall_.pc && survey().leaves_for_good(exit);
        });
        if (stall_.kind != Kind::Awaiting) {
            return is_for_good || !does_work() || !survey().picture_moves;
        }
        const bool awaits_hardware = any_in(stall_.slice, [](const Node& node) {
            return node.reads_port || (node.load && node.load->start.space == Space::Z80);
        });
        stall_.is_doubtful = survey().picture_moves && !awaits_hardware;
        if (!does_work() || (awaits_hardware && is_for_good)) {
            return true;
        }
        return is_for_good && is_deaf();
    }

    // By code that has not run yet because it waits for a count, as a timer's does.
    bool may_be_freed(const std::vector<Turning>& exits) {
        int runs_left = thoroughness_.forced_runs;
        for (const Turning& turning : survey().turnings()) {
            if (std::ranges::find(exits, turning.place, &Turning::place) != exits.end() ||
                !dependence().is_live(turning.place)) {
                continue;
            }
            const Forcing forcing = force(survey(), stall_.wait, turning, runs_left, effort_);
            if (forcing == Forcing::Frees && !fate_of(turning.place)) {
                return true;
            }
            stall_.is_doubtful |= forcing == Forcing::TooManyWays;
        }
        // Nobody can tell where a table will lead, as at the end of a song.
        for (const auto& [place, id] : dependence().branches) {
            stall_.is_doubtful |= stall_.kind == Kind::Awaiting &&
                                  dependence().nodes[id].is_indirect_jump &&
                                  dependence().is_live(place);
        }
        return false;
    }

    Stall stall_;
    const Thoroughness& thoroughness_;
    Effort& effort_;
};

// A program that ends with STOP shuts interrupts out twice over, or has nothing of its own after it
// but a branch back.
bool expects_to_wake(const Machine& machine) {
    constexpr int frame_interrupt_level = 6;
    constexpr int instructions_looked_at = 3;
    const bool is_masked = machine.state().m68k.interrupt_mask() >= frame_interrupt_level;
    if (is_masked && !machine.state().vdp.registers.frame_interrupt_enabled()) {
        return false;
    }
    const u32 stop = machine.pc(Processor::M68k) - stop_size;
    u32 pc = stop + stop_size;
    for (int count = 0; count < instructions_looked_at; ++count) {
        const Disassembly code = code_at(machine, Processor::M68k, pc);
        const bool goes_back = code.flow == Flow::Jump && code.target.value_or(~0U) <= pc;
        if (!code.valid || (goes_back && !code.conditional && *code.target >= stop)) {
            return false;
        }
        if (code.flow == Flow::Return || (goes_back && *code.target <= stop)) {
            return true;
        }
        pc += code.size;
    }
    return !is_masked;
}

bool is_idle_loop(const Machine& machine, u32 pc) {
    constexpr int longest = 4;
    u32 at = pc;
    for (int count = 0; count < longest; ++count) {
        const Disassembly code = code_at(machine, Processor::M68k, at);
        if (code.flow == Flow::Jump && !code.conditional && code.target) {
            at = *code.target;
        } else if (code.mnemonic == "nop" || code.mnemonic == "stop") {
            at += code.size;
        } else {
            return false;
        }
        if (at == pc) {
            return true;
        }
    }
    return false;
}

std::optional<Stall> judge_without_exit(Survey survey, const Thoroughness& thoroughness,
                                        Effort& effort) {
    const Machine& machine = *survey.start.machine;
    const u32 pc = survey.waiter_pc;
    const bool waiter_runs = survey.size_of(Party::Waiter) != 0;
    const bool is_idle = is_idle_loop(machine, pc);
    if (survey.size_of(Party::Handler) == 0) {
        if (!waiter_runs) {
            const bool wakes = expects_to_wake(machine);
            return Stall{.kind = wakes ? Kind::Stopped : Kind::Idle,
                         .survey = std::move(survey),
                         .wait = {{{pc}}},
                         .pc = pc - stop_size,
                         .is_doubtful = !wakes};
        }
        if (is_idle) {
            return Stall{
                .kind = Kind::Idle, .survey = std::move(survey), .pc = pc, .is_doubtful = true};
        }
    }
    if (waiter_runs || is_idle) {
        return std::nullopt;
    }
    const Wait wait{{{pc}}};
    Trial trial{survey.start, wait, effort};
    trial.run(thoroughness.frames_ahead);
    if (trial.is_freed() || (survey.pads_were_read && buttons_matter(survey.start, wait, effort))) {
        return std::nullopt;
    }
    const bool moves = survey.picture_moves;
    return Stall{.kind = Kind::Starved,
                 .survey = std::move(survey),
                 .wait = wait,
                 .pc = pc,
                 .is_doubtful = moves};
}

}  // namespace

std::optional<Stall> find_stall(const Footing& footing, const Thoroughness& thoroughness,
                                Effort& effort) {
    for (const int frames : thoroughness.survey_frames) {
        auto seen = survey(footing, {frames, thoroughness.most_code}, effort);
        if (!seen) {
            continue;
        }
        const std::vector<Turning> exits = seen->exits();
        auto stall = exits.empty() ? judge_without_exit(std::move(*seen), thoroughness, effort)
                                   : Judge{std::move(*seen), thoroughness, effort}.judge(exits);
        if (stall) {
            return stall;
        }
    }
    return std::nullopt;
}

bool breaks_habit(const Stall& stall, const Footing& earlier, Effort& effort) {
    constexpr int endings_of_habit = 3;
    if (stall.kind != Kind::Idle) {
        return count_endings(earlier, stall.wait, frames_of_habit, effort) >= endings_of_habit;
    }
    const auto then = survey(earlier, {2, 8}, effort);
    return then && then->runs({Party::Waiter, stall.pc}) && then->pads_were_read;
}

bool is_caught_in(const Stall& stall, const Footing& footing, Effort& effort) {
    const std::size_t size = stall.survey.size_of(Party::Waiter);
    const Wait wait{stall.wait.ways_out};
    Trial trial{footing, wait, effort};
    trial.run(stall.survey.frames);
    if (trial.is_freed()) {
        return false;
    }
    // An inner routine may take ways that the first survey did not see.
    const auto seen = survey(footing, {stall.survey.frames, 4 * size + 100}, effort);
    if (!seen || (stall.kind == Kind::Idle && seen->size_of(Party::Handler) != 0)) {
        return false;
    }
    return size == 0
               ? seen->size_of(Party::Waiter) == 0 && seen->waiter_pc == stall.survey.waiter_pc
               : seen->runs({Party::Waiter, stall.pc});
}

}  // namespace scarab::debugger::hangs
