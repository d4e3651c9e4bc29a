// Rays against the props' triangles.
layout(scalar) readonly buffer PropNodes { PropNode propNodes[]; };
layout(scalar) readonly buffer PropTriangles { PropTriangle propTriangles[]; };

layout(constant_id = 0) const bool kHasProps = false;

struct PropHit {
  float range;
  // Negative for a miss.
  int triangle;
};

// Möller and Trumbore 1997. A miss is negative.
float rangeTo(PropTriangle triangle, vec3 origin, vec3 direction) {
  vec3 across = cross(direction, triangle.second);
  float facing = dot(triangle.first, across);
  if (facing == 0.0) return -1.0;
  vec3 from = origin - triangle.corner;
  vec3 along = cross(from, triangle.first);
  vec3 found = vec3(dot(from, across), dot(direction, along), dot(triangle.second, along)) / facing;
  return min(found.x, found.y) >= -1e-5 && found.x + found.y <= 1.00001 ? found.z : -1.0;
}

// Ranges are in lengths of `direction`.
PropHit traceProps(vec3 origin, vec3 direction, float range) {
  PropHit hit = PropHit(range, -1);
  if (!kHasProps) return hit;
  vec3 reciprocal = 1.0 / mix(direction, vec3(1e-12), equal(direction, vec3(0)));
  for (uint index = 0; index < propNodes[0].next;) {
    PropNode node = propNodes[index];
    vec3 toLow = (node.low - origin) * reciprocal;
    vec3 toHigh = (node.high - origin) * reciprocal;
    vec3 enters = min(toLow, toHigh);
    vec3 leaves = max(toLow, toHigh);
    bool crossed = max(max(enters.x, enters.y), max(enters.z, 0.0)) <= min(min(leaves.x, leaves.y), min(leaves.z, min(hit.range, node.reach)));
    index = crossed ? index + 1 : node.next;
    for (uint i = 0; crossed && i < (node.triangles & 15u); ++i) {
      uint triangle = (node.triangles >> 4) + i;
      float found = rangeTo(propTriangles[triangle], origin, direction);
      if (found > 0.0 && found < hit.range) hit = PropHit(found, int(triangle));
    }
  }
  return hit;
}

bool propsPart(vec3 a, vec3 b) { return traceProps(a, b - a, 1.0).triangle >= 0; }
