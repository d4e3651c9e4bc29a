#include "cli/list_command.h"

#include <nlohmann/json.hpp>

#include <array>

#include "assets/scene_loader.h"
#include "gpu/adapters.h"
#include "json/schema.h"
#include "tree/presets.h"

namespace sylva {
namespace {

using Lines = std::vector<std::string>;

Lines presets() { return {presetNames().begin(), presetNames().end()}; }

Lines scenes() {
  Lines names;
  for (const BuiltInScene& scene : builtInScenes()) names.emplace_back(scene.name);
  return names;
}

Lines shots() {
  Lines lines;
  Warnings none;
  for (const std::string& name : scenes()) {
    const Scene scene = loadScene(name, {}, none);
    for (const Shot& shot : scene.shots) lines.push_back(fmt::format("{} ({})", shot.name, name));
  }
  return lines;
}

Lines gpus() {
  const Lines found = describeAdapters();
  return found.empty() ? Lines{"none: drawing needs a Vulkan driver (on Debian, libvulkan1 and mesa-vulkan-drivers)"}
                       : found;
}

struct Topic {
  std::string_view name;
  std::string_view heading;
  Lines (*lines)();
};

constexpr std::array<Topic, 4> kTopics{{
    {"presets", "Presets", presets},
    {"scenes", "Scenes", scenes},
    {"shots", "Shots", shots},
    {"gpus", "GPUs, best first", gpus},
}};

void printSettings() {
  TreeOptions tree;
  Scene scene;
  fmt::print(
      "# Settings\n\n"
      "Every key of a tree file and of a scene file, as `sylva list settings` prints them. A key's path is also its\n"
      "name in `--set PATH=VALUE`. `N` is a place in a list, counted from 0.\n\n"
      "## Trees\n\n{}\n## Scenes\n\n{}",
      describeFields(fieldsOf(tree)), describeFields(fieldsOf(scene)));
}

}  // namespace

void runList(const ListArguments& arguments) {
  if (arguments.topic == "settings") return printSettings();
  if (arguments.topic == "tree-schema") return fmt::print("{}", formatJson(asFileSchema(treeSchema(), "A Sylva tree")));
  if (arguments.topic == "scene-schema")
    return fmt::print("{}", formatJson(asFileSchema(sceneSchema(), "A Sylva scene")));
  if (!arguments.page.empty()) return fmt::print("{}", arguments.page);
  const bool all = arguments.topic.empty();
  for (const Topic& topic : kTopics) {
    if (!all && topic.name != arguments.topic) continue;
    if (all) fmt::print("{}:\n", topic.heading);
    for (const std::string& line : topic.lines()) fmt::print("{}{}\n", all ? "  " : "", line);
  }
}

}  // namespace sylva
