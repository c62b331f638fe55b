#include "debugger/autopsy/derailment.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/autopsy/blame.hpp"
#include "debugger/autopsy/code_shapes.hpp"
#include "debugger/autopsy/stack_faults.hpp"
#include "debugger/autopsy/trespass.hpp"
#include "machine/address_map.hpp"

namespace scarab::debugger {

namespace {

bool is_in_work_ram(u32 address) {
    return area_of(address) == Area::WorkRam;
}

bool is_data(const Footstep& step) {
    return looks_like_data(step.opcode, step.next_word);
}

// Its target is a value, which can be bad.
bool is_computed(const Footstep& step) {
    constexpr u16 absolute_long = 0x39;
    return opcodes::jumps_through_register(step.opcode) ||
           (opcodes::is_jump(step.opcode) && (step.opcode & 0x3F) == absolute_long &&
            is_in_work_ram(step.pc)) ||
           (opcodes::is_return(step.opcode) && step.outcome != Footstep::Outcome::CameBack);
}

class Derailment {
public:
    Derailment(Inquest& inquest, const Trail& trail, Ending ending)
        : inquest_{inquest},
          steps_{trail.steps},
          ending_{ending},
          scene_{inquest.past.scene_at(trail.steps.back().moment)} {
        const Disassembly last =
            scene_.inspector.disassemble(Processor::M68k, steps_.back().pc).instruction;
        if (opcodes::is_transfer(steps_.back().opcode) && last.taken != false &&
            steps_.back().outcome != Footstep::Outcome::CameBack) {
            last_target_ = last.target;
        }
        if (trail.dead_end && !trail.last_entry) {
            last_target_ = trail.dead_end;
        }
        if (last_target_ && !can_be_code(*scene_.machine, *last_target_)) {
            is_dead_end_ = true;
        }
        is_dead_end_ = is_dead_end_ || (trail.dead_end && !trail.last_entry);
    }

    std::optional<Failure> find() {
        const std::size_t last = steps_.size() - 1;
        const std::vector<std::size_t> suspects = computed_transfers();
        for (const std::size_t index : suspects) {
            if (auto failure = judge_transfer(index, index == suspects.back())) {
                return failure;
            }
        }
        if (auto failure = overwritten_code()) {
            return failure;
        }
        if (is_dead_end_ && opcodes::is_transfer(steps_[last].opcode) && !data_in_last_run()) {
            return wild_transfer(last, blame_transfer(last));
        }
        return ends_in_garbage() ? std::optional{run_into_data()} : std::nullopt;
    }

private:
    static constexpr std::size_t longest_wild_run = 4000;

    [[nodiscard]] bool ends_in_garbage() const {
        return ending_ == Ending::Garbage || is_dead_end_ ||
               (ending_ == Ending::Death && data_in_last_run());
    }

    [[nodiscard]] u32 target_of(std::size_t index) const {
        return index + 1 < steps_.size() ? steps_[index + 1].pc : *last_target_;
    }

    // The latest few, oldest first. One that plainly leads nowhere needs no judging.
    [[nodiscard]] std::vector<std::size_t> computed_transfers() const {
        constexpr std::size_t most = 3;
        std::vector<std::size_t> found;
        const std::size_t end = steps_.size() - (last_target_ && !is_dead_end_ ? 0 : 1);
        for (std::size_t index = end;
             index-- > 0 && found.size() < most && end - index < longest_wild_run;) {
            if (is_computed(steps_[index]) &&
                steps_[index].outcome != Footstep::Outcome::CameBack) {
                found.insert(found.begin(), index);
            }
        }
        return found;
    }

    [[nodiscard]] bool is_entry(u32 address) const {
        return inquest_.inspector().symbols().at(folded_place({Space::M68k, address})) != nullptr ||
               follows_end_of_code(*scene_.machine, address);
    }

    // Only a null pointer or a table that was overrun leads to these by accident.
    [[nodiscard]] bool is_vector_target(u32 address) const {
        return address == handler_of(*scene_.machine, vectors::reset) ||
               address == handler_of(*scene_.machine, vectors::bus_error) ||
               address == handler_of(*scene_.machine, vectors::address_error);
    }

