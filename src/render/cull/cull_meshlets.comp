#version 460
// Tests each entry, and picks its rasterizer. The early phase makes the entries and tests them against last frame's
// depths; the late phase tests what those hid against this frame's (Haar and Aaltonen 2015).
#include "render/cull/cull.glsl"
#include "render/leaves/bunches.glsl"
#include "render/cull/pyramid.glsl"
#include "render/cull/routes.glsl"
#include "render/raster/limits.glsl"

layout(constant_id = 2) const uint kRasterizer = kRasterHardware;
layout(constant_id = 3) const bool kLate = false;

// With `split`, triangles wider than this many pixels go to the hardware.
const float kSplitPixels = 24;

layout(scalar) readonly buffer State { CullState state; };
layout(scalar) readonly buffer Source { Quota source; };
layout(scalar) readonly buffer Candidates { uint candidates[]; };
layout(scalar) readonly buffer Starts { uint groupStarts[]; };
layout(scalar) readonly buffer Placements { Placement placements[]; };
layout(scalar) readonly buffer Pyramid { float pyramid[]; };
layout(scalar) buffer Entries { Entry entries[]; };
layout(scalar) buffer Routes { uint routes[]; };
layout(scalar) writeonly buffer Counts { uvec4 counts[]; };

// Picks the three views nearest to the way that the impostor is seen, and shares its dither among them.
void chooseImpostorViews(inout Entry entry, uint view) {
  ImpostorBlend blend = impostorViews(instanceAt(entry.instance), meshletAt(entry.meshlet).centre, view);
  entry.tags |= (blend.views.x << 8) | (blend.views.y << 16) | (blend.views.z << 24);
  // Rounding spares drawing a view for a few pixels.
  vec2 shares = round(vec2(blend.weights.x, 1.0 - blend.weights.z) * 12.0) / 12.0;
  vec2 whole = unpackUnorm4x8(entry.ditherBounds).xy;
  entry.ditherBounds = packUnorm4x8(vec4(whole.x, mix(whole.xx, whole.yy, shares), whole.y));
}

// Finds the last group, and then the last instance, that starts at or before the entry.
Entry makeEntry(uint index) {
  uint group = 0;
  for (uint reach = 1u << findMSB(source.groupCount); reach > 0; reach /= 2) {
    if (group + reach < source.groupCount && groupStarts[group + reach] <= index) group += reach;
  }
  uint slot = group * kCullGroup;
  for (uint reach = kCullGroup / 2; reach > 0; reach /= 2) {
    if (placements[slot + reach].firstEntry <= index) slot += reach;
  }
  Placement placement = placements[slot];
  uint place = index - placement.firstEntry;
  uint finerCount = placement.countAndSplit & 0xffffffu;
  uint split = placement.countAndSplit >> 24;
  bool finer = place < finerCount;
  uint meshlet = finer ? placement.finer + place : placement.coarser + place - finerCount;
  uint candidate = candidates[slot];
  uint view = candidate >> 28;
  uint instance = candidate & (kGroveBit - 1);
  uint kind = (candidate & kGroveBit) != 0 ? kKindGrove : meshletAt(meshlet).kindAndLevel & 15u;
  uvec2 dither = finer ? uvec2(0, split) : uvec2(split, 255);
  // Sprigs have the low end of the dither, and their cards the rest.
  if (kind == kKindSprig) dither = dither * realShareOfSprig(instance, view) / 255;
  if (kind == kKindTree && state.entries.errorStep < kLeafySteps) {
    dither.x = clamp(realShareOfMeshlet(instanceAt(instance), meshlet, view), dither.x, dither.y);
  }
  Entry entry = Entry(instance, meshlet, kind | (view << 4), dither.x | (dither.y << 8));
  if (kind == kKindImpostor) chooseImpostorViews(entry, view);
  return entry;
}

