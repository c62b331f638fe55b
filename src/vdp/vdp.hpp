// The video display processor in mode 5. It runs only when asked to catch up, and its ports act at
// the time it has reached.
//
// Not emulated: the layers, addressing and timing of mode 4, and the noise that a plane forced by
// the debug register shows where it has fetched nothing.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "vdp/listener.hpp"
#include "vdp/picture/renderer.hpp"
#include "vdp/picture/sprites.hpp"
#include "vdp/state.hpp"

namespace scarab::vdp {

// The 68000's bus, as a DMA reads it.
class DmaSource {
public:
    virtual u16 read_for_dma(u32 address) = 0;
    // The bytes from an even address on, for as far as reading them all at once is the same as
    // `read_for_dma`. They are not kept beyond the call to the VDP that asked for them.
    [[nodiscard]] virtual std::span<const u8> bytes_for_dma(u32 /*address*/) { return {}; }

protected:
    ~DmaSource() = default;
};

// What a CPU can be kept waiting for.
enum class Wait : u8 { FifoRoom, ReadData, BusRelease };

[[nodiscard]] State power_on(VideoStandard standard);
// The V counter jumps forward in vertical blanking so as to end every frame on $1FF.
[[nodiscard]] u16 last_v_before_jump(const State& state);
// The V counter on the next line.
[[nodiscard]] u16 next_v(const State& state);

class Vdp {
public:
    Vdp(State& state, DmaSource& source) : state_{state}, source_{source}, renderer_{state} {
        set_fast_paths({});
    }

    // For after the state was assigned to.
    void state_replaced() {
        renderer_.restart();
        sprites_.restart();
    }

    void set_fast_paths(FastPaths paths) {
        moves_blocks_ = paths.blocks;
        renderer_.set_fast_paths(paths);
        sprites_.set_fast_paths(paths);
    }
    // Without it the picture stays as it is, and the state goes on as ever.
    void set_drawing(bool drawing) { renderer_.set_enabled(drawing); }

    // A null listener hears nothing. Accesses to video memory are reported only if asked for.
    void listen(Listener* listener, bool to_accesses) {
        listener_ = listener;
        access_listener_ = to_accesses ? listener : nullptr;
    }

    void hide_layers(HiddenLayers hidden) { renderer_.hide(hidden); }

    // Changes a byte of VRAM, CRAM or VSRAM at once.
    void poke(Location where, u8 value);

    void catch_up(Ticks time) {
        if (needs_slots()) {
            run_busy(time, std::nullopt);
        } else {
            run_idle(time);
        }
    }
    // Like `catch_up`, but stops as soon as the wait is over.
    void run_until_over(Wait wait, Ticks limit) {
        if (!is_over(wait)) {
            run_busy(limit, wait);
        }
    }

    [[nodiscard]] bool is_over(Wait wait) const {
        switch (wait) {
            case Wait::FifoRoom: return !state_.fifo.full();
            case Wait::ReadData: return state_.read_buffer.progress == ReadBuffer::Progress::Full;
            case Wait::BusRelease: return !dma_is(DmaKind::FromBus);
        }
        return true;
    }

    // The next moment at which an interrupt can rise or the frame end.
    [[nodiscard]] Ticks next_event() const {
        const Beam& beam = state_.beam;
        if (!beam.frame_ends || beam.next_stage > Stage::RaiseInterrupt) {
            return beam.line_start + ticks_per_line;
        }
        return beam.line_start + timing().start_of(beam.next_stage == Stage::Latch
                                                       ? Stage::Latch
                                                       : Stage::RaiseInterrupt);
    }

    // True once for each frame, when `picture` is complete.
    [[nodiscard]] bool take_finished_frame() { return std::exchange(frame_finished_, false); }
    [[nodiscard]] const Picture& picture() const { return renderer_.picture(); }

    // True once at each vertical interrupt's moment, whether or not it is enabled.
    [[nodiscard]] bool take_vertical_interrupt() {
        return std::exchange(vertical_interrupt_, false);
    }

    [[nodiscard]] bool raises_frame_interrupt() const {
        return state_.frame_interrupt_pending && state_.registers.frame_interrupt_enabled();
    }
    [[nodiscard]] bool raises_line_interrupt() const {
        return state_.line_interrupt_pending && state_.registers.line_interrupt_enabled();
    }
    void acknowledge_interrupt();

    // A command may take the 68000's bus: follow it with `Wait::BusRelease`.
    void write_control(u16 value);
    // Needs `Wait::FifoRoom` first.
    void write_data(u16 value) {
        abandon_command();
        queue_write(value, state_.clock, Mover::Cpu);
    }
    // False when the command is one under which a read never completes.
    [[nodiscard]] bool begin_data_read();
    // Needs `begin_data_read` and `Wait::ReadData` first.
    u16 read_data();
    // The low ten bits; the VDP does not drive the others.
    [[nodiscard]] u16 status() const;
    // Also ends a half-written command and clears the sprite flags.
    u16 read_status() {
        abandon_command();
        const u16 value = status();
        state_.sprites.overflow = false;
        state_.sprites.collision = false;
        return value;
    }
    [[nodiscard]] u16 read_hv_counter() const;
    // $C00018 chooses the debug register that $C0001C writes.
    void select_debug(u16 value) { state_.debug.selected = bits<11, 8>(value); }
    void write_debug(u16 value);

