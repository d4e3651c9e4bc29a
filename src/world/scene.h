#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/fields.h"
#include "core/image.h"
#include "foliage/cover.h"
#include "tree/options.h"
#include "world/heightmap_options.h"
#include "world/settings.h"

// A scene says what to build, in metres and degrees. A place on the map is a vec2 of (x, z): east and south of the
// terrain's centre. `fieldsOf` gives the meaning and range of each setting.

namespace sylva {

/// The ground within `radius` of a point, or of a smooth line through several. With no points it is everywhere.
struct Area {
  std::vector<vec2> points;
  /// The line joins its ends, and what it encloses belongs to the area.
  bool closed = false;
  float radius = 20;
  float softness = 4;
};

/// Where, within its area, a rule holds. Each pair is the least and the most.
struct Habitat {
  vec2 slope{0, 90};
  vec2 height{-1e4F, 1e4F};
  /// Negative in the water, and on a path.
  vec2 waterDistance{0, 1e4F};
  vec2 pathDistance{0, 1e4F};
  /// A picture's file, which `Scene::masks` holds; empty for none.
  std::string mask;
};

/// A hill, or with several points a ridge. With a negative height, a basin or a trough.
struct TerrainFeature {
  std::string name;
  std::vector<vec2> points{{0, 0}};
  float radius = 40;
  float height = 10;
  float plateau = 0;
};

struct LayerSettings {
  /// A folder of scanned maps; empty for the painted ones.
  std::string scan;
  float tileSize = 2;
  vec3 tint{1};
  float amount = 1;
};

struct Terrain {
  float size = 256;
  /// With 0, what suits the size and the heightmap.
  float spacing = 0;
  int seed = 1;
  float relief = 3;
  float reliefSize = 90;
  int reliefOctaves = 3;
  float unevenness = 0.15F;
  std::vector<TerrainFeature> features;
  float erosion = 0.5F;
  float rockSlope = 42;
  /// In the order of `kGroundLayerNames`.
  std::array<LayerSettings, 8> layers{{{}, {}, {}, {}, {}, {}, {}, {.tileSize = 3}}};

