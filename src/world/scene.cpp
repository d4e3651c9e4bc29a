#include "world/scene.h"

#include <array>

#include "foliage/painter.h"
#include "tree/presets.h"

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

static FieldTable fieldsOf(Terrain& t) {
  return {
      {"size", &t.size, "The side of the detailed square, which is centred on the origin.", {16, 4096}},
      {"spacing", &t.spacing, "The greatest distance between height samples.", {0.1, 64}},
      {"seed", &t.seed, "Picks the relief.", kSeed},
      {"relief", &t.relief, "About the height of the ground's rolls.", {0, 500}},
      {"relief_size", &t.reliefSize, "About their width.", {4, 10000}},
      {"unevenness", &t.unevenness, "About the height of hummocks a few metres wide.", {0, 2}},
      {"features", listOf(t.features), "Hills, ridges, basins and troughs, which add up.", kListLength},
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
          {"mix", listOf(s.mix), "Its species; empty for all.", kListLength},
          {"scale", &s.scale, "The size of the youngest and the oldest tree, as factors.", kScale},
          {"lean", &s.lean, "The usual lean in degrees. A few trees lean three times as far.", {0, 15}},
          {"drift_size", &s.driftSize, "About the width of a patch of one species or age.", {1, 10000}},
          {"patchiness", &s.patchiness, "0 is an even spread, 1 thickets and gaps.", kShare},
          {"edge_width", &s.edgeWidth, "How far from open ground a tree counts as at the edge.", {0, 1000}},
          {"edge_density", &s.edgeDensity, "Multiplies the density at the edge.", {0, 20}},
          {"edge_mix", listOf(s.edgeMix), "The species at the edge; empty for the same as mix.", kListLength},
      },
      areaFields(s.area));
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
  };
}

static FieldTable fieldsOf(CoverRule& c) {
  return joined(
      {
          {"plant", choiceOf(c.plant, kCoverNames), "What grows."},
          {"density", &c.density, "Plants or patches a square metre.", {0, 20}},
          {"light", &c.light, "The least and most light that it bears: 0 is closed canopy, 1 open sky.", kShare},
          {"scale", &c.scale, "The size of the smallest and the largest, as factors.", kScale},
          {"drift_size", &c.driftSize, "About the width of a drift.", {1, 10000}},
          {"drift_share", &c.driftShare, "About the share of the ground that its drifts take.", kShare},
          {"tint", &c.tint, "Multiplies its linear colour.", kTint},
      },
      areaFields(c.area));
}

static FieldTable fieldsOf(Shot& shot) {
  return joined({{"name", &shot.name, "What --shot calls it."}}, viewFields(shot.view));
}

static FieldTable fieldsOf(FlightKey& key) {
  return joined({{"time", &key.time, "Seconds from the start.", {0, 86400}}}, viewFields(key.view));
}

FieldTable fieldsOf(Scene& scene) {
  FieldTable table;
  addSection(table, "environment", fieldsOf(scene.environment));
  addSection(table, "render", fieldsOf(scene.render));
  addSection(table, "camera", joined(viewFields(scene.camera), fieldsOf(scene.camera.effects)));
  addSection(table, "terrain", fieldsOf(scene.terrain));
  addSection(table, "horizon", fieldsOf(scene.horizon));
  addSection(table, "scatter", fieldsOf(scene.scatter));
  return joined(std::move(table),
                {
                    {"species", listOf(scene.species), "The kinds of tree.", kListLength},
                    {"stands", listOf(scene.stands), "Woods. A later one takes the ground it covers.", kListLength},
                    {"clearings", listOf(scene.clearings), "Where no stand grows.", kListLength},
                    {"paths", listOf(scene.paths), "Trodden ways.", kListLength},
                    {"trees", listOf(scene.trees), "Trees placed one by one.", {0, 10000}},
                    {"cover", listOf(scene.cover), "Grass, ferns and herbs.", kListLength},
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
      cover{{}, {.plant = CoverKind::Fern, .density = 0.2F, .light = {0, 0.5F}, .driftShare = 0.5F}} {}

}  // namespace sylva
