// What the two CPUs' searches for wait loops have in common. Each rehearses the instructions ahead
// on a copy of the CPU: if one lap leaves registers and memory as they were, so will every other.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <span>

#include "base/clock.hpp"

namespace scarab {

// The addresses, by their low 16 bits, before which a run stops.
using Stops = std::bitset<0x10000>;

// The writes of a rehearsal, kept beside the memory that they would change.
class TrialWrites {
public:
    void clear() { count_ = 0; }
    [[nodiscard]] bool empty() const { return count_ == 0; }

    // False when there are too many for a wait.
    [[nodiscard]] bool write(const u8* byte, u8 value) {
        const std::size_t index = index_of(byte);
        if (index == writes_.size()) {
            return false;
        }
        writes_[index] = {byte, value};
        count_ = std::max(count_, index + 1);
        return true;
    }

    [[nodiscard]] u8 read(const u8* byte) const {
        const std::size_t index = index_of(byte);
        return index < count_ ? writes_[index].value : *byte;
    }

    [[nodiscard]] bool change_nothing() const {
        return std::ranges::all_of(std::span{writes_}.first(count_),
                                   [](const Write& write) { return *write.byte == write.value; });
    }

private:
    struct Write {
        const u8* byte;
        u8 value;
    };

    [[nodiscard]] std::size_t index_of(const u8* byte) const {
        std::size_t index = 0;
        while (index < count_ && writes_[index].byte != byte) {
            ++index;
        }
        return index;
    }

    std::array<Write, 16> writes_{};
    std::size_t count_ = 0;
};

// Spaces out the rehearsals in a program that is at work.
class Patience {
public:
    [[nodiscard]] bool has_run_out(Ticks now) const { return now >= next_try_; }

    void failed(Ticks now) {
        next_try_ = now + pause_;
        pause_ = std::min(2 * pause_, longest_pause);
    }

    void wait_until(Ticks time) {
        next_try_ = time;
        pause_ = shortest_pause;
    }

    void succeeded() { pause_ = shortest_pause; }

private:
    static constexpr Ticks shortest_pause = ticks_per_line;
    static constexpr Ticks longest_pause = 64 * ticks_per_line;

    Ticks next_try_ = 0;
    Ticks pause_ = shortest_pause;
};

}  // namespace scarab
