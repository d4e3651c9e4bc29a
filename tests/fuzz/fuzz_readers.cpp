// libFuzzer's entry to each reader that we wrote. SYLVA_READER names one; see scripts/fuzz.
// A reader may return or throw an `Error`. Anything else is a find.

#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>

#include "formats/cube.h"
#include "formats/gltf_prop.h"
#include "formats/gltf_tree.h"
#include "formats/heightmap.h"
#include "formats/radiance_picture.h"
#include "formats/scene_json.h"
#include "formats/tree_list.h"
#include "json/json_text.h"
#include "json/tree_json.h"
#include "tree/generator.h"

namespace sylva {
namespace {

using Reader = void (*)(std::string_view bytes, Warnings& warnings);

void readTree(std::string_view bytes, Warnings& warnings) {
  constexpr size_t kMostRings = 3000;
  const TreeOptions options = readTreeJson(bytes, "tree.json", warnings);
  const Census census = takeCensus(options, "tree.json");
  if (census.rings + census.leaves > kMostRings) return;
  TreeGenerator generator;
  generator.grow(options, "tree.json", warnings);
  if (generator.barkTriangleCount({}) < 20 * kMostRings) std::ignore = generator.mesh();
}

void readScene(std::string_view bytes, Warnings& warnings) {
  readSceneJson(bytes, "scene.json", {}, [](const std::string&) { return FoundTree(); }, warnings);
}

/// The studio's edits must leave a file that still parses.
void editText(std::string_view bytes, Warnings& /*warnings*/) {
  if (!parseJson(bytes, "scene.json").is_object()) return;
  std::string text(bytes);
  setInText(text, "environment.sun_elevation", 30);
  eraseFromText(text, "version");
  try {
    parseJson(text, "edited.json");
  } catch (const Error&) {
    std::abort();
  }
}

GltfContainer containerOf(std::string_view bytes) {
  return bytes.starts_with("glTF") ? GltfContainer::Binary : GltfContainer::Text;
}

void readStoredTree(std::string_view bytes, Warnings& warnings) {
  const GltfContents file = readGltf(bytes, containerOf(bytes), "tree.glb");
  readTreeGltf(file, "tree.glb", warnings);
  readOwnTextures(file, "tree.glb");
  readTreeModel(file, "tree.glb");
}

void readProp(std::string_view bytes, Warnings& warnings) {
  const auto nothingBeside = [](const std::string& path) -> std::string { throw Error("{}: no such file", path); };
  readPropGltf(bytes, containerOf(bytes) == GltfContainer::Binary ? "prop.glb" : "prop.gltf", 8, nothingBeside,
               warnings);
}

Reader chosenReader() {
  const std::map<std::string_view, Reader> readers{
      {"tree", readTree},
      {"scene", readScene},
      {"edits", editText},
      {"csv", [](std::string_view bytes, Warnings& warnings) { readTreeList(bytes, "trees.csv", warnings); }},
      {"list", [](std::string_view bytes, Warnings& warnings) { readTreeList(bytes, "trees.json", warnings); }},
      {"cube", [](std::string_view bytes, Warnings&) { readCube(bytes, "grade.cube"); }},
      {"raw", [](std::string_view bytes, Warnings& warnings) { readHeightmap(bytes, "land.raw", {}, warnings); }},
      {"hdr",
       [](std::string_view bytes, Warnings&) {
         if (bytes.starts_with("#?")) decodeRadiance(bytes, "sky.hdr");
       }},
      {"glb", readStoredTree},
      {"prop", readProp}};
  const char* name = std::getenv("SYLVA_READER");
  return readers.at(name ? name : "");
}

}  // namespace
}  // namespace sylva

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  static const sylva::Reader kReader = sylva::chosenReader();
  sylva::Warnings warnings;
  try {
    kReader({bytes, size}, warnings);
  } catch (const sylva::Error&) {
    return 0;
  }
  return 0;
}
