// What the host and the shaders both read, in scalar layout, and the limits that they agree on.
#ifndef SYLVA_RENDER_LAYOUT_H
#define SYLVA_RENDER_LAYOUT_H

#include "render/probes/grid.h"
#include "world/shading/air.h"
#include "world/shading/cover.h"
#include "world/shading/film.h"
#include "world/shading/harmonics.h"
#include "world/shading/maps.h"
#include "world/shading/water.h"

BEGIN_SHARED

const uint kMeshletVertices = 128;
const uint kMeshletTriangles = 64;

/// A pixel's id is the index of an `Entry` above this many bits of triangle.
const uint kTriangleBits = 7;

/// How an entry's vertices are rebuilt.
const uint kKindRigid = 0;
const uint kKindTree = 1;
const uint kKindBlade = 2;
const uint kKindImpostor = 3;

/// An impostor is drawn as three of its views.
const uint kImpostorTriangles = 6;

/// `Surface`'s values.
const uint kSurfaceBark = 0;
const uint kSurfaceLeaf = 1;
const uint kSurfaceBlade = 2;
const uint kSurfaceGround = 3;
const uint kSurfaceImpostor = 4;
const uint kSurfaceWater = 5;

/// In place of a pixel's level: it is ground that stands in for the cover on it.
const uint kStandInLevel = 15;

/// The frame holds radiance times this, so that the sun's disc fits in a half float.
const float kRadianceScale = 0.25F;

/// The camera is view 0. The sun's cascades follow it, and then two far shadows: of the land about the camera, and of
/// the whole world.
const uint kCascades = 4;
const uint kCascadesWithCover = 2;
const uint kShadowViews = kCascades + 2;
const uint kViews = 1 + kShadowViews;

/// What rasterizing needs of a vertex.
struct PlacedVertex {
  vec3 position;
  /// Bytes: wind weight, flutter, phase, occlusion.
  uint sway;
};

/// `Mesh`'s two pivots, in half floats.
struct VertexPivots {
  uvec2 branch;
  uvec2 twig;
};

struct ShadedVertex {
  /// V runs down the picture.
  vec2 uv;
  /// Both hold three 10-bit fractions: the normal mapped from -1..1, and the square root of the colour.
  uint normal;
  uint colour;
};

struct Meshlet {
  vec3 centre;
  float radius;
  uint firstVertex;
  /// A triangle is three bytes in a word.
  uint firstTriangle;
  /// Of vertices, and of triangles from bit 8.
  uint counts;
  uint material;
  /// The kind, and the level's number from bit 8.
  uint kindAndLevel;
  float uvPerMetre;
  /// The leg of a right triangle of the mean area.
  float triangleSize;
  /// The most that a wind of strength 1 moves it.
  float reach;
};

struct DrawnLevel {
  uint firstMeshlet;
  uint meshletCount;
  float error;
};

struct DrawnModel {
  /// Bounds every level at rest.
  vec3 centre;
  float radius;
  float height;
  uint kind;
  uint firstLevel;
  uint levelCount;
  float reach;
};

struct DrawnMaterial {
  vec3 tint;
  uint surface;
  /// In the texture arrays and in the cutout array, or `kNoLayer`.
  uint layer;
  uint cutoutLayer;
  float alphaCutoff;
  uint flatShading;
  float translucency;
  float coarsestMip;
  float depthRange;
  float moss;
  float detailScale;
  vec3 sunShares;
  float projectedTile;
  float groundBlend;
  float mossCover;
};

/// The instances that one rule's cover is sown into: a window of its cells, which follows the camera.
struct CoverWindow {
  CoverPlan plan;
  ivec2 cells;
  uint firstSlot;
};

/// A meshlet of an instance that a view may see.
struct Entry {
  uint instance;
  uint meshlet;
  /// 4 bits of kind, 4 of view and 24 of sub-instance. An impostor's is the three views that it shows, a byte each.
  uint tags;
  /// It draws the pixels whose dither, of 255, is from its first byte to below its second. An impostor's views go on
  /// from the second to the third, and the third to the fourth.
  uint ditherBounds;
};

/// Positions in a view are relative to its origin, which keeps their precision far from the world's.
struct View {
  /// Depth is reversed: 1 is nearest.
  mat4 toClip;
  /// Their normals point inwards.
  vec4 planes[5];
  vec3 origin;
  /// The least w that is drawn; 0 for a shadow.
  float near;
  vec2 size;
  /// Clip units a metre, along x and y.
  vec2 focal;
  /// The offset, in pixels, that `toClip` gives the picture.
  vec2 jitter;
  /// A pixel's width where w is 1.
  float metresPerPixel;
  /// A level may stray by the larger of `minError` and `errorPerMetre` times its distance from the camera.
  float minError;
  float errorPerMetre;
  /// Above 0, the most that a tree's may, in its own units.
  float maxError;
  /// Metres from depth 0 to depth 1, for a shadow.
  float depthRange;
  /// Whether it is drawn in this frame, and whether ground cover is.
  uint drawn;
  uint drawsCover;
};

