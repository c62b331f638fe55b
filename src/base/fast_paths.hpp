// Shortcuts that change nothing but the time taken. Tests switch them off to show that.
#pragma once

namespace scarab {

struct FastPaths {
    bool wait_loops = true;  // are skipped
    bool blocks = true;      // of a DMA move at once
    bool vectors = true;     // the widest that this processor has

    [[nodiscard]] static constexpr FastPaths none() { return {false, false, false}; }
};

// What a run puts out. The state is the same without either.
struct Outputs {
    bool picture = true;
    bool sound = true;

    [[nodiscard]] static constexpr Outputs none() { return {false, false}; }

    bool operator==(const Outputs&) const = default;
};

[[nodiscard]] inline bool has_avx2() {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx2") != 0;
#else
    return false;
#endif
}

}  // namespace scarab
