// Where an entry goes. The first four bits are the four lists.
const uint kToCompute = 1;
// Is seen from the front alone, and discards no pixel, so a GPU may settle its depths before it shades.
const uint kToSolidDraw = 2;
const uint kToThinDraw = 4;
const uint kToImpostorDraw = 8;
// Last frame's depths hid it; this frame's will decide.
const uint kDeferred = 16;

// It takes `kGroveChunks` places in the impostors' list.
const uint kInChunks = 32;

// In a hardware list, a chunk's number is above the entry's. The top bit marks an entry that compute draws too, all but
// the triangles that need clipping.
const uint kChunkShift = 32 - kTriangleBits;
const uint kClippedOnly = 1u << 31;

uvec4 listsOf(uint route) {
  return ((uvec4(route) >> uvec4(0, 1, 2, 3)) & 1u) * uvec4(1, 1, 1, (route & kInChunks) != 0 ? kGroveChunks : 1);
}
