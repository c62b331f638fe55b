#include "debugger/past/past.hpp"

#include <algorithm>

#include "debugger/past/job.hpp"
#include "player/playhead.hpp"

namespace scarab::debugger {

namespace {

class Bystander final : public Witness {};

class LastInstruction final : public Witness {
public:
    explicit LastInstruction(Processor cpu) : cpu_{cpu} {}

    void attend(Attention& attention, const Machine& /*machine*/) override {
        attention.buses[cpu_].every_instruction = true;
    }
    void notice(const Event& event, const Sight& sight) override {
        if (event.kind == Event::Kind::Instruction && event.actor == actor_of(cpu_)) {
            found = sight.moment;
        }
    }

    std::optional<Moment> found;

private:
    Processor cpu_;
};

bool has_edits_in(const Timeline& timeline, s64 first, s64 end) {
    const auto edits = timeline.edits();
    const auto next = std::ranges::lower_bound(edits, first, {},
                                               [](const Edit& edit) { return edit.moment.run; });
    return next != edits.end() && next->moment.run < end;
}

}  // namespace

Past::Past(Playhead& game, const Notes& notes, const SymbolTable& symbols, Job* job)
    : symbols_{symbols},
      job_{job},
      present_{scene_of(game, notes)},
      frames_played_{game.frames_played()},
      scout_{game.fork()} {
    scout_->follow(*this);
}

Past::~Past() = default;

const Timeline& Past::timeline() const {
    return scout_->timeline();
}

void Past::breathe() {
    if (job_ != nullptr) {
        job_->breathe();
    }
}

void Past::set_share(s64 done, s64 whole) {
    if (job_ != nullptr) {
        job_->set_share(static_cast<double>(done) / static_cast<double>(whole));
    }
}

std::optional<s64> Past::last_frame() const {
    return frames_played_ > first_run() ? std::optional{frames_played_ - 1} : std::nullopt;
}

void Past::replay_frames(s64 first, s64 last, Witness& witness) {
    const Moment end = Moment::end_of(last);
    replay(std::max(first - 1, first_run()), present_.moment.is_before(end) ? present_.moment : end,
           witness);
}

Picture Past::picture_of(s64 frame, vdp::HiddenLayers hidden) {
    scout_->hide_layers(hidden);
    scout_->set_outputs({.sound = false});
    scout_->go_to(frame + 1);
    scout_->set_outputs(Outputs::none());
    scout_->hide_layers({});
    const Frame* const last = scout_->last_frame();
    return last != nullptr ? last->picture : Picture{};
}

void Past::replay(s64 from, const Moment& until, Witness& witness) {
    // A long DMA may have carried the run before over that frame.
    s64 run = timeline().keyframe_at_or_before(from)->frame();
    if (run < from) {
        for (scout_->return_to(from); scout_->run() < from; scout_->travel()) {
            run = scout_->run();
            breathe();
        }
        run = scout_->run() == from ? from : run;
    }
    replay_from(run, until, witness, until.run - run > 1);
}

// Of the runs that begin in frame `from` or later.
void Past::replay_from(s64 from, const Moment& until, Witness& witness, bool tells_progress) {
    witness_ = &witness;
    from_ = from;
    until_ = until;
    witness.has_seen_enough = false;
    scout_->return_to(from);
    while (scout_->run() < from) {
        breathe();
        scout_->travel();
    }
    attention_ = {};
    witness.attend(attention_, scout_->machine());
    while (!witness.has_seen_enough && !scout_->held_at() &&
           scout_->run() < until.run + (until.progress != 0 ? 1 : 0)) {
        if (tells_progress) {
            set_share(scout_->run() - from, until.run - from);
        }
        breathe();
        attend_to_end();
        scout_->catch_up_frames();
        scout_->advance({});
    }
    witness_ = nullptr;
}

bool Past::search_back(const Moment& until, Witness& witness, const std::function<bool()>& found,
                       const Filter& filter, s64 earliest) {
    // From this length on, a stretch begins at a keyframe.
    constexpr s64 long_stretch = 16;
    constexpr s64 longest_stretch = 128;
    earliest = std::max(earliest, first_run());
    Moment end = until;
    for (s64 length = 1; end.run >= earliest; length = std::min(2 * length, longest_stretch)) {
        s64 first = end.run + 1 - length;
        if (length >= long_stretch) {
            first = timeline().keyframe_at_or_before(first)->frame();
        }
        first = std::max(first, earliest);
        if (!filter || filter(first, end.run + 1)) {
            if (length >= long_stretch) {
                set_share(until.run - end.run, until.run + 1 - earliest);
            }
            replay_from(first, end, witness, false);
            if (found() || witness.has_seen_enough) {
                return true;
            }
        }
        end = Moment::end_of(first - 1);
    }
    return false;
}

Past::Filter Past::where_written(Location start, u32 length) const {
    return [=, this](s64 first, s64 end) {
        // In the latest run a word may still be on its way to video memory.
        return end >= present_.moment.run || has_edits_in(timeline(), first, end) ||
               timeline().writes.may_touch(start, length, first, end);
    };
}

Past::Filter Past::where_running(Processor cpu) const {
    return [=, this](s64 first, s64 end) {
        const auto keyframe = timeline().keyframe_at_or_before(first);
        const bool frozen = cpu == Processor::Z80
                                ? keyframe->state.lock_up.happened()
                                : keyframe->state.m68k.activity == m68k::Activity::Halted;
        return !frozen || has_edits_in(timeline(), keyframe->frame(), end);
    };
}

void Past::stand_at(const Moment& moment) {
    Bystander nobody;
    replay_from(moment.run, moment, nobody, false);
}

Scene Past::scene_at(const Moment& moment) {
    stand_at(moment);
    return scene_of(*scout_, notes_);
}

std::optional<Site> Past::site_at(Processor cpu, const Moment& moment) {
    LastInstruction last{cpu};
    if (moment.kind == Event::Kind::Instruction && moment.actor == actor_of(cpu) &&
        moment.progress != 0 && moment.progress != never) {
        last.found = moment;
    } else if (!search_back(
                   moment, last, [&] { return last.found.has_value(); }, where_running(cpu))) {
        return std::nullopt;
    }
    stand_at(*last.found);
    return site_of(cpu, sight_at(*last.found));
}

Scene Past::scene_of(const Playhead& playhead, const Notes& notes) const {
    const auto machine = playhead.copy_of_machine();
    return {playhead.present(), machine, notes, {*machine, symbols_}};
}

void Past::attend_to_end() {
    if (scout_->run() == until_.run && until_.progress != never) {
        until_.ask_for(attention_);
    }
}

bool Past::is_told(const Moment& moment) const {
    return witness_ != nullptr && !witness_->has_seen_enough && moment.run >= from_ &&
           !until_.is_before(moment);
}

Sight Past::sight_at(const Moment& moment) const {
    return {{scout_->machine(), symbols_}, notes_.calls, moment};
}

bool Past::holds_at(const Event& event) {
    const Moment moment = Moment::of(scout_->run(), event, scout_->machine().state());
    if (!is_told(moment)) {
        return true;
    }
    witness_->notice(event, sight_at(moment));
    attend_to_end();
    return witness_->has_seen_enough || moment == until_;
}

void Past::flowed(Processor cpu, const FlowEvent& event) {
    const Machine& machine = scout_->machine();
    const Event done{.kind = Event::Kind::Done, .actor = actor_of(cpu)};
    if (const Moment moment = Moment::of(scout_->run(), done, machine.state()); is_told(moment)) {
        witness_->flowed(cpu, event, sight_at(moment));
        attend_to_end();
    }
    notes_.follow(cpu, event, machine);
}

void Past::edited(const Edit& edit) {
    if (is_told(edit.moment)) {
        witness_->edited(edit.change, sight_at(edit.moment));
    }
}

Site site_of(Processor cpu, const Sight& sight) {
    const Inspector& inspector = sight.inspector;
    const u32 pc = inspector.pc(cpu);
    const Line line = inspector.disassemble(cpu, pc);
    const Disassembly& code = line.instruction;
    return {.moment = sight.moment,
            .cpu = cpu,
            .pc = pc,
            .frame = inspector.beam().frame,
            .label = inspector.label_of({space_of(cpu), pc}),
            .instruction = code.mnemonic + (code.operands.empty() ? "" : " " + code.operands),
            .source = line.source,
            .stack = backtrace_of(sight.calls[cpu], cpu, inspector)};
}

}  // namespace scarab::debugger
