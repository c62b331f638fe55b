#include "z80/wait_loop.hpp"

#include <bitset>

#include "z80/cpu.hpp"

namespace scarab::z80 {

namespace {

// In instructions. An idle driver may call a dozen subroutines that each find nothing to do, but
// one that keeps coming back to the same addresses is counting.
constexpr std::size_t longest_lap = 256;
constexpr std::size_t most_repeats = 64;
// A wait for a port that is shorter than this is cheaper to run than to prove.
constexpr Ticks fewest_laps = 8;

bool is_same_but_for_time(State later, const State& earlier) {
    later.clock = earlier.clock;
    later.r = earlier.r;
    return later == earlier;
}

}  // namespace

void WaitLoop::search_and_skip(State& state, const Bus& bus) {
    if (!bus.skips_loops || bus.interrupt_line) {
        return;
    }
    if (state.clock >= until_) {
        if (!prove(state, bus)) {
            return patience_.failed(state.clock);
        }
        patience_.succeeded();
        until_ = steady_until_;
    }
    const Ticks time = std::min(bus.deadline, until_) - state.clock;
    // A lap that is run sets the marks of written bytes, and brings the ports up to date.
    const Ticks laps = time / period_ - (writes_.empty() && ports_.empty() ? 0 : 1);
    if (laps > 0 && !is_watched(bus)) {
        state.clock += laps * period_;
        state.r = with_refresh_count(state.r, static_cast<u8>(state.r + laps * opcode_fetches_));
    }
}

// A listener may have changed its mind since the proof.
bool WaitLoop::is_watched(const Bus& bus) const {
    const auto is_stop = [&](u16 address) { return (*bus.stops)[address]; };
    const auto is_foreseen = [&](u16 address) { return bus.foresee(address).has_value(); };
    return (bus.stops != nullptr && std::ranges::any_of(addresses_, is_stop)) ||
           (bus.flow_listener != nullptr && !std::ranges::all_of(ports_, is_foreseen));
}

bool WaitLoop::prove(const State& state, const Bus& bus) {
    real_ = &bus;
    flow_listener = bus.flow_listener != nullptr ? this : nullptr;
    writes_.clear();
    addresses_.clear();
    steady_until_ = state.pending_prefix == 0 ? never : 0;
    ports_.clear();
    State trial = state;
    std::bitset<page_size> visited;
    std::size_t repeats = 0;
    while (steady_until_ != 0 && !trial.halted && addresses_.size() < longest_lap &&
           repeats < most_repeats) {
        const u16 address = addresses_.emplace_back(trial.instruction_address());
        repeats += visited[address % page_size] ? 1 : 0;
        visited.set(address % page_size);
        step(trial, *this);
        if (trial.pc == state.pc && is_same_but_for_time(trial, state)) {
            period_ = trial.clock - state.clock;
            opcode_fetches_ = (trial.r - state.r) & 0x7F;
            return writes_.change_nothing() && steady_until_ > state.clock + fewest_laps * period_;
        }
    }
    return false;
}

u8 WaitLoop::refuse() {
    steady_until_ = 0;
    return 0;
}

u8 WaitLoop::fetch(u16 address) {
    const u8* page = real_->program_pages[address >> page_bits];
    const u8 byte = page != nullptr ? writes_.read(page + address % page_size) : refuse();
    // Only LD R,A and LD A,R make more of R than a count.
    const bool may_use_r = last_fetched_ == 0xED && (byte == 0x4F || byte == 0x5F);
    last_fetched_ = byte;
    return may_use_r ? refuse() : byte;
}

u8 WaitLoop::read(u16 address) {
    if (const u8* page = real_->read_pages[address >> page_bits]) {
        return writes_.read(page + address % page_size);
    }
    const std::optional<SteadyByte> steady = real_->foresee(address);
    if (!steady) {
        return refuse();
    }
    ports_.push_back(address);
    steady_until_ = std::min(steady_until_, steady->until);
    return steady->value;
}

void WaitLoop::write(u16 address, u8 value) {
    const u8* page = real_->write_pages[address >> page_bits];
    if (page == nullptr || !writes_.write(page + address % page_size, value)) {
        refuse();
    }
}

u8 WaitLoop::read_port(u16 /*port*/) {
    return refuse();
}

void WaitLoop::write_port(u16 /*port*/, u8 /*value*/) {
    refuse();
}

// The real listener has to hear each call.
void WaitLoop::flowed(Processor /*cpu*/, const FlowEvent& /*event*/) {
    refuse();
}

}  // namespace scarab::z80
