#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "formats/scene_json.h"
#include "studio/subject.h"
#include "studio/work/change.h"

namespace sylva::studio {

/// A tree or a scene that is being edited. It is the text of its file, so saving keeps every comment and unknown key,
/// and what is shown is always what that text reads as. Whatever throws has changed nothing.
class Document {
 public:
  using Text = std::shared_ptr<const std::string>;

  /// A preset, a built-in scene, a JSON file of either kind, or a tree's glTF.
  static Document open(const std::string& nameOrPath, Warnings& warnings);
  /// A tree that is in no file.
  static Document ofTree(const std::string& name, const TreeOptions& options);
  /// The unsaved work that `keepsake` gave.
  static Document recover(std::string_view keepsake, const std::string& source);
  [[nodiscard]] std::string keepsake() const;

  [[nodiscard]] Subject subject() const { return subject_; }
  [[nodiscard]] const std::string& name() const { return now_.file->name; }
  /// Empty until it is saved.
  [[nodiscard]] const std::string& path() const { return now_.file->path; }
  /// It is another pointer after each change.
  [[nodiscard]] const Text& text() const { return now_.text; }
  [[nodiscard]] const Json& json() const { return json_; }
  /// What its file held when it was last read or written.
  [[nodiscard]] const std::string& savedText() const { return now_.file->saved; }
  [[nodiscard]] bool isUnsaved() const { return *now_.text != savedText(); }

  /// These are for reading, by way of field tables. Their paths are as the text has them, and a scene's files are not
  /// read.
  TreeOptions& tree() { return tree_; }
  Scene& scene() { return scene_; }
  /// With paths that start from the working folder.
  [[nodiscard]] TreeOptions treeToGrow() const;
  /// What the text's paths are beside, and what messages about it begin with.
  [[nodiscard]] std::string source() const;
  /// How the text would name a file.
  [[nodiscard]] std::string pathTo(const std::string& file) const;

  /// All changes until the gesture ends are one step.
  void change(const Changes& changes);
  void endGesture() { inGesture_ = false; }
  /// Each is a step of its own. The first leaves the file behind; the second takes what the file now holds.
  void becomeTree(const std::string& name, const TreeOptions& options);
  void reload(std::string text, Warnings& warnings);

  [[nodiscard]] bool canUndo() const { return !past_.empty(); }
  [[nodiscard]] bool canRedo() const { return !future_.empty(); }
  void undo() { step(past_, future_); }
  void redo() { step(future_, past_); }

  /// In one step. Paths in the text are made to start from there.
  void saveAs(const std::string& path);

 private:
  struct File {
    std::string name;
    std::string path;
    std::string saved;
  };
  struct Version {
    Text text;
    std::shared_ptr<File> file;
    /// The path that its file had when the text was written.
    std::string writtenFor;
  };

  Document(Subject subject, File file, std::string text, Warnings& warnings);
  void show(Version version, Warnings& warnings);
  void advance(Version version, Warnings& warnings);
  void step(std::vector<Version>& from, std::vector<Version>& to);
  [[nodiscard]] std::string sourceAt(const std::string& path) const;
  [[nodiscard]] std::string textAt(const Version& version, const std::string& path) const;
  void writeOutListsOf(const std::string& path, std::string& text);
  void renameSpecies(const Change& change, std::string& text);

  Subject subject_;
  Version now_;
  std::vector<Version> past_;
  std::vector<Version> future_;
  bool inGesture_ = false;
  Json json_;
  TreeOptions tree_;
  Scene scene_;
  /// Species' files are not read again for each change.
  std::map<std::string, FoundTree> foundTrees_;
};

}  // namespace sylva::studio
