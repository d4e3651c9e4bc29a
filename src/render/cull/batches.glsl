// The hardware draws the triangles that the sieve keeps of an entry in batches.
layout(constant_id = 2) const uint kBatchTriangles = kMeshletTriangles;

// A batch is its number within its entry, above the entry's index.
const uint kBatchShift = 32 - kTriangleBits;

// `kept` has a bit for each triangle.
uint countKept(uvec2 kept) { return bitCount(kept.x) + bitCount(kept.y); }

uint batchesOf(uvec2 kept) { return (countKept(kept) + kBatchTriangles - 1) / kBatchTriangles; }

// The triangle that has `before` kept ones before it.
uint keptTriangle(uvec2 kept, uint before) {
  bool high = before >= bitCount(kept.x);
  uint bits = high ? kept.y : kept.x;
  if (high) before -= bitCount(kept.x);
  uint triangle = 0;
  for (uint reach = 16; reach > 0; reach /= 2) {
    if (bitCount(bits & ((1u << (triangle + reach)) - 1)) <= before) triangle += reach;
  }
  return triangle + (high ? 32 : 0);
}

// The hardware's three lists follow each other, and a slot is a place in the three together.
uint slotCount(CullState state) { return state.listSizes.y + state.listSizes.z + state.listSizes.w; }

uint listOfSlot(CullState state, uint slot) {
  return slot < state.listSizes.y ? 1 : slot < state.listSizes.y + state.listSizes.z ? 2 : 3;
}
