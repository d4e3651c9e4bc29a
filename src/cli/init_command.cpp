#include "cli/init_command.h"

#include "assets/files.h"
#include "assets/scene_loader.h"

namespace sylva {

void runInit(const InitArguments& arguments) {
  if (extensionOf(arguments.output) != ".json") throw Error("{}: a scene's name must end in .json", arguments.output);
  writeNewFile(arguments.output, builtInScenes().front().text);
  fmt::print("{}\n", arguments.output);
}

}  // namespace sylva
