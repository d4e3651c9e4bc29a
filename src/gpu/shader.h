#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/vec.h"
#include "gpu/vulkan.h"

namespace sylva::gpu {

/// A buffer or an image that a shader uses.
struct Parameter {
  /// The variable's name, or for a block that has none, its first member's.
  std::string name;
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  /// False for what is sampled, uniform or declared `readonly`.
  bool written = false;
};

struct Shader {
  std::vector<uint32_t> words;
  /// Of a compute shader.
  uvec3 groupSize{1};
};

/// Reads SPIR-V that still has its names. What it uses is added to `parameters` unless already there, and is renumbered
/// to its place in that list, so the stages of a pipeline agree with no binding numbers in their source.
Shader reflect(std::string_view spirv, std::vector<Parameter>& parameters);

}  // namespace sylva::gpu
