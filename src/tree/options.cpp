#include "tree/options.h"

namespace sylva {
namespace {

constexpr Range kColour{0, 0xffffff};
constexpr std::array<std::string_view, 2> kBarkUvNames{"ezTree", "continuous"};

FieldTable barkFields(BarkOptions& bark) {
  return {
      {"type", &bark.type, "The bark's picture, by the name of an ambientCG set"},
      {"tint", &bark.tint, "Multiplies the bark's colour; sRGB, 0xRRGGBB", kColour},
      {"flatShading", &bark.flatShading, "Shades each face flat"},
      {"textured", &bark.textured, "False shows the tint alone"},
      {"textureScale.x", &bark.textureScale.x, "Wraps of the picture for each unit of a branch's radius"},
      {"textureScale.y", &bark.textureScale.y, "Stretches the picture along the branch"},
  };
}

FieldTable branchFields(BranchOptions& branch) {
  FieldTable table{{"levels", &branch.levels, "How many times the tree forks, up to 3"}};
  const auto addLevels = [&table](const std::string& name, PerLevel& values, int first, int last, const char* help) {
    for (int level = first; level <= last; ++level) {
      table.push_back({name + "." + std::to_string(level), &values[level], help});
    }
  };
  addLevels("angle", branch.angle, 1, 3, "Degrees between a branch and its parent");
  addLevels("children", branch.children, 0, 2, "Side branches on each branch");
  addSection(table, "force",
             {
                 {"direction.x", &branch.force.direction.x, "The way that branches bend"},
                 {"direction.y", &branch.force.direction.y, "The way that branches bend"},
                 {"direction.z", &branch.force.direction.z, "The way that branches bend"},
                 {"strength", &branch.force.strength, "How hard they bend; thin ones bend most"},
             });
  addLevels("gnarliness", branch.gnarliness, 0, 3, "The largest random turn at each section, in radians");
  addLevels("length", branch.length, 0, 3, "A branch's length");
  addLevels("radius", branch.radius, 0, 3, "The trunk's radius; above level 0, a factor of the parent's");
  addLevels("sections", branch.sections, 0, 3, "Sections along a branch");
  addLevels("segments", branch.segments, 0, 3, "Sides round a branch");
  addLevels("start", branch.start, 1, 3, "Where on the parent the branches begin, 0 to 1");
  addLevels("taper", branch.taper, 0, 3, "The share of its radius that a deciduous branch loses");
  addLevels("twist", branch.twist, 0, 3, "Radians that a branch twists at each section");
  return table;
}

FieldTable leafFields(LeafOptions& leaves) {
  return {
      {"type", &leaves.type, "The leaf picture: ash, aspen, oak or pine"},
      {"billboard", &leaves.billboard, "Cards for each leaf: single or double"},
      {"angle", &leaves.angle, "Degrees between a leaf and its branch"},
      {"count", &leaves.count, "Leaves on each branch of the last level"},
      {"start", &leaves.start, "Where on the branch the leaves begin, 0 to 1"},
      {"size", &leaves.size, "A card's width and height"},
      {"sizeVariance", &leaves.sizeVariance, "The share by which sizes differ, either way"},
      {"tint", &leaves.tint, "Multiplies the leaves' colour; sRGB, 0xRRGGBB", kColour},
      {"alphaTest", &leaves.alphaTest, "Alpha below this is cut out"},
      {"roundedNormals", &leaves.roundedNormals, "Bends each card's normals outwards"},
  };
}

FieldTable trellisFields(TrellisOptions& trellis) {
  return {
      {"enabled", &trellis.enabled, "Draws branches to an upright grid"},
      {"position.x", &trellis.position.x, "The middle of the grid's bottom edge"},
      {"position.y", &trellis.position.y, "The middle of the grid's bottom edge"},
      {"position.z", &trellis.position.z, "The middle of the grid's bottom edge"},
      {"width", &trellis.width, "The grid's size along X"},
      {"height", &trellis.height, "The grid's size along Y"},
      {"spacing", &trellis.spacing, "The distance between bars"},
      {"force.strength", &trellis.force.strength, "How hard the bars pull"},
      {"force.maxDistance", &trellis.force.maxDistance, "How far the pull reaches"},
      {"force.falloff", &trellis.force.falloff, "The power by which the pull fades with distance"},
      {"cylinderRadius", &trellis.cylinderRadius, "A bar's radius"},
      {"visible", &trellis.visible, "False keeps the pull and leaves out the bars"},
      {"color", &trellis.color, "The bars' colour; sRGB, 0xRRGGBB", kColour},
  };
}

}  // namespace

FieldTable fieldsOf(TreeOptions& options) {
  FieldTable table{
      {"seed", &options.seed, "Any number; each gives another tree of the same kind"},
      {"type", &options.type, "The habit of growth: deciduous or evergreen"},
  };
  addSection(table, "bark", barkFields(options.bark));
  addSection(table, "branch", branchFields(options.branch));
  addSection(table, "leaves", leafFields(options.leaves));
  addSection(table, "trellis", trellisFields(options.trellis));
  addSection(table, "sylva",
             {
                 {"scale", &options.scale, "Metres for each of Ez Tree's units", {1e-6, 1e6}},
                 {"barkUv", choiceOf(options.barkUv, kBarkUvNames), "How V runs along the bark"},
                 {"barkRepeat", &options.barkRepeat, "Metres round a branch for each wrap; 0 is Ez Tree's rule", {0}},
             });
  return table;
}

}  // namespace sylva
