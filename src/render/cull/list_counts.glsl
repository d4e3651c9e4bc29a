// Lays four lists end to end.
#include "render/cull/cull.glsl"

// What each of the groups that fill the lists will add to each.
layout(scalar) buffer Counts { uvec4 counts[]; };

// Turns those counts into the groups' first places, and returns the lists' sizes. One whole group must call it.
uvec4 placeGroups(uint groups, out uvec4 starts) {
  uvec2 share = shareOf(groups);
  uvec4 sum = uvec4(0);
  for (uint group = share.x; group < share.y; ++group) sum += counts[group];
  uvec4 total;
  uvec4 place = scan(sum, total);
  starts = uvec4(0, total.x, total.x + total.y, total.x + total.y + total.z);
  for (uint group = share.x; group < share.y; ++group) {
    uvec4 count = counts[group];
    counts[group] = starts + place;
    place += count;
  }
  return total;
}
