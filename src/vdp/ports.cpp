// The control, data, status and HV counter ports.
#include "vdp/vdp.hpp"

namespace scarab::vdp {

namespace {

constexpr u32 first_word_address = 0x3FFF;
constexpr unsigned last_mode4_register = 10;

constexpr int read_latency_slots = 3;
constexpr int dma_start_slots = 3;

// The others are not about the picture, or are read only by the sprites or at a line's start.
constexpr bool is_drawn_by(unsigned index) {
    return index <= 4 || index == 7 || index == 11 || index == 12 || index == 14 || index == 16;
}

constexpr u16 flag(unsigned index, bool set) {
    return static_cast<u16>(unsigned{set} << index);
}

}  // namespace

void Vdp::write_control(u16 value) {
    Command& command = state_.command;
    if (command.half_written) {
        finish_command(value);
        return;
    }
    // A register write is a first word too, and leaves a code that reaches no memory.
    command.address = command.upper_address | (value & first_word_address);
    command.code = (command.code & 0b1100) | bits<15, 14>(value);
    if (bits<15, 14>(value) == 0b10) {
        const unsigned index = bits<12, 8>(value);
        const u8 old = index < Registers::count ? state_.registers.raw[index] : 0;
        write_register(index, static_cast<u8>(value));
        if (listener_ != nullptr) {
            listener_->register_written(index, static_cast<u8>(value), old);
        }
    } else {
        command.half_written = true;
    }
}

void Vdp::finish_command(u16 second_word) {
    Command& command = state_.command;
    command.half_written = false;
    command.upper_address = bits<2, 0>(second_word) << 14;
    command.address = command.upper_address | (command.address & first_word_address);
    command.code = (command.code & 0b0011) | bits<5, 4>(second_word) << 2;
    restart_read(read_latency_slots);

    // The DMA enable bit only guards CD5: clearing it does not stop a transfer.
    Dma& dma = state_.dma;
    if (state_.registers.dma_enabled()) {
        dma.requested = bit<7>(second_word);
    }
    dma.running = dma.requested && state_.registers.dma_kind() != DmaKind::Fill;
    dma.starts_at = state_.clock + dma_start_slots * timing().slot_ticks;
    if (listener_ != nullptr && dma.requested && bit<7>(second_word)) {
        listener_->dma_requested(dma_target(state_));
    }
}

void Vdp::restart_read(int latency_slots) {
    state_.read_buffer.progress = ReadBuffer::Progress::Empty;
    state_.read_buffer.ready_at = state_.clock + latency_slots * timing().slot_ticks;
}

void Vdp::write_register(unsigned index, u8 value) {
    Registers& registers = state_.registers;
    const bool exists =
        index < Registers::count && (registers.mode5() || index <= last_mode4_register);
    if (!exists || registers.raw[index] == value) {
        return;
    }
    if (is_drawn_by(index)) {
        renderer_.output_until(state_.clock);
    }
    sprites_.run_slots(state_.clock);
    if (!registers.hv_counter_frozen()) {
        state_.frozen_hv_counter = live_hv_counter();
    }
    const Registers old = registers;
    registers.raw[index] = value;
    if (registers.full_colour() != old.full_colour() || registers.mode5() != old.mode5()) {
        renderer_.colour_format_changed();
    }
    sprites_.registers_changed();
    if (registers.display_enabled() != old.display_enabled()) {
        renderer_.display_switched(state_.clock);
    }
}

void Vdp::write_debug(u16 value) {
    if (state_.debug.selected == 0) {
        renderer_.output_until(state_.clock);
        state_.debug.first_register = value;
    }
}

void Vdp::queue_reported_write(const FifoEntry& entry, Mover mover) {
    const auto write = write_of(state_, entry);
    const u16 old = write ? replaced_by(state_, *write) : 0;
    state_.fifo.push(entry);
    advance_address();
    if (write) {
        access_listener_->memory_written(*write, old, mover);
    }
}

bool Vdp::begin_data_read() {
    abandon_command();
    return state_.command.reads_memory();
}

u16 Vdp::read_data() {
    restart_read(read_latency_slots - 1);
    if (access_listener_ != nullptr) {
        access_listener_->memory_read(buffered_read(state_), Mover::Cpu);
    }
    return state_.read_buffer.value;
}

u16 Vdp::status() const {
    const bool in_hblank =
        time_in_line() >= timing().hblank_flag_rises && time_in_line() < timing().hblank_flag_falls;
    const bool odd_field = state_.beam.odd_field && state_.registers.interlace() != Interlace::Off;
    return flag(9, state_.fifo.empty()) | flag(8, state_.fifo.full()) |
           flag(7, state_.frame_interrupt_pending) | flag(6, state_.sprites.overflow) |
           flag(5, state_.sprites.collision) | flag(4, odd_field) | flag(3, state_.blanking()) |
           flag(2, in_hblank) | flag(1, state_.dma.requested) |
           flag(0, state_.standard == VideoStandard::Pal);
}

u16 Vdp::read_hv_counter() const {
    return state_.registers.hv_counter_frozen() ? state_.frozen_hv_counter : live_hv_counter();
}

u16 Vdp::live_hv_counter() const {
    const Beam& beam = state_.beam;
    u32 v = beam.double_resolution() ? beam.v * 2 : beam.v;
    if (beam.interlace != Interlace::Off) {
        v = (v & ~1U) | bits<8, 8>(v);
    }
    const Slot& slot = timing().slots[timing().slot_at[time_in_line()]];
    // H40's counter jumps in the middle of a slot.
    const bool jumped = slot.h == 0xB6 && time_in_line() - slot.start >= 8;
    return static_cast<u16>(v << 8 | (jumped ? 0xE4 : slot.h));
}

}  // namespace scarab::vdp