/// What holds for the whole world.
struct SceneData {
  /// Device addresses.
  uvec2 placedVertices;
  uvec2 shadedVertices;
  uvec2 pivots;
  uvec2 triangles;
  uvec2 meshlets;
  uvec2 levels;
  uvec2 models;
  uvec2 instances;
  uvec2 materials;
  /// Those that are culled. From `firstCover` on they are sown in each frame.
  uint instanceCount;
  uint firstCover;
  /// By here the ground has taken over from its cover.
  float coverReach;
  float textureSize;
  float groundSize;
  /// `Ground::reach`; 0 where there is no land beyond the square.
  float landReach;
  /// Whether trees stand on that land.
  uint landIsWooded;
  GroundLayerLook groundLayers[kGroundLayers];
  ProbeGrid grid;
  Air air;
  WaterLook water;
  uint sprayCount;
  Spray sprays[kMostSprays];
  /// These are `Environment`'s.
  float ambientEnergy;
  float bounceEnergy;
  float ssaoRadius;
  float contactShadowLength;
  float mistSpread;
  float mistReprojection;
};

/// What changes when the sun moves.
struct DaylightData {
  vec3 toSun;
  vec3 sunIrradiance;
  float sunRadius;
  float skyTurn;
  /// The soft light where there are no probes.
  Harmonics open;
};

/// `Camera`'s and `Response`'s, as the passes from the depth of field on need them.
struct LensData {
  Film film;
  /// Before the meter's stops.
  float exposure;
  /// The share of the way to its reading that the meter goes in this frame. Below 0, it gives `heldStops`.
  float adaptation;
  float heldStops;
  /// The depths at which the near blur is full and ends, and at which the far blur starts and is full.
  vec4 focus;
  /// Of full blur, in drawn pixels.
  float blurRadius;
  float glowIntensity;
  float glowStrength;
  float glowThreshold;
  /// Intensity and roundness.
  vec2 vignette;
  /// Intensity and size.
  vec2 grain;
  uint grainSeed;
  float aberration;
  /// 0 to 1.
  float sharpness;
};

/// What changes from frame to frame.
struct FrameData {
  View views[kViews];
  View previousCamera;
  /// From (x, y, 1) in pixels to the camera's ray, whose length along the axis is 1.
  mat3 pixelToRay;
  /// Where the camera was a moment ago. A tree whose level has changed since then is fading.
  vec3 trailingEye;
  int forcedLevel;
  Wind wind;
  Wind previousWind;
  LensData lens;
  /// The drawn size over the finished picture's. Textures are read at the detail of the finished one.
  float drawnScale;
  /// Counts frames since the last cut while TAA is on; otherwise 0.
  uint noiseIndex;
  /// The share of this frame in an even average: 1 after a cut, and 0 once a still picture is held.
  float blend;
  /// Whether nothing but water has moved since the last frame, and whether that has.
  uint still;
  uint flows;
  float time;
};

/// Culling works in groups of this many instances or entries.
const uint kCullGroup = 256;

/// How many error thresholds are counted to find one that fits the budget. The last is the coarsest level of all.
const uint kErrorSteps = 8;

/// Indirect dispatches are this many groups wide, and as tall as they need.
const uint kDispatchWidth = 256;

/// `Rasterizer`'s values.
const uint kRasterHardware = 1;
const uint kRasterCompute = 2;
const uint kRasterSplit = 3;

/// Where an instance's entries start, and the first meshlets of the two levels that it may blend.
struct Placement {
  uint firstEntry;
  uint finer;
  uint coarser;
  /// The finer level's meshlets, and from bit 24 its share of the dither.
  uint countAndSplit;
};

/// What culling decided, and the arguments of the commands that follow from it.
struct CullState {
  uint errorStep;
  uint entryCount;
  uvec3 entryGroups;
  /// The lists of the compute rasterizer, and of the hardware's one-sided, two-sided and impostor draws.
  uvec4 listStarts;
  uvec4 listSizes;
  uvec3 computeGroups;
  uvec4 draws[3];
};

/// The air's cells: this many slices share the mist's length, and the rest go on to `kFarAirLengths` times as far.
const int kNearAirSlices = 48;
const int kAirSlices = 64;
const float kFarAirLengths = 8;

/// The depth pyramid's finest cells are 4 pixels wide, and its coarsest 64.
const uint kPyramidLevels = 5;

END_SHARED

#endif
