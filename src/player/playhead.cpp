#include "player/playhead.hpp"

namespace scarab {

namespace {

// Both fields must be drawn.
constexpr s64 frames_in_a_picture = 2;

class PictureKeeper final : public FrameSink {
public:
    explicit PictureKeeper(Picture& picture) : picture_{picture} {}

    void frame_finished(const Picture& picture, std::span<const StereoSample> /*sound*/) override {
        picture_ = picture;
    }

private:
    Picture& picture_;
};

// As little as still shows the moment's event, or everything.
void attend_to(Attention& attention, const std::optional<Moment>& moment, bool everything) {
    for (const Processor cpu : all_processors) {
        attention.buses[cpu].every_instruction = attention.buses[cpu].every_cycle = everything;
    }
    attention.video_accesses = attention.sound_writes = everything;
    attention.scope = everything || moment ? Attention::Scope::Events : Attention::Scope::Flow;
    if (moment) {
        moment->ask_for(attention);
    }
}

}  // namespace

Playhead::Playhead(const std::shared_ptr<const cartridge::Rom>& rom, const SavedState& start,
                   Script script, std::size_t budget)
    : machine_{std::make_shared<Machine>(rom, ConsoleSetup{})}, budget_{budget} {
    machine_->restore(start.machine, rom->patched(start.rom_edits));
    Cheats cheats;
    cheats.replace(start.cheats, *machine_);
    const bool is_power_on = start.machine.schedule.frame == 0;
    auto root = std::make_shared<const Keyframe>(
        Keyframe{start.machine, machine_->shared_rom(), cheats,
                 is_power_on ? FreshRam::at_power_on() : FreshRam{}});

    script.edits.insert(script.edits.begin(), start.edits.begin(), start.edits.end());
    script.edits_of_root = start.edits.size();
    if (start.pads) {
        script.pads.resize(std::max<std::size_t>(script.pads.size(), 1));
        script.pads[0] = *start.pads;
    }
    timeline_.emplace(std::move(root), std::move(script), budget_);
    go_to(timeline_->first_frame());
    travel_to(start);
}

// It keeps keyframes round the place where it works, so that the next replay there is short.
Playhead::Playhead(std::shared_ptr<MachinePool> pool, const Machine& machine, Timeline timeline)
    : pool_{std::move(pool)},
      machine_{pool_->copy_of(machine)},
      outputs_{Outputs::none()},
      budget_{std::numeric_limits<std::size_t>::max()},
      timeline_{std::move(timeline)} {
    timeline_->lift_budget();
}

std::unique_ptr<Playhead> Playhead::fork() {
    timeline_->writes.catch_up(*machine_);
    return std::unique_ptr<Playhead>{new Playhead{pool_, *machine_, *timeline_}};
}

void Playhead::follow(Follower& follower) {
    follower_ = &follower;
    follower.restore_notes(std::exchange(resting_notes_, {}));
    enter(held_at_ ? Phase::Abandoned : Phase::Travelling);
}

void Playhead::make_way_for(Playhead& next, std::size_t resting_budget) {
    timeline_->set_budget(resting_budget, run_);
    next.timeline_->set_budget(next.budget_, next.run_);
    if (Follower* const follower = std::exchange(follower_, nullptr)) {
        resting_notes_ = follower->notes();
        next.follow(*follower);
    }
}

void Playhead::travel_to(const SavedState& saved) {
    if (saved.pads) {
        sought_ = saved.moment;
        travel();
        sought_.reset();
    }
    const s64 ahead = held_at_ ? 0 : machine().state().schedule.frame - saved.frame;
    frames_.erase(frames_.begin(), frames_.end() - std::clamp<s64>(ahead, 0, std::ssize(frames_)));
    frames_handed_out_ = 0;
    if (!saved.picture.pixels.empty()) {
        frames_.insert(frames_.begin(), Frame{saved.picture, {}});
        frames_handed_out_ = 1;
    }
}

s64 Playhead::frames_played() const {
    return machine().state().schedule.frame - static_cast<s64>(frames_.size() - frames_handed_out_);
}

const Frame* Playhead::advance(Pads pads) {
    if (frames_handed_out_ == frames_.size()) {
        play(pads, Phase::Live);
    }
    return frames_handed_out_ < frames_.size() ? &frames_[frames_handed_out_++] : nullptr;
}

const Frame* Playhead::last_frame() const {
    return frames_handed_out_ == 0 ? nullptr : &frames_[frames_handed_out_ - 1];
}

Picture Playhead::picture_ahead(Pads pads, int frames) {
    if (!scout_) {
        scout_ = std::make_unique<Machine>(*machine_);
    }
    // Both fields of an interlaced picture would have to come from the same future.
    if (frames < 1 || held_at_ || frames_handed_out_ < frames_.size() ||
        machine_->state().vdp.beam.double_resolution()) {
        return last_frame() != nullptr ? last_frame()->picture : Picture{};
    }
    scout_->show(*machine_);
    Picture picture;
    PictureKeeper keeper{picture};
    for (const s64& frame = scout_->state().schedule.frame; frame < run_ + frames;) {
        scout_->set_pads(frame < timeline_->input_end() ? timeline_->pads_in(frame) : pads);
        cheats_.write_ram(*scout_);
        // A long DMA may carry any of these runs to the end, so each is drawn.
        scout_->set_outputs({.sound = false});
        scout_->run_frame(keeper);
    }
    return picture;
}

void Playhead::play(Pads pads, Phase phase) {
    if (held_at_) {
        sought_ = std::exchange(held_at_, std::nullopt);
        phase_after_retracing_ = std::exchange(phase, Phase::Retracing);
        restore(run_start_);
        make_edits(present());
    }
    enter(phase);
    frames_of_run_ = 0;
    if (budget_ != 0) {
        timeline_->writes.begin_run(run_, *machine_);
    }
    machine_->set_pads(timeline_->pads_for(run_, pads));
    cheats_.write_ram(*machine_);
    machine_->set_outputs(present_outputs());
    in_run_ = true;
    machine_->run_frame(*this);
    in_run_ = false;
    if (!held_at_) {
        arrive();
    }
}

// The follower hears nothing until the next phase is entered.
void Playhead::restore(std::shared_ptr<const Keyframe> keyframe) {
    enter(Phase::Abandoned);
    run_start_ = std::move(keyframe);
    run_ = run_start_->frame();
    machine_->restore(run_start_->state, run_start_->rom);
    machine_->set_fresh_ram(run_start_->fresh_ram);
    cheats_ = run_start_->cheats;
    edits_done_ = run_start_->edits_done;
}

void Playhead::arrive() {
    const MachineState& state = machine_->state();
    run_ = state.schedule.frame;
    timeline_->reach(run_);
    timeline_->stand_at(present(), false);
    const bool is_new = run_ > timeline_->first_frame() + std::ssize(timeline_->outcomes());
    if (is_new && (budget_ != 0 || timeline_->has_checks())) {
        timeline_->add_outcomes(run_, checker_.check_of(state), !state.pads_were_read);
    }
    if (follower_ != nullptr) {
        follower_->run_ended(*machine_);
    }
    if (budget_ != 0 &&
        (!hurrying_to_ || run_ >= *hurrying_to_ || timeline_->would_keep(run_, *hurrying_to_))) {
        const FreshRam fresh_ram = machine_->fresh_ram();
        machine_->set_fresh_ram(fresh_ram);
        last_run_start_ = std::move(run_start_);
        // `make_shared` would copy the state a second time.
        // NOLINTNEXTLINE(modernize-make-shared)
        run_start_.reset(new Keyframe{state, machine_->shared_rom(), cheats_, fresh_ram,
                                      edits_done_,
                                      follower_ != nullptr ? follower_->notes() : std::any{}});
        timeline_->keep(run_start_);
    }
    enter(Phase::Travelling);
    make_edits(present());
}

void Playhead::enter(Phase phase) {
    phase_ = phase;
    const bool has_edits = phase != Phase::Abandoned && next_edit_of_run() != nullptr;
    const bool has_listener = follower_ != nullptr || has_edits || sought_;
    const Attention* attention = &own_attention_;
    if (phase == Phase::Live && follower_ != nullptr && !has_edits) {
        attention = &follower_->attention();
    }
    attend_to(own_attention_, sought_, has_edits);
    machine_->observe(phase != Phase::Abandoned && has_listener ? this : nullptr, attention);
}

void Playhead::hold(const Moment& moment) {
    if (still_) {
        still_->show(*machine_);
    } else {
        still_ = pool_->copy_of(*machine_);
    }
    held_at_ = moment;
    timeline_->stand_at(moment, phase_ == Phase::Live);
    timeline_->reach(still_->state().schedule.frame);
    enter(Phase::Abandoned);
}

Moment Playhead::present() const {
    return held_at_.value_or(noticed_.value_or(Moment{.run = run_}));
}

// A demo's reset may fall in a frame in which no run began.
const Edit* Playhead::next_edit_of_run() const {
    const auto edits = timeline_->edits();
    return edits_done_ < edits.size() && edits[edits_done_].moment.run <= run_ ? &edits[edits_done_]
                                                                               : nullptr;
}

// True if there were any.
bool Playhead::make_edits(const Moment& moment) {
    const std::size_t before = edits_done_;
    for (const Edit* edit = next_edit_of_run();
         edit != nullptr && edit->moment.is_reached_at(moment); edit = next_edit_of_run()) {
        if (follower_ != nullptr && (phase_ == Phase::Live || phase_ == Phase::Travelling)) {
            follower_->edited(*edit);
        }
        ++edits_done_;
        make_change(*machine_, edit->change);
    }
    return edits_done_ != before;
}

void Playhead::make_change(Machine& machine, const Change& change) {
    if (const auto* poke = std::get_if<Poke>(&change)) {
        machine.poke(poke->start, poke->bytes);
    } else if (const auto* set = std::get_if<SetRegister>(&change)) {
        machine.set_register(*set->which, set->value);
    } else if (const auto* cheats = std::get_if<SetCheats>(&change)) {
        cheats_.replace(cheats->cheats, machine);
    } else {
        machine.press_reset();
    }
}

void Playhead::notice(const Event& event) {
    // The reset sequence belongs to no run.
    if (!in_run_) {
        return;
    }
    const Moment moment = Moment::of(run_, event, machine_->state());
    if (make_edits(moment)) {
        enter(phase_);
    }
    const bool found = sought_ && sought_->is_reached_at(moment);
    if (phase_ == Phase::Retracing) {
        if (found) {
            sought_.reset();
            enter(phase_after_retracing_);
        }
    } else if (phase_ == Phase::Live) {
        noticed_ = moment;
        const bool holds = follower_ != nullptr && follower_->holds_at(event);
        noticed_.reset();
        if (holds) {
            hold(moment);
        }
    } else if (found || (event.kind == Event::Kind::Frame && event.value == sought_frame_ &&
                         machine_->held_by_dma())) {
        hold(moment);
    }
}

void Playhead::flowed(Processor cpu, const FlowEvent& event) {
    if (phase_ != Phase::Retracing && follower_ != nullptr) {
        follower_->flowed(cpu, event);
    }
}

// Fills the list from its start, reusing the memory of the frames that are there.
void Playhead::frame_finished(const Picture& picture, std::span<const StereoSample> sound) {
    if (phase_ == Phase::Live || phase_ == Phase::Travelling) {
        frames_.resize(++frames_of_run_);
        frames_handed_out_ = 0;
        if (present_outputs().picture) {
            frames_.back().picture = picture;
        }
        frames_.back().sound.assign(sound.begin(), sound.end());
    }
}

bool Playhead::was_just_reset() const {
    const auto edits = timeline_->edits();
    for (std::size_t i = edits_done_;
         !held_at_ && i > run_start_->edits_done && fits_in_demo(edits[i - 1].change); --i) {
        if (std::holds_alternative<PressReset>(edits[i - 1].change)) {
            return true;
        }
    }
    return false;
}

void Playhead::edit(Change change) {
    // A demo has one reset in a frame at most.
    if (std::holds_alternative<PressReset>(change) && was_just_reset()) {
        return;
    }
    if (is_replaying() || timeline_->pads_in(timeline_->input_end()) != Pads{}) {
        timeline_->forget_after(present(), machine().state().schedule.frame, edits_done_);
    } else {
        drop_future();
    }
    if (held_at_ && fits_in_demo(change)) {
        travel();
        catch_up_frames();
    }
    make_change(held_at_ ? *still_ : *machine_, change);
    timeline_->insert(edits_done_++, {present(), std::move(change)});
}

void Playhead::drop_future() {
    timeline_->drop_future(present(), machine().state().schedule.frame, edits_done_);
}

void Playhead::forget_past() {
    if (held_at_ || frames_handed_out_ < frames_.size()) {
        return;
    }
    if (edits_done_ != 0) {
        run_start_ = std::make_shared<const Keyframe>(
            Keyframe{machine_->state(), machine_->shared_rom(), cheats_, machine_->fresh_ram()});
        edits_done_ = 0;
    }
    last_run_start_.reset();
    timeline_.emplace(run_start_, Script{}, budget_);
}

void Playhead::return_to(s64 frame) {
    held_at_.reset();
    last_run_start_.reset();
    restore(timeline_->keyframe_at_or_before(frame));
    if (follower_ != nullptr) {
        follower_->restore_notes(run_start_->notes);
    }
    frames_.clear();
    frames_handed_out_ = 0;
    enter(Phase::Travelling);
    make_edits(present());
}

// To the start of the run that the frame is in, with nothing drawn or mixed.
void Playhead::hurry_to(s64 frame) {
    return_to(frame);
    s64 last_start = run_;
    for (hurrying_to_ = frame; run_ < frame; travel()) {
        last_start = run_;
    }
    // A long DMA has carried the last run too far.
    if (run_ > last_start && run_ > frame) {
        hurry_to(last_start);
    }
    hurrying_to_.reset();
}

void Playhead::go_to(const Moment& moment) {
    hurry_to(moment.run - frames_in_a_picture);
    while (run_ < moment.run) {
        travel();
    }
    if (moment.progress != 0) {
        sought_ = moment;
        travel();
        sought_.reset();
    }
    catch_up_frames();
}

void Playhead::go_to(s64 frame) {
    hurry_to(frame - frames_in_a_picture);
    sought_frame_ = frame;
    while (machine().state().schedule.frame < frame) {
        travel();
    }
    sought_frame_ = -1;
    catch_up_frames();
}

void Playhead::change_pads(s64 frame, Pads pads) {
    // Farther than this would keep the user waiting.
    constexpr s64 longest_replay = 1200;
    const s64 now = machine().state().schedule.frame;
    const bool has_begun = frame < run_ || (frame == run_ && held_at_);
    timeline_->change_pads(frame, pads);
    if (has_begun) {
        go_to(std::min(now, frame + longest_replay));
    }
}

std::unique_ptr<SavedState> Playhead::save(const Mark& mark) const {
    const Keyframe& keyframe = *mark.keyframe;
    auto saved = std::make_unique<SavedState>();
    saved->board = machine_->rom().board_name();
    saved->machine = keyframe.state;
    saved->rom_edits = keyframe.rom->patched(keyframe.cheats.undoing())->edits();
    saved->cheats = keyframe.cheats.all();
    for (const auto& [address, value] :
         keyframe.cheats.overwritten_in(*keyframe.rom, keyframe.state.cartridge)) {
        saved->edits.push_back({{.run = keyframe.frame()}, Poke{{Space::M68k, address}, {value}}});
    }
    const auto edits = timeline_->edits();
    for (std::size_t i = keyframe.edits_done; i < mark.edits_done; ++i) {
        Edit& edit = saved->edits.emplace_back(edits[i]);
        edit.moment.run = std::max(edit.moment.run, keyframe.frame());
    }
    saved->frame = keyframe.frame();
    return saved;
}

// A long DMA has finished frames that are still to be shown, or the top of the next picture.
bool Playhead::needs_last_run() const {
    if (held_at_) {
        return false;
    }
    const vdp::Beam& beam = machine_->state().vdp.beam;
    // A demo that goes on from the state would repeat a reset that lies beyond the state's run.
    const bool has_drawn_top =
        last_run_start_ && !beam.in_vblank && !beam.frame_ends && !was_just_reset();
    return frames_handed_out_ < frames_.size() || has_drawn_top;
}

std::unique_ptr<SavedState> Playhead::save() const {
    const bool goes_back = needs_last_run();
    auto saved = save({goes_back ? last_run_start_ : run_start_, edits_done_});
    if (goes_back || held_at_) {
        saved->pads = timeline_->pads_in(saved->frame);
    }
    saved->moment = held_at_;
    saved->frame = frames_played();
    if (const Frame* frame = last_frame()) {
        saved->picture = frame->picture;
    }
    return saved;
}

}  // namespace scarab
