#version 460
// One group: sizes the four lists of entries, and writes the commands that run through them.
#include "render/cull/list_counts.glsl"

layout(scalar) buffer State { CullState state; };

void main() {
  uvec4 starts;
  uvec4 sizes = placeGroups(state.entries.groupCount, starts);
  if (gl_LocalInvocationIndex != 0) return;
  state.listStarts = starts;
  state.listSizes = sizes;
  state.computeGroups = dispatchOf(sizes.x);
  state.hardwareGroups = dispatchOf(sizes.y + sizes.z + sizes.w);
}
