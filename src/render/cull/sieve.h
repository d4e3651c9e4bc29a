#pragma once

#include "render/context.h"

namespace sylva::render {

/// Most of a forest's triangles fall between the pixels. The sieve spares the hardware those, and those that face away.
struct Sieve {
  /// One `SieveState`.
  const gpu::Buffer* state;
  const gpu::Buffer* batchCounts;
  gpu::Bindings bindings;
  uint32_t batchTriangles;
};

/// For lists that name at most this many entries.
Sieve makeSieve(const Context& context, uint32_t entries);

/// Refills the batches from the hardware's lists. `bindings` hold the `CullState`, the lists and the entries.
void addSifting(const Context& context, const std::string& name, const Sieve& sieve, const gpu::Buffer& cullState,
                const gpu::Bindings& bindings, bool shadow);

}  // namespace sylva::render
