#include "formats/scene_json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

#include "formats/paths.h"
#include "json/json.h"
#include "json/schema.h"
#include "json/tree_json.h"
#include "world/world.h"

namespace sylva {
namespace {

/// A species' `options` are in Ez Tree's layout and lie over its `tree`, so the scene's table cannot hold them. This
/// sorts `--set` arguments by the step of reading that takes them.
struct SortedSettings {
  /// Those that replace a whole species, all of them, or the whole of one's `options`.
  std::vector<std::string_view> ofDocument;
  std::vector<std::string_view> ofScene;
  std::vector<std::pair<size_t, std::string_view>> ofTrees;

  explicit SortedSettings(std::span<const std::string> settings) {
    for (const std::string& setting : settings) add(setting);
  }

  void add(std::string_view setting) {
    constexpr std::string_view kList = "species.";
    constexpr std::string_view kOptions = ".options.";
    size_t index = 0;
    std::string_view rest;
    if (setting.starts_with(kList)) {
      const auto number = std::from_chars(setting.data() + kList.size(), setting.data() + setting.size(), index);
      if (number.ec == std::errc()) rest = setting.substr(number.ptr - setting.data());
    }
    if (setting.starts_with("species=") || rest.starts_with('=') || rest.starts_with(".options=")) {
      ofDocument.push_back(setting);
    } else if (rest.starts_with(kOptions)) {
      ofTrees.emplace_back(index, rest.substr(kOptions.size()));
    } else {
      ofScene.push_back(setting);
    }
  }
};

void takeVersion(Json& document, std::string_view source) {
  const auto version = document.find("version");
  if (version == document.end()) return;
  const double number = version->is_number() ? version->get<double>() : 0;
  if (number > kSceneFormatVersion) {
    throw Error("{}: version is {}, and this Sylva reads scenes up to version {}; use a newer Sylva", source, number,
                kSceneFormatVersion);
  }
  if (number != kSceneFormatVersion) throw Error("{}: version must be the number {}", source, kSceneFormatVersion);
  document.erase(version);
}

/// Makes the paths that the file gives start from the working folder, as those of `--set` do.
void resolvePaths(Json& document, std::string_view source) {
  for (const std::string& key : keysOfFiles(document)) {
    Json& path = document[Json::json_pointer(key)];
    path = pathBeside(source, path);
  }
}

/// With a list of trees, a scene has only the woods that it asks for.
void dropDefaultWoods(const Json& document, Scene& scene, std::span<const std::string> settings) {
  const auto setsStands = [](const std::string& setting) { return setting.starts_with("stands"); };
  if (scene.treeList.empty() || document.contains("stands") || std::ranges::any_of(settings, setsStands)) return;
  scene.stands.clear();
}

/// Each species' `options`, or null where it has none.
std::vector<Json> takeTreeOptions(Json& document) {
  std::vector<Json> taken;
  const auto list = document.find("species");
  if (list == document.end() || !list->is_array()) return taken;
  for (Json& species : *list) {
    Json& options = taken.emplace_back();
    if (!species.is_object() || !species.contains("options")) continue;
    options = std::move(species["options"]);
    species.erase("options");
  }
  return taken;
}

}  // namespace

std::vector<std::string> keysOfFiles(const Json& document) {
  std::vector<std::string> keys;
  // Some keys may name a preset in place of a file.
  const auto add = [&](const std::string& key, bool mayBeName = false) {
    const Json::json_pointer pointer(key);
    if (!document.contains(pointer) || !document[pointer].is_string()) return;
    const std::string path = document[pointer];
    if (mayBeName ? namesFile(path) : !path.empty()) keys.push_back(key);
  };
  for (const char* key : {"/environment/sky", "/environment/glow_map", "/environment/adjustment_color_correction",
                          "/terrain/heightmap", "/terrain/final_heightmap", "/tree_list"}) {
    add(key);
  }
  for (const char* layer : kGroundLayerNames) add(fmt::format("/terrain/layers/{}/scan", layer));
  for (const char* list : {"species", "stands", "cover", "props"}) {
    for (size_t i = 0; document.contains(list) && document[list].is_array() && i < document[list].size(); ++i) {
      for (const char* key : {"mask", "options/sylva/barkFolder", "options/sylva/leafImage"})
        add(fmt::format("/{}/{}/{}", list, i, key));
      for (const char* key : {"tree", "model"}) add(fmt::format("/{}/{}/{}", list, i, key), true);
    }
  }
  return keys;
}

Scene readSceneJson(std::string_view text, std::string_view source, std::span<const std::string> settings,
                    const TreeFinder& findTree, Warnings& warnings) {
  Json document = parseJson(text, source);
  if (!document.is_object()) throw Error("{}: a scene is a JSON object; start from `sylva init`", source);
  if (document.contains("branch") && document.contains("leaves")) {
    throw Error("{}: this is a tree and not a scene; give it to `sylva tree`, or name it as a species' tree", source);
  }
  takeVersion(document, source);
  document.erase("$schema");

  Scene scene;
  scene.source = source;
  const FieldTable table = fieldsOf(scene);
  const SortedSettings sorted(settings);
  if (!document.contains("species")) document["species"] = writeFields(table)["species"];
  resolvePaths(document, source);
  for (const std::string_view setting : sorted.ofDocument) applySetting(document, setting);
  const std::vector<Json> overlays = takeTreeOptions(document);
  readFields(document, table, source, warnings);
  for (const std::string_view setting : sorted.ofScene) setField(table, setting);
  dropDefaultWoods(document, scene, settings);
  checkScene(scene);

  for (size_t i = 0; i < scene.species.size(); ++i) {
    Species& species = scene.species[i];
    try {
      const FoundTree found = findTree(species.tree);
      species.options = withSceneDefaults(found.options);
      if (scene.season != Season::Summer) species.options.season = scene.season;
      species.stored = found.stored;
    } catch (const Error& error) {
      throw Error("{}: species.{}.tree: {}", source, i, error.what());
    }
    const bool overlaid = i < overlays.size() && !overlays[i].is_null();
    const bool set = std::ranges::any_of(sorted.ofTrees, [i](const auto& setting) { return setting.first == i; });
    if (species.stored && (overlaid || set || !species.seeds.empty())) {
      warnings.push_back(fmt::format(
          "{}: species.{}: {} is placed as it is, so its seeds and options are not used; to grow it anew, save it as "
          ".json with `sylva tree` and name that",
          source, i, species.tree));
    }
    if (!overlaid) continue;
    overlayTreeJson(species.options, overlays[i], fmt::format("{}: species.{}.options", source, i), warnings);
  }
  for (const auto& [index, setting] : sorted.ofTrees) {
    if (index >= scene.species.size()) {
      throw Error("--set species.{}.options.{}: {} has {} species; count them from 0", index, setting, source,
                  scene.species.size());
    }
    setTreeOption(scene.species[index].options, setting);
  }
  return scene;
}

Json writeSceneJson(Scene scene) {
  Json document{{"version", kSceneFormatVersion}};
  document.update(writeFields(fieldsOf(scene)));
  for (size_t i = 0; i < scene.species.size(); ++i) {
    if (!scene.species[i].stored)
      document["species"][i]["options"] = Json::parse(writeTreeJson(scene.species[i].options));
  }
  return document;
}

Json sceneSchema() {
  Scene scene;
  Json schema = schemaOf(fieldsOf(scene));
  schema["properties"]["version"] = versionSchema(kSceneFormatVersion);
  schema["properties"]["species"]["items"]["properties"]["options"] = treeSchema();
  return schema;
}

}  // namespace sylva
