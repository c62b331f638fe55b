// In blanking nothing reads VRAM, so what goes there can move in blocks and past the stages of a
// line. Each function takes the clock past the last slot that it uses, and leaves the state as
// memory_access.cpp would have there. The last step of a DMA is left to that file.
#include <algorithm>
#include <bit>

#include "vdp/vdp.hpp"

namespace scarab::vdp {

namespace {

// A range of a line's free slots.
class BlankSlots {
public:
    BlankSlots(const State& state, Ticks limit)
        : timing_{line_timing(state.registers.h40())},
          line_start_{state.beam.line_start},
          end_{first_from(limit)} {}

    [[nodiscard]] unsigned first_from(Ticks time) const {
        const Ticks in_line = std::clamp<Ticks>(time - line_start_, 0, ticks_per_line);
        return timing_.free_in_blank.before[in_line];
    }

    [[nodiscard]] unsigned end() const { return end_; }
    [[nodiscard]] Ticks start(unsigned free) const {
        return line_start_ + timing_.free_in_blank.start[free];
    }
    [[nodiscard]] bool can_read_bus(unsigned free) const {
        return timing_.slots[timing_.slot_at[timing_.free_in_blank.start[free]]].bus_readable;
    }

private:
    const LineTiming& timing_;
    Ticks line_start_;
    unsigned end_;
};

u32 steps_before_last(const Registers& registers) {
    return static_cast<u16>(registers.dma_length() - 1);
}

// Whether each word of a full FIFO is for VRAM, and will be ready when its turn comes.
bool flows_into_vram(const Fifo& fifo, Ticks now, Ticks slot_ticks) {
    bool flows = true;
    for (unsigned place = 0; place < Fifo::capacity; ++place) {
        const FifoEntry& entry = fifo.entries[(fifo.head + place) % Fifo::capacity];
        flows &= entry.code == code::write_vram && entry.ready_at <= now + place * slot_ticks;
    }
    return flows;
}

}  // namespace

// An odd address swaps the bytes.
[[gnu::always_inline]] inline void Vdp::store_word(u32 address, u16 value) {
    const u32 even = address % vram_size & ~1U;
    std::array<u8, 2> bytes{};
    store_be16(bytes.data(), address % 2 == 0 ? value : std::rotl(value, 8));
    std::ranges::copy(bytes, &state_.vram[even]);
    std::fill_n(&written.vram[even], 2, 1);
    if (sprites_.caches(even)) [[unlikely]] {
        sprites_.update_cache(even, bytes);
    }
}

[[gnu::always_inline]] inline void Vdp::store_front_word() {
    Fifo& fifo = state_.fifo;
    const FifoEntry& entry = fifo.front();
    if (fifo.half_written) {
        store_vram(entry.address % vram_size, static_cast<u8>(entry.value >> 8));
    } else {
        store_word(entry.address, entry.value);
    }
    fifo.pop();
}

// What a CPU that writes to VRAM meets: no DMA, no read, and a limit within the line. Gives false
// for whatever else, perhaps with some of the work done.
bool Vdp::drain_fifo(Ticks limit, bool until_room) {
    State& state = state_;
    Fifo& fifo = state.fifo;
    const Ticks line_start = state.beam.line_start;
    const Ticks end = limit - line_start;
    if (state.dma.requested || state.dma.running || state.command.reads_memory() ||
        end >= ticks_per_line || !can_move_blocks()) {
        return false;
    }
    const FreeSlots& free = timing().free_in_blank;
    while (!fifo.empty()) {
        const FifoEntry& entry = fifo.front();
        const Ticks from = std::max(state.clock, entry.ready_at) - line_start;
        if (entry.code != code::write_vram) {
            return false;
        }
        if (from >= end) {
            break;
        }
        const unsigned first = free.before[from];
        const Ticks last_start = free.start[fifo.half_written ? first : first + 1];
        if (last_start >= end) {
            if (free.start[first] < end) {
                store_vram((entry.address ^ 1) % vram_size, static_cast<u8>(entry.value));
                fifo.half_written = true;
            }
            break;
        }
        store_front_word();
        state.clock = line_start + last_start + 1;
        if (until_room) {
            limit = state.clock - 1;
            break;
        }
    }
    run_idle(limit);
    return true;
}

// With a full FIFO. Each word that leaves it is replaced at once, or a slot later after a refresh.
void Vdp::transfer_block(Ticks limit) {
    Fifo& fifo = state_.fifo;
    Registers& registers = state_.registers;
    const BlankSlots slots{state_, limit};
    const unsigned first = slots.first_from(state_.clock);
    const unsigned first_pop = first + (fifo.half_written ? 0 : 1);
    if (first_pop + 2 * Fifo::capacity >= slots.end() || state_.command.code != code::write_vram ||
        state_.dma.starts_at > state_.clock ||
        !flows_into_vram(fifo, slots.start(first), timing().slot_ticks)) {
        return;
    }
    const std::span<const u8> bytes = source_.bytes_for_dma(registers.dma_bus_address());
    auto words =
        std::min<std::size_t>({(slots.end() - first_pop + 1) / 2, steps_before_last(registers),
                               bytes.size() / 2, 0x10000U - registers.dma_source_counter()});
    const auto pop_of = [&](std::size_t word) { return first_pop + 2 * word; };
    if (words > 0 && !slots.can_read_bus(pop_of(words - 1))) {
        --words;
    }
    if (words < Fifo::capacity) {
        return;
    }

    while (!fifo.empty()) {
        store_front_word();
    }
    const std::size_t through = words - Fifo::capacity;
    store_words(bytes.first(2 * through));
    fifo.head = (fifo.head + through) % Fifo::capacity;
    for (std::size_t word = through; word < words; ++word) {
        const unsigned read = pop_of(word) + (slots.can_read_bus(pop_of(word)) ? 0 : 1);
        queue_write(load_be16(&bytes[2 * word]), slots.start(read), Mover::Dma);
    }
    registers.count_dma_steps(words);
    state_.clock = slots.start(pop_of(words - 1)) + 1;
}

// From the command's address on.
void Vdp::store_words(std::span<const u8> bytes) {
    const u32 first = state_.command.address % vram_size;
    const u32 increment = state_.registers.auto_increment();
    const auto size = static_cast<u32>(bytes.size());
    if (increment == 2 && first % 2 == 0 && first + size <= vram_size) {
        std::ranges::copy(bytes, &state_.vram[first]);
        std::fill_n(&written.vram[first], size, 1);
        sprites_.update_cache(first, bytes);
    } else {
        for (u32 word = 0; word < size / 2; ++word) {
            store_word(first + word * increment, load_be16(&bytes[2 * word]));
        }
    }
    advance_address(size / 2);
}

// With an empty FIFO.
void Vdp::fill_block(Ticks limit) {
    const BlankSlots slots{state_, limit};
    const unsigned first = slots.first_from(state_.clock);
    const u32 count = std::min(slots.end() - first, steps_before_last(state_.registers));
    if (count == 0 || state_.command.code != code::write_vram) {
        return;
    }
    const u32 address = state_.command.address;
    const u32 increment = state_.registers.auto_increment();
    const auto value = static_cast<u8>(state_.fifo.newest_word() >> 8);
    for (u32 i = 0; i < count; ++i) {
        store_vram(((address + i * increment) ^ 1) % vram_size, value);
    }
    advance_address(count);
    state_.registers.count_dma_steps(count);
    state_.clock = slots.start(first + count - 1) + 1;
}

// With an empty FIFO, and no byte on its way.
void Vdp::copy_block(Ticks limit) {
    const BlankSlots slots{state_, limit};
    const unsigned first = slots.first_from(state_.clock);
    const u32 count = std::min((slots.end() - first) / 2, steps_before_last(state_.registers));
    if (count == 0) {
        return;
    }
    const u32 source = state_.registers.dma_source_counter();
    const u32 address = state_.command.address;
    const u32 increment = state_.registers.auto_increment();
    u8 value = 0;
    for (u32 i = 0; i < count; ++i) {
        value = state_.vram[((source + i) ^ 1) % vram_size];
        store_vram(((address + i * increment) ^ 1) % vram_size, value);
    }
    state_.read_buffer.value = value;
    state_.read_buffer.progress = ReadBuffer::Progress::Empty;
    advance_address(count);
    state_.registers.count_dma_steps(count);
    state_.clock = slots.start(first + 2 * count - 1) + 1;
}

// False if the DMA is not yet in its stride, so that it is worth trying again a slot later.
bool Vdp::try_dma_block(Ticks limit) {
    if (dma_is(DmaKind::FromBus) && state_.fifo.full()) {
        transfer_block(limit);
    } else if (dma_is(DmaKind::Fill) && state_.fifo.empty()) {
        fill_block(limit);
    } else if (dma_is(DmaKind::Copy) && state_.fifo.empty() &&
               state_.read_buffer.progress != ReadBuffer::Progress::HalfFull) {
        copy_block(limit);
    } else {
        return false;
    }
    return true;
}

}  // namespace scarab::vdp
