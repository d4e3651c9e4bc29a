// Where an entry goes. The first four bits are the four lists.
const uint kToCompute = 1;
// Is seen from the front alone, and discards no pixel, so a GPU may settle its depths before it shades.
const uint kToSolidDraw = 2;
const uint kToThinDraw = 4;
const uint kToImpostorDraw = 8;
// Last frame's depths hid it; this frame's will decide.
const uint kDeferred = 16;

uvec4 listsOf(uint route) { return (uvec4(route) >> uvec4(0, 1, 2, 3)) & 1u; }
