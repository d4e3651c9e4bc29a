#pragma once

#include "render/context.h"

namespace sylva::render {

/// One run of a shader that includes `expansion.glsl`.
struct Expansion {
  std::string_view shader;
  gpu::Bindings bindings;
  /// Buffers that begin with a `Quota`: of the list that it reads, and of the one that it writes.
  const gpu::Buffer* source;
  const gpu::Buffer* result;
  /// The most groups that the source can have.
  uint32_t sourceGroups;
  uint32_t budget;
  /// Of the result.
  uint32_t itemsPerGroup = kCullGroup;
  uint32_t firstView = 0;
};

/// Returns `source`, and `groupStarts`: the first place in the result of each of its groups.
gpu::Bindings addExpansion(const Context& context, const std::string& name, const Expansion& expansion);

/// The quota of a list that always has this many groups.
const gpu::Buffer& fixedQuota(const Context& context, uint32_t groups);

/// The bytes of a storage buffer that every Vulkan device allows.
inline constexpr size_t kLargestSureBuffer = size_t{128} << 20U;

inline uvec3 dispatchOf(uint32_t groups) {
  return {std::min(groups, kDispatchWidth), (groups + kDispatchWidth - 1) / kDispatchWidth, 1};
}

inline uint32_t groupsFor(size_t items) { return (items + kCullGroup - 1) / kCullGroup; }

inline gpu::Indirect groupsOf(const gpu::Buffer& quota) { return {&quota, offsetof(Quota, groups)}; }

}  // namespace sylva::render
