#include "world/scene.h"

#include <array>

#include "foliage/painter.h"
#include "tree/presets.h"
#include "world/trunks.h"
#include "world/world.h"

namespace sylva {
namespace {

constexpr Range kShare{0, 1};
constexpr Range kPlace{-20000, 20000};
constexpr Range kSeed{0, 1e9};
constexpr Range kTint{0, 2};
constexpr Range kScale{0.05, 10};
constexpr Range kListLength{0, 64};
constexpr double kMaxPoints = 128;
constexpr std::array<std::string_view, 4> kLitterNames{"auto", "leaves", "needles", "none"};

FieldTable areaFields(Area& area) {
  FieldTable table;
  addSection(table, "area",
             {
                 {"points",
                  listOfValues(area.points, kPlace),
                  "One [x, z], or several that a smooth line joins. None means everywhere.",
                  {0, kMaxPoints}},
                 {"closed", &area.closed, "Joins the line's ends and takes in what it encloses."},
                 {"radius", &area.radius, "How far the area reaches from its points or line.", {0, 20000}},
                 {"softness", &area.softness, "The width of the band in which the area thins out.", {0, 1000}},
             });
  return table;
}

FieldTable siteFields(Area& area, Habitat& h) {
  constexpr Range kMetres{-1e4, 1e4};
  return joined(
      {
          {"slope", &h.slope, "The least and most slope that it takes, in degrees.", {0, 90}},
          {"height", &h.height, "The lowest and highest ground.", kMetres},
          {"water_distance", &h.waterDistance, "The least and most from water. Only what is not alive may be in it.",
           kMetres},
          {"path_distance", &h.pathDistance, "The least and most from a path's edge; below 0 is on it.", kMetres},
          {"mask", &h.mask, "A picture over the terrain, north at the top. White is full density, and black none."},
      },
      areaFields(area));
}

FieldTable viewFields(Viewpoint& view) {
  return joined(
      {
          {"position", &view.position, "The eye: x, height above the ground, z.", kPlace},
          {"target", &view.target, "What it looks at: x, height above the ground, z.", kPlace},
          {"fov", &view.fov, "The vertical field of view, in degrees.", {1, 150}},
          {"exposure", &view.exposure, "Stops added to the environment's exposure.", {-16, 16}},
      },
      fieldsOf(view.focus));
}

}  // namespace

// `listOf` finds these by their argument's namespace, so they cannot be in the unnamed one.

static FieldTable fieldsOf(TerrainFeature& f) {
  return {
      {"name", &f.name, "A label for the reader."},
      {"points", listOfValues(f.points, kPlace), "One [x, z] for a hill, several for a ridge.", {1, kMaxPoints}},
      {"radius", &f.radius, "The distance from the crest to the foot.", {0.5, 20000}},
      {"height", &f.height, "What the crest adds to the ground; negative digs.", {-3000, 3000}},
      {"plateau", &f.plateau, "The share of the radius that is level.", {0, 0.95}},
  };
}

static FieldTable fieldsOf(LayerSettings& l) {
  return {
      {"scan", &l.scan, "A folder of your own maps, named as ambientCG or Poly Haven name them."},
      {"tile_size", &l.tileSize, "The width of one repeat.", {0.1, 1000}},
      {"tint", &l.tint, "Multiplies its linear colour.", {0, 4}},
      {"amount", &l.amount, "Multiplies its share of the ground; 0 leaves it out.", {0, 100}},
  };
}

static FieldTable fieldsOf(Terrain& t) {
  HeightmapOptions& file = t.heightmapOptions;
  FieldTable table{
      {"size", &t.size, "The side of the detailed square, which is centred on the origin.", {16, 16384}},
      {"spacing", &t.spacing, "The most between height samples; 0 suits the size and the heightmap.", {0, 64}},
      {"seed", &t.seed, "Picks the relief.", kSeed},
      {"relief", &t.relief, "About the height of the ground's rolls.", {0, 500}},
      {"relief_size", &t.reliefSize, "About their width.", {4, 10000}},
      {"relief_octaves", &t.reliefOctaves, "How many sizes of them there are, each half the last.", {1, 8}},
      {"unevenness", &t.unevenness, "About the height of hummocks a few metres wide.", {0, 2}},
      {"features", listOf(t.features), "Hills, ridges, basins and troughs, which add up.", kListLength},
      {"erosion", &t.erosion, "How deeply running water has cut the generated land.", kShare},
      {"rock_slope", &t.rockSlope, "Steeper ground is bare rock.", {5, 90}},
      {"heightmap", &t.heightmap, "A PNG, EXR, .r16 or .raw in place of the relief. Its longer side spans the size."},
      {"height_range", &t.heightRange, "The heights of its black and its white.", {-1e4, 1e4}},
      {"final_heightmap", &t.finalHeightmap,
       "An .exr of metres, as `sylva export` writes, that no path or water reshapes."},
      {"heightmap_flip", &t.heightmapFlip, "Its first row is the southern one, and not the northern."},
      {"heightmap_channel", choiceOf(file.channel, kChannelNames), "The channel that holds its heights."},
      {"heightmap_width", &file.width, "A raw file's samples in a row; 0 for a square.", {0, 8193}},
      {"heightmap_rows", &file.rows, "A raw file's rows.", {0, 8193}},
      {"heightmap_sample", choiceOf(file.sample, kRawSampleNames), "A raw file's kind of number."},
      {"heightmap_byte_order", choiceOf(file.byteOrder, kByteOrderNames), "A raw file's byte order."},
  };
  for (size_t i = 0; i < t.layers.size(); ++i) {
    addSection(table, std::string("layers.") + kGroundLayerNames[i], fieldsOf(t.layers[i]));
  }
  return table;
}

static FieldTable fieldsOf(Pond& p) {
  return joined(
      {
          {"name", &p.name, "A label for the reader."},
          {"depth", &p.depth, "How deep its bed is dug; 0 floods only what is lower already.", {0, 100}},
          {"fixed_level", &p.fixedLevel, "Fills it to level, and not to the lowest part of its rim."},
          {"level", &p.level, "The height of its surface.", {-1e4, 1e4}},
      },
      areaFields(p.area));
}

static FieldTable fieldsOf(Fall& f) {
  return {
      {"position", &f.position, "The lip is the river's nearest point to this [x, z].", kPlace},
      {"height", &f.height, "The least that the water drops.", {0.5, 100}},
  };
}

static FieldTable fieldsOf(Pool& p) {
  return {
      {"position", &p.position, "Its middle is the river's nearest point to this [x, z].", kPlace},
      {"radius", &p.radius, "Half its width and length.", {0.5, 200}},
      {"depth", &p.depth, "In its middle.", {0.1, 100}},
  };
}

static FieldTable fieldsOf(River& r) {
  return {
      {"name", &r.name, "A label for the reader."},
      {"points",
       listOfValues(r.points, kPlace),
       "The [x, z] that it winds through. It runs from the higher end.",
       {0, kMaxPoints}},
      {"width", &r.width, "Between its pools.", {0.5, 200}},
      {"depth", &r.depth, "Between its pools.", {0.05, 50}},
      {"speed", &r.speed, "Metres a second, where it is level.", {0, 5}},
      {"falls", listOf(r.falls), "Each has a plunge pool and spray.", {0, 16}},
      {"pools", listOf(r.pools), "Where it is wide, deep and level.", kListLength},
  };
}

static FieldTable fieldsOf(Water& w) {
  return {
      {"absorption", &w.absorption, "Of red, green and blue, in each metre.", {0, 100}},
      {"colour", &w.colour, "The linear albedo of deep water.", kShare},
      {"ripples", &w.ripples, "Multiplies their height.", {0, 10}},
      {"ponds", listOf(w.ponds), "Still water.", kListLength},
      {"rivers", listOf(w.rivers), "Each carves its bed, and joins any pond or earlier river that it meets.",
       kListLength},
  };
}

static FieldTable fieldsOf(PlacedProp& p) {
  return {
      {"position", &p.position, "[x, z].", kPlace},
      {"yaw", &p.yaw, "Its turn in degrees, anticlockwise seen from above.", {-360, 360}},
      {"scale", &p.scale, "Multiplies its size.", {0.001, 1000}},
      {"lift", &p.lift, "Raises it from where it settles, to lie on another.", {-100, 100}},
      {"variant", &p.variant, "Which of a generated prop's shapes.", {0, 5}},
  };
}

static FieldTable fieldsOf(PropRule& p) {
  return joined(
      {
          {"name", &p.name, "A name of its own, which also seeds it."},
          {"model", &p.model, "boulder, ledge, log, stump, roots, or your own .glb or .gltf."},
          {"density", &p.density, "Props a hectare.", {0, 20000}},
          {"places", listOf(p.places), "Props placed one by one.", {0, 10000}},
          {"scale", &p.scale, "The smallest and largest, as factors. Small ones are commoner.", {0.001, 1000}},
          {"drift_size", &p.driftSize, "About the width of a patch of them.", {1, 10000}},
          {"patchiness", &p.patchiness, "0 is an even spread, 1 heaps and gaps.", kShare},
          {"tilt", &p.tilt, "1 lies flat on a slope, 0 stands upright.", kShare},
          {"sink", &p.sink, "The share of its height that is buried.", kShare},
          {"moss", &p.moss, "How much of its top is mossy.", kShare},
          {"ground_blend", &p.groundBlend, "How far up it the ground's material reaches.", {0.001, 10}},
          {"tint", &p.tint, "Multiplies its linear colour.", {0, 4}},
      },
      siteFields(p.area, p.habitat));
}

static FieldTable fieldsOf(Bridge& b) {
  return {
      {"from", &b.from, "One end, [x, z].", kPlace},
      {"to", &b.to, "The other.", kPlace},
      {"radius", &b.radius, "Of its logs.", {0.05, 1}},
      {"moss", &b.moss, "How much of its top is mossy.", kShare},
  };
}

static FieldTable fieldsOf(Share& share) {
  return {
      {"species", &share.species, "A species' name."},
      {"weight", &share.weight, "How common it is beside the others.", {0.001, 1000}},
  };
}

static FieldTable fieldsOf(Horizon& h) {
  return {
      {"distance", &h.distance, "How far the land reaches beyond the square; 0 for none.", {0, 20000}},
      {"height", &h.height, "About the height of the furthest ridges.", {0, 5000}},
      {"ridge_size", &h.ridgeSize, "About the distance from ridge to ridge.", {50, 20000}},
      {"seed", &h.seed, "Picks the ridges.", kSeed},
      {"trees", &h.trees, "Trees on that land. Far ones are sparser and larger.", {0, 200000}},
      {"mix", listOf(h.mix), "Their species; empty for all.", kListLength},
  };
}

static FieldTable fieldsOf(Scatter& s) {
  return {
      {"seed", &s.seed, "Picks where every plant stands.", kSeed},
      {"tree_density", &s.treeDensity, "Multiplies every stand's density.", {0, 10}},
      {"cover_density", &s.coverDensity, "Multiplies the density of all ground cover.", {0, 10}},
      {"max_variants", &s.maxVariants, "The most models grown for one species or kind of cover.", {1, 16}},
      {"skip_levels", &s.skipLevels, "Leaves out this many of each model's finest levels, for drafts.", {0, 7}},
  };
}

static FieldTable fieldsOf(Species& s) {
  return {
      {"name", &s.name, "What mixes and single trees call it."},
      {"tree", &s.tree, "A preset's name, a tree's .json, or a .glb of ours to place as it is."},
      {"seeds", listOfValues(s.seeds), "A model is grown from each; empty for the tree's own seed.", {0, 16}},
      {"height", &s.height, "Scales each model to this height; 0 keeps the tree's own scale.", {0, 150}},
      {"tint", &s.tint, "Multiplies the leaves' linear colour.", kTint},
      {"litter", choiceOf(s.litter, kLitterNames),
       "What it sheds: auto goes by its leaves, and none lets grass grow to the trunk."},
  };
}

static FieldTable fieldsOf(Stand& s) {
  return joined(
      {
          {"name", &s.name, "A name of its own, which also seeds it."},
          {"understorey", &s.understorey, "Grows beneath the other stands and not in their place."},
          {"density", &s.density, "Trees a hectare.", {0, 5000}},
          {"spacing", &s.spacing, "The least room between the bark of two trunks.", {0, 100}},
          {"mix", listOf(s.mix), "Its species; empty for all.", kListLength},
          {"scale", &s.scale, "The size of the youngest and the oldest tree, as factors.", kScale},
          {"lean", &s.lean, "The usual lean in degrees. A few trees lean three times as far.", {0, 15}},
          {"fallen", &s.fallen, "The share that have fallen, and lie along the ground.", kShare},
          {"drift_size", &s.driftSize, "About the width of a patch of one species or age.", {1, 10000}},
          {"patchiness", &s.patchiness, "0 is an even spread, 1 thickets and gaps.", kShare},
          {"edge_width", &s.edgeWidth, "How far from open ground a tree counts as at the edge.", {0, 1000}},
          {"edge_density", &s.edgeDensity, "Multiplies the density at the edge.", {0, 20}},
          {"edge_mix", listOf(s.edgeMix), "The species at the edge; empty for the same as mix.", kListLength},
      },
      siteFields(s.area, s.habitat));
}

static FieldTable fieldsOf(Clearing& c) {
  return joined(
      {{"name", &c.name, "A label for the reader."},
       {"leafy_edge", &c.leafyEdge, "False for a fresh gap, round which stands grow as if it were not there."}},
      areaFields(c.area));
}

static FieldTable fieldsOf(Path& p) {
  return {
      {"name", &p.name, "A label for the reader."},
      {"points", listOfValues(p.points, kPlace), "The [x, z] that it winds through.", {0, kMaxPoints}},
      {"closed", &p.closed, "Joins its ends."},
      {"width", &p.width, "The width of bare soil.", {0.2, 50}},
      {"verge", &p.verge, "The strip on each side that is free of trunks and shrubs.", {0, 50}},
  };
}

static FieldTable fieldsOf(PlacedTree& t) {
  return {
      {"species", &t.species, "A species' name."},
      {"position", &t.position, "[x, z].", kPlace},
      {"yaw", &t.yaw, "Its turn in degrees, anticlockwise seen from above.", {-360, 360}},
      {"scale", &t.scale, "Multiplies its size.", kScale},
      {"variant", &t.variant, "Which of the species' seeds, from 0.", {0, 15}},
      {"lean", &t.lean, "Its lean from upright, in degrees.", {0, 90}},
      {"lean_bearing", &t.leanBearing, "The bearing that it leans towards.", {-360, 360}},
  };
}

static FieldTable fieldsOf(Felling& f) {
  return {
      {"position", &f.position, "[x, z].", kPlace},
      {"radius", &f.radius, "How far from there trunks go.", {0, Trunks::kWidest}},
  };
}

static FieldTable fieldsOf(CoverRule& c) {
  return joined(
      {
          {"plant", choiceOf(c.plant, kCoverNames), "What grows, or lies there."},
          {"density", &c.density, "Plants or patches a square metre.", {0, 20}},
          {"light", &c.light, "The least and most light that it bears: 0 is closed canopy, 1 open sky.", kShare},
          {"scale", &c.scale, "The size of the smallest and the largest, as factors.", kScale},
          {"drift_size", &c.driftSize, "About the width of a drift.", {1, 10000}},
          {"drift_share", &c.driftShare, "About the share of the ground that its drifts take.", kShare},
          {"tint", &c.tint, "Multiplies its linear colour.", kTint},
          {"needles", &c.needles, "The least and most of the litter that may be needles.", kShare},
      },
      siteFields(c.area, c.habitat));
}

static FieldTable fieldsOf(Shot& shot) {
  return joined({{"name", &shot.name, "What --shot calls it."}}, viewFields(shot.view));
}

static FieldTable fieldsOf(FlightKey& key) {
  return joined({{"time", &key.time, "Seconds from the start.", {0, 86400}}}, viewFields(key.view));
}

FieldTable fieldsOf(Scene& scene) {
  FieldTable table{{"season", choiceOf(scene.season, kSeasonNames), "Of the trees, the ground cover and the litter."}};
  addSection(table, "environment", fieldsOf(scene.environment));
  addSection(table, "render", fieldsOf(scene.render));
  addSection(table, "camera", joined(viewFields(scene.camera), fieldsOf(scene.camera.effects)));
  addSection(table, "terrain", fieldsOf(scene.terrain));
  addSection(table, "horizon", fieldsOf(scene.horizon));
  addSection(table, "scatter", fieldsOf(scene.scatter));
  addSection(table, "water", fieldsOf(scene.water));
  return joined(std::move(table),
                {
                    {"species", listOf(scene.species), "The kinds of tree.", kListLength},
                    {"stands", listOf(scene.stands), "Woods. A later one takes the ground it covers.", kListLength},
                    {"clearings", listOf(scene.clearings), "Where no stand grows.", kListLength},
                    {"paths", listOf(scene.paths), "Trodden ways.", kListLength},
                    {"trees", listOf(scene.trees), "Trees placed one by one.", {0, 10000}},
                    {"tree_list", &scene.treeList,
                     "A .csv or .json of more: x, z and species, and if you like y, yaw and scale."},
                    {"felled", listOf(scene.felled), "Where the trees of stands and of the list are gone.", {0, 10000}},
                    {"cover", listOf(scene.cover), "Low plants, and what lies among them.", kListLength},
                    {"props", listOf(scene.props), "Rocks, dead wood and your own models.", kListLength},
                    {"bridges", listOf(scene.bridges), "Of logs.", kListLength},
                    {"shots", listOf(scene.shots), "Named cameras.", {0, 1000}},
                    {"flight.keys", listOf(scene.flight.keys), "Cameras that the flight passes through.", {0, 10000}},
                });
}

TreeOptions withSceneDefaults(TreeOptions options) {
  options.production = true;
  options.barkUv = BarkUv::Continuous;
  if (options.barkRepeat == 0) options.barkRepeat = kBarkTileSize;
  return options;
}

Scene::Scene()
    : species{{.options = withSceneDefaults(presetOptions("Oak Medium")), .seeds = {1, 2, 3}}},
      stands(1),
      clearings{{.name = "meadow", .area = {.points = {{0, 25}, {60, 35}}, .radius = 30}}},
      cover{{}, {.plant = CoverKind::Fern, .density = 0.2F, .light = {0, 0.5F}, .driftShare = 0.5F}} {
  environment.response.warmth = 0.07F;
  environment.response.localShade = 0.57F;
  environment.response.localHighlights = 0.31F;
  environment.response.contrast = 1.46F;
  environment.response.saturation = 1.14F;
}

}  // namespace sylva
