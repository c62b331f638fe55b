// One piece of code, compiled both for any processor and for those with AVX2.
#pragma once

namespace scarab {

#if defined(__x86_64__)
template <typename Work>
[[gnu::target("avx2"), gnu::flatten]] void run_with_avx2(const Work& work) {
    work();
}
#endif

// Calls `work`. The copy for AVX2 includes all that can be inlined into it, and needs `has_avx2()`.
template <typename Work>
void run_vectorised([[maybe_unused]] bool avx2, const Work& work) {
#if defined(__x86_64__)
    if (avx2) {
        run_with_avx2(work);
        return;
    }
#endif
    work();
}

}  // namespace scarab
