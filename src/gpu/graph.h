#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "gpu/program.h"

namespace sylva::gpu {

/// Where a command finds its counts on the device.
struct Indirect {
  const Buffer* buffer = nullptr;
  size_t offset = 0;
};

/// A compute shader's `readonly` qualifiers and samplers declare what the pass reads, and the rest what it writes.
struct Dispatch {
  std::string_view shader;
  Bindings bindings;
  /// How many invocations to run, rounded up to whole groups. Not used when `indirect` is set.
  ivec3 threads{1};
  Constants constants;
  Indirect indirect;
  /// A buffer that it reads by its address, and that an earlier pass writes.
  const Buffer* addressed = nullptr;
};

struct Draw {
  RasterState state;
  Bindings bindings;
  Constants constants;
  Indirect indirect;
};

struct RasterPass {
  /// Width, height and layers.
  ivec3 size{1};
  /// Either may be null.
  const Texture* colour = nullptr;
  const Texture* depth = nullptr;
  /// Whether the targets start at zero, or keep what they hold.
  bool clear = true;
  std::vector<Draw> draws;
};

/// A texture that keeps last frame's contents beside this frame's.
struct History {
  const Texture* even = nullptr;
  const Texture* odd = nullptr;

  [[nodiscard]] Binding current(std::string name) const { return {std::move(name), *even, *odd}; }
  [[nodiscard]] Binding previous(std::string name) const { return {std::move(name), *odd, *even}; }
};

struct PassTime {
  std::string name;
  double milliseconds = 0;
};

/// A fixed list of passes, and the resources that they share. It places the barriers, times the passes and records its
/// commands once, so a frame costs the host one copy and one submission. References to its resources last as long as it
/// does; resources from elsewhere must outlive it.
class FrameGraph {
 public:
  explicit FrameGraph(Device& device);
  FrameGraph(const FrameGraph&) = delete;
  FrameGraph& operator=(const FrameGraph&) = delete;
  ~FrameGraph();

  [[nodiscard]] Device& device() const { return *device_; }

  Buffer& buffer(std::string name, size_t size, Memory memory = Memory::Device);
  /// For what is always written before it is read.
  Buffer& scratch(std::string name, size_t size) { return buffer(std::move(name), size, Memory::Scratch); }
  Texture& texture(std::string name, const TextureInfo& info);

  template <typename Element>
  Buffer& upload(std::string name, const std::vector<Element>& elements) {
    Buffer& filled = scratch(std::move(name), elements.size() * sizeof(Element));
    filled.upload(std::as_bytes(std::span(elements)));
    return filled;
  }

  template <typename Pixel>
  Texture& upload(std::string name, VkFormat format, const Image<Pixel>& image) {
    Texture& filled = texture(std::move(name), {format, {image.width, image.height}, Writer::Upload});
    filled.upload(image.pixels);
    return filled;
  }

  History history(const std::string& name, const TextureInfo& info);
  /// The buffer that holds what `run` was given. Call it once, before adding a pass.
  const Buffer& input(std::string name, size_t size);

  /// Passes run in the order that they are added. Those of one name are timed together.
  void add(const std::string& name, const Dispatch& dispatch);
  void add(const std::string& name, const RasterPass& pass);
  void addClear(const std::string& name, const Buffer& buffer);

  /// Waits until `run` need not. That completes the frame before last, and `times` then describes it.
  void waitForSlot();
  /// Starts a frame. No pass may be added after the first.
  void run(std::span<const std::byte> input = {});
  /// Waits for every frame. `times` then describes the last.
  void finish();

  [[nodiscard]] const std::vector<PassTime>& times() const { return times_; }
  [[nodiscard]] size_t memorySize() const;

 private:
  struct Pass {
    size_t timer = 0;
    std::array<std::vector<Use>, kFrameSlots> uses;
    std::function<void(VkCommandBuffer, size_t slot)> record;

    void use(const void* resource, bool written);
    void use(const Program& program);
  };
  struct Slot {
    Device::Commands commands;
    Owned<VkQueryPool> timestamps;
    Owned<VkFence> done;
    bool running = false;
  };

  Pass& addPass(const std::string& name);
  void compile();
  void record(VkCommandBuffer commands, size_t slot) const;
  void wait(Slot& slot);

  Device* device_;
  std::deque<Buffer> buffers_;
  std::deque<Texture> textures_;
  std::deque<Program> programs_;
  std::vector<Buffer> stagedInputs_;
  std::vector<Pass> passes_;
  std::array<Slot, kFrameSlots> slots_;
  std::vector<uint64_t> ticks_;
  std::vector<PassTime> times_;
  size_t frame_ = 0;
};

}  // namespace sylva::gpu
