#include "cli/export_command.h"

#include "assets/scene_loader.h"
#include "cli/progress_bar.h"
#include "cli/warnings.h"
#include "render/tiers.h"

namespace sylva {

void runExport(const ExportArguments& arguments) {
  Warnings warnings;
  const Scene scene = loadScene(arguments.scene, arguments.settings, warnings);
  printWarnings(warnings);
  checkForestExport(scene, arguments.output);
  // It is the world that `sylva render` draws, and shares its bakes.
  const World world = loadWorld(scene, tierOf(scene.render.quality).textureSize, warnings, printProgress);
  exportForest(scene, world, arguments.output, arguments.forest, warnings, ProgressBar("Exporting"));
  printWarnings(warnings);
  fmt::print("{}\n{}\n", arguments.output, exportFolderOf(arguments.output));
}

}  // namespace sylva
