#pragma once

#include "studio/tab.h"

namespace sylva::studio {

/// Lays out the window round a tab, and acts on the commands that all tabs have.
class Chrome {
 public:
  /// `status` says what is being worked on; it may be empty. Returns the corners of the picture, in points.
  vec4 draw(Workshop& shop, Tab& tab, const std::string& status, float seconds);

 private:
  void drawKeys(const Tab& tab, bool playing, vec2 screen);

  float keysHeight_ = 32;
};

}  // namespace sylva::studio
