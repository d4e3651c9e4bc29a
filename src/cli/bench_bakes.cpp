#include "cli/bench_bakes.h"

#include "cli/stopwatch.h"
#include "foliage/bake/bake_tree.h"
#include "foliage/bake/impostor.h"
#include "foliage/painter.h"
#include "tree/presets.h"

namespace sylva {
namespace {

constexpr int kSize = 1024;

double secondsFor(const auto& work) {
  const Stopwatch watch;
  work();
  return watch.seconds();
}

struct BakeTimes {
  double bark = 0;
  double sprig = 0;
  double clusters = 0;
  double impostor = 0;
  /// All of a production tree but its bark and sprigs: clusters, levels and impostor.
  double tree = 0;
};

BakeTimes timeSpecies(const std::string& species) {
  TreeOptions options = presetOptions(species + " medium");
  options.production = true;
  TreeGenerator generator;
  Warnings warnings;
  generator.grow(options, species, warnings);

  BakeTimes times;
  TextureSet bark;
  TextureSet sprig;
  const float cardSize = nearestCardSize(generator.cardSize());
  times.bark = secondsFor([&] { bark = paintTexture({TextureKind::Bark, species}, kSize); });
  times.sprig = secondsFor([&] { sprig = paintTexture({TextureKind::Sprig, species, cardSize}, kSize); });
  const TextureSet second = paintTexture({TextureKind::Sprig, species, cardSize, 1}, kSize);
  const TreeSurfaces surfaces{&bark, {&sprig, &second}};
  times.clusters = secondsFor([&] { bakeClusterAtlas(generator, options, surfaces, kSize); });
  TreeModel tree;
  times.tree = secondsFor([&] { tree = bakeTree(generator, options, surfaces, {.textureSize = kSize}); });
  tree.model.levels.resize(1);
  times.impostor = secondsFor([&] { addImpostor(tree, kSize); });
  return times;
}

}  // namespace

void benchBakes(bool json) {
  fmt::print("{}", json ? R"({"species": [)" : "Species  Bark, s  Sprig, s  Clusters, s  Impostor, s  All levels, s\n");
  const char* separator = "";
  for (const std::string_view species : textureNames(TextureKind::Bark)) {
    const auto [bark, sprig, clusters, impostor, tree] = timeSpecies(std::string(species));
    if (json) {
      fmt::print(
          "{}\n  {{\"name\": \"{}\", \"bark_s\": {:.3f}, \"sprig_s\": {:.3f}, \"clusters_s\": {:.3f}, "
          "\"impostor_s\": {:.3f}, \"all_levels_s\": {:.3f}}}",
          separator, species, bark, sprig, clusters, impostor, tree);
      separator = ",";
    } else {
      fmt::print("{:<8}{:>8.2f}{:>10.2f}{:>13.2f}{:>13.2f}{:>15.2f}\n", species, bark, sprig, clusters, impostor, tree);
    }
  }
  if (json) fmt::print("\n]}}\n");
}

}  // namespace sylva
