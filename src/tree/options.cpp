#include "tree/options.h"

#include <bit>

#include "core/noise.h"

namespace sylva {
namespace {

constexpr std::array<std::string_view, 2> kBarkUvNames{"ezTree", "continuous"};
constexpr std::array<std::string_view, 2> kStyleNames{"realistic", "lowpoly"};
constexpr std::array<std::string_view, 4> kBlobShapeNames{"auto", "ellipsoid", "hemisphere", "cone"};

FieldTable barkFields(BarkOptions& bark) {
  return {
      {"type", &bark.type, "The bark's picture, by the name of an ambientCG set"},
      {"tint", &bark.tint, "Multiplies the bark's colour; sRGB, 0xRRGGBB", kColour},
      {"flatShading", &bark.flatShading, "Shades each face flat"},
      {"textured", &bark.textured, "False shows the tint alone"},
      {"textureScale.x", &bark.textureScale.x, "Wraps of the picture for each unit of a branch's radius", {}, {0.1, 5}},
      {"textureScale.y", &bark.textureScale.y, "Stretches the picture along the branch", {}, {0.1, 12}},
  };
}

FieldTable branchFields(BranchOptions& branch) {
  FieldTable table{{"levels", &branch.levels, "How many times the tree forks, up to 3", {}, {0, 3, true}}};
  const auto addLevels = [&table](const std::string& name, PerLevel& values, int first, int last, const char* help,
                                  Usual usual) {
    for (int level = first; level <= last; ++level) {
      table.push_back({name + "." + std::to_string(level), &values[level], help, {}, usual});
    }
  };
  addLevels("angle", branch.angle, 1, 3, "Degrees between a branch and its parent", {0, 180});
  addLevels("children", branch.children, 0, 2, "Side branches on each branch", {0, 30, true});
  addSection(table, "force",
             {
                 {"direction.x", &branch.force.direction.x, "The way that branches bend", {}, {-1, 1}},
                 {"direction.y", &branch.force.direction.y, "The way that branches bend", {}, {-1, 1}},
                 {"direction.z", &branch.force.direction.z, "The way that branches bend", {}, {-1, 1}},
                 {"strength", &branch.force.strength, "How hard they bend; thin ones bend most", {}, {-0.1, 0.1}},
             });
  addLevels("gnarliness", branch.gnarliness, 0, 3, "The largest random turn at each section, in radians", {-0.5, 0.5});
  addLevels("length", branch.length, 0, 3, "A branch's length", {0.1, 80});
  addLevels("radius", branch.radius, 0, 3, "The trunk's radius; above level 0, a factor of the parent's", {0.05, 4});
  addLevels("sections", branch.sections, 0, 3, "Sections along a branch", {1, 24, true});
  addLevels("segments", branch.segments, 0, 3, "Sides round a branch", {3, 20, true});
  addLevels("start", branch.start, 1, 3, "Where on the parent the branches begin, 0 to 1", {0, 1});
  addLevels("taper", branch.taper, 0, 3, "The share of its radius that a deciduous branch loses", {0, 1});
  addLevels("twist", branch.twist, 0, 3, "Radians that a branch twists at each section", {-0.5, 0.5});
  return table;
}

FieldTable leafFields(LeafOptions& leaves) {
  return {
      {"type", &leaves.type, "The leaf picture: ash, aspen, oak or pine"},
      {"billboard", &leaves.billboard, "Cards for each leaf: single or double"},
      {"angle", &leaves.angle, "Degrees between a leaf and its branch", {}, {0, 100}},
      {"count", &leaves.count, "Leaves on each branch of the last level", {}, {0, 60, true}},
      {"start", &leaves.start, "Where on the branch the leaves begin, 0 to 1", {}, {0, 1}},
      {"size", &leaves.size, "A card's width and height", {}, {0.1, 10}},
      {"sizeVariance", &leaves.sizeVariance, "The share by which sizes differ, either way", {}, {0, 1}},
      {"tint", &leaves.tint, "Multiplies the leaves' colour; sRGB, 0xRRGGBB", kColour},
      {"alphaTest", &leaves.alphaTest, "Alpha below this is cut out", {}, {0, 1}},
      {"roundedNormals", &leaves.roundedNormals, "Bends each card's normals outwards"},
  };
}

FieldTable trellisFields(TrellisOptions& trellis) {
  return {
      {"enabled", &trellis.enabled, "Draws branches to an upright grid"},
      {"position.x", &trellis.position.x, "The middle of the grid's bottom edge", {}, {-20, 20}},
      {"position.y", &trellis.position.y, "The middle of the grid's bottom edge", {}, {-10, 10}},
      {"position.z", &trellis.position.z, "The middle of the grid's bottom edge", {}, {-20, 20}},
      {"width", &trellis.width, "The grid's size along X", {}, {1, 50}},
      {"height", &trellis.height, "The grid's size along Y", {}, {1, 50}},
      {"spacing", &trellis.spacing, "The distance between bars", {}, {0.5, 10}},
      {"force.strength", &trellis.force.strength, "How hard the bars pull", {}, {0, 0.2}},
      {"force.maxDistance", &trellis.force.maxDistance, "How far the pull reaches", {}, {0.5, 20}},
      {"force.falloff", &trellis.force.falloff, "The power by which the pull fades with distance", {}, {0.1, 3}},
      {"cylinderRadius", &trellis.cylinderRadius, "A bar's radius", {}, {0.01, 0.5}},
      {"visible", &trellis.visible, "False keeps the pull and leaves out the bars"},
      {"color", &trellis.color, "The bars' colour; sRGB, 0xRRGGBB", kColour},
  };
}

FieldTable barkDetailFields(BarkDetailOptions& detail) {
  return {
      {"rootFlare", &detail.rootFlare, "Production: the radius at a buttress's foot over the trunk's", {1, 4}},
      {"rootFlareHeight", &detail.rootFlareHeight, "Production: metres of flare on a trunk 0.6 m thick", {0.05, 10}},
      {"rootFlareLobes", &detail.rootFlareLobes, "Production: buttresses; 0 flares evenly", {0, 12}},
      {"trunkGnarl", &detail.gnarl, "Production: how far the trunk swells and wanders below its limbs", {0, 0.5}},
      {"collarScale", &detail.collarScale, "Production: how much a side branch swells at its parent", {1, 3}},
      {"collarLength", &detail.collarLength, "Production: a collar's length, in the branch's radii", {0.1, 20}},
      {"moss", &detail.moss, "Production: how much of the bark moss covers", {0, 1}},
      {"barkDetailScale", &detail.detailScale, "Production: repeats the bark's relief this much finer", {0, 64}},
  };
}

FieldTable lowPolyFields(LowPolyOptions& lowPoly) {
  return {
      {"sectionStride", &lowPoly.sectionStride, "Keeps every nth ring of a branch", {1, 1000}, {1, 12, true}},
      {"segmentFactor", &lowPoly.segmentFactor, "Multiplies a branch's sides, of which 3 remain", {0, 1}},
      {"minBranchRadius", &lowPoly.minBranchRadius, "Thinner branches are left out; the trunk stays", {0}, {0, 1}},
      {"blobSize", &lowPoly.blobSize, "The cells in which leaves are first gathered", {0.01}, {1, 30}},
      {"maxBlobs", &lowPoly.maxBlobs, "The most blobs of foliage", {1, 512}, {1, 100, true}},
      {"stacked", &lowPoly.stacked, "Gathers leaves by height alone, into one stack of blobs"},
      {"blobDetail", &lowPoly.blobDetail, "0: 20 triangles a blob; 1: 80", {0, 1}},
      {"blobShape", choiceOf(lowPoly.blobShape, kBlobShapeNames), "With auto, evergreens get cones"},
      {"blobJitter", &lowPoly.blobJitter, "The share by which a blob's corners move in or out", {0, 0.5}},
      {"barkColor", &lowPoly.barkColor, "sRGB, 0xRRGGBB", kColour},
      {"leafColor", &lowPoly.leafColor, "sRGB, 0xRRGGBB", kColour},
      {"autumnColor", &lowPoly.autumnColor, "What that turns to in autumn, unless the tree has needles", kColour},
  };
}

FieldTable habitFields(HabitOptions& habit) {
  FieldTable table;
  const auto addProfiles = [&table](const std::string& name, auto& profiles, Range range, const char* help,
                                    Usual usual) {
    for (int level = 1; level <= 3; ++level) {
      table.push_back({name + "." + std::to_string(level), listOfValues(profiles[level], range), help, {0, 64}, usual});
    }
  };
  addProfiles("lengthProfile", habit.lengthProfile, {0.001, 1000}, "Factors of length, along the parent", {0, 2});
  addProfiles("angleProfile", habit.angleProfile, {-180, 180}, "Degrees added to the angle, along the parent",
              {-90, 90});
  addProfiles("bendProfile", habit.bendProfile, {-720, 720}, "Degrees of upward bend, along the branch", {-180, 180});
  for (int level = 2; level <= 3; ++level) {
    table.push_back({"flatten." + std::to_string(level),
                     &habit.flatten[level],
                     "Moves side branches to their parent's flanks",
                     {0, 1}});
  }
  table.insert(
      table.end(),
      {
          {"lengthVariance", &habit.lengthVariance, "The share by which lengths differ, either way", {0, 0.9}},
          {"angleVariance", &habit.angleVariance, "The degrees by which angles differ, either way", {0, 90}},
          {"leafFlatten", &habit.leafFlatten, "Moves leaves to their twig's flanks, facing the sky", {0, 1}},
          {"leafDroop", &habit.leafDroop, "Degrees that leaves hang down", {-180, 180}},
          {"whorl",
           &habit.whorl,
           "Branches in each tier of the trunk; 1 for a spiral, 0 for neither",
           {0, 64},
           {0, 10, true}},
          {"evenDensity", &habit.evenDensity, "Shortened branches carry fewer twigs and leaves"},
          {"tipLeaves", &habit.tipLeaves, "Every branch of an evergreen ends in a leaf"},
          {"brokenTop", &habit.brokenTop, "An evergreen's trunk breaks off at this share of its radius", {0, 1}},
          {"stubs.count",
           &habit.stubs.count,
           "Dead branches on the trunk, below the live ones",
           {0, 1000},
           {0, 60, true}},
          {"stubs.start", &habit.stubs.start, "Where on the trunk they begin", {0, 1}},
          {"stubs.length", &habit.stubs.length, "The longest one's length", {0.001, 1e6}, {0.1, 15}},
          {"stubs.thickness",
           &habit.stubs.thickness,
           "The greatest radius, as a share of that length",
           {0.001, 1},
           {0.001, 0.1}},
      });
  return table;
}

FieldTable sylvaFields(TreeOptions& options) {
  TextureOptions& textures = options.textures;
  FieldTable table{
      {"scale", &options.scale, "Metres for each of Ez Tree's units", {1e-6, 1e6}, {0.02, 1}},
      {"barkUv", choiceOf(options.barkUv, kBarkUvNames), "How V runs along the bark"},
      {"barkRepeat", &options.barkRepeat, "Metres round a branch for each wrap; 0 is Ez Tree's rule", {0}, {0, 4}},
      {"production", &options.production, "Detailed bark, life-size leaves, wind pivots and our own levels"},
      {"style", choiceOf(options.style, kStyleNames), "Textured cards, or flat-shaded blobs"},
      {"season", choiceOf(options.season, kSeasonNames), "Colours the leaves, and sheds them"},
      {"bark", &textures.bark, "A painted bark, by species, in place of bark.type"},
      {"sprig", &textures.sprig, "A painted sprig, by species, in place of leaves.type"},
      {"barkFolder", &textures.barkFolder, "A folder of your own bark maps"},
      {"leafImage", &textures.leafImage, "Your own leaf picture: a PNG with alpha"},
  };
  for (Field& field : barkDetailFields(options.barkDetail)) table.push_back(std::move(field));
  for (Field& field : habitFields(options.habit)) table.push_back(std::move(field));
  addSection(table, "lowPoly", lowPolyFields(options.lowPoly));
  return table;
}

}  // namespace

bool TreeOptions::bearsNeedles() const {
  const std::string& sprig = textures.sprig.empty() ? leaves.type : textures.sprig;
  return sprig == "pine" || sprig == "spruce" || sprig == "fir";
}

uint32_t TreeOptions::hashedSeed() const {
  const auto bits = std::bit_cast<uint64_t>(seed);
  return hash(static_cast<uint32_t>(bits >> 32U), static_cast<uint32_t>(bits));
}

FieldTable fieldsOf(TreeOptions& options) {
  FieldTable table{
      {"seed", &options.seed, "Any number; each gives another tree of the same kind", {}, {0, 65535, true}},
      {"type", &options.type, "The habit of growth: deciduous or evergreen"},
  };
  addSection(table, "bark", barkFields(options.bark));
  addSection(table, "branch", branchFields(options.branch));
  addSection(table, "leaves", leafFields(options.leaves));
  addSection(table, "trellis", trellisFields(options.trellis));
  addSection(table, "sylva", sylvaFields(options));
  return table;
}

}  // namespace sylva
