// What happens in a frame, and where the beam is at the time.
#pragma once

#include "debugger/timing/stretch.hpp"
#include "vdp/registers.hpp"

namespace scarab::debugger::timing {

struct BeamEvent {
    // The three memories stand for a CPU's write of one word.
    enum class Kind : u8 { Interrupt, Register, Vram, Cram, Vsram, Dma, BusRequest };

    // The instruction that caused it, or the first of an interrupt's handler.
    struct Cause {
        Moment moment;
        Processor cpu = Processor::M68k;
        u32 pc = 0;

        [[nodiscard]] Location where() const { return {space_of(cpu), pc}; }
    };

    Kind kind = Kind::Interrupt;
    Ticks start = 0;  // from the frame's
    Ticks end = 0;    // later only for a DMA or a bus request
    // None for a bus request, a fill or a copy that goes on from an earlier frame.
    std::optional<Cause> cause{};
    Location target{};  // for a register, its number
    u32 value = 0;      // what was written, an interrupt's vector, or a DMA's bytes in this frame
    vdp::DmaKind dma_kind{};
    Location source{};  // of a DMA that is no fill
};

inline constexpr std::array all_beam_kinds{BeamEvent::Kind::Interrupt, BeamEvent::Kind::Register,
                                           BeamEvent::Kind::Vram,      BeamEvent::Kind::Cram,
                                           BeamEvent::Kind::Vsram,     BeamEvent::Kind::Dma,
                                           BeamEvent::Kind::BusRequest};

// As commands and JSON spell it.
[[nodiscard]] constexpr const char* kind_word(BeamEvent::Kind kind) {
    return std::array{"interrupt", "vdp-register", "vram", "cram", "vsram", "dma", "busreq"}
        [static_cast<unsigned>(kind)];
}

// A slot carries a byte to VRAM or a word to the other two memories. A copied byte takes two.
struct DmaLoad {
    s64 bytes = 0;
    s64 late_bytes = 0;  // moved while the picture was being drawn
    s64 slots = 0;
    s64 capacity = 0;  // the slots of vertical blank
};

struct BeamDot {
    int line = 0;  // of the picture; those of vertical blank count on from its height
    int dot = 0;   // pixels from the picture's left edge; negative in the blanking before it
};

// In rows of one line each, it is vertical blank and then the picture. Each row is horizontal
// blanking and then pixels.
struct FrameEvents {
    static constexpr Ticks picture_ticks = 2560;
    static constexpr Ticks blank_ticks = ticks_per_line - picture_ticks;

    s64 frame = 0;
    bool is_whole = true;
    Ticks start = 0;   // since power-on
    Ticks length = 0;  // so far
    int lines = 0;
    int width = 0;
    int height = 0;
    std::vector<BeamEvent> events;  // by start
    DmaLoad dma;

    [[nodiscard]] BeamDot dot_at(Ticks time) const;
};

void record_events(Past& past, FrameRange frames, const std::function<void(FrameEvents)>& keep,
                   const Replaying& how = {});

// Such as "DMA of 128 bytes from $FF8000 <palette> to cram:$00".
[[nodiscard]] std::string event_text(const BeamEvent& event, const Inspector& inspector);
// Such as "1,664 bytes, 21.2% of what vertical blank can carry".
[[nodiscard]] std::string load_text(const DmaLoad& load);

}  // namespace scarab::debugger::timing
