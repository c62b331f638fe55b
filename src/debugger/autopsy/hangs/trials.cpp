#include "debugger/autopsy/hangs/trials.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <unordered_set>

#include "machine/machine.hpp"

namespace scarab::debugger::hangs {

namespace {

class EndingCounter final : public Rehearsal {
public:
    EndingCounter(const Footing& footing, const Wait& wait, Effort& effort)
        : Rehearsal{footing, effort}, wait_{wait} {
        for (const Wait::WayOut& way : wait.ways_out) {
            attend_to({Party::Waiter, way.pc});
        }
    }

    int count = 0;

private:
    void about_to_run(Place place) override {
        count += wait_.is_way_out(place.pc, stack_pointer()) ? 1 : 0;
    }

    const Wait& wait_;
};

class ForcedTrial final : public Trial {
public:
    ForcedTrial(const Survey& survey, const Wait& wait, const std::vector<Turning>& turnings,
                Effort& effort)
        : Trial{survey.start, wait, effort}, survey_{survey}, turnings_{turnings} {
        attend_to_all(turnings.front().place.cpu());
    }

    void run_through() {
        constexpr int frames_to_take_effect = 2;
        for (int frame = 0; frame < survey_.frames && !has_forced_all(); ++frame) {
            run(1);
        }
        run(frames_to_take_effect);
    }

    std::vector<Turning> discovered;

private:
    [[nodiscard]] bool has_forced_all() const { return forced_ == turnings_.size(); }

    void about_to_run(Place place) override {
        Trial::about_to_run(place);
        if (place.cpu() != turnings_.front().place.cpu()) {
            return;
        }
        if (const auto from = std::exchange(unknown_, std::nullopt)) {
            if (const auto turning = turning_at(machine(), *from, place.pc)) {
                discovered.push_back(*turning);
            }
        }
        if (!has_forced_all() && place == turnings_[forced_].place) {
            turn(turnings_[forced_++]);
        } else if (has_forced_all() && !survey_.runs(place) && seen_.insert(place.key()).second) {
            unknown_ = place;
        }
    }

    void turn(const Turning& turning) {
        const Processor cpu = turning.place.cpu();
        if (code_at(machine(), cpu, turning.place.pc).flow == Flow::Jump) {
            jump(cpu, turning.untaken);
        } else {
            invert_z80_flags();
        }
    }

    const Survey& survey_;
    const std::vector<Turning>& turnings_;
    std::size_t forced_ = 0;
    std::unordered_set<u32> seen_;
    std::optional<Place> unknown_;
};

// A round ends at the test, once each changing node has run in it. So a fast count that repeats
// does not hide a slow one that does not.
class RepetitionFinder final : public Trial {
public:
    RepetitionFinder(const Survey& survey, const Dependence& dependence, const Slice& slice,
                     const Wait& wait, Place test, Effort& effort)
        : Trial{survey.start, wait, effort}, test_{test} {
        attend_to(test);
        for (const u32 id : slice) {
            const Node& node = dependence.nodes[id];
            // What is only made from a port repeats as the port does.
            if (node.varies && (!node.follows_port || dependence.feeds_itself(id))) {
                values_.push_back({node.place, node.transfer});
                attend_to(node.place);
            }
        }
        repeats = values_.empty();
    }

    bool repeats = false;

private:
    static constexpr int cost_of_sample = 600;  // nanoseconds
    static constexpr int most_samples = 600'000;

    struct Value {
        Place place;
        std::size_t transfer;
        u64 inputs = 0;
        bool is_fresh = false;
    };

    void about_to_run(Place place) override {
        Trial::about_to_run(place);
        std::optional<DataFlow> flow;
        for (Value& value : values_) {
            if (value.place != place) {
                continue;
            }
            if (!flow) {
                flow = data_flow_of(machine(), place.cpu());
                spend(cost_of_sample);
                ++samples_;
            }
            if (value.transfer < flow->size()) {
                value.inputs = inputs_of((*flow)[value.transfer], machine());
                value.is_fresh = true;
            }
        }
        if (place == test_ && std::ranges::all_of(values_, &Value::is_fresh)) {
            end_round();
        }
        if (repeats || samples_ > most_samples) {
            end();
        }
    }

    void end_round() {
        u64 hash = 0;
        for (Value& value : values_) {
            hash = mixed(hash, value.inputs);
            value.is_fresh = false;
        }
        // Brent's method, which needs no table.
        repeats = rounds_ != 0 && hash == kept_;
        if (std::has_single_bit(++rounds_)) {
            kept_ = hash;
        }
    }

