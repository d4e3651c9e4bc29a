#pragma once

namespace sylva {

/// A thread may turn this off, to compare the two paths.
inline thread_local bool allowsWideVectors = true;

#ifdef __x86_64__
template <typename Work>
[[gnu::target("avx2"), gnu::flatten]] auto withAvx2(const Work& work) {
  return work();
}
#endif

/// Runs a copy of `work` that was compiled for AVX2, where the processor has it. Nothing is fused or reordered, so
/// either copy gives the same bits.
template <typename Work>
auto onWidestVectors(const Work& work) {
#ifdef __x86_64__
  if (allowsWideVectors && __builtin_cpu_supports("avx2")) return withAvx2(work);
#endif
  return work();
}

}  // namespace sylva
