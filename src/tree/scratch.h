#pragma once

#include <memory_resource>
#include <vector>

namespace sylva {

/// Each thread keeps the working memory of its last trees for the next, but for blocks of more than 4 MiB.
inline std::pmr::memory_resource& scratchMemory() {
  thread_local std::pmr::unsynchronized_pool_resource pool(
      {.max_blocks_per_chunk = 2, .largest_required_pool_block = size_t{4} << 20});
  return pool;
}

template <typename Element>
struct ScratchAllocator {
  using value_type = Element;

  ScratchAllocator() = default;
  template <typename Other>
  explicit ScratchAllocator(const ScratchAllocator<Other>& /*other*/) {}

  Element* allocate(size_t count) {
    return static_cast<Element*>(scratchMemory().allocate(count * sizeof(Element), alignof(Element)));
  }
  void deallocate(Element* first, size_t count) {
    scratchMemory().deallocate(first, count * sizeof(Element), alignof(Element));
  }
  bool operator==(const ScratchAllocator&) const = default;
};

/// A list that ends before the call that made it returns, and so on the same thread.
template <typename Element>
using Scratch = std::vector<Element, ScratchAllocator<Element>>;

}  // namespace sylva
