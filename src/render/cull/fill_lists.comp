#version 460
// Writes each entry into the lists that it was routed to.
#include "render/cull/cull.glsl"
#include "render/cull/routes.glsl"

layout(scalar) readonly buffer State { CullState state; };
layout(scalar) readonly buffer Routes { uint routes[]; };
layout(scalar) readonly buffer ListCounts { uvec4 listCounts[]; };
layout(scalar) writeonly buffer Lists { uint lists[]; };

void main() {
  uint group = flatGroup();
  if (group * kCullGroup >= state.entryCount) return;
  uint index = group * kCullGroup + gl_LocalInvocationIndex;
  uvec4 member = listsOf(index < state.entryCount ? routes[index] : 0);
  uvec4 total;
  uvec4 place = listCounts[group] + scan(member, total);
  if (member.x != 0) lists[place.x] = index;
  uvec3 drawn = member.yzw * place.yzw;
  if (member.yzw != uvec3(0)) lists[drawn.x + drawn.y + drawn.z] = index | (member.x * kClippedOnly);
}
