// What the FIFO, reads and the three kinds of DMA do with the slots that the picture leaves free.
#include "vdp/picture/sprites.hpp"
#include "vdp/vdp.hpp"

namespace scarab::vdp {

namespace {

using Progress = ReadBuffer::Progress;

// CRAM and VSRAM decode six address bits.
constexpr u32 word_index(u32 address) {
    return bits<6, 1>(address);
}

}  // namespace

bool Vdp::is_over(Wait wait) const {
    switch (wait) {
        case Wait::FifoRoom: return !state_.fifo.full();
        case Wait::ReadData: return state_.read_buffer.progress == Progress::Full;
        case Wait::BusRelease: return !dma_is(DmaKind::FromBus);
    }
    return true;
}

bool Vdp::needs_slots() const {
    const Command& command = state_.command;
    return !state_.fifo.empty() || state_.dma.running ||
           (command.reads_memory() && !command.half_written &&
            state_.read_buffer.progress != Progress::Full);
}

// Runs the slots of this line that start before `end`. True if it stopped because the wait is over.
bool Vdp::run_slots(Ticks end, const Wait* wait) {
    const Ticks line_start = state_.beam.line_start;
    const bool blank = blanking();
    const Slot* slot = &timing().slots[timing().slot_at[time_in_line()]];
    if (slot->start < time_in_line()) {
        ++slot;
    }
    for (; line_start + slot->start < end && needs_slots(); ++slot) {
        const Ticks now = line_start + slot->start;
        if (blank ? !slot->refresh_in_blank : slot->free_in_picture) {
            use_free_slot(now);
        }
        if (!state_.fifo.full() && dma_is(DmaKind::FromBus) && slot->bus_readable &&
            now >= state_.dma.starts_at) {
            queue_write(source_.read_for_dma(state_.registers.dma_bus_address()), now);
            count_dma_step();
        }
        if (wait != nullptr && is_over(*wait)) {
            state_.clock = now + 1;
            return true;
        }
    }
    return false;
}

void Vdp::use_free_slot(Ticks now) {
    if (!state_.fifo.empty()) {
        if (now >= state_.fifo.front().ready_at) {
            write_from_fifo(now);
        }
    } else if (dma_is(DmaKind::Fill)) {
        fill(now);
    } else if (dma_is(DmaKind::Copy)) {
        copy(now);
    } else if (!state_.dma.running && now >= state_.read_buffer.ready_at) {
        read_ahead();
    }
}

void Vdp::write_from_fifo(Ticks now) {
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
    switch (state_.command.code) {
        case code::write_vram: write_vram(address ^ 1, state_.fifo.newest_word() >> 8, now); break;
        case code::write_cram: write_cram(address, state_.fifo.oldest_word(), now); break;
        case code::write_vsram: write_vsram(address, state_.fifo.oldest_word(), now); break;
        default: break;
    }
    advance_address();
    count_dma_step();
}

void Vdp::copy(Ticks now) {
    ReadBuffer& buffer = state_.read_buffer;
    if (buffer.progress != Progress::HalfFull) {
        buffer.value = state_.vram[state_.registers.dma_source_counter() ^ 1];
        buffer.progress = Progress::HalfFull;
        return;
    }
    write_vram(state_.command.address ^ 1, static_cast<u8>(buffer.value), now);
    buffer.progress = Progress::Empty;
    advance_address();
    count_dma_step();
}

// The length is tested after it is counted down, so 0 means 65,536.
void Vdp::count_dma_step() {
    state_.registers.count_dma_step();
    if (state_.registers.dma_length() == 0) {
        state_.dma.requested = false;
        state_.dma.running = false;
    }
}

void Vdp::read_ahead() {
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
            if (buffer.progress == Progress::Empty) {
                buffer.progress = Progress::HalfFull;
            } else {
                complete(state_.vram_word(address), 0xFFFF);
            }
            break;
        case code::read_vram_byte: complete(state_.vram[(address ^ 1) % vram_size], 0xFF); break;
        case code::read_cram: complete(state_.cram[word_index(address)], cram_bits); break;
        case code::read_vsram:
            complete(word_index(address) < vsram_words ? state_.vsram[word_index(address)]
                                                       : state_.latches.vertical_scroll[0],
                     vsram_bits);
            break;
        default: break;
    }
}

void Vdp::write_vram(u32 address, u8 value, Ticks now) {
    renderer_.fetch_until(now);
    state_.vram[address % vram_size] = value;
    update_sprite_cache(state_, address % vram_size, value);
}

// The console has only the half of a 128 KB memory that takes the low byte, at a shuffled address.
void Vdp::write_vram_128k(u32 address, u16 value, Ticks now) {
    renderer_.fetch_until(now);
    const u32 shuffled = bits<16, 11>(address) << 10 | bits<9, 2>(address) << 2 |
                         bits<10, 10>(address) << 1 | (bit<1>(address) ? 0 : 1);
    state_.vram[shuffled] = static_cast<u8>(value);
    update_sprite_cache(state_, address & ~1U, static_cast<u8>(value >> 8));
    update_sprite_cache(state_, address | 1U, static_cast<u8>(value));
}

void Vdp::write_cram(u32 address, u16 value, Ticks now) {
    renderer_.output_until(now);
    state_.cram[word_index(address)] = value & cram_bits;
    renderer_.colour_written(word_index(address));
}

void Vdp::write_vsram(u32 address, u16 value, Ticks now) {
    if (word_index(address) < vsram_words) {
        renderer_.fetch_until(now);
        state_.vsram[word_index(address)] = value & vsram_bits;
    }
}

}  // namespace scarab::vdp
