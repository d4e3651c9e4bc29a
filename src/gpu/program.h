#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "gpu/buffer.h"
#include "gpu/shader.h"
#include "gpu/texture.h"

namespace sylva::gpu {

/// Frames alternate between two slots, so that the host can prepare one while the device draws the other.
inline constexpr size_t kFrameSlots = 2;

/// Gives a buffer or a texture to the shader parameter of its own name, or of another.
struct Binding {
  Binding(const Buffer& resource) : Binding(resource.name(), resource) {}
  Binding(const Texture& resource) : Binding(resource.name(), resource) {}
  Binding(std::string parameter, const Buffer& resource) : name(std::move(parameter)), buffer(&resource) {}
  Binding(std::string parameter, const Texture& resource) : Binding(std::move(parameter), resource, resource) {}
  Binding(std::string parameter, const Texture& onEvenFrames, const Texture& onOddFrames)
      : name(std::move(parameter)), textures{&onEvenFrames, &onOddFrames} {}

  std::string name;
  const Buffer* buffer = nullptr;
  std::array<const Texture*, kFrameSlots> textures{};
};

/// Of two with one name, the first is used.
using Bindings = std::vector<Binding>;

inline Bindings operator+(Bindings first, const Bindings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// The values of a shader's specialization constants, by `constant_id`.
using Constants = std::vector<uint32_t>;

/// A resource that a pass touches.
struct Use {
  const void* resource = nullptr;
  bool written = false;
};

/// Triangles into a reversed depth buffer, where the later of two at one depth wins.
struct RasterState {
  std::string_view vertexShader;
  std::string_view fragmentShader;
  bool cullBackFaces = false;
};

struct RasterTarget {
  ivec2 size;
  /// Either may be null.
  const Texture* colour;
  const Texture* depth;
  /// In place of those: a window, of this format. Triangles are blended onto it, with a dynamic viewport and scissor.
  VkFormat window = VK_FORMAT_UNDEFINED;
};

/// A pipeline with its resources bound. Every parameter that its shaders use must be in `bindings`, which may hold
/// more.
class Program {
 public:
  Program(Device& device, std::string_view computeShader, const Bindings& bindings, const Constants& constants);
  Program(Device& device, const RasterState& state, const RasterTarget& target, const Bindings& bindings,
          const Constants& constants);

  /// Commands that were recorded with the old resources must not run again.
  void bindResources(Device& device, const Bindings& bindings);
  void bind(VkCommandBuffer commands, size_t slot) const;
  [[nodiscard]] const std::vector<Use>& uses(size_t slot) const { return uses_[slot]; }
  [[nodiscard]] uvec3 groupSize() const { return groupSize_; }

 private:
  void makeLayout(Device& device, VkShaderStageFlags stages);

  std::vector<Parameter> parameters_;
  VkPipelineBindPoint bindPoint_;
  uvec3 groupSize_{1};
  Owned<VkDescriptorSetLayout> setLayout_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkDescriptorPool> pool_;
  std::array<VkDescriptorSet, kFrameSlots> sets_{};
  std::array<std::vector<Use>, kFrameSlots> uses_;
  Owned<VkPipeline> pipeline_;
};

}  // namespace sylva::gpu
