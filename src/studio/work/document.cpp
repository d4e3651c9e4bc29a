#include "studio/work/document.h"

#include <algorithm>
#include <filesystem>

#include "assets/files.h"
#include "assets/scene_loader.h"
#include "assets/tree_files.h"
#include "formats/paths.h"
#include "json/json_text.h"
#include "json/tree_json.h"
#include "tree/census.h"
#include "tree/presets.h"

namespace sylva::studio {
namespace {

constexpr size_t kMostSteps = 1000;
constexpr int kKeepsakeVersion = 1;

Document::Text share(std::string text) { return std::make_shared<const std::string>(std::move(text)); }

std::string fileNameOf(const std::string& path) { return std::filesystem::path(path).filename(); }

std::string dotted(std::string pointer) {
  std::ranges::replace(pointer, '/', '.');
  return pointer.substr(1);
}

bool hasKeyOf(const Json& json, const FieldTable& table) {
  return std::ranges::any_of(table, [&](const Field& f) { return json.contains(f.path.substr(0, f.path.find('.'))); });
}

Subject subjectOf(const Json& json, const std::string& path) {
  TreeOptions tree;
  Scene scene;
  if (json.contains("branch") || json.contains("leaves")) return Subject::Tree;
  if (json.is_object() &&
      (json.size() <= json.count("version") + json.count("$schema") || hasKeyOf(json, fieldsOf(scene))))
    return Subject::Forest;
  if (hasKeyOf(json, fieldsOf(tree))) return Subject::Tree;
  throw Error("{}: it has none of the keys of a tree or of a scene", path);
}

/// The paths of every use of a species, whether the file spells it out or leaves it to a default.
void findUses(const FieldTable& fields, const std::string& prefix, const std::string& name,
              std::vector<std::string>& uses) {
  for (const Field& field : fields) {
    if (const auto* list = std::get_if<List>(&field.value)) {
      for (size_t i = 0; i < list->size(); ++i)
        findUses(list->element(i), fmt::format("{}{}.{}.", prefix, field.path, i), name, uses);
    } else if (field.path == "species" && *std::get<std::string*>(field.value) == name) {
      uses.push_back(prefix + field.path);
    }
  }
}

}  // namespace

Document::Document(Subject subject, File file, std::string text, Warnings& warnings) : subject_(subject) {
  std::string path = file.path;
  show({share(std::move(text)), std::make_shared<File>(std::move(file)), std::move(path)}, warnings);
}

Document Document::open(const std::string& nameOrPath, Warnings& warnings) {
  std::vector<std::string_view> names(presetNames().begin(), presetNames().end());
  for (const BuiltInScene& scene : builtInScenes()) {
    const std::string text(scene.text);
    if (scene.name == nameOrPath) return {Subject::Forest, {nameOrPath, "", text}, text, warnings};
    names.push_back(scene.name);
  }
  if (!namesFile(nameOrPath)) {
    if (const auto preset = findPresetName(nameOrPath)) return ofTree(std::string(*preset), presetOptions(*preset));
    if (std::error_code none; !std::filesystem::exists(nameOrPath, none)) {
      throw Error("\"{}\" is not a file, a preset or a built-in scene; {}", nameOrPath, suggestName(nameOrPath, names));
    }
  }
  const std::string path = std::filesystem::absolute(nameOrPath);
  if (gltfContainerOf(path)) return ofTree(stemOf(path), loadTree(path, warnings).options);
  const std::string text = readFile(path, kMaxJsonBytes);
  return {subjectOf(parseJson(text, nameOrPath), nameOrPath), {fileNameOf(path), path, text}, text, warnings};
}

Document Document::ofTree(const std::string& name, const TreeOptions& options) {
  const std::string text = writeTreeJson(options);
  Warnings none;
  return {Subject::Tree, {name, "", text}, text, none};
}

std::string Document::keepsake() const {
  // A path need not be UTF-8, so it is kept out of the JSON.
  const Json head{{"version", kKeepsakeVersion},
                  {"tree", subject_ == Subject::Tree},
                  {"name", name()},
                  {"path_bytes", path().size()},
                  {"saved_bytes", savedText().size()}};
  return head.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n' + path() + savedText() + *text();
}

Document Document::recover(std::string_view keepsake, const std::string& source) {
  const auto take = [&keepsake](size_t bytes) {
    std::string taken(keepsake.substr(0, bytes));
    keepsake.remove_prefix(taken.size());
    return taken;
  };
  const Json head = parseJson(take(keepsake.find('\n') + 1), source);
  if (head.value("version", 0) != kKeepsakeVersion) throw Error("{}: another version of Sylva kept it", source);
  File file{head.at("name"), take(head.at("path_bytes")), take(head.at("saved_bytes"))};
  Warnings toldBefore;
  return {head.at("tree") ? Subject::Tree : Subject::Forest, std::move(file), std::string(keepsake), toldBefore};
}

std::string Document::sourceAt(const std::string& path) const {
  return subject_ == Subject::Tree && !path.empty() ? linkTarget(path) : path;
}

std::string Document::source() const { return path().empty() ? name() : sourceAt(path()); }

std::string Document::pathTo(const std::string& file) const {
  return path().empty() ? std::filesystem::absolute(file).string() : pathSeenFrom(source(), file);
}

TreeOptions Document::treeToGrow() const { return withImagesBeside(source(), tree_); }

std::string Document::textAt(const Version& version, const std::string& path) const {
  std::string text = *version.text;
  if (version.writtenFor == path) return text;
  const Json json = parseJson(text, version.file->name);
  const std::vector<std::string> keys = subject_ == Subject::Forest
                                            ? keysOfFiles(json)
                                            : std::vector<std::string>{"/sylva/barkFolder", "/sylva/leafImage"};
  for (const std::string& key : keys) {
    const std::string old = json.value(Json::json_pointer(key), "");
    // The paths that the studio gives to work with no file are absolute only for want of a folder.
    if (old.empty() || (old.starts_with('/') && !version.writtenFor.empty())) continue;
    const std::string moved = pathSeenFrom(sourceAt(path), pathBeside(sourceAt(version.writtenFor), old));
    if (moved != old) setInText(text, dotted(key), namesFile(moved) ? moved : "./" + moved);
  }
  return text;
}

void Document::show(Version version, Warnings& warnings) {
  const File& file = *version.file;
  if (version.writtenFor != file.path) version = {share(textAt(version, file.path)), version.file, file.path};
  Json json = parseJson(*version.text, file.name);
  if (subject_ == Subject::Tree) {
    TreeOptions tree;
    overlayTreeJson(tree, json, file.name, warnings);
    takeCensus(tree, file.name);
    tree_ = std::move(tree);
  } else {
    const auto find = [&](const std::string& tree) {
      const std::string path = namesFile(tree) ? pathBeside(file.path, tree) : tree;
      const auto known = foundTrees_.find(path);
      return known != foundTrees_.end() ? known->second : foundTrees_[path] = findTree(path, warnings);
    };
    // A name has no folder, so paths stay as they are written.
    Scene scene = readSceneJson(*version.text, file.name, {}, find, warnings);
    for (size_t i = 0; i < scene.species.size(); ++i) {
      if (!scene.species[i].stored) takeCensus(scene.species[i].options, sourceOfSpecies(scene, i));
    }
    scene_ = std::move(scene);
  }
  json_ = std::move(json);
  now_ = std::move(version);
}

void Document::advance(Version version, Warnings& warnings) {
  Version before = now_;
  show(std::move(version), warnings);
  future_.clear();
  if (inGesture_) return;
  if (past_.size() == kMostSteps) past_.erase(past_.begin());
  past_.push_back(std::move(before));
}

/// A list that the file leaves out has elements all the same, which a change to one of them must not lose.
void Document::writeOutListsOf(const std::string& path, std::string& text) {
  Json::json_pointer at;
  std::optional<Json> whole;
  for (size_t start = 0, dot = 0; (dot = path.find('.', start)) != std::string::npos; start = dot + 1) {
    at /= path.substr(start, dot - start);
    if (std::isdigit(static_cast<unsigned char>(path[dot + 1])) == 0 || json_.contains(at)) continue;
    if (!whole) whole = writeFields(subject_ == Subject::Tree ? fieldsOf(tree_) : fieldsOf(scene_));
    if (!whole->contains(at) || !whole->at(at).is_array()) continue;
    setInText(text, path.substr(0, dot), whole->at(at));
    json_ = parseJson(text, name());
  }
}

void Document::renameSpecies(const Change& change, std::string& text) {
  for (size_t i = 0; change.value && change.path.ends_with(".name") && i < scene_.species.size(); ++i) {
    if (change.path != fmt::format("species.{}.name", i)) continue;
    std::vector<std::string> uses;
    findUses(fieldsOf(scene_), "", scene_.species[i].name, uses);
    for (const std::string& use : uses) setInText(text, use, *change.value);
  }
}

void Document::change(const Changes& changes) {
  std::string text = *now_.text;
  try {
    for (const Change& change : changes) {
      writeOutListsOf(change.path, text);
      if (subject_ == Subject::Forest) renameSpecies(change, text);
      change.value ? setInText(text, change.path, *change.value) : eraseFromText(text, change.path);
    }
    if (text == *now_.text) return;
    if (subject_ == Subject::Tree) setInText(text, "sylva.version", kTreeFormatVersion);
    if (subject_ == Subject::Forest) setInText(text, "version", kSceneFormatVersion);
    Warnings toldAlready;
    advance({share(std::move(text)), now_.file, path()}, toldAlready);
    inGesture_ = true;
  } catch (const Error&) {
    json_ = parseJson(*now_.text, name());
    throw;
  }
}

void Document::becomeTree(const std::string& name, const TreeOptions& options) {
  std::string text = writeTreeJson(options);
  // Unsaved work is now only an undo away, so closing must still ask.
  auto file = std::make_shared<File>(File{name, "", isUnsaved() ? "" : text});
  Warnings none;
  endGesture();
  advance({share(std::move(text)), std::move(file), ""}, none);
}

void Document::reload(std::string text, Warnings& warnings) {
  endGesture();
  foundTrees_.clear();
  advance({share(text), now_.file, path()}, warnings);
  now_.file->saved = std::move(text);
}

void Document::step(std::vector<Version>& from, std::vector<Version>& to) {
  if (from.empty()) return;
  endGesture();
  Version before = now_;
  Warnings toldAlready;
  show(from.back(), toldAlready);
  from.pop_back();
  to.push_back(std::move(before));
}

void Document::saveAs(const std::string& path) {
  const std::string whole = std::filesystem::absolute(path);
  std::string text = textAt(now_, whole);
  writeFile(whole, text);
  *now_.file = {fileNameOf(whole), whole, text};
  endGesture();
  if (now_.writtenFor == whole) return;
  Warnings toldAlready;
  show({share(std::move(text)), now_.file, whole}, toldAlready);
}

}  // namespace sylva::studio
