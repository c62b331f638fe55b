#include "debugger/timing/beam_events.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/inspection/vdp_commands.hpp"
#include "debugger/timing/profile.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::timing {

namespace {

constexpr u32 bus_request_port = 0xA11100;
constexpr u32 bus_request_mirrors = 0x100;

// A frame begins where the line before vertical blank has had its last pixel.
Ticks start_of_frame(const vdp::State& vdp) {
    const int lines = lines_per_frame(vdp.standard);
    const int height = vdp.registers.height();
    // The counter jumps forward in vertical blank, so as to end on its highest value.
    const int line = vdp.beam.v < lines ? vdp.beam.v : vdp.beam.v + lines - 0x200;
    const Ticks start = vdp.beam.line_start - (line - height + lines) % lines * ticks_per_line +
                        vdp::line_timing(vdp.registers.h40()).start_of(vdp::Stage::Latch);
    return std::min(start, vdp.clock);
}

// The last line before the picture fetches sprites, and is as busy as one of the picture's.
s64 slots_of_vertical_blank(const vdp::State& vdp, int lines) {
    const vdp::LineTiming& line = vdp::line_timing(vdp.registers.h40());
    const auto slots = std::span{line.slots}.first(line.slot_count);
    return std::ranges::count(slots, false, &vdp::Slot::refresh_in_blank) *
           std::max(lines - vdp.registers.height() - 1, 0);
}

class BeamWatcher final : public FrameWitness {
public:
    explicit BeamWatcher(const std::function<void(FrameEvents)>& keep) : keep_{keep} {}

private:
    using Kind = BeamEvent::Kind;

    void attend(Attention& wanted, const Machine& machine) override {
        wanted.video_accesses = true;
        wanted.buses.m68k.written_pages[bus_request_port >> 16] = true;
        for (u32 offset = 0; offset < bus_request_mirrors; ++offset) {
            wanted.buses.m68k.written[static_cast<u16>(bus_request_port + offset)] = true;
        }
        FrameWitness::attend(wanted, machine);
    }

    void wake(const Machine& machine) override {
        frame_.start = start_of_frame(machine.state().vdp);
        begin_frame(machine.state());
    }

    void begin_frame(const MachineState& state) {
        if (state.z80_control.bus_requested) {
            request_ = add({Kind::BusRequest}, state.vdp.clock);
        }
    }

    std::size_t add(BeamEvent event, Ticks time) {
        event.start = event.end = std::max<Ticks>(time - frame_.start, 0);
        frame_.events.push_back(event);
        return frame_.events.size() - 1;
    }

    static BeamEvent caused(Kind kind, const Event& event, const Sight& sight) {
        const Processor cpu = processor_of(event.actor);
        return {.kind = kind,
                .cause = BeamEvent::Cause{sight.moment, cpu, sight.inspector.pc(cpu)},
                .target = event.where,
                .value = event.value};
    }

    // The next instruction is the handler's first, and the clock is exact there.
    void follow(Processor cpu, const FlowEvent& event, const Sight& /*sight*/) override {
        if (cpu == Processor::M68k && event.kind == FlowEvent::Kind::Interrupt) {
            vector_ = event.vector;
            attention().buses.m68k.every_instruction = true;
        }
    }

    void see(const Event& event, const Sight& sight) override {
        const MachineState& state = sight.machine().state();
        switch (event.kind) {
            case Event::Kind::Instruction:
                if (vector_ && event.actor == Actor::M68k) {
                    BeamEvent interrupt = caused(Kind::Interrupt, event, sight);
                    interrupt.value = *std::exchange(vector_, std::nullopt);
                    add(interrupt, state.m68k.clock);
                    attention().buses.m68k.every_instruction = false;
                }
                break;
            case Event::Kind::VdpRegister:
                add(caused(Kind::Register, event, sight), state.vdp.clock);
                break;
            case Event::Kind::Dma: begin_dma(caused(Kind::Dma, event, sight), state.vdp); break;
            case Event::Kind::VideoAccess:
                if (event.direction == Direction::Write) {
                    see_write(event, sight);
                }
                break;
            case Event::Kind::BusCycle:
            case Event::Kind::Borrowed: see_bus_cycle(event, sight); break;
            default: break;
        }
    }

    void begin_dma(BeamEvent dma, const vdp::State& vdp) {
        const vdp::Registers& registers = vdp.registers;
        dma.value = 0;
        dma.dma_kind = registers.dma_kind();
        dma.source = dma.dma_kind == vdp::DmaKind::FromBus
                         ? folded_place({Space::M68k, registers.dma_bus_address()})
                         : Location{Space::Vram, registers.dma_source_counter()};
        dma_ = add(dma, vdp.clock);
    }