    Place test_;
    std::vector<Value> values_;
    int samples_ = 0;
    u32 rounds_ = 0;
    u64 kept_ = 0;
};

}  // namespace

bool Wait::is_way_out(u32 pc, u32 stack_pointer) const {
    return std::ranges::any_of(ways_out, [&](const WayOut& way) {
        return way.pc == pc && way.stack_pointer.value_or(stack_pointer) == stack_pointer;
    });
}

Trial::Trial(const Footing& footing, const Wait& wait, Effort& effort)
    : Rehearsal{footing, effort}, wait_{wait}, awaited_at_first_{awaited_now()} {
    for (const Wait::WayOut& way : wait.ways_out) {
        attend_to({Party::Waiter, way.pc});
    }
    if (wait.test && !wait.awaited.empty()) {
        attend_to(*wait.test);
    }
}

u64 Trial::awaited_now() const {
    u64 hash = 0;
    for (const Holder& holder : wait_.awaited) {
        hash = mixed(hash + 1, value_in(holder, nameless(machine())));
    }
    return hash;
}

void Trial::about_to_run(Place place) {
    // The test can run thousands of times in a frame.
    constexpr u32 tests_between_looks = 64;
    const bool looks = place == wait_.test &&
                       (tests_++ % tests_between_looks == 0 || looked_in_ != pictures().size());
    if (looks) {
        looked_in_ = pictures().size();
    }
    if ((place.party != Party::Z80 && wait_.is_way_out(place.pc, stack_pointer())) ||
        (looks && awaited_now() != awaited_at_first_)) {
        is_freed_ = true;
        end();
    }
}

void Trial::try_buttons(bool presses) {
    constexpr int frames_held = 3;
    constexpr int frames_released = 2;
    const bool has_six = machine().state().io.pads[0].kind == PadKind::SixButton;
    for (unsigned number = 0; number < (has_six ? 12 : 8); ++number) {
        Buttons held;
        if (presses) {
            held.press(static_cast<Button>(number));
        }
        Pads pads{held, held};
        pads.mouse = {.x = static_cast<s16>(presses ? 4 : 0),
                      .buttons = static_cast<u8>(held.mask >> 4 & 0xF)};
        run(frames_held, pads);
        run(frames_released);
    }
}

bool buttons_matter(const Footing& footing, const Wait& wait, Effort& effort) {
    Trial pressed{footing, wait, effort};
    pressed.try_buttons();
    if (pressed.is_freed()) {
        return true;
    }
    Trial untouched{footing, wait, effort};
    untouched.try_buttons(false);
    return pressed.pictures() != untouched.pictures();
}

int count_endings(const Footing& footing, const Wait& wait, int frames, Effort& effort) {
    EndingCounter counter{footing, wait, effort};
    counter.run(frames);
    return counter.count;
}

Forcing force(const Survey& survey, const Wait& wait, const Turning& turning, int& runs_left,
              Effort& effort) {
    // Frames, seconds, minutes and one more.
    constexpr std::size_t deepest = 4;
    std::set<Place> queued;
    Forcing outcome = Forcing::ChangesNothing;
    for (std::deque<std::vector<Turning>> open{{turning}}; !open.empty(); open.pop_front()) {
        if (runs_left-- <= 0) {
            return Forcing::TooManyWays;
        }
        const std::vector<Turning>& turnings = open.front();
        ForcedTrial trial{survey, wait, turnings, effort};
        trial.run_through();
        if (trial.is_freed()) {
            return Forcing::Frees;
        }
        for (const Turning& next : trial.discovered) {
            if (!queued.insert(next.place).second) {
                continue;
            }
            if (turnings.size() == deepest) {
                outcome = Forcing::TooManyWays;
            } else {
                open.emplace_back(turnings).push_back(next);
            }
        }
    }
    return outcome;
}

Repetition find_repetition(const Survey& survey, const Dependence& dependence, const Slice& slice,
                           const Wait& wait, Place test, int frames, Effort& effort) {
    RepetitionFinder finder{survey, dependence, slice, wait, test, effort};
    finder.run(frames);
    return finder.is_freed() ? Repetition::Freed
           : finder.repeats  ? Repetition::Repeats
                             : Repetition::NotSeen;
}

}  // namespace scarab::debugger::hangs
