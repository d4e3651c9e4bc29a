#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/image.h"
#include "foliage/tree_model.h"
#include "gpu/graph.h"
#include "render/options.h"
#include "render/probes/store.h"
#include "world/world.h"

namespace sylva {

/// What the camera's culling did in a frame.
struct CullCounts {
  /// The meshlets of the instances in view.
  uint32_t meshlets = 0;
  /// How many times the error threshold was doubled to meet the budget.
  uint32_t errorStep = 0;
  /// The meshlets that last frame's depths hid, and that were drawn after all. Without culling, all that were drawn.
  uint32_t drawnLate = 0;
  /// The instances and groves of the cells in view, and how many times the groves' distance was halved to meet their
  /// budget.
  uint32_t candidates = 0;
  uint32_t groveStep = 0;
  /// The bunches of cards that have real leaves, for the camera or for the shadows.
  uint32_t bunches = 0;
  /// The meshlets that were drawn into shadow maps.
  uint32_t casters = 0;
};

inline constexpr uint32_t kSkyId = ~0U;

/// Throws if the device cannot hold a picture of this size. It needs no world, so call it before the slow work.
void checkPictureFits(const gpu::Adapter& adapter, const RenderOptions& options);

/// Whether two environments need the same passes.
bool sameFrame(const Environment& a, const Environment& b);

/// The frames that a still is made from, unless the user says.
int samplesOfStill(const RenderOptions& options, const gpu::Adapter& adapter);

/// Draws one world at one size, with no window. It copies what it needs of the world; the device must outlive it.
class Renderer {
 public:
  Renderer(gpu::Device& device, const World& world, const Environment& environment, const RenderOptions& options,
           const ProbeStore& store = {});
  /// Another picture of `other`'s world. They share its models, textures, cover, sky and probes, and each change to
  /// those. If this one needs light, so must the first of them have.
  Renderer(const Renderer& other, const World& world, const RenderOptions& options);
  ~Renderer();

  /// Starts a frame, `time` seconds into the wind, and returns without waiting for it. Allocates nothing after the
  /// first.
  void draw(const Camera& camera, float time);
  /// Lights the probes about a place, if they are not, and waits for that. A frame does it when it must.
  void lightAbout(const vec3& eye);
  /// The next frame starts afresh, with no history.
  void cut();
  /// The same after a pause, and quicker. The picture then depends a little on what was drawn before.
  void resume();
  /// Draws one moment, antialiased over `samples` frames. In a film, `cameFrom` is where the camera was
  /// `kFadeSeconds` before, so that levels fade as they do live.
  void settle(const Camera& camera, float time, int samples, const std::optional<vec3>& cameFrom = {});
  Image<Rgba8> still(const Camera& camera, float time, int samples, const std::optional<vec3>& cameFrom = {}) {
    settle(camera, time, samples, cameFrom);
    return picture();
  }

  /// From the next frame on. A change of sky or air waits for the device. The probes follow a new sun over the next
  /// frames, and a still waits for them. A panorama, the probes' settings and what `sameFrame` compares stay as they
  /// were.
  void setEnvironment(const Environment& environment);
  /// Draws this in place of the world's first model, which must be a tree, in that one's pictures. The probes stay as
  /// they are. False if it does not fit in `RenderOptions::sketchVertices`.
  bool sketch(const World& world, const TreeModel& tree);
  /// As `RenderSettings::forceLevel`. It is a cut.
  void forceLevel(int level);
  /// Automatic exposure adds these stops in place of its own, until it is given none.
  void holdExposure(std::optional<float> stops);

  // These wait for the last frame, and describe it. Unless they say otherwise, pictures are of the drawn size.

  /// Of the finished size.
  Image<Rgba8> picture();
  /// The same, in the memory that `reused` has.
  void readPicture(Image<Rgba8>& reused);
  /// Linear, before exposure, and of the size after TAA. The view must be one that `needsLight`.
  Image<vec3> radiance();
  /// Equal where pixels show the same triangle.
  Image<uint32_t> ids();
  /// In metres along the camera's axis; infinite for the sky.
  Image<float> depths();
  /// From each pixel to where its point was in the frame before, in pixels.
  Image<vec2> motions();
  /// As `radiance`, but of this frame alone and at the drawn size.
  Image<vec3> frameRadiance();
  /// A cascade, or after the last of them a far shadow, at its own size: 0 where nothing casts. It too needs light.
  Image<float> shadowMap(int view);
  CullCounts cullCounts();
  /// What automatic exposure added.
  float meteredStops();

  /// Waits until `draw` need not, and returns the GPU times of the frame before last. The last is the probes' work in
  /// following the sun and the camera.
  std::span<const gpu::PassTime> waitForSlot();
  [[nodiscard]] size_t memorySize() const;
  /// Whether the probes have yet to catch up with the sun, or in a wide world with the camera.
  [[nodiscard]] bool probesAreBehind() const;
  /// What it first took to light the probes, from the world to their textures.
  [[nodiscard]] double probeSeconds() const;
  /// Never `Auto`.
  [[nodiscard]] Rasterizer rasterizer() const;

 private:
  struct Shared;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sylva
