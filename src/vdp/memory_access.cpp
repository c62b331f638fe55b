// What the FIFO, reads and the three kinds of DMA do with the slots that the picture leaves free.
#include "vdp/vdp.hpp"

namespace scarab::vdp {

namespace {

using Progress = ReadBuffer::Progress;

}  // namespace

// A CPU that writes as fast as it can comes here for each word, so the short cases go first.
void Vdp::run_busy(Ticks limit, std::optional<Wait> wait) {
    const State& state = state_;
    if (state.blanking()) {
        if (drain_fifo(limit, wait == Wait::FifoRoom)) {
            return;
        }
    } else if (!state.dma.running && limit < next_stage_start() &&
               state.beam.line_start + timing().free_in_picture.first_from(time_in_line()) >=
                   limit) {
        state_.clock = std::max(state.clock, limit);
        return;
    }
    run_slots_and_stages(limit, wait);
}

[[gnu::noinline]] void Vdp::run_slots_and_stages(Ticks limit, std::optional<Wait> wait) {
    while (needs_slots()) {
        if (run_slots(limit, wait)) {
            // A block may have passed some stages.
            run_idle(state_.clock - 1);
            return;
        }
        if (next_stage_start() > limit) {
            break;
        }
        run_idle(std::max(next_stage_start(), std::min(state_.clock, limit)));
    }
    run_idle(limit);
}

// Runs the slots that start before `limit` and the next stage, or on to the end of the line if
// blocks can move. True if it stopped because the wait is over.
[[gnu::always_inline]] inline bool Vdp::run_slots(Ticks limit, std::optional<Wait> wait) {
    const LineTiming& line = timing();
    const Ticks line_start = state_.beam.line_start;
    const Ticks end = std::min(limit, next_stage_start());
    const bool blank = state_.blanking();
    const FreeSlots& free = line.free_slots(blank);
    bool tries_blocks = blank && can_move_blocks();
    while (state_.clock < end && needs_slots()) {
        if (tries_blocks && state_.dma.running && wait != Wait::FifoRoom && try_dma_block(limit)) {
            tries_blocks = false;
            continue;
        }
        const bool reads_bus = dma_is(DmaKind::FromBus);
        const Ticks start = reads_bus && !state_.fifo.full() ? line.slot_from(time_in_line()).start
                                                             : free.first_from(time_in_line());
        const Ticks now = line_start + start;
        if (now >= end) {
            break;
        }
        state_.clock = now + 1;
        const Slot& slot = line.slots[line.slot_at[start]];
        if (slot.is_free(blank)) {
            use_free_slot(now);
        }
        if (reads_bus && !state_.fifo.full() && slot.bus_readable && now >= state_.dma.starts_at) {
            queue_write(source_.read_for_dma(state_.registers.dma_bus_address()), now, Mover::Dma);
            count_dma_step();
        }
        if (wait && is_over(*wait)) {
            return true;
        }
    }
    return false;
}

inline void Vdp::use_free_slot(Ticks now) {
    if (!state_.fifo.empty()) {
        if (now >= state_.fifo.front().ready_at) {
            write_from_fifo(now);
        }
    } else if (dma_is(DmaKind::Fill)) {
        fill(now);
    } else if (dma_is(DmaKind::Copy)) {
        copy(now);
    } else if (!state_.dma.running && now >= state_.read_buffer.ready_at) {
        read_ahead(now);
    }
}

inline void Vdp::write_from_fifo(Ticks now) {
    Fifo& fifo = state_.fifo;
    const FifoEntry& entry = fifo.front();
    if (entry.code == code::write_cram) {
        write_cram(entry.address, entry.value, now);
    } else if (entry.code == code::write_vsram) {
        write_vsram(entry.address, entry.value, now);
    } else if (state_.registers.vram_128k()) {
        if (entry.code == code::write_vram) {
            write_vram_128k(entry.address, entry.value, now);
        }
    } else {
        // VRAM is a byte wide, and a word under a code that reaches nothing takes as long.
        const bool high_byte = fifo.half_written;
        if (entry.code == code::write_vram) {
            write_vram(entry.address ^ (high_byte ? 0 : 1), entry.value >> (high_byte ? 8 : 0),
                       now);
        }
        if (!high_byte) {
            fifo.half_written = true;
            return;
        }
    }
    fifo.pop();
    if (state_.dma.requested && state_.registers.dma_kind() == DmaKind::Fill) {
        state_.dma.running = true;
    }
}

// The FIFO has moved on by the time a fill starts, so CRAM and VSRAM get its oldest word.
void Vdp::fill(Ticks now) {
    const u32 address = state_.command.address;
    if (state_.command.code == code::write_vram) {
        write_for_dma(
            vram_byte(lone_byte_address(state_.registers, address), state_.fifo.newest_word() >> 8),
            now);
    } else if (const auto write = write_of(state_, {.address = address,
                                                    .value = state_.fifo.oldest_word(),
                                                    .code = state_.command.code})) {
        write_for_dma(*write, now);
    }
    advance_address();
    count_dma_step();
}

void Vdp::copy(Ticks now) {
    ReadBuffer& buffer = state_.read_buffer;
    if (buffer.progress != Progress::HalfFull) {
        const u32 source =
            lone_byte_address(state_.registers, state_.registers.dma_source_counter());
        buffer.value = state_.vram[source];
        buffer.progress = Progress::HalfFull;
        if (access_listener_ != nullptr) {
            access_listener_->memory_read(vram_byte(source, buffer.value), Mover::Dma);
        }
        return;
    }
    write_for_dma(
        vram_byte(lone_byte_address(state_.registers, state_.command.address), buffer.value), now);
    buffer.progress = Progress::Empty;
    advance_address();
    count_dma_step();
}

void Vdp::write_for_dma(const Access& write, Ticks now) {
    const u16 old = access_listener_ != nullptr ? replaced_by(state_, write) : 0;
    write_now(write, now);
    if (access_listener_ != nullptr) {
        access_listener_->memory_written(write, old, Mover::Dma);
    }
}

// A byte of VRAM, or a word of the others.
void Vdp::write_now(const Access& write, Ticks now) {
    const u32 address = write.where.address;
    switch (write.where.space) {
        case Space::Cram: write_cram(address, write.value, now); break;
        case Space::Vsram: write_vsram(address, write.value, now); break;
        default: write_vram(address, static_cast<u8>(write.value), now); break;
    }
}

void Vdp::poke(Location where, u8 value) {
    Access write = vram_byte(where.address, value);
    if (where.space != Space::Vram) {
        const u8 other = peek(state_, {where.space, where.address ^ 1});
        const int word = where.address % 2 == 0 ? value << 8 | other : other << 8 | value;
        write = {{where.space, where.address & ~1U}, 2, static_cast<u16>(word)};
    }
    write_now(write, state_.clock);
}

// The length is tested after it is counted down, so 0 means 65,536.
void Vdp::count_dma_step() {
    state_.registers.count_dma_steps(1);
    if (state_.registers.dma_length() == 0) {
        state_.dma.requested = false;
        state_.dma.running = false;
    }
}

void Vdp::read_ahead(Ticks now) {
    ReadBuffer& buffer = state_.read_buffer;
    const u32 address = state_.command.address;
    // Bits that the memory lacks come from the FIFO.
    const auto complete = [&](u16 value, u16 driven) {
        buffer.value = value | (state_.fifo.oldest_word() & ~driven);
        buffer.progress = Progress::Full;
        advance_address();
    };
    switch (state_.command.code) {
        case code::read_vram:
            if (buffer.progress == Progress::Empty && !state_.registers.vram_128k()) {
                buffer.progress = Progress::HalfFull;
            } else {
                complete(fetch_word(state_, address), 0xFFFF);
            }
            break;
        case code::read_vram_byte:
            complete(state_.vram[lone_byte_address(state_.registers, address)], 0xFF);
            break;
        case code::read_cram:
            renderer_.before_colour_access(now);
            renderer_.colour_accessed(word_index(address), now);
            complete(state_.cram[word_index(address)], cram_bits);
            break;
        case code::read_vsram:
            complete(word_index(address) < vsram_words ? state_.vsram[word_index(address)]
                                                       : state_.latches.vertical_scroll[0],
                     vsram_bits);
            break;
        default: break;
    }
}

inline void Vdp::write_vram(u32 address, u8 value, Ticks now) {
    address %= vram_size;
    if (!state_.blanking()) {
        if (state_.vram[address] != value) {
            renderer_.fetch_before_write(address, now);
        }
        sprites_.run_slots(now);
    }
    store_vram(address, value);
}

void Vdp::write_vram_128k(u32 address, u16 value, Ticks now) {
    if (!state_.blanking()) {
        renderer_.fetch_until(now);
        sprites_.run_slots(now);
    }
    state_.vram[address_in_128k_mode(address)] = static_cast<u8>(value);
    written.vram[address_in_128k_mode(address)] = 1;
    renderer_.vram_changed();
    sprites_.update_cache(address & ~1U, static_cast<u8>(value >> 8));
    sprites_.update_cache(address | 1U, static_cast<u8>(value));
}

void Vdp::write_cram(u32 address, u16 value, Ticks now) {
    renderer_.before_colour_access(now);
    state_.cram[word_index(address)] = value & cram_bits;
    store_be16(&written.cram[2 * std::size_t{word_index(address)}], 0x101);
    renderer_.colour_accessed(word_index(address), now);
}

void Vdp::write_vsram(u32 address, u16 value, Ticks now) {
    if (word_index(address) < vsram_words) {
        if (state_.registers.column_scroll()) {
            renderer_.fetch_until(now);
        }
        state_.vsram[word_index(address)] = value & vsram_bits;
        store_be16(&written.vsram[2 * std::size_t{word_index(address)}], 0x101);
    }
}

}  // namespace scarab::vdp
