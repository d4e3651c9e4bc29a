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
  std::unique_ptr<gpu::Device> device;
  try {
    device = std::make_unique<gpu::Device>(deviceOptions());
  } catch (const Error& error) {
    Warnings warnings{fmt::format("this bakes the trees, but not the probes: {}", error.what())};
    printWarnings(warnings);
  }
  request.options.size = ivec2(1);
  request.sizeIsGiven = true;
  if (device) request.suitTo(device->adapter());
  const World world = request.loadWorld();
  if (device) {
    printProgress("Tracing the probes");
    const Renderer baker(*device, world, request.scene.environment, request.options, cachedProbes);
    checkValidation(*device);
  }
  fmt::print("{}\n", folder);
}

}  // namespace sylva
