// Where an entry goes. The first four bits are the four lists.
const uint kToCompute = 1;
const uint kToSolidDraw = 2;
const uint kToThinDraw = 4;
const uint kToImpostorDraw = 8;
// Last frame's depths hid it; this frame's will decide.
const uint kDeferred = 16;

// Marks, in a hardware list, an entry that compute draws too, all but the triangles that need clipping.
const uint kClippedOnly = 1u << 31;

uvec4 listsOf(uint route) { return (uvec4(route) >> uvec4(0, 1, 2, 3)) & 1u; }
