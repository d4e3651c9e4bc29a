#include "cli/bench_command.h"

#include "cli/bench_bakes.h"
#include "cli/bench_export.h"
#include "cli/bench_levels.h"
#include "cli/bench_light.h"
#include "cli/bench_scaling.h"
#include "cli/bench_scene.h"
#include "cli/bench_sketch.h"
#include "cli/bench_trees.h"
#include "core/error.h"

namespace sylva {

void runBench(const BenchArguments& arguments) {
  const bool takesPreset = arguments.target == "levels" || arguments.target == "sketch" || arguments.target == "export";
  if (!arguments.subject.empty() && !takesPreset && !arguments.comparesPictures()) {
    throw Error(
        "\"{}\": only `sylva bench levels`, `sketch` or `export` takes a preset, and `light` or `scaling` a scene",
        arguments.subject);
  }
  if (arguments.render.samples && arguments.target != "light")
    throw Error("--samples: only `sylva bench light` takes it");
  if (arguments.target == "levels") {
    benchLevels(arguments.subject, arguments.json);
  } else if (arguments.target == "light") {
    benchLight(arguments);
  } else if (arguments.target == "scaling") {
    benchScaling(arguments);
  } else if (arguments.target == "trees") {
    benchTrees(arguments.json);
  } else if (arguments.target == "sketch") {
    benchSketch(arguments.subject, arguments.json);
  } else if (arguments.target == "export") {
    benchExport(arguments.subject, arguments.json);
  } else if (arguments.target == "bakes") {
    benchBakes(arguments.json);
  } else {
    benchScene(arguments);
  }
}

}  // namespace sylva
