#include "cli/tree_command.h"

#include "assets/files.h"
#include "assets/tree_look.h"
#include "cli/render_command.h"
#include "cli/warnings.h"
#include "foliage/painter.h"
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
  const size_t told = warnings.size();
  // Options that have no tree are refused here, in the name of the file that they came from.
  TreeGenerator generator;
  generator.grow(tree.options, arguments.input, warnings);
  if (extensionOf(arguments.output) == ".json") {
    // So is an image that a later run could not use.
    std::ignore = TreeLook(generator, tree.options, arguments.input, warnings).ownTextures(kMinTextureSize);
    return treeJsonAt(arguments.output, tree.options);
  }
  // Drawing tells of the same things.
  warnings.resize(told);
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
  if (arguments.production) tree.options.production = true;
  if (arguments.style) tree.options.style = *arguments.style;
  if (arguments.season) tree.options.season = *arguments.season;
  if (arguments.leafImage) tree.options.textures.leafImage = *arguments.leafImage;
  if (arguments.barkFolder) tree.options.textures.barkFolder = *arguments.barkFolder;

  const std::string bytes = encode(tree, arguments, warnings);
  printWarnings(warnings);
  writeFile(arguments.output, bytes);
  fmt::print("{}\n", arguments.output);
}

}  // namespace sylva
