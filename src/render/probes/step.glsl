// What the passes of one step of tracing share.
#include "render/frame.glsl"
#include "render/probes/probes.glsl"
#include "render/probes/props.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(scalar) uniform StepBlock { ProbeStep probeStep; };

const Probe kNoLight = Probe(vec3(0), mat3(0), vec4(0), 0, vec4(0), 0, 0);

ivec2 stepTile(int which) { return which == 0 ? probeStep.tiles.xy : probeStep.tiles.zw; }

// Passes run over a tile's columns in x and y. Their z counts the step's tiles fastest, and the layers next.
int thisTile() { return int(gl_GlobalInvocationID.z) % kStepTiles; }
int thisLayer(int layers) { return int(gl_GlobalInvocationID.z) / kStepTiles % layers; }
ivec3 thisProbe() { return ivec3(stepTile(thisTile()) * kTileColumns + ivec2(gl_GlobalInvocationID), thisLayer(scene.grid.layers)); }

// Where this probe's ray is kept between tracing and gathering.
uint rayIndex(int ray) {
  uint plane = (uint(ray * scene.grid.layers + thisLayer(scene.grid.layers)) * kStepTiles + thisTile()) * kTileColumns;
  return (plane + gl_GlobalInvocationID.y) * kTileColumns + gl_GlobalInvocationID.x;
}

// It depends on the probe's place in the world, and not on which tiles are on the device.
vec2 probeNoise(ivec3 probe) {
  ivec2 cell = probe.xy + scene.grid.firstTile * kTileColumns + ivec2(7919 * probe.z, 104729 * int(probeStep.seed));
  return vec2(hashCell(cell), hashCell(cell + ivec2(31337, 0)));
}

// Each probe turns the spiral by about the gap between rays, so neighbours fill each other's gaps yet march together.
vec3 rayDirection(ivec3 probe, int ray) {
  return spiralDirection(ray, probeStep.rays, probeNoise(probe) * vec2(2.0 / sqrt(float(probeStep.rays)), 1));
}

// Rays start from all over the probe's square, so that it holds the square's mean light and not one leaf's shadow.
vec3 rayOrigin(ivec3 probe, int ray) {
  vec2 within = fract(probeNoise(probe).yx + kR2Step * float(ray)) - 0.5;
  vec3 middle = probePoint(uvwOfProbe(probe));
  vec3 origin = probePoint(uvwOfProbe(probe) + vec3(within / vec2(probeCounts().xy), 0));
  return propsPart(middle, origin) ? middle : origin;
}
