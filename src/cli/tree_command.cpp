#include "cli/tree_command.h"

#include <fmt/format.h>

#include <map>

#include "assets/files.h"
#include "assets/tree_files.h"
#include "assets/tree_look.h"
#include "cli/progress_bar.h"
#include "cli/render_command.h"
#include "cli/warnings.h"
#include "foliage/painter.h"
#include "formats/names.h"
#include "formats/paths.h"
#include "formats/png.h"
#include "json/tree_json.h"
#include "tree/generator.h"

namespace sylva {
namespace {

struct Job {
  std::string input;
  NamedTree tree;
};

/// In one pass, so that no name is taken for a word of the pattern.
std::string pathOf(std::string_view pattern, const NamedTree& tree, int level) {
  const std::map<std::string_view, std::string> words{{"{name}", plainName(tree.name)},
                                                      {"{seed}", fmt::to_string(tree.options.seed)},
                                                      {"{lod}", std::to_string(level)}};
  std::string path;
  while (!pattern.empty()) {
    const auto word = std::ranges::find_if(words, [&](const auto& each) { return pattern.starts_with(each.first); });
    path += word == words.end() ? pattern.substr(0, 1) : word->second;
    pattern.remove_prefix(word == words.end() ? 1 : word->first.size());
  }
  return path;
}

NamedTree changedTree(const std::string& input, const TreeArguments& arguments) {
  Warnings warnings;
  NamedTree tree = loadTree(input, warnings);
  printWarnings(warnings);
  for (const std::string& setting : arguments.settings) setTreeOption(tree.options, setting);
  if (arguments.scale) tree.options.scale = *arguments.scale;
  if (arguments.production) tree.options.production = true;
  if (arguments.style) tree.options.style = *arguments.style;
  if (arguments.season) tree.options.season = *arguments.season;
  if (arguments.leafImage) tree.options.textures.leafImage = *arguments.leafImage;
  if (arguments.barkFolder) tree.options.textures.barkFolder = *arguments.barkFolder;
  takeCensus(tree.options, input);
  return tree;
}

/// All that can be refused quickly is refused here, before any file is written.
std::vector<Job> jobsOf(const TreeArguments& arguments) {
  std::vector<Job> jobs;
  std::map<std::string, std::string> owners;
  for (const std::string& input : arguments.inputs) {
    NamedTree tree = changedTree(input, arguments);
    for (const double seed : arguments.seeds.empty() ? std::vector{tree.options.seed} : arguments.seeds) {
      tree.options.seed = seed;
      const std::string path = pathOf(arguments.output, tree, arguments.model.level.value_or(0));
      checkWritable(path);
      if (const auto [owner, isNew] = owners.try_emplace(path, input); !isNew) {
        throw Error("{}: both {} and {} would be written there; give each tree a name or a seed of its own", path,
                    owner->second, input);
      }
      jobs.push_back({input, tree});
    }
  }
  return jobs;
}

std::string encodeOptionsOrPicture(const Job& job, const TreeArguments& arguments, const std::string& path,
                                   Warnings& warnings) {
  const TreeOptions& options = job.tree.options;
  if (arguments.model != ExportSettings{} || arguments.fileForEachLevel || arguments.sharedTextures) {
    warnings.emplace_back("--lod, --max-triangles, --texture-size, --textures and --doubled-cards change only a model");
  }
  const size_t told = warnings.size();
  // Options that have no tree are refused here, in the name of the file that they came from.
  TreeGenerator generator;
  generator.grow(options, job.input, warnings);
  if (extensionOf(path) == ".json") {
    // So is an image that a later run could not use.
    std::ignore = TreeLook(generator, options, job.input, warnings).ownTextures(kMinTextureSize);
    return treeJsonAt(path, options);
  }
  // Drawing tells of the same things.
  warnings.resize(told);
  return encodePng(renderPortrait(options, arguments.size, job.input), PngChannels::Rgb);
}

/// Returns the paths. `textures` is null where they are embedded.
std::vector<std::string> write(const Job& job, const TreeArguments& arguments, TextureFolder* textures,
                               Warnings& warnings) {
  const std::string first = pathOf(arguments.output, job.tree, arguments.model.level.value_or(0));
  if (const std::string extension = extensionOf(first); extension == ".json" || extension == ".png") {
    writeFile(first, encodeOptionsOrPicture(job, arguments, first, warnings));
    return {first};
  }
  const auto writeModel = [&](const TreeExport& model, const std::string& path) {
    writeTreeModel(model, path, textures == nullptr ? embeddedImages() : textures->imagesFor(path));
    return path;
  };
  const TreeExport model = prepareExport(job.tree, arguments.model, job.input, warnings);
  if (!arguments.fileForEachLevel) return {writeModel(model, first)};
  std::vector<std::string> paths(levelCount(model));
  for (int level = 0; level < levelCount(model); ++level) {
    paths[level] = writeModel(oneLevelOf(model, level, job.input), pathOf(arguments.output, job.tree, level));
  }
  return paths;
}

}  // namespace

void runTree(const TreeArguments& arguments) {
  const std::vector<Job> jobs = jobsOf(arguments);
  const std::string extension = extensionOf(arguments.output);
  const bool shares =
      extension == ".obj" || arguments.sharedTextures.value_or(jobs.size() > 1 || arguments.fileForEachLevel);
  // It lies above every folder that the pattern makes.
  size_t fixed = arguments.output.size();
  for (const char* word : {"{name}", "{seed}", "{lod}"}) fixed = std::min(fixed, arguments.output.find(word));
  TextureFolder textures(pathBeside(arguments.output.substr(0, fixed), "textures"));

  ProgressBar progress("Growing");
  std::mutex mutex;
  std::set<std::string> told;
  size_t done = 0;
  const auto work = [&](size_t i) {
    Warnings warnings;
    const std::vector<std::string> paths = write(jobs[i], arguments, shares ? &textures : nullptr, warnings);
    const std::scoped_lock lock(mutex);
    std::erase_if(warnings, [&](const std::string& warning) { return !told.insert(warning).second; });
    printWarnings(warnings);
    for (const std::string& path : paths) fmt::print("{}\n", path);
    if (jobs.size() > 1) progress(static_cast<float>(++done) / static_cast<float>(jobs.size()));
  };
  if (extension != ".png") return forEachTree(jobs.size(), work);
  // Each picture has the device to itself.
  for (size_t i = 0; i < jobs.size(); ++i) work(i);
}

}  // namespace sylva
