#include "m68k/wait_loop.hpp"

#include <limits>

#include "m68k/cpu.hpp"
#include "m68k/refresh.hpp"

namespace scarab::m68k {

namespace {

constexpr std::size_t longest_lap = 32;  // instructions
// A wait for a port that is shorter than this is cheaper to run than to prove.
constexpr Ticks fewest_polls = 12;

bool is_same_but_for_time(State later, const State& earlier) {
    later.clock = earlier.clock;
    return later == earlier;
}

// In 32 bits, which older processors divide three times as fast. Too few laps do no harm.
Ticks laps_within(Ticks span, Ticks period) {
    return static_cast<u32>(std::clamp<Ticks>(span, 0, std::numeric_limits<u32>::max())) /
           static_cast<u32>(period);
}

bool has_stop(std::span<const LapStep> steps, const Stops* stops) {
    return stops != nullptr && std::ranges::any_of(steps, [&](const LapStep& step) {
               return (*stops)[static_cast<u16>(step.address)];
           });
}

}  // namespace

// A batch or two elsewhere may be an interrupt's, or a subroutine's.
bool WaitLoop::lingers(const State& state) {
    constexpr u32 reach = 32;
    if (suspended_ && state.clock < suspended_->clock + ticks_per_line) {
        return false;
    }
    if (state.prefetch_address - anchor_ + reach <= 2 * reach) {
        batches_away_ = std::max(batches_away_ - 1, 0);
        return patience_.has_run_out(state.clock);
    }
    if (++batches_away_ > 2) {
        anchor_ = state.prefetch_address;
        batches_away_ = 0;
        patience_.wait_until(state.clock + 2 * ticks_per_line);
    }
    return false;
}

bool WaitLoop::finds(const State& state, const Bus& bus) {
    suspended_.reset();
    if (!bus.skips_loops || !prove(state, bus)) {
        patience_.failed(state.clock);
        return false;
    }
    patience_.succeeded();
    return true;
}

// The proof stands if the CPU is back as it was, and everything that a lap reads is too.
bool WaitLoop::still_holds(const State& state, const Bus& bus) {
    State before = *std::exchange(suspended_, std::nullopt);
    before.opcode = state.opcode;
    before.opcode_address = state.opcode_address;
    before.next_refresh = state.next_refresh;
    const auto is_unchanged = [](const auto& read) { return *read.first == read.second; };
    if (!is_same_but_for_time(before, state) || !std::ranges::all_of(ram_reads_, is_unchanged)) {
        return false;
    }
    if (!poll_) {
        until_ = never;
    } else if (const auto steady = bus.foresee(poll_->address & ~1U, tested_bits_, poll_->value);
               steady && ((steady->value ^ poll_->value) & tested_bits_) == 0) {
        until_ = steady->until;
    }
    return state.clock < until_;
}

bool WaitLoop::prove(const State& state, const Bus& bus) {
    real_ = &bus;
    flow_listener = this;
    refused_ = state.trace;
    writes_.clear();
    ram_reads_.clear();
    trial_ = state;
    trial_.next_refresh = never;
    if (!go_round() || !writes_.change_nothing()) {
        return false;
    }
    if (poll_) {
        const bool proved = prove_poll(bus) && until_ > state.clock + fewest_polls * period_;
        until_ = proved ? until_ : 0;
        return proved;
    }
    until_ = never;
    return true;
}

// True if the state repeats; or, once a port has been read, if the address does.
bool WaitLoop::go_round() {
    trial_.clock = 0;
    const State start = trial_;
    steps_.clear();
    poll_.reset();
    while (!refused_ && steps_.size() < longest_lap) {
        const Ticks began = trial_.clock;
        steps_.push_back({trial_.instruction_address(), trial_.next_opcode, trial_.prefetched, 0});
        step(trial_, *this);
        steps_.back().duration = trial_.clock - began;
        // The scheduler has to see each change of the mask.
        refused_ |= trial_.mask != start.mask || trial_.trace || trial_.activity != start.activity;
        if (trial_.prefetch_address == start.prefetch_address) {
            period_ = trial_.clock;
            return !refused_ && (poll_ || is_same_but_for_time(trial_, start));
        }
    }
    return false;
}

// The first lap may have begun with an older value in its registers, so it takes a second.
bool WaitLoop::prove_poll(const Bus& bus) {
    std::vector<LapStep> first_lap = steps_;
    const Poll first_poll = *std::exchange(poll_, std::nullopt);
    std::rotate(first_lap.begin(), first_lap.begin() + static_cast<int>(first_poll.step),
                first_lap.end());
    const std::optional<PollUse> use = use_of_poll(first_lap, first_poll.size);
    if (!use) {
        return false;
    }
    for (std::size_t count = 0; count < first_poll.step; ++count) {
        step(trial_, *this);
    }
    at_poll_ = trial_;
    if (!go_round() || steps_ != first_lap || !poll_ || poll_->address != first_poll.address ||
        !is_same_but_for_time(trial_, at_poll_)) {
        return false;
    }
    const bool is_high_byte = poll_->size == Size::Byte && poll_->address % 2 == 0;
    tested_bits_ = static_cast<u16>(use->tested_bits << (is_high_byte ? 8 : 0));
    const auto steady = bus.foresee(poll_->address & ~1U, tested_bits_, 0);
    time_to_settle_ = use->time_to_settle;
    until_ = steady ? steady->until : 0;
    return true;
}

void WaitLoop::skip_laps(State& state, Bus& bus) const {
    if (has_stop(steps_, bus.stops)) {
        return;
    }
    const Ticks horizon = std::min(bus.deadline, until_);
    // An instruction that starts before this, not counting refreshes, is sure to run.
    const Ticks end = horizon - refresh_debt_limit(state, horizon);
    if (poll_) {
        return skip_polls(state, bus, end);
    }
    // A lap that is run sets the marks of written bytes.
    const Ticks laps = laps_within(end - 1 - state.clock, period_) - (writes_.empty() ? 0 : 1);
    state.clock += std::max<Ticks>(laps, 0) * period_;
}

void WaitLoop::skip_polls(State& state, Bus& bus, Ticks end) const {
    Ticks first_poll = state.clock;
    bool is_ahead = false;
    for (const LapStep& step : std::span{steps_}.subspan(1)) {
        is_ahead |= step.address == state.instruction_address();
        first_poll += is_ahead ? step.duration : 0;
    }
    const Ticks laps = laps_within(end - 1 - time_to_settle_ - first_poll, period_);
    // A listener may have begun to watch the port.
    if (laps <= 0 || (bus.is_watched && !bus.foresee(poll_->address & ~1U, 0, 0))) {
        return;
    }
    const Ticks last_poll = first_poll + (laps - 1) * period_;
    const Ticks last_start = last_poll + pass_refreshes(state, first_poll, last_poll);

    // The last of the skipped reads is made, since a read clears flags.
    state.clock = last_start + poll_->offset;
    static_cast<void>(bus.read_word(poll_->address & 0xFFFFFE, Space::Data));

    const Ticks next_refresh = state.next_refresh;
    state = at_poll_;
    state.clock = last_start + period_;
    state.next_refresh = next_refresh;
}

// Gives the waits up to and with that of the last poll's instruction. Whether a refresh is hidden
// depends on where in the lap it falls, and that on the waits before it.
Ticks WaitLoop::pass_refreshes(State& state, Ticks first_poll, Ticks last_poll) const {
    // On a clock that stands still during waits.
    Ticks due = state.next_refresh;
    Ticks waits = 0;
    for (; due <= state.clock; due += interval_after_wait) {
        waits += refresh_wait;
    }
    // One that is due as an instruction starts is waited for.
    const auto hidden_from = static_cast<u32>(std::max<Ticks>(poll_->offset, 1));
    const auto hidden_span = static_cast<u32>(poll_->offset + hiding_time - hidden_from);
    const auto period = static_cast<u32>(period_);
    const u32 turn_if_hidden = u32{refresh_interval} % period;
    const u32 turn_if_waited = u32{interval_after_wait} % period;
    u32 in_lap = static_cast<u32>(due - (first_poll - period_)) % period;
    while (due <= last_poll) {
        const bool hidden = in_lap - hidden_from < hidden_span;
        waits += hidden ? 0 : refresh_wait;
        due += hidden ? refresh_interval : interval_after_wait;
        in_lap += hidden ? turn_if_hidden : turn_if_waited;
        in_lap -= in_lap >= period ? period : 0;
    }
    state.next_refresh = due + waits;
    return waits;
}

u16 WaitLoop::refuse() {
    refused_ = true;
    return 0;
}

// A page of RAM whose writes are watched has no entry for them either.
bool WaitLoop::is_rom(u32 address) const {
    return real_->write_pages[address >> page_bits] == nullptr && !real_->is_watched;
}

u8 WaitLoop::byte_in(const u8* page, u32 address) {
    const u8* byte = page + address % page_size;
    if (!is_rom(address)) {
        ram_reads_.emplace_back(byte, *byte);
    }
    return writes_.read(byte);
}

u16 WaitLoop::word_in(const u8* page, u32 address) {
    if (is_rom(address)) {
        return load_be16(page + address % page_size);
    }
    return static_cast<u16>(byte_in(page, address) << 8 | byte_in(page, address + 1));
}

u16 WaitLoop::fetch_word(u32 address) {
    const u8* page = real_->program_pages[address >> page_bits];
    return page != nullptr ? word_in(page, address) : refuse();
}

u8 WaitLoop::read_byte(u32 address, Space /*space*/) {
    const u8* page = real_->read_pages[address >> page_bits];
    return page != nullptr ? byte_in(page, address)
                           : byte_in_word(address, read_port(address, Size::Byte));
}

u16 WaitLoop::read_word(u32 address, Space /*space*/) {
    const u8* page = real_->read_pages[address >> page_bits];
    return page != nullptr ? word_in(page, address) : read_port(address, Size::Word);
}

u16 WaitLoop::read_port(u32 address, Size size) {
    const std::optional<SteadyWord> steady = real_->foresee(address & ~1U, 0, trial_.open_bus());
    if (!steady || poll_) {
        return refuse();
    }
    poll_ = {address, size, trial_.clock, steps_.size() - 1, steady->value};
    return steady->value;
}

void WaitLoop::write_byte(u32 address, u8 value) {
    const u8* page = real_->write_pages[address >> page_bits];
    if (page == nullptr) {
        refuse();
        return;
    }
    // Only the stack is likely to get its old contents back within the lap.
    const u8* byte = page + address % page_size;
    const bool is_on_stack = static_cast<u16>(address - trial_.a(7) + 64) < 128;
    refused_ |= (*byte != value && !is_on_stack) || !writes_.write(byte, value);
}

void WaitLoop::write_word(u32 address, u16 value) {
    write_byte(address, static_cast<u8>(value >> 8));
    write_byte(address + 1, static_cast<u8>(value));
}

void WaitLoop::write_after_test(u32 /*address*/, u8 /*value*/) {
    refuse();
}

void WaitLoop::acknowledge_interrupt(int /*level*/) {
    refuse();
}

// A real listener has to hear each call.
void WaitLoop::flowed(Processor /*cpu*/, const FlowEvent& event) {
    refused_ |= real_->flow_listener != nullptr || event.kind == FlowEvent::Kind::Exception;
}

}  // namespace scarab::m68k
