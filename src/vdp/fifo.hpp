// The four words that wait between the data port and video memory.
#pragma once

#include <array>

#include "base/clock.hpp"
#include "base/fields.hpp"

namespace scarab::vdp {

struct FifoEntry {
    Ticks ready_at = 0;
    u32 address = 0;
    u16 value = 0;
    u8 code = 0;

    bool operator==(const FifoEntry&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("ready_at", self.ready_at);
        visit("address", self.address, Bits{17});
        visit("value", self.value);
        visit("code", self.code, Bits{4});
    }
};

struct Fifo {
    static constexpr unsigned capacity = 4;
    static constexpr int latency_slots = 3;  // before a word can leave

    std::array<FifoEntry, capacity> entries{};
    u8 head = 0;
    u8 size = 0;
    bool half_written = false;  // VRAM takes the head's word one byte at a time

    [[nodiscard]] bool empty() const { return size == 0; }
    [[nodiscard]] bool full() const { return size == capacity; }
    [[nodiscard]] const FifoEntry& front() const { return entries[head]; }

    // Words stay in the ring after they have been written, and fills and reads pick them up.
    [[nodiscard]] u16 newest_word() const { return entries[(tail() - 1) % capacity].value; }
    [[nodiscard]] u16 oldest_word() const { return entries[tail()].value; }

    void push(const FifoEntry& entry) {
        entries[tail()] = entry;
        ++size;
    }

    void pop() {
        head = (head + 1) % capacity;
        --size;
        half_written = false;
    }

    bool operator==(const Fifo&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("entries", self.entries);
        visit("head", self.head, Bits{2});
        visit("size", self.size, Between{0, capacity});
        visit("half_written", self.half_written);
    }

private:
    [[nodiscard]] unsigned tail() const { return (head + size) % capacity; }
};

}  // namespace scarab::vdp
