#include "cli/tree_command.h"

#include "assets/files.h"
#include "cli/render_command.h"
#include "cli/warnings.h"
#include "formats/png.h"
#include "formats/tree_json.h"
#include "tree/generator.h"

namespace sylva {
namespace {

std::string encode(const NamedTree& tree, const TreeArguments& arguments, Warnings& warnings) {
  if (const auto container = gltfContainerOf(arguments.output)) {
    return writeTreeGltf(prepareExport(tree, arguments.gltf, arguments.input, warnings), *container, arguments.output);
  }
  if (arguments.gltf != ExportSettings{}) {
    warnings.emplace_back("--lod, --texture-size and --doubled-cards change only a .glb or a .gltf");
  }
  // Options that have no tree are refused here, in the name of the file that they came from.
  TreeGenerator().grow(tree.options, arguments.input, warnings);
  if (extensionOf(arguments.output) == ".json") return writeTreeJson(tree.options);
  return encodePng(renderPortrait(tree.options, arguments.size, arguments.input), PngChannels::Rgb);
}

}  // namespace

void runTree(const TreeArguments& arguments) {
  checkWritable(arguments.output);
  Warnings warnings;
  NamedTree tree = loadTree(arguments.input, warnings);
  printWarnings(warnings);
  for (const std::string& setting : arguments.settings) setTreeOption(tree.options, setting);
  if (arguments.seed) tree.options.seed = *arguments.seed;
  if (arguments.scale) tree.options.scale = *arguments.scale;

  const std::string bytes = encode(tree, arguments, warnings);
  printWarnings(warnings);
  writeFile(arguments.output, bytes);
  fmt::print("{}\n", arguments.output);
}

}  // namespace sylva
