// A profile as a file for speedscope: one "evented" profile, whose unit is a cycle.
#pragma once

#include "debugger/timing/profiler.hpp"

namespace scarab::debugger::timing {

// More would not fit in a browser.
inline constexpr s64 most_exported_frames = 3600;
inline constexpr std::size_t most_exported_bytes = 500 << 20;

// `profiler` must keep slices. `also` sees each frame, if it is given.
Result<> save_speedscope(Past& past, Profiler& profiler, FrameRange frames, OutputFile& file,
                         const std::function<void(const FrameProfile&)>& also = {});

}  // namespace scarab::debugger::timing