    // Set to 1 for each byte that is written. The VDP never clears them.
    struct {
        std::array<u8, 2 * std::size_t{cram_words}> cram{};
        std::array<u8, 2 * std::size_t{vsram_words}> vsram{};
        std::array<u8, vram_size> vram{};
    } written;

private:
    [[nodiscard]] const LineTiming& timing() const { return line_timing(state_.registers.h40()); }
    [[nodiscard]] Ticks time_in_line() const { return state_.clock - state_.beam.line_start; }

    [[nodiscard]] Ticks next_stage_start() const {
        return state_.beam.line_start + timing().start_of(state_.beam.next_stage);
    }

    [[nodiscard]] bool needs_slots() const {
        const Command& command = state_.command;
        return !state_.fifo.empty() || state_.dma.running ||
               (command.reads_memory() && !command.half_written && !is_over(Wait::ReadData));
    }

    [[nodiscard]] bool dma_is(DmaKind kind) const {
        return state_.dma.running && state_.registers.dma_kind() == kind;
    }

    void run_idle(Ticks limit) {
        if (next_stage_start() <= limit) {
            run_stages(limit);
        }
        state_.clock = std::max(state_.clock, limit);
    }

    void abandon_command() {
        if (state_.command.half_written) [[unlikely]] {
            state_.command.half_written = false;
            restart_read(0);
        }
    }

    void advance_address(u32 steps = 1) {
        Command& command = state_.command;
        command.address = bits<16, 0>(command.address + steps * state_.registers.auto_increment());
    }

    [[nodiscard]] FifoEntry fifo_entry(u16 value, Ticks now) const {
        return {.ready_at = now + Fifo::latency_slots * timing().slot_ticks,
                .address = state_.command.address,
                .value = value,
                .code = state_.command.code};
    }

    void queue_write(u16 value, Ticks now, Mover mover) {
        if (access_listener_ != nullptr) [[unlikely]] {
            queue_reported_write(fifo_entry(value, now), mover);
        } else {
            state_.fifo.push(fifo_entry(value, now));
            advance_address();
        }
    }

    // ports.cpp
    void write_register(unsigned index, u8 value);
    void finish_command(u16 second_word);
    void restart_read(int latency_slots);
    void queue_reported_write(const FifoEntry& entry, Mover mover);
    [[nodiscard]] u16 live_hv_counter() const;

    // beam.cpp
    void run_stages(Ticks limit);
    bool run_rest_of_line(State& state, const LineTiming& line, Ticks limit);
    void begin_next_field();

    // memory_access.cpp
    void run_busy(Ticks limit, std::optional<Wait> wait);
    void run_slots_and_stages(Ticks limit, std::optional<Wait> wait);
    bool run_slots(Ticks limit, std::optional<Wait> wait);
    void use_free_slot(Ticks now);
    void write_from_fifo(Ticks now);
    void fill(Ticks now);
    void copy(Ticks now);
    void read_ahead(Ticks now);
    void write_for_dma(const Access& write, Ticks now);
    void write_now(const Access& write, Ticks now);
    void count_dma_step();
    void write_vram(u32 address, u8 value, Ticks now);
    void write_vram_128k(u32 address, u16 value, Ticks now);
    void write_cram(u32 address, u16 value, Ticks now);
    void write_vsram(u32 address, u16 value, Ticks now);

    // Nothing that is drawn may depend on the change.
    void store_vram(u32 address, u8 value) {
        state_.vram[address] = value;
        written.vram[address] = 1;
        sprites_.update_cache(address, value);
    }

    // blocks.cpp
    [[nodiscard]] bool can_move_blocks() const {
        return moves_blocks_ && access_listener_ == nullptr && !state_.registers.vram_128k();
    }
    bool drain_fifo(Ticks limit, bool until_room);
    bool try_dma_block(Ticks limit);
    void transfer_block(Ticks limit);
    void fill_block(Ticks limit);
    void copy_block(Ticks limit);
    void store_word(u32 address, u16 value);
    void store_front_word();
    void store_words(std::span<const u8> bytes);

    State& state_;
    DmaSource& source_;
    Renderer renderer_;
    SpriteUnit sprites_{state_, renderer_.sprite_layer()};
    bool moves_blocks_ = false;
    Listener* listener_ = nullptr;
    Listener* access_listener_ = nullptr;
    bool frame_finished_ = false;
    bool vertical_interrupt_ = false;
};

}  // namespace scarab::vdp
