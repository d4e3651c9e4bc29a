#pragma once

#include "gpu/screen.h"
#include "studio/ui/window.h"

namespace sylva::studio {

/// The pictures that widgets can show.
enum class Layer : size_t { Font, View, Thumbnails };

/// Dear ImGui, in the window. Widgets are made between `begin` and `end`, in points.
class Gui {
 public:
  /// As for `gpu::Screen`, no other device may be made after it.
  Gui(Window& window, bool validate);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void setPicture(Layer layer, const Image<Rgba8>& picture);
  static void* textureOf(Layer layer);

  void begin(float seconds);
  /// Draws the window, unless it would look as it does.
  void end();

  std::vector<std::string> takeValidationMessages() { return screen_.device().takeValidationMessages(); }

 private:
  void feedInputs();
  void gatherSheet();

  Window& window_;
  gpu::Screen screen_;
  ivec2 pixels_{0};
  float scale_ = 0;
  gpu::Sheet sheet_;
  gpu::Sheet shown_;
};

}  // namespace sylva::studio
