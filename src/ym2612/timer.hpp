// Timers A and B. Each keeps the time of its next reload, so waiting for it is one comparison.
#pragma once

#include "ym2612/timing.hpp"

namespace scarab::ym2612 {

// Counts up from `start` once in `prescale` samples, and overflows past `width` bits.
template <int width, Sample prescale>
struct Timer {
    u16 start = 0;
    bool raises_flag = false;
    bool flag = false;
    bool counting = false;  // whether the next load is an overflow that can raise the flag
    Ticks next_load = never;
    Sample last_load = -1;
    Ticks stop_time = 0;  // `never` while the run bit is set

    // A load takes its value a cycle after it begins, so a write in between still counts.
    void set_start(Ticks now, u32 value) {
        const Sample old_period = period();
        start = static_cast<u16>(value);
        if (now / ticks_per_cycle == last_load * cycles_per_sample + load_cycle) {
            next_load += (period() - old_period) * ticks_per_fm_sample;
        }
    }

    // The timer looks at its run bit once a sample, and reloads only if that has become 1.
    void set_running(Ticks now, bool running) {
        if (running == (stop_time == never)) {
            return;
        }
        const Ticks next_look =
            next_turn(now / ticks_per_cycle, load_cycle, cycles_per_sample) * ticks_per_cycle;
        if (running && now >= stop_time) {
            next_load = next_look;
            counting = false;
        }
        stop_time = running ? never : next_look;
    }

    // Acts in the next cycle, and wins over an overflow in that cycle.
    void clear_flag(Ticks now) {
        flag = false;
        counting = counting && next_load / ticks_per_cycle != now / ticks_per_cycle + 1;
    }

    // The prescaler runs freely from the chip's reset, so the first period may be short.
    void run_to(Ticks now, Sample reset_sample) {
        while (now >= next_load) {
            if (next_load > stop_time) {
                next_load = never;
                return;
            }
            flag = flag || (counting && raises_flag);
            counting = true;
            last_load = next_load / ticks_per_fm_sample;
            const Sample prescaler = (last_load - reset_sample + 1) & (prescale - 1);
            next_load += (period() - prescaler) * ticks_per_fm_sample;
        }
    }

    // The flag does not rise before this.
    [[nodiscard]] Ticks next_flag() const { return raises_flag && !flag ? next_load : never; }

    // The first sample from `sample` on in which the counter is loaded, or `last_sample`.
    [[nodiscard]] Sample first_load_from(Sample sample) const requires(prescale == 1) {
        if (last_load >= sample) {
            return last_load;
        }
        const Sample next = next_load / ticks_per_fm_sample;
        const Sample periods = next >= sample ? 0 : (sample - next + period() - 1) / period();
        const Sample load = next + periods * period();
        return load <= stop_time / ticks_per_fm_sample ? load : last_sample;
    }

    bool operator==(const Timer&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("start", self.start, Bits{width});
        visit("raises_flag", self.raises_flag);
        visit("flag", self.flag);
        visit("counting", self.counting);
        visit("next_load", self.next_load, any_time);
        visit("last_load", self.last_load, Between{-1, last_sample});
        visit("stop_time", self.stop_time, any_time);
    }

private:
    static constexpr unsigned load_cycle = 2;

    [[nodiscard]] Sample period() const { return ((1 << width) - start) * prescale; }
};

using TimerA = Timer<10, 1>;
using TimerB = Timer<8, 16>;

}  // namespace scarab::ym2612
