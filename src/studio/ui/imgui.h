#pragma once

#include "core/vec.h"

// Dear ImGui, whose vectors here convert to and from ours.
#define IM_VEC2_CLASS_EXTRA               \
  ImVec2(glm::vec2 v) : x(v.x), y(v.y) {} \
  operator glm::vec2() const { return {x, y}; }
#include <imgui.h>
