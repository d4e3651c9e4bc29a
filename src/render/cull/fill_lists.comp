#version 460
// Writes each entry into the lists that it was routed to.
#include "render/cull/cull.glsl"
#include "render/cull/routes.glsl"

layout(scalar) readonly buffer State { CullState state; };
layout(scalar) readonly buffer Routes { uint routes[]; };
layout(scalar) readonly buffer Counts { uvec4 counts[]; };
layout(scalar) writeonly buffer Lists { uint lists[]; };

void main() {
  uint group = flatGroup();
  if (group * kCullGroup >= state.entries.count) return;
  uint index = group * kCullGroup + gl_LocalInvocationIndex;
  uvec4 member = listsOf(index < state.entries.count ? routes[index] : 0);
  uvec4 total;
  uvec4 place = counts[group] + scan(member, total);
  if (member.x != 0) lists[place.x] = index;
  if (member.y + member.z + member.w != 0) {
    lists[member.y != 0 ? place.y : member.z != 0 ? place.z : place.w] = index | (member.x * kClippedOnly);
  }
}