bool isHidden(mat4 toClip, vec3 centre, float radius) {
  vec4 clip = toClip * vec4(centre, 1);
  float nearest = clip.w - radius;
  if (nearest <= CAMERA.near) return false;
  vec2 low = clip.xy - radius * CAMERA.focal;
  vec2 high = clip.xy + radius * CAMERA.focal;
  low = min(low / nearest, low / (clip.w + radius));
  high = max(high / nearest, high / (clip.w + radius));
  ivec2 first = ivec2(clamp((low * 0.5 + 0.5) * CAMERA.size - 1.0, vec2(0), CAMERA.size - 1.0));
  ivec2 last = ivec2(clamp((high * 0.5 + 0.5) * CAMERA.size + 1.0, vec2(0), CAMERA.size - 1.0));

  // The level at which the box is at most 5 cells wide.
  int span = max(last.x - first.x, last.y - first.y);
  uint level = uint(clamp(findMSB(span) - 3, 0, int(kPyramidLevels) - 1));
  first >>= cellShift(level);
  last >>= cellShift(level);
  if ((last.x - first.x + 1) * (last.y - first.y + 1) > 64) return false;
  float depth = CAMERA.near / nearest;
  for (int y = first.y; y <= last.y; ++y) {
    uint row = pyramidIndex(level, ivec2(0, y));
    for (int x = first.x; x <= last.x; ++x) {
      if (pyramid[row + x] <= depth) return false;
    }
  }
  return true;
}

uint rasterizerFor(Piece piece, bool grove, vec4 sphere) {
  DrawnMaterial material = materialAt(piece.meshlet.material);
  bool whole = !isThin(material.surface) && material.cutoutLayer == kNoLayer && (piece.ditherBounds & 0xffffu) == 0xff00u;
  uint hardware = whole ? kToSolidDraw : kToThinDraw;
  if (piece.kind == kKindImpostor) hardware = kToImpostorDraw;
  if (kRasterizer == kRasterHardware) return hardware;

  vec4 clip = frame.views[piece.view].toClip * vec4(sphere.xyz, 1);
  float nearest = piece.view == 0 ? clip.w - sphere.w : 1.0;
  float splitSize = kSplitPixels * nearest * frame.views[piece.view].metresPerPixel;
  if (kRasterizer == kRasterSplit && !grove && piece.meshlet.triangleSize * piece.instance.scale > splitSize) return hardware;
  vec4 worst = vec4(abs(clip.xy) + sphere.w * frame.views[piece.view].focal, 0, nearest);
  return needsClipping(piece.view, worst, kClipOverlap) ? kToCompute | hardware : kToCompute;
}

uint routeOf(uint index) {
  if (kLate && routes[index] != kDeferred) return 0;
  if (!kLate) entries[index] = makeEntry(index);

  Entry entry = entries[index];
  if (kindOf(entry) != kKindImpostor && (entry.ditherBounds & 255u) == entry.ditherBounds >> 8) return 0;
  uint triangle = 0;
  Piece piece = pieceOf(entry, triangle);
  bool grove = kindOf(entry) == kKindGrove;
  vec3 origin = frame.views[piece.view].origin;
  vec4 sphere = grove ? boundsOf(cellAt(entry.instance / kCellInstances), origin)
                      : boundsOf(piece.instance, piece.meshlet.centre, piece.meshlet.radius, piece.meshlet.reach, origin);
  if (!inFrustum(piece.view, sphere)) return 0;
  if (kCulling && kFirstView == 0) {
    if (kLate && isHidden(CAMERA.toClip, sphere.xyz, sphere.w)) return 0;
    vec3 fromPrevious = sphere.xyz + (origin - frame.previousCamera.origin);
    if (!kLate && isHidden(frame.previousCamera.toClip, fromPrevious, sphere.w)) return kDeferred;
  }
  return rasterizerFor(piece, grove, sphere);
}

// Sixteen bits for each list.
shared uvec2 tally;

void main() {
  uint group = flatGroup();
  if (group * kCullGroup >= state.entries.count) return;
  if (gl_LocalInvocationIndex == 0) tally = uvec2(0);
  barrier();
  uint index = group * kCullGroup + gl_LocalInvocationIndex;
  if (index < state.entries.count) {
    uint route = routeOf(index);
    routes[index] = route;
    uvec4 lists = listsOf(route);
    atomicAdd(tally.x, lists.x | (lists.y << 16));
    atomicAdd(tally.y, lists.z | (lists.w << 16));
  }
  barrier();
  if (gl_LocalInvocationIndex == 0) counts[group] = (tally.xxyy >> uvec4(0, 16, 0, 16)) & 0xffffu;
}
