// What the VDP tells a debugger.
#pragma once

#include "vdp/video_memory.hpp"

namespace scarab::vdp {

enum class Mover : u8 { Cpu, Dma };

class Listener {
public:
    // A word counts as written when it enters the FIFO, while its writer is still at work.
    virtual void memory_written(const Access& write, u16 old, Mover mover) = 0;
    virtual void memory_read(const Access& read, Mover mover) = 0;
    // Also of those that do not exist.
    virtual void register_written(unsigned index, u8 value, u8 old) = 0;
    virtual void dma_requested(Location target) = 0;
    virtual void line_began(u16 v_counter) = 0;

protected:
    ~Listener() = default;
};

}  // namespace scarab::vdp
