#include "cli/bake_command.h"

#include "assets/cache.h"
#include "assets/files.h"
#include "assets/scene_loader.h"
#include "cli/warnings.h"
#include "render/options.h"

namespace sylva {

void runBake(const BakeArguments& arguments) {
  Warnings warnings;
  const Scene scene = loadScene(arguments.render.scene, arguments.render.settings, warnings);
  printWarnings(warnings);
  const std::string folder = cacheFolder();
  if (folder.empty()) throw Error("there is no cache to fill; set SYLVA_CACHE_DIR to a folder");
  checkWritable(folder + "/entry");
  const int size = tierOf(arguments.render.quality.value_or(scene.render.quality)).textureSize;
  loadWorld(scene, size, warnings, printProgress);
  printWarnings(warnings);
  fmt::print("{}\n", folder);
}

}  // namespace sylva
