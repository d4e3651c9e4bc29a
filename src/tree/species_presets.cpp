// A species is a way of growing, and a preset is a species with the measures of one tree.

#include "tree/species_presets.h"

namespace sylva {
namespace {

constexpr double kUnitsPerMetre = 1 / 0.3;

/// Lengths are in metres.
struct Measures {
  double seed;
  double height;
  /// The height of the first live limb.
  double bole;
  /// The length of the longest.
  double reach;
  double trunkRadius;
  double card;
  /// On the trunk, a limb, a branch and a twig. With no twigs, the branches carry the leaves.
  double limbs;
  double branches;
  double twigs;
  double leaves;
  int stubs = 0;
};

/// What all species share. `trunk` is the share of the height that the trunk has before it forks or ends, and `lengths`
/// are shares of the reach.
TreeOptions measured(const Measures& m, const char* species, const char* type, double trunk, const PerLevel& lengths) {
  TreeOptions tree{.seed = m.seed, .type = type};
  BranchOptions& branch = tree.branch;
  branch.levels = m.twigs > 0 ? 3 : m.branches > 0 ? 2 : m.limbs > 0 ? 1 : 0;
  branch.children = {m.limbs, m.branches, m.twigs, 0};
  branch.length[0] = trunk * m.height * kUnitsPerMetre;
  for (int level = 1; level <= 3; ++level) branch.length[level] = lengths[level] * m.reach * kUnitsPerMetre;
  branch.start = {0, m.bole / (trunk * m.height), 0.25, 0.2};
  branch.radius = {m.trunkRadius * kUnitsPerMetre, 0.45, 0.5, 0.5};
  branch.sections = {12, 6, 4, 2};
  branch.segments = {m.trunkRadius > 0.1 ? 12.0 : 6.0, 5, 3, 3};
  branch.force.strength = 0;
  tree.leaves = {.billboard = "single",
                 .angle = 45,
                 .count = m.leaves,
                 .start = 0.1,
                 .size = m.card * kUnitsPerMetre,
                 .sizeVariance = 0.2};
  tree.barkUv = BarkUv::Continuous;
  tree.barkRepeat = 1;
  tree.textures = {.bark = species, .sprig = species};
  tree.habit.lengthVariance = 0.22;
  tree.habit.evenDensity = true;
  tree.habit.stubs = {.count = m.stubs,
                      .start = 0.35 * branch.start[1],
                      .length = 1.5 * kUnitsPerMetre,
                      .thickness = 0.12 * m.trunkRadius};
  tree.lowPoly.blobSize = 0.1 * m.height * kUnitsPerMetre;
  tree.lowPoly.minBranchRadius = 0.08 * branch.radius[0];
  tree.habit.angleVariance = 8;
  tree.habit.whorl = 1;
  return tree;
}

/// A short bole under crooked limbs: level below, steep above, with the leaves in clumps at their ends.
TreeOptions oak(const Measures& m) {
  TreeOptions tree = measured(m, "oak", "deciduous", 1 - 0.68 * m.reach / m.height, {0, 0.62, 0.42, 0.22});
  tree.branch.angle = {0, 60, 55, 50};
  tree.branch.gnarliness = {0.07, 0.2, 0.14, 0.07};
  tree.branch.radius[1] = 0.52;
  tree.branch.taper = {0.6, 0.64, 0.66, 0.8};
  tree.branch.sections = {8, 7, 5, 2};
  tree.branch.start[2] = 0.3;
  tree.branch.force.strength = 0.002;
  tree.habit.lengthProfile = {{{}, {1, 1, 0.95, 0.85, 0.6}, {1, 1, 0.75}, {1, 0.8}}};
  tree.habit.angleProfile[1] = {16, 4, -20};
  tree.habit.flatten = {0, 0, 0.3, 0.3};
  tree.habit.leafFlatten = 0.35;
  tree.habit.bendProfile = {{{}, {-10, 10}, {20}, {20}}};
  tree.barkDetail = {.rootFlare = 2, .rootFlareHeight = 1.35, .gnarl = 0.3, .collarScale = 1.5};
  return tree;
}

/// Few, straight, climbing limbs whose ends sag and turn up again.
TreeOptions ash(const Measures& m) {
  TreeOptions tree = measured(m, "ash", "deciduous", 1 - 0.75 * m.reach / m.height, {0, 0.62, 0.42, 0.22});
  tree.leaves.type = "ash";
  tree.branch.angle = {0, 46, 42, 44};
  tree.branch.gnarliness = {0.045, 0.08, 0.06, 0.04};
  tree.branch.radius[1] = 0.5;
  tree.branch.taper = {0.62, 0.66, 0.66, 0.8};
  tree.branch.sections[0] = 9;
  tree.branch.start[2] = 0.33;
  tree.habit.lengthProfile = {{{}, {0.9, 1, 0.9, 0.7}, {1, 1, 0.75}, {1, 0.8}}};
  tree.habit.angleProfile[1] = {20, 0, -16};
  tree.habit.bendProfile = {{{}, {30, 5, -20}, {-35, 20}, {50}}};
  tree.habit.leafFlatten = 0.4;
  tree.habit.leafDroop = 10;
  tree.barkDetail = {.rootFlare = 1.85, .rootFlareHeight = 1.35, .gnarl = 0.22, .collarScale = 1.4};
  return tree;
}

/// Limbs that climb, arch over and spread into level sprays, one above another.
TreeOptions beech(const Measures& m) {
  TreeOptions tree = measured(m, "beech", "deciduous", 1 - 0.72 * m.reach / m.height, {0, 0.64, 0.42, 0.22});
  tree.branch.angle = {0, 44, 52, 48};
  tree.branch.gnarliness = {0.035, 0.07, 0.05, 0.03};
  tree.branch.radius[1] = 0.46;
  tree.branch.taper = {0.66, 0.68, 0.68, 0.8};
  tree.branch.sections[0] = 10;
  tree.habit.lengthProfile = {{{}, {0.8, 1, 1, 0.92, 0.72}, {1, 1, 0.7}, {1, 0.8}}};
  tree.habit.angleProfile[1] = {28, 6, -8, -20};
  tree.habit.bendProfile = {{{}, {10, -5, -35}, {-26}, {-12}}};
  tree.habit.flatten = {0, 0, 0.5, 0.8};
  tree.habit.leafFlatten = 0.55;
  tree.habit.leafDroop = 8;
  tree.barkDetail = {
      .rootFlare = 2.1, .rootFlareHeight = 1.3, .rootFlareLobes = 7, .gnarl = 0.18, .collarScale = 1.5, .moss = 0.3};
  tree.lowPoly.blobShape = BlobShape::Hemisphere;
  tree.lowPoly.barkColor = 0x7d7a72;
  tree.lowPoly.autumnColor = 0xc4621e;
  return tree;
}

/// A slender, wandering stem; steep limbs that arch over; twigs that hang.
TreeOptions birch(const Measures& m) {
  TreeOptions tree = measured(m, "birch", "deciduous", 1 - 0.42 * m.reach / m.height, {0, 0.8, 0.46, 0.3});
  tree.bark.type = "Bark002";
  tree.leaves.type = "aspen";
  tree.leaves.angle = 28;
  tree.branch.angle = {0, 38, 50, 40};
  tree.branch.gnarliness = {0.03, 0.035, 0.02, 0.02};
  tree.branch.radius = {tree.branch.radius[0], 0.36, 0.36, 0.5};
  tree.branch.taper = {0.88, 0.75, 0.7, 0.8};
  tree.branch.sections = {14, 6, 4, 3};
  tree.branch.force.strength = 0.001;
  tree.habit.lengthProfile = {{{}, {0.85, 1, 0.9, 0.72, 0.42}, {0.9, 1, 0.85}, {}}};
  tree.habit.angleProfile[1] = {14, 0, -8};
  tree.habit.bendProfile = {{{}, {15, 0, -70}, {-90, -190, -110}, {-160}}};
  tree.habit.leafDroop = 38;
  tree.barkDetail = {.rootFlare = 1.65, .rootFlareHeight = 1.8, .gnarl = 0.33, .moss = 0.2};
  tree.lowPoly.barkColor = 0xd8d4c8;
  tree.lowPoly.leafColor = 0x7fa43c;
  tree.lowPoly.autumnColor = 0xdcb432;
  tree.leaves.start = 0.2;
  return tree;
}

/// A straight stem with a narrow, rounded crown of short limbs.
TreeOptions aspen(const Measures& m) {
  TreeOptions tree = measured(m, "aspen", "deciduous", 1 - 0.5 * m.reach / m.height, {0, 0.72, 0.42, 0.2});
  tree.bark.type = "Bark002";
  tree.leaves.type = "aspen";
  tree.branch.angle = {0, 60, 48, 45};
  tree.branch.gnarliness = {0.02, 0.06, 0.04, 0.03};
  tree.branch.radius[1] = 0.38;
  tree.branch.taper = {0.82, 0.7, 0.75, 0.8};
  tree.habit.lengthProfile = {{{}, {0.7, 1, 1, 0.8, 0.5}, {1, 1, 0.75}, {}}};
  tree.habit.angleProfile[1] = {18, 0, -22};
  tree.habit.bendProfile = {{{}, {0, 45}, {20}, {}}};
  tree.habit.leafDroop = 15;
  tree.barkDetail = {.rootFlare = 1.5, .rootFlareHeight = 1.6, .gnarl = 0.25, .moss = 0.25};
  tree.lowPoly.barkColor = 0xb5b8a4;
  tree.lowPoly.leafColor = 0x76a04a;
  tree.lowPoly.autumnColor = 0xe0a828;
  return tree;
}

/// An old Scots pine: the leader has stopped, and crooked limbs hold plates of needles out level.
TreeOptions pine(const Measures& m) {
  TreeOptions tree = measured(m, "pine", "deciduous", 1 - 0.42 * m.reach / m.height, {0, 0.7, 0.36, 0.17});
  tree.bark.type = "Bark003";
  tree.leaves.type = "pine";
  tree.leaves.start = 0.25;
  tree.branch.angle = {0, 80, 52, 48};
  tree.branch.gnarliness = {0.04, 0.085, 0.03, 0.02};
  tree.branch.radius[1] = 0.5;
  tree.branch.taper = {0.68, 0.66, 0.66, 0.8};
  tree.branch.start[2] = 0.42;
  tree.habit.lengthProfile = {{{}, {0.6, 0.9, 1, 1, 0.95, 0.9, 0.85, 0.38}, {1, 1, 0.75}, {1, 0.8}}};
  tree.habit.lengthVariance = 0.32;
  tree.habit.angleProfile[1] = {14, -6, -20, -28};
  tree.habit.bendProfile = {{{}, {-5, -25, -25}, {0}, {25}}};
  tree.habit.flatten = {0, 0, 0.92, 0.8};
  tree.habit.leafDroop = -14;
  tree.barkDetail = {.rootFlare = 1.95, .rootFlareHeight = 1.5, .gnarl = 0.24, .moss = 0.35};
  tree.lowPoly.blobShape = BlobShape::Hemisphere;
  tree.lowPoly.barkColor = 0x8a5a3c;
  tree.lowPoly.leafColor = 0x3f6b42;
  tree.habit.stubs.thickness = 0.014;
  tree.habit.stubs.start = 0.07;
  tree.habit.leafFlatten = 0.4;
  tree.habit.angleVariance = 5;
  return tree;
}

TreeOptions spire(const Measures& m, const char* species) {
  TreeOptions tree = measured(m, species, "evergreen", 0.985, {0, 1, 0.3, 0.1});
  tree.bark.type = "Bark003";
  tree.leaves.type = "pine";
  tree.leaves.angle = 36;
  tree.branch.gnarliness = {0.003, 0.008, 0.008, 0.01};
  tree.branch.radius[1] = 0.2;
  tree.branch.sections = {14, 5, 2, 2};
  tree.branch.segments[1] = 3;
  tree.branch.start[2] = 0.2;
  tree.habit.lengthProfile[2] = {0.8, 1, 0.75, 0.35};
  tree.habit.tipLeaves = true;
  tree.lowPoly.leafColor = 0x2f5a3c;
  tree.habit.stubs = {.count = m.stubs, .start = 0.06, .length = 0.8 * m.reach * kUnitsPerMetre, .thickness = 0.0095};
  tree.habit.lengthVariance = 0.16;
  tree.lowPoly.maxBlobs = m.height > 5 ? 8 : 4;
  tree.barkDetail = {.rootFlareHeight = 1.4, .gnarl = 0.14, .collarScale = 1.5};
  tree.lowPoly.blobSize = 0.02 * m.height * kUnitsPerMetre;
  tree.lowPoly.minBranchRadius = 0.17 * tree.branch.radius[0];
  tree.lowPoly.stacked = true;
  return tree;
}

/// A narrow cone. The boughs sag more the lower they are and lift their ends; their side shoots hang.
TreeOptions spruce(const Measures& m) {
  TreeOptions tree = spire(m, "spruce");
  const double age = std::min(m.height / 20, 1.0);
  tree.branch.angle = {0, 68 + 32 * age, 48, 45};
  tree.habit.lengthProfile[1] = {0.95, 1, 0.82, 0.63, 0.44, 0.23, 0.005};
  tree.habit.angleProfile[1] = {4, 10, 4, -4, -16, -50};
  tree.habit.bendProfile = {{{}, {-70 * age, -30 * age, 50, 100}, {-100 * age}, {}}};
  tree.habit.flatten[2] = 0.8;
  tree.habit.leafFlatten = 0.3;
  tree.habit.leafDroop = 22 * age;
  tree.barkDetail.rootFlare = 2.2;
  return tree;
}

/// Level tiers of flat sprays, with air between them.
TreeOptions fir(const Measures& m) {
  TreeOptions tree = spire(m, "fir");
  tree.branch.angle = {0, 88, 56, 45};
  tree.habit.whorl = 6;
  tree.habit.lengthVariance = 0.2;
  tree.habit.lengthProfile[1] = {0.95, 1, 0.85, 0.68, 0.5, 0.28, 0.02};
  tree.habit.angleProfile[1] = {10, 8, 4, 0, -6, -34};
  tree.habit.bendProfile = {{{}, {-22, -5, 35}, {-12}, {}}};
  tree.habit.flatten[2] = 0.9;
  tree.habit.leafFlatten = 0.55;
  tree.habit.leafDroop = 6;
  tree.barkDetail.rootFlare = 2;
  tree.lowPoly.barkColor = 0x77716a;
  tree.habit.angleVariance = 7;
  return tree;
}

/// Many stems from one stool.
TreeOptions shrub(const Measures& m) {
  TreeOptions tree = measured(m, "beech", "deciduous", 0.06, {0, 0.68, 0.4, 0.2});
  tree.textures.bark = "ash";
  tree.branch.angle = {0, 34, 48, 45};
  tree.branch.gnarliness = {0.02, 0.03, 0.03, 0.03};
  tree.branch.radius[1] = 0.55;
  tree.branch.taper[0] = 0.45;
  tree.branch.sections[0] = 4;
  tree.habit.lengthProfile[1] = {0.7, 1, 1};
  tree.habit.angleProfile[1] = {26, 0, -18};
  tree.habit.bendProfile = {{{}, {40, 0, -50}, {-25}, {}}};
  tree.habit.leafFlatten = 0.45;
  tree.lowPoly.maxBlobs = 12;
  return tree;
}

/// A dead conifer that has lost its top.
TreeOptions snag(const Measures& m) {
  TreeOptions tree = spire(m, "spruce");
  tree.branch.length[0] *= 1.04;
  tree.branch.gnarliness[0] = 0.02;
  tree.habit.brokenTop = 0.55;
  tree.habit.stubs = {.count = m.stubs, .start = 0.15, .length = m.reach * kUnitsPerMetre, .thickness = 0.018};
  tree.barkDetail.moss = 0.6;
  tree.lowPoly.minBranchRadius = 0;
  return tree;
}

}  // namespace

std::vector<Preset> speciesPresets() {
  // clang-format off
  return {
      // Seed, height, bole, reach, trunk radius, card; limbs, branches, twigs, leaves, stubs.
      {"Birch Small",      birch({ 1,    9,  2.2,  2.7,  0.07, 0.55,  24,   6,   0,   8})},
      {"Birch Medium",     birch({ 2,   17,  4.5,  4.8,  0.15, 0.65,  34,   9,   0,  11})},
      {"Birch Large",      birch({ 3,   24,    6,  6.8,  0.25,  0.8,  40,  11,   0,  12})},
      {"Beech Small",      beech({ 1,   10,  1.8,  4.2,  0.13, 0.65,  16,   5,   3,   7})},
      {"Beech Medium",     beech({ 2,   19,    3,    8,  0.34,  0.9,  20,   6,   4,   8})},
      {"Beech Large",      beech({ 3,   28,  4.5, 11.5,   0.6,  1.1,  20,   7,   4,   8})},
      {"Spruce Small",    spruce({ 1,    9,  0.7,  2.1,   0.1, 0.55, 100,   7,   0,   3})},
      {"Spruce Medium",   spruce({ 2,   20,  2.4,  3.7,  0.24, 0.75, 170,   8,   0,   4})},
      {"Spruce Large",    spruce({ 3,   32,    4,  5.2,  0.42, 1.05, 200,   8,   0,   4})},
      {"Fir Small",          fir({ 1,    8,  0.6,  2.1,  0.09, 0.55,  72,   8,   0,   3})},
      {"Fir Medium",         fir({ 2,   19,  1.8,  3.7,  0.24, 0.75, 126,  10,   0,   4})},
      {"Fir Large",          fir({ 3,   31,  3.5,  5.2,  0.45, 1.05, 156,  10,   0,   4})},

      {"Oak Field",          oak({ 1,   19,  3.8,  9.5,   0.5, 0.95,  13,   6,   4,  13})},
      {"Ash Field",          ash({ 1,   22,    4,  9.5,   0.4,    1,  14,   6,   4,  11})},

      {"Oak Forest",         oak({ 1,   25, 11.5,  7.4,  0.34,    1,  11,   5,   4,  10,   5})},
      {"Ash Forest",         ash({ 1,   27, 13.5,  7.8,  0.28, 1.05,  10,   5,   4,  10,   3})},
      {"Aspen Forest",     aspen({ 1,   22, 10.5,  4.1,  0.17,  0.7,  28,   7,   0,  12,  12})},
      {"Pine Forest",       pine({ 1,   25, 17.5,  4.8,  0.27, 0.72,  17,   6,   3,   8,  48})},
      {"Birch Forest",     birch({ 1,   21,    9,  4.6,  0.15,  0.7,  26,   9,   0,  11,   6})},
      {"Beech Forest",     beech({ 1,   29,   12,    8,  0.34, 1.05,  14,   6,   4,   8,   3})},
      {"Spruce Forest",   spruce({ 1,   29,   12,  3.5,  0.27, 0.85, 120,   8,   0,   4, 150})},
      {"Fir Forest",         fir({ 1,   28,   12,  3.6,  0.29, 0.85, 102,   9,   0,   4,  90})},

      {"Oak Sapling",        oak({ 1,    3,  0.9,  1.1, 0.025,  0.5,   8,   2,   0,   4})},
      {"Birch Sapling",    birch({ 1,  4.5,  1.3,  1.3, 0.025,  0.5,  12,   3,   0,   4})},
      {"Beech Sapling",    beech({ 1,    5,  1.3,  2.2,  0.04, 0.55,  13,   4,   0,   6})},
      {"Spruce Sapling",  spruce({ 1,  3.2, 0.25, 1.05,  0.04,  0.5,  44,   0,   0,   8})},
      {"Fir Sapling",        fir({ 1,  2.6, 0.25,    1, 0.035,  0.5,  36,   0,   0,   9})},
      {"Shrub",            shrub({ 1,  3.2, 0.04,  2.7,  0.05, 0.55,  10,   5,   0,   7})},
      {"Snag",              snag({ 1,   11,    0,  2.2,  0.27,  0.5,   0,   0,   0,   0,  36})},
  };
  // clang-format on
}

}  // namespace sylva
