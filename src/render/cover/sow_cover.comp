#version 460
// Fills each slot of the ground cover with the plant of one cell near the camera, or with none.
#include "render/frame.glsl"
#include "render/scene/ground.glsl"

layout(local_size_x = 128) in;

layout(constant_id = 0) const uint kWindows = 1;

uniform sampler2DArray vigours;
layout(scalar) readonly buffer Windows { CoverWindow coverWindows[]; };
layout(scalar) writeonly buffer Instances { PlacedModel sownInstances[]; };

void main() {
  uint slot = gl_GlobalInvocationID.x;
  if (slot >= scene.coverSlots) return;
  uint rule = 0;
  while (rule + 1 < kWindows && coverWindows[rule + 1].firstSlot <= slot) ++rule;
  CoverWindow window = coverWindows[rule];
  CoverPlan plan = window.plan;
  ivec2 first = clamp(ivec2(floor(CAMERA.origin.xz / plan.spacing)) - window.cells / 2, plan.firstCell,
                      plan.firstCell + plan.cellCount - window.cells);
  int index = int(slot - window.firstSlot);
  ivec2 cell = first + ivec2(index % window.cells.x, index / window.cells.x);
  vec2 place = coverSpot(plan, cell);

  vec2 uv = groundUv(place);
  vec2 samples = vec2(textureSize(vigours, 0));
  float vigour = uv == clamp(uv, 0.0, 1.0) ? textureLod(vigours, vec3((uv * (samples - 1.0) + 0.5) / samples, rule), 0).r : 0.0;
  vec3 foot = vec3(place.x, groundHeightAt(place), place.y);
  // Towards the end of their reach, plants shrink away one by one.
  float left = (1.0 - distance(foot, CAMERA.origin) / (plan.reach * frame.coverShare)) / 0.1 - 2.0 * coverLot(plan, cell, 8);
  PlacedModel plant = PlacedModel(foot, 0, vec4(0, 0, 0, 1), vec3(1), plan.firstModel);
  if (left > 0.05 && coverGrows(plan, cell, vigour)) {
    plant = sowCover(plan, cell, vigour, foot, groundNormal(place, plan.radius), sampleToEdges(groundSites, uv).w);
    plant.scale *= min(left, 1.0);
  }
  sownInstances[slot] = plant;
}
