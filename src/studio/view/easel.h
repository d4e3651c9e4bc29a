#pragma once

#include <memory>

#include "render/renderer.h"
#include "studio/subject.h"
#include "studio/view/site.h"

namespace sylva::studio {

/// What the window wants to see.
struct Wish {
  Subject subject = Subject::Tree;
  std::shared_ptr<const Site> site;
  Camera camera;
  float time = 0;
  /// In pixels.
  ivec2 size{0};
  /// The tier is the one that the site was built for.
  RenderSettings settings;
  DebugView view = DebugView::Final;
  Environment environment;
  /// Takes the place of the site's tree. It may be null.
  std::shared_ptr<const TreeModel> sketch;

  bool operator==(const Wish&) const = default;
};

struct Picture {
  Image<Rgba8> image;
  /// What it is a picture of.
  Wish wish;
  std::vector<gpu::PassTime> times;
};

/// Draws one site, on a device that nothing else uses meanwhile.
class Easel {
 public:
  /// It is made ready for that wish, which takes a while.
  Easel(std::shared_ptr<gpu::Device> device, const Wish& wish);

  [[nodiscard]] const std::shared_ptr<const Site>& site() const { return site_; }
  [[nodiscard]] bool lightIsBehind() const { return fine_.renderer->probesAreBehind(); }

  /// One more frame. A draft is a fraction of the size.
  void paint(const Wish& wish, bool draft, Picture& picture);
  Image<Rgba8> still(const Wish& wish, ivec2 size);

 private:
  struct Canvas {
    std::unique_ptr<Renderer> renderer;
    RenderOptions options;
    Environment environment;
    int forcedLevel = -1;
  };

  [[nodiscard]] RenderOptions optionsOf(const Wish& wish, bool draft) const;
  Renderer& ready(const Wish& wish, bool draft);

  std::shared_ptr<gpu::Device> device_;
  std::shared_ptr<const Site> site_;
  Canvas fine_;
  Canvas draft_;
  bool lastWasDraft_ = false;
  std::shared_ptr<const TreeModel> sketch_;
};

}  // namespace sylva::studio
