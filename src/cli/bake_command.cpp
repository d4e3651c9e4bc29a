#include "cli/bake_command.h"

#include "assets/cache.h"
#include "assets/files.h"
#include "cli/stage.h"
#include "cli/warnings.h"

namespace sylva {

void runBake(const BakeArguments& arguments) {
  Request request = readRequest(arguments.render);
  const std::string folder = cacheFolder();
  if (folder.empty()) throw Error("there is no cache to fill; set SYLVA_CACHE_DIR to a folder");
  checkWritable(folder + "/entry");
  const World world = request.loadWorld();
  std::unique_ptr<gpu::Device> device;
  try {
    device = std::make_unique<gpu::Device>();
  } catch (const Error& error) {
    Warnings warnings{fmt::format("the trees are baked, but not the probes: {}", error.what())};
    printWarnings(warnings);
  }
  if (device) {
    printProgress("Tracing the probes");
    request.options.size = ivec2(1);
    const Renderer baker(*device, world, request.scene.environment, request.options, cachedProbes);
  }
  fmt::print("{}\n", folder);
}

}  // namespace sylva
