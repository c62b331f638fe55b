#include "player/playhead.hpp"

namespace scarab {

namespace {

void make_change(Machine& machine, const Change& change) {
    if (const auto* poke = std::get_if<Poke>(&change)) {
        machine.poke(poke->start, poke->bytes);
    } else if (const auto* set = std::get_if<SetRegister>(&change)) {
        machine.set_register(*set->which, set->value);
    } else {
        machine.press_reset();
    }
}

// As little as still shows the moment's event, or everything.
void attend_to(Attention& attention, const Moment* moment, bool everything) {
    using enum Event::Kind;
    const auto is = [&](Event::Kind kind) { return moment != nullptr && moment->kind == kind; };
    for (const Processor cpu : all_processors) {
        attention.buses[cpu].every_instruction =
            everything || ((is(Instruction) || is(Done)) && moment->actor == actor_of(cpu));
        attention.buses[cpu].every_cycle =
            everything || ((is(BusCycle) || is(Borrowed)) && moment->where.space == space_of(cpu));
    }
    attention.video_accesses = everything || is(VideoAccess);
}

}  // namespace

void Playhead::follow(Follower& follower) {
    follower_ = &follower;
    still_ = std::make_unique<Machine>(*machine_);
    arrive();
}

s64 Playhead::frames_played() const {
    return machine().state().schedule.frame - static_cast<s64>(frames_.size() - frames_handed_out_);
}

const Frame* Playhead::advance(Pads pads) {
    if (frames_handed_out_ == frames_.size()) {
        run(pads, Phase::Live);
    }
    return frames_handed_out_ < frames_.size() ? &frames_[frames_handed_out_++] : nullptr;
}

const Frame* Playhead::last_frame() const {
    return frames_handed_out_ == 0 ? nullptr : &frames_[frames_handed_out_ - 1];
}

void Playhead::run(Pads pads, Phase phase) {
    if (follower_ != nullptr) {
        if (held_at_) {
            retraced_to_ = *std::exchange(held_at_, std::nullopt);
            phase_after_retracing_ = std::exchange(phase, Phase::Retracing);
            restore(run_start_);
        }
        pads = timeline_.pads_for(run_start_->frame(), pads);
        enter(phase);
    }
    frames_of_run_ = 0;
    machine_->set_pads(pads);
    machine_->run_frame(*this);
    if (follower_ != nullptr && !held_at_) {
        arrive();
    }
}

// The follower hears nothing of it.
void Playhead::restore(std::shared_ptr<const Keyframe> keyframe) {
    enter(Phase::Abandoned);
    run_start_ = std::move(keyframe);
    machine_->restore(run_start_->state, run_start_->rom);
    edits_done_ = timeline_.edits_before(run_start_->frame());
    make_edits(present());
}

void Playhead::arrive() {
    run_start_ = std::make_shared<const Keyframe>(
        Keyframe{machine_->state(), machine_->shared_rom(), follower_->notes()});
    timeline_.reach(run_start_->frame());
    timeline_.keep(run_start_);
    enter(Phase::Travelling);
    make_edits(present());
}

void Playhead::enter(Phase phase) {
    phase_ = phase;
    const bool has_edits = phase != Phase::Abandoned && next_edit_of_run() != nullptr;
    attend_to(own_attention_, phase == Phase::Retracing ? &retraced_to_ : nullptr, has_edits);
    const bool as_follower_wants = phase == Phase::Live && !has_edits;
    machine_->observe(phase == Phase::Abandoned ? nullptr : this,
                      as_follower_wants ? &follower_->attention() : &own_attention_);
}

void Playhead::hold(const Moment& moment) {
    still_->show(*machine_);
    held_at_ = moment;
    timeline_.reach(still_->state().schedule.frame);
    enter(Phase::Abandoned);
}

Moment Playhead::present() const {
    return held_at_.value_or(Moment{.run = run_start_->frame()});
}

const Edit* Playhead::next_edit_of_run() const {
    const auto edits = timeline_.edits();
    return edits_done_ < edits.size() && edits[edits_done_].moment.run == run_start_->frame()
               ? &edits[edits_done_]
               : nullptr;
}

// True if there were any.
bool Playhead::make_edits(const Moment& moment) {
    const std::size_t before = edits_done_;
    for (const Edit* edit = next_edit_of_run(); edit != nullptr && edit->moment == moment;
         edit = next_edit_of_run()) {
        ++edits_done_;
        make_change(*machine_, edit->change);
    }
    return edits_done_ != before;
}

void Playhead::notice(const Event& event) {
    const Moment moment = Moment::of(run_start_->frame(), event, machine_->state());
    if (make_edits(moment)) {
        enter(phase_);
    }
    if (phase_ == Phase::Retracing) {
        if (moment == retraced_to_) {
            enter(phase_after_retracing_);
        }
    } else if (phase_ == Phase::Live ? follower_->holds_at(event)
                                     : event.kind == Event::Kind::Frame &&
                                           event.value == destination_ && machine_->held_by_dma()) {
        hold(moment);
    }
}

void Playhead::flowed(Processor cpu, const FlowEvent& event) {
    if (phase_ != Phase::Retracing) {
        follower_->flowed(cpu, event);
    }
}

// Fills the list from its start, reusing the memory of the frames that are there.
void Playhead::frame_finished(const Picture& picture, std::span<const StereoSample> sound) {
    if (phase_ == Phase::Live || phase_ == Phase::Travelling) {
        frames_.resize(++frames_of_run_);
        frames_handed_out_ = 0;
        frames_.back().picture = picture;
        frames_.back().sound.assign(sound.begin(), sound.end());
    }
}

void Playhead::edit(Change change) {
    drop_future();
    if (held_at_ && std::holds_alternative<PressReset>(change)) {
        run({}, Phase::Travelling);
        catch_up_frames();
    }
    make_change(held_at_ ? *still_ : *machine_, change);
    timeline_.add({present(), std::move(change)});
    ++edits_done_;
}

void Playhead::drop_future() {
    timeline_.drop_future(present(), machine().state().schedule.frame, edits_done_);
}

void Playhead::go_to(s64 frame) {
    // From two frames before, so that both fields of the last picture are drawn.
    const auto keyframe = timeline_.keyframe_at_or_before(frame - 2);
    held_at_.reset();
    enter(Phase::Abandoned);
    machine_->restore(keyframe->state, keyframe->rom);
    follower_->restore_notes(keyframe->notes);
    edits_done_ = timeline_.edits_before(keyframe->frame());
    frames_.clear();
    arrive();

    destination_ = frame;
    while (machine().state().schedule.frame < frame) {
        run({}, Phase::Travelling);
    }
    destination_ = -1;
    catch_up_frames();
}

}  // namespace scarab
