// grow_tree [PRESET]: grows a tree from seed 7, and describes its levels.

#include <cstdio>

#include "tree/generator.h"
#include "tree/presets.h"

int main(int argc, char** argv) {
  try {
    const char* preset = argc > 1 ? argv[1] : "Oak Medium";
    sylva::TreeOptions options = sylva::presetOptions(preset);
    options.seed = 7;

    sylva::TreeGenerator generator;
    sylva::Warnings warnings;
    generator.grow(options, preset, warnings);
    for (const sylva::TreeLevel& level : generator.meshLevels(sylva::kEzTreeDetails)) {
      std::printf("%zu triangles of bark and %zu of leaves, within %.2f m\n", level.bark.triangleCount(),
                  level.leaves.triangleCount(), level.error);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