    std::optional<Failure> judge_transfer(std::size_t index, bool is_latest) {
        const Footstep& step = steps_[index];
        const u32 target = target_of(index);
        const std::span after = steps_.subspan(index + 1);
        const bool is_return = opcodes::is_return(step.opcode);
        if ((is_return && follows_call(*scene_.machine, target)) ||
            (is_in_work_ram(target) &&
             inquest_.last_execution(Processor::M68k, target, step.moment))) {
            return std::nullopt;
        }
        const bool has_died =
            ending_ == Ending::Garbage || ending_ == Ending::Death || is_dead_end_;
        if (ending_ == Ending::Open && !has_died &&
            !(is_latest && (is_return ? !was_redirected(step) : is_vector_target(target)))) {
            return std::nullopt;
        }
        const bool begins_as_data =
            has_died && !after.empty() &&
            (is_data(after.front()) || (ending_ == Ending::Garbage && after.size() == 1));
        const bool shows_no_sense = is_latest && ends_in_garbage() && !ends_in_own_transfer() &&
                                    std::ranges::find(after, Footstep::Outcome::CameBack,
                                                      &Footstep::outcome) == after.end();
        const bool is_plausible = is_entry(target) && !is_vector_target(target);
        const bool is_wild = begins_as_data || (shows_no_sense && (is_return || !is_plausible));
        if (!is_wild && is_plausible) {
            return std::nullopt;
        }
        Finding finding = blame_transfer(index);
        if (!is_wild && !finding.shows_corruption) {
            return std::nullopt;
        }
        return wild_transfer(index, std::move(finding));
    }

    // The routine itself changed its return address.
    bool was_redirected(const Footstep& step) {
        const Location slot = folded_place({Space::M68k, step.return_slot()});
        return writes_through_stack_pointer(
            inquest_.tracer.last_write(Holder::memory(slot, 4), step.moment));
    }

    // The last instruction has a bad value of its own to account for.
    [[nodiscard]] bool ends_in_own_transfer() const {
        return is_dead_end_ && is_computed(steps_.back()) && !data_in_last_run();
    }

    Finding blame_transfer(std::size_t index) {
        const Footstep& step = steps_[index];
        const u32 target = target_of(index);
        const Defect defect = defect_of_address(target);
        const std::vector<Write> writes = inquest_.tracer.writes_of(step.site());
        const auto jump = std::ranges::find(writes, Holder::of(Reg::Pc), &Write::target);
        const std::vector<Input> data =
            jump != writes.end() ? inputs_as(*jump, Role::Data) : std::vector<Input>{};
        if (data.empty() && is_computed(step)) {
            const Holder operand = Holder::memory(folded_place({Space::M68k, step.pc + 2}), 4);
            return blame_value(
                inquest_,
                {step.site(), {operand, Role::Data, Input::Store::Ram, target, step.moment}},
                defect);
        }
        if (data.empty()) {
            return {step.site(), "names that address itself"};
        }
        Reading reading = reading_of(*jump, data.front());
        reading.reader = step.site();
        if (!opcodes::is_return(step.opcode)) {
            const bool is_whole = data.size() == 1 && bits<23, 0>(data.front().value) == target;
            const bool has_null_base = data.size() == 2 && defect == Defect::Null;
            reading.value = has_null_base ? data.back() : data.front();
            return blame_value(
                inquest_, reading,
                is_whole || has_null_base || (defect == Defect::Odd && data.front().value % 2 != 0)
                    ? defect
                    : Defect::Unsuited);
        }
        return returns_from_own_slot(step)
                   ? blame_value(inquest_, reading, defect, true)
                   : blame_imbalance(inquest_, steps_.first(index + 1), reading);
    }

    bool returns_from_own_slot(const Footstep& step) {
        const u32 slot = step.return_slot();
        const Scene scene = inquest_.past.scene_at(step.moment);
        return std::ranges::any_of(std::array{false, true}, [&](bool user) {
            return std::ranges::any_of(
                scene.notes.calls.m68k.stacks(user).calls(),
                [&](const Call& call) { return call.entry.slot == slot && !call.astray; });
        });
    }

    [[nodiscard]] Failure wild_transfer(std::size_t index, Finding finding) const {
        const Footstep& step = steps_[index];
        const u32 target = target_of(index);
        const bool is_return = opcodes::is_return(step.opcode);
        const char* const remark = target % 2 != 0 ? "an odd address"
                                   : !can_be_code(*scene_.machine, target)
                                       ? "where there is no code"
                                   : is_return ? "which is not where it was called from"
                                               : "which is not the start of any code";
        return {is_return ? AutopsyKind::WildReturn : AutopsyKind::WildJump, step.site(),
                fmt::format("{} to {}, {}", is_return ? "returned" : "jumped",
                            scene_.inspector.describe({Space::M68k, target}), remark),
                std::move(finding)};
    }

    struct CodeWrite {
        u32 address = 0;
        std::size_t step = 0;  // the first to run there, or the number of steps
        Write write;
    };

