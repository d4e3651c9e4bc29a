#pragma once

#include <map>

#include "gpu/program.h"
#include "gpu/swapchain.h"

namespace sylva::gpu {

/// Flat triangles, in the order that they are laid on each other.
struct Sheet {
  struct Vertex {
    /// From -1 at the window's left and top to 1.
    vec2 position;
    vec2 uv;
    /// It multiplies the picture. Red is the low byte.
    uint32_t colour;

    bool operator==(const Vertex&) const = default;
  };
  struct Batch {
    /// Left, top, right and bottom, in pixels.
    ivec4 clip;
    size_t picture;
    uint32_t firstVertex;
    uint32_t firstIndex;
    uint32_t indexCount;

    bool operator==(const Batch&) const = default;
  };

  ivec2 size{0};
  std::vector<Vertex> vertices;
  std::vector<uint16_t> indices;
  std::vector<Batch> batches;

  bool operator==(const Sheet&) const = default;
};

/// Shows sheets in a window. It has a device of its own, so that no long work on another holds it up. Each new device
/// loads Vulkan's functions afresh, and only this one loads those of windows: make it last.
class Screen {
 public:
  Screen(const WindowSystem& windows, bool validate);

  /// Gives batches a picture by that number, or changes it.
  void setPicture(size_t number, const Image<Rgba8>& picture);
  /// False if the window can take no picture now.
  bool show(const Sheet& sheet);

  Device& device() { return device_; }

 private:
  struct Picture {
    std::unique_ptr<Texture> texture;
    std::unique_ptr<Program> program;
  };

  void fill(std::unique_ptr<Buffer>& buffer, std::span<const std::byte> bytes);

  Device device_;
  Swapchain swapchain_;
  std::unique_ptr<Buffer> vertices_;
  std::unique_ptr<Buffer> indices_;
  std::map<size_t, Picture> pictures_;
};

}  // namespace sylva::gpu
