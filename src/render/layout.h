// What the host and the shaders both read, in scalar layout, and the limits that they agree on.
#ifndef SYLVA_RENDER_LAYOUT_H
#define SYLVA_RENDER_LAYOUT_H

#include "core/shading/leaf.h"
#include "render/probes/grid.h"
#include "world/shading/air.h"
#include "world/shading/clouds.h"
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
const uint kKindSprig = 4;
/// Its heights are read from the ground's map.
const uint kKindTile = 5;
/// All the trees of a cell, each as its impostor's nearest view.
const uint kKindGrove = 6;

/// Instances are stored in cells of this many, which stand close together.
const uint kCellInstances = kMeshletTriangles / 2;
/// A meshlet of cards whose sprigs can take their place is a bunch, and has at most this many.
const uint kBunchCards = 16;

/// An impostor is drawn as three of its views.
const uint kImpostorTriangles = 6;

/// `Surface`'s values.
const uint kSurfaceBark = 0;
const uint kSurfaceLeaf = 1;
const uint kSurfaceBlade = 2;
const uint kSurfaceGround = 3;
const uint kSurfaceImpostor = 4;
const uint kSurfaceWater = 5;

/// In place of a pixel's level: it is on a sprig, or it is ground that stands in for the cover on it.
const uint kSprigLevel = 14;
const uint kStandInLevel = 15;

/// The frame holds radiance times this, so that the sun's disc fits in a half float.
const float kRadianceScale = 0.25F;

/// The camera is view 0. The sun's cascades follow it, and then the far shadows: two of the land about the camera, and
/// one of the whole world.
const uint kCascades = 4;
const uint kCascadesWithCover = 2;
const uint kMovingFarShadows = 2;
const uint kShadowViews = kCascades + kMovingFarShadows + 1;
const uint kViews = 1 + kShadowViews;
/// One more view is never read. A far shadow's next place is drawn in it, a strip in each frame.
const uint kDraftView = kViews;
const uint kShadowLayers = kShadowViews + 1;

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
  /// A tile's is the depth of its skirt.
  float height;
  uint kind;
  uint firstLevel;
  uint levelCount;
  float reach;
  /// The finest level with `Model::closeBark`, if it has that, and otherwise the finest level.
  uint closeLevel;
  /// Its bunches are these meshlets. Each has `kBunchCards` sprigs, from the first on.
  uint firstBunch;
  uint bunchCount;
  uint firstSprig;
  /// Of its cards, on average.
  float cardWidth;
};

/// A sprig in its tree. One whose width is 0 only fills out a bunch.
struct TreeSprig {
  vec3 stalk;
  float width;
  vec4 rotation;
  VertexPivots pivots;
  float occlusion;
};

/// What a sprig that is sown has beside its instance.
struct SownSprig {
  /// From the instance's position, which is rounded, to the stalk: now and in the last frame.
  vec3 offset;
  float occlusion;
  vec3 previousOffset;
  /// Its share of the dither, of 255: in the camera's view, and from bit 8 in the shadows'.
  uint shares;
  vec4 previousRotation;
};

/// The bounds of a cell's instances at rest.
struct Cell {
  vec3 centre;
  float radius;
  float reach;
  /// The greatest error of their impostors, in metres; negative unless all have one.
  float impostorError;
  /// The greatest of their `DrawnModel::cardWidth`s, in metres.
  float cardWidth;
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
  /// Whether its cards stand for whole clumps of leaves.
  uint isCluster;
  float depthRange;
  float moss;
  float detailScale;
  vec3 sunShares;
  float projectedTile;
  float groundBlend;
  float mossCover;
  uint sprig;
  LeafSkin skin;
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
  /// A card this many of its widths from the camera, or less, gives way to its sprig.
  float leafReach;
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
  uvec2 materials;
  uvec2 treeSprigs;
  uvec2 cells;
  /// Those that stand still: the cells', and then the water's.
  uvec2 instances;
  /// Those that are sown in each frame, in whole cells' worth: the ground cover, and then the sprigs.
  uvec2 sownInstances;
  uvec2 sownSprigs;
  uint cellCount;
  /// Sown instances are numbered from here on.
  uint firstCover;
  uint coverSlots;
  uint firstSprig;
  uint sprigSlots;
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
  Clouds clouds;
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
  View views[kViews + 1];
  /// The rows of the draft that are drawn now, from one up to another, and the view that it then becomes, or 0.
  ivec2 draftRows;
  uint draftedView;
  /// Trees are drawn as groves where this many times their impostors' error is allowed.
  float groveErrors;
  /// The share of its reach that the ground cover has.
  float coverShare;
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

/// From this threshold on, no leaves are real.
const uint kLeafySteps = 3;

/// Indirect dispatches are this many groups wide, and as tall as they need.
const uint kDispatchWidth = 256;

/// `Rasterizer`'s values.
const uint kRasterHardware = 1;
const uint kRasterCompute = 2;
const uint kRasterSplit = 3;

/// A candidate is an instance that a view may see. Its view is in its top 4 bits; with the bit below them, it stands
/// for its whole cell, as a grove.
const uint kGroveBit = 1U << 27U;

/// Where a candidate's entries start, and the first meshlets of the two levels that it may blend.
struct Placement {
  uint firstEntry;
  uint finer;
  uint coarser;
  /// The finer level's meshlets, and from bit 24 its share of the dither.
  uint countAndSplit;
};

/// How long a list is, and the threshold at which it fitted its budget.
struct Quota {
  uint errorStep;
  uint count;
  /// The groups that work through it.
  uint groupCount;
  uvec3 groups;
};

/// What culling decided, and the arguments of the commands that follow from it.
struct CullState {
  Quota entries;
  /// The lists of the compute rasterizer, and of the hardware's one-sided, two-sided and impostor draws.
  uvec4 listStarts;
  uvec4 listSizes;
  /// A group for each entry of the first list, and for each of the other three.
  uvec3 computeGroups;
  uvec3 hardwareGroups;
};

/// Marks an entry of a hardware list that compute draws too, all but the triangles that need clipping.
const uint kClippedOnly = 1U << 31U;

/// The commands that list and draw the batches of triangles that the sieve keeps.
struct SieveState {
  uvec3 fillGroups;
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