    void see_write(const Event& event, const Sight& sight) {
        const vdp::State& vdp = sight.machine().state().vdp;
        const Space space = event.where.space;
        if (event.actor != Actor::Dma) {
            const Kind kind = space == Space::Vram   ? Kind::Vram
                              : space == Space::Cram ? Kind::Cram
                                                     : Kind::Vsram;
            add(caused(kind, event, sight), vdp.clock);
            return;
        }
        if (!dma_) {  // it goes on from the frame before
            BeamEvent rest{.kind = Kind::Dma, .target = event.where};
            if (vdp.registers.dma_kind() == vdp::DmaKind::FromBus) {
                rest.cause = caused(Kind::Dma, event, sight).cause;
            }
            begin_dma(rest, vdp);
        }
        BeamEvent& dma = frame_.events[*dma_];
        dma.end = vdp.clock - frame_.start;
        dma.value += event.size;
        frame_.dma.bytes += event.size;
        frame_.dma.late_bytes += vdp.blanking() ? 0 : event.size;
        frame_.dma.slots += dma.dma_kind == vdp::DmaKind::Copy ? 2
                            : space == Space::Vram             ? event.size
                                                               : 1;
    }

    void see_bus_cycle(const Event& event, const Sight& sight) {
        const MachineState& state = sight.machine().state();
        if (event.where.space != Space::M68k ||
            event.where.address - bus_request_port >= bus_request_mirrors ||
            state.z80_control.bus_requested == request_.has_value()) {
            return;
        }
        const Ticks now = event.actor == Actor::Z80 ? state.z80.clock : state.m68k.clock;
        if (request_) {
            end_request(now);
        } else {
            request_ = add(caused(Kind::BusRequest, event, sight), now);
        }
    }

    void end_request(Ticks now) {
        BeamEvent& request = frame_.events[*std::exchange(request_, std::nullopt)];
        request.end = std::max(request.start, now - frame_.start);
    }

    void end_frame(const Machine& machine, bool is_whole) override {
        const MachineState& state = machine.state();
        const Ticks now = std::max(state.vdp.clock, is_whole ? 0 : state.m68k.clock);
        if (request_) {
            end_request(now);
        }
        frame_.frame = frame();
        frame_.is_whole = is_whole;
        frame_.length = now - frame_.start;
        frame_.width = state.vdp.registers.width();
        frame_.height = state.vdp.registers.height();
        const auto lines = static_cast<int>((frame_.length + ticks_per_line / 2) / ticks_per_line);
        frame_.lines =
            std::max(lines, is_whole ? frame_.height : lines_per_frame(state.vdp.standard));
        frame_.dma.capacity = slots_of_vertical_blank(state.vdp, frame_.lines);
        std::ranges::stable_sort(frame_.events, {}, &BeamEvent::start);
        FrameEvents ended = std::exchange(frame_, {});
        if (is_wanted()) {
            keep_(std::move(ended));
        }
        frame_.start = now;
        dma_.reset();
        begin_frame(state);
    }

    const std::function<void(FrameEvents)>& keep_;
    FrameEvents frame_;
    std::optional<u8> vector_;
    // Among the frame's events.
    std::optional<std::size_t> dma_;
    std::optional<std::size_t> request_;
};

std::string dma_text(const BeamEvent& dma, const Inspector& inspector) {
    const std::string bytes = grouped(dma.value) + (dma.value == 1 ? " byte" : " bytes");
    if (dma.dma_kind == vdp::DmaKind::Fill) {
        return fmt::format("DMA fill of {} at {}", bytes, address_text(dma.target));
    }
    return fmt::format("DMA {}of {} from {} to {}",
                       dma.dma_kind == vdp::DmaKind::Copy ? "copy " : "", bytes,
                       inspector.describe(dma.source), address_text(dma.target));
}

}  // namespace

BeamDot FrameEvents::dot_at(Ticks time) const {
    const Ticks pixel_ticks = picture_ticks / width;
    // Counted from the right edge, so that blanking rounds down as the picture does.
    const Ticks to_edge = ticks_per_line - time % ticks_per_line;
    return {static_cast<int>((time / ticks_per_line + height) % lines),
            static_cast<int>(width - (to_edge + pixel_ticks - 1) / pixel_ticks)};
}

void record_events(Past& past, FrameRange frames, const std::function<void(FrameEvents)>& keep,
                   const Replaying& how) {
    BeamWatcher{keep}.watch(past, frames, how);
}

std::string event_text(const BeamEvent& event, const Inspector& inspector) {
    switch (event.kind) {
        case BeamEvent::Kind::Interrupt: return vector_name(event.value);
        case BeamEvent::Kind::Register:
            return vdp_word_text(0x8000 | event.target.address << 8 | event.value);
        case BeamEvent::Kind::Dma: return dma_text(event, inspector);
        case BeamEvent::Kind::BusRequest:
            return fmt::format("Z80's bus held for {} cycles",
                               grouped((event.end - event.start) / ticks_per_m68k_cycle));
        default: return fmt::format("{} = ${:04X}", address_text(event.target), event.value);
    }
}

std::string load_text(const DmaLoad& load) {
    return fmt::format(
        "{} bytes, {} of what vertical blank can carry{}", grouped(load.bytes),
        percentage(load.slots, load.capacity),
        load.late_bytes == 0 ? "" : fmt::format("; {} in the picture", grouped(load.late_bytes)));
}

}  // namespace scarab::debugger::timing