    // Of the code in RAM that the trail ends in, in the order in which it ran.
    std::vector<CodeWrite> writes_of_last_code() {
        constexpr std::size_t most_steps = 64;
        std::size_t first = steps_.size();
        while (first > 0 && is_in_work_ram(steps_[first - 1].pc) &&
               steps_.size() - first < most_steps) {
            --first;
        }
        std::vector<CodeWrite> found;
        const auto add = [&](u32 address, std::size_t index) {
            const Holder word = Holder::memory(folded_place({Space::M68k, address}), 2);
            Write write = setter_of(inquest_, word, steps_.back().moment);
            if (write.happened()) {
                found.push_back({address, index, std::move(write)});
            }
        };
        for (std::size_t index = first; index < steps_.size(); ++index) {
            add(steps_[index].pc, index);
        }
        if (is_dead_end_ && is_in_work_ram(*last_target_) && *last_target_ % 2 == 0 &&
            (!is_computed(steps_.back()) ||
             inquest_.last_execution(Processor::M68k, *last_target_, steps_.back().moment))) {
            add(*last_target_, steps_.size());
        }
        return found;
    }

    std::optional<Failure> overwritten_code() {
        const bool has_died = ending_ == Ending::Death || ends_in_garbage();
        const std::vector<CodeWrite> writes =
            has_died ? writes_of_last_code() : std::vector<CodeWrite>{};
        if (writes.empty()) {
            return std::nullopt;
        }
        const CodeWrite& newest = *std::ranges::max_element(
            writes, [](const Moment& one, const Moment& other) { return one.is_before(other); },
            [](const CodeWrite& code) { return code.write.before; });
        const auto first_changed = std::ranges::find_if(writes, [&](const CodeWrite& code) {
            return code.write.site.has_value() == newest.write.site.has_value() &&
                   (!code.write.site || code.write.site->pc == newest.write.site->pc);
        });
        const Site entering = steps_[std::max<std::size_t>(first_changed->step, 1) - 1].site();
        const Input word{newest.write.holder, Role::Data, Input::Store::Ram, newest.write.new_value,
                         steps_.back().moment};
        Judgement judgement = judge_write(inquest_, {entering, word}, newest.write, false);
        const std::string place = inquest_.name_of(Location{Space::M68k, first_changed->address});
        if (judgement.kind != Judgement::Kind::Trespassed) {
            if (!ends_in_garbage() || ends_in_own_transfer() || !newest.write.site) {
                return std::nullopt;
            }
            const bool had_run =
                inquest_.last_execution(Processor::M68k, newest.address, newest.write.before)
                    .has_value();
            judgement.finding =
                had_run ? Finding{newest.write.site, "wrote over the code at " + place}
                        : Finding{writes.front().write.site,
                                  "put code into RAM, which is wrong or incomplete", true};
        }
        return Failure{AutopsyKind::BadCodeInRam, entering,
                       fmt::format("went on to {}, where RAM does not hold the right code", place),
                       std::move(judgement.finding)};
    }

    // Where the last stretch without a jump begins.
    [[nodiscard]] std::size_t start_of_last_run() const {
        constexpr std::size_t longest = 256;
        std::size_t first = steps_.size() - 1;
        while (first > 0 && steps_.size() - first < longest &&
               steps_[first].pc - steps_[first - 1].pc - 2 <= 8) {
            --first;
        }
        return first;
    }

    [[nodiscard]] bool data_in_last_run() const {
        const std::span run = steps_.subspan(start_of_last_run());
        return std::ranges::any_of(run.first(run.size() - 1), is_data);
    }

    Failure run_into_data() {
        const std::size_t first = start_of_last_run();
        const std::span run = steps_.subspan(first);
        std::size_t bad = first + (std::ranges::find_if(run, is_data) - run.begin());
        bad = std::min(bad, steps_.size() - (is_dead_end_ ? 0 : 1));
        // Data that passes for instructions may lie before that, behind a label of its own.
        constexpr std::size_t longest_disguise = 16;
        for (std::size_t index = std::min(bad, steps_.size() - 1);
             index > first && bad - index < longest_disguise; --index) {
            if (inquest_.object_at(steps_[index].pc) != inquest_.object_at(steps_[index - 1].pc)) {
                bad = index;
                break;
            }
        }
        if (bad == first && first > 0) {
            return wild_transfer(first - 1, blame_transfer(first - 1));
        }
        const Site last_sane = steps_[std::max<std::size_t>(bad, 1) - 1].site();
        const u32 data = bad < steps_.size() ? steps_[bad].pc : *last_target_;
        return {AutopsyKind::RanIntoData,
                last_sane,
                fmt::format("ran on into {}, which is not code",
                            inquest_.name_of(Location{Space::M68k, data})),
                {last_sane, "came to its end without a return or a jump", true}};
    }

    Inquest& inquest_;
    std::span<const Footstep> steps_;
    Ending ending_;
    Scene scene_;  // before the last step
    std::optional<u32> last_target_;
    bool is_dead_end_ = false;  // the last step leads to where no code is
};

}  // namespace

std::optional<Failure> find_derailment(Inquest& inquest, const Trail& trail, Ending ending) {
    return trail.steps.empty() ? std::nullopt : Derailment{inquest, trail, ending}.find();
}

}  // namespace scarab::debugger
