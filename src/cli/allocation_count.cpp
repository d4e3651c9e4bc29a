#include "cli/allocation_count.h"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {
thread_local size_t allocations = 0;
}

size_t sylva::allocationCount() { return allocations; }

// The other forms call these, or under a sanitizer pair off among themselves.
void* operator new(size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}

void* operator new(size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void* operator new(size_t size, std::align_val_t alignment) {
  ++allocations;
  const size_t step = std::max(static_cast<size_t>(alignment), sizeof(void*));
  if (void* memory = std::aligned_alloc(step, (size / step + 1) * step)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }

void operator delete(void* memory, size_t, std::align_val_t) noexcept { std::free(memory); }

void operator delete(void* memory, const std::nothrow_t&) noexcept { std::free(memory); }

void operator delete(void* memory) noexcept { std::free(memory); }

void operator delete(void* memory, size_t) noexcept { std::free(memory); }