  std::string heightmap;
  HeightmapOptions heightmapOptions;
  bool heightmapFlip = false;
  /// With both 0, the file's metres or else an eighth of the size.
  vec2 heightRange{0};
  /// The heightmap's heights in metres, with its north row first. Whoever reads a scene's files fills this.
  Image<float> surveyed;
  /// A file whose heights replace the ground's once all else has shaped it, and those heights, read likewise.
  std::string finalHeightmap;
  Image<float> finalHeights;
};

struct Pond {
  std::string name;
  Area area{{{0, 0}}, false, 12};
  float depth = 1.5F;
  bool fixedLevel = false;
  float level = 0;
};

struct Fall {
  vec2 position{0};
  float height = 2;
};

struct Pool {
  vec2 position{0};
  float radius = 3;
  float depth = 0.9F;
};

struct River {
  std::string name;
  std::vector<vec2> points;
  float width = 2.5F;
  float depth = 0.3F;
  float speed = 0.6F;
  std::vector<Fall> falls;
  std::vector<Pool> pools;
};

struct Water {
  vec3 absorption{0.5F, 0.38F, 0.62F};
  vec3 colour{0.003F, 0.005F, 0.0025F};
  float ripples = 1;
  std::vector<Pond> ponds;
  std::vector<River> rivers;
};

struct PlacedProp {
  vec2 position{0};
  float yaw = 0;
  float scale = 1;
  float lift = 0;
  int variant = 0;
};

/// One kind of prop: scattered, placed by hand, or both.
struct PropRule {
  std::string name;
  /// One of `kPropNames`, or a glTF file.
  std::string model = "boulder";
  Area area;
  Habitat habitat{.slope = {0, 50}, .pathDistance = {0.3F, 1e4F}};
  /// Props a hectare.
  float density = 0;
  vec2 scale{0.6F, 1.4F};
  float driftSize = 20;
  float patchiness = 0.7F;
  float tilt = 1;
  float sink = 0.1F;
  float moss = 0.4F;
  float groundBlend = 0.2F;
  vec3 tint{1};
  std::vector<PlacedProp> places;
};

struct Bridge {
  vec2 from{-3, 0};
  vec2 to{3, 0};
  float radius = 0.22F;
  float moss = 0.3F;
};

/// One species' share of a mix. An empty mix is all species in equal shares.
struct Share {
  std::string species;
  float weight = 1;
};

/// The land beyond the terrain's square.
struct Horizon {
  float distance = 2800;
  float height = 480;
  float ridgeSize = 900;
  int seed = 1;
  int trees = 20000;
  std::vector<Share> mix;
};

enum class Litter { Auto, Leaves, Needles, None };

struct Species {
  std::string name = "oak";
  /// The preset or the file that `options` started from.
  std::string tree = "Oak Medium";
  /// The whole tree. Whoever reads a scene file fills this from `tree` before laying the file's `options` over it.
  TreeOptions options;
  /// `tree` is a file that holds a finished tree, which is placed as it is. Nothing is grown.
  bool stored = false;
  /// A model is grown from each. With none, one is grown from the options' own seed.
  std::vector<double> seeds;
  /// With 0, the options' own scale holds.
  float height = 0;
  vec3 tint{1};
  Litter litter = Litter::Auto;
};

/// Where stands overlap, the later takes the ground from the earlier. Understorey stands do so among themselves.
struct Stand {
  std::string name = "wood";
  Area area;
  bool understorey = false;
  /// Trees a hectare.
  float density = 200;
  std::vector<Share> mix;
  vec2 scale{0.75F, 1.15F};
  float lean = 3;
  /// The share that lie on the ground.
  float fallen = 0;
  float driftSize = 35;
  float patchiness = 0.25F;
  float edgeWidth = 8;
  float edgeDensity = 1;
  /// Empty for the same as `mix`.
  std::vector<Share> edgeMix;
  Habitat habitat{.slope = {0, 52}};
  /// The least room between the bark of two trunks.
  float spacing = 0.8F;
};

struct Clearing {
  std::string name;
  Area area{{{0, 0}}};
  bool leafyEdge = true;
};

struct Path {
  std::string name;
  std::vector<vec2> points;
  bool closed = false;
  float width = 1.4F;
  float verge = 1;
};

struct PlacedTree {
  std::string species = "oak";
  vec2 position{0};
  float yaw = 0;
  float scale = 1;
  int variant = 0;
  /// The height of its foot, which only a list can give.
  std::optional<float> y;
  /// Degrees, and the bearing that it leans towards.
  float lean = 0;
  float leanBearing = 0;
  /// Multiplies its species'. Only a list can give it.
  vec3 tint{1};
};

/// Takes away the trees of stands and of the list, and changes no other tree.
struct Felling {
  vec2 position{0};
  float radius = 1;
};

/// Where one kind of ground cover grows.
struct CoverRule {
  CoverKind plant = CoverKind::Grass;
  Area area;
  /// Plants or patches a square metre.
  float density = 1.6F;
  /// It grows between these amounts of light: 0 is under a closed canopy, 1 under open sky.
  vec2 light{0.35F, 1};
  vec2 scale{0.85F, 1.2F};
  float driftSize = 12;
  float driftShare = 1;
  vec3 tint{1};
  Habitat habitat;
  /// The least and the most of the litter that may be needles.
  vec2 needles{0, 1};
};

/// What holds for all species, stands and ground cover.
struct Scatter {
  int seed = 1;
  float treeDensity = 1;
  float coverDensity = 1;
  int maxVariants = 16;
  int skipLevels = 0;
};

/// A `Camera` whose position and target each give their y as a height above the ground beneath them.
/// The scene's `camera` lends its film effects to all others, and its depth of field to those that have none.
struct Viewpoint {
  vec3 position{0, 1.7F, 30};
  vec3 target{0, 8, 0};
  float fov = 55;
  float exposure = 0;
  DepthOfField focus;
  FilmEffects effects;
};

struct Shot {
  std::string name;
  Viewpoint view;
};

struct FlightKey {
  float time = 0;
  Viewpoint view;
};

struct Flight {
  std::vector<FlightKey> keys;
};

/// By default, the edge of an oak wood seen across a meadow.
struct Scene {
  Scene();

  /// The file or built-in name that messages about this scene begin with.
  std::string source = "scene";
  Season season = Season::Summer;
  Environment environment;
  RenderSettings render;
  Viewpoint camera;
  Terrain terrain;
  Horizon horizon;
  Scatter scatter;
  std::vector<Species> species;
  std::vector<Stand> stands;
  std::vector<Clearing> clearings;
  std::vector<Path> paths;
  std::vector<PlacedTree> trees;
  /// A CSV or JSON file. Whoever reads a scene's files adds its trees to `trees`.
  std::string treeList;
  std::vector<Felling> felled;
  std::vector<CoverRule> cover;
  Water water;
  std::vector<PropRule> props;
  std::vector<Bridge> bridges;
  /// The pictures that habitats name, in 0..1, with their north rows first. Whoever reads a scene's files fills this.
  std::map<std::string, Image<float>> masks;
  std::vector<Shot> shots;
  Flight flight;
};

/// Every setting but each species' `options`, which have a table of their own.
FieldTable fieldsOf(Scene& scene);

/// What scenes start from: production, or without it a continuous bark with a metre for each repeat.
TreeOptions withSceneDefaults(TreeOptions options);

inline constexpr size_t kMaxTreeModels = 256;

/// The most cells along a side of the terrain.
inline constexpr int kMaxTerrainCells = 2048;

/// Throws `Error` for what the ranges of single settings cannot catch: a name that is missing, repeated or unknown, a
/// pair of bounds the wrong way round, a camera with no direction, or flight keys out of order.
void checkScene(const Scene& scene);

}  // namespace sylva
