#include "studio/work/desk.h"

#include <gmock/gmock.h>

#include "assets/files.h"
#include "assets/scene_loader.h"
#include "assets/tree_files.h"
#include "json/tree_json.h"
#include "support/errors.h"
#include "support/scratch_folder.h"
#include "tree/presets.h"

namespace sylva::studio {
namespace {

using testing::HasSubstr;

class AtTheDesk : public testing::Test {
 protected:
  std::string file(const std::string& name) { return readFile(folder / name, kMaxJsonBytes); }

  void open(const std::string& name, const std::string& text) {
    writeFile(folder / name, text);
    desk->open(folder / name);
    desk->built();
  }

  void step(const Changes& changes) {
    desk->change(changes);
    desk->document().endGesture();
  }

  void answer(const std::string& label) {
    ASSERT_FALSE(talk.questions.empty());
    const auto& answers = talk.questions.front().answers;
    talk.answer(std::ranges::find(answers, label, &Question::Answer::label) - answers.begin());
  }

  std::string failure() {
    const auto found = std::ranges::find(talk.notices, Notice::Kind::Failure, &Notice::kind);
    return found == talk.notices.end() ? "" : found->text;
  }

  /// With no goodbye.
  void crashAndStartAgain() {
    desk.reset();
    talk = {};
    desk = std::make_unique<Desk>(talk, state.path());
  }

  Document& work() { return desk->document(); }

  test::ScratchFolder folder;
  test::ScratchFolder state;
  Talk talk;
  std::unique_ptr<Desk> desk = std::make_unique<Desk>(talk, state.path());
};

TEST_F(AtTheDesk, SavingKeepsCommentsAndUnknownKeys) {
  open("wood.json",
       "// Mine\r\n{\r\n  \"version\": 1,\r\n  \"level_id\": [7], // the game's\r\n  \"terrain\": {\"size\": "
       "64.0}\r\n}\r\n");
  step({{"terrain.seed", 4}});
  desk->save(Subject::Forest);
  EXPECT_EQ(file("wood.json"),
            "// Mine\r\n{\r\n  \"version\": 1,\r\n  \"level_id\": [7], // the game's\r\n  \"terrain\": {\"size\": "
            "64.0, \"seed\": 4}\r\n}\r\n");
  EXPECT_FALSE(work().isUnsaved());

  open("oak.json", R"({"branch": {"angle": [0, 40, 50, 60]}, "bark": {"maps": {"ao": 1}}, "fork": true})");
  step({{"branch.angle.2", 45}});
  desk->save(Subject::Tree);
  EXPECT_EQ(
      file("oak.json"),
      R"({"branch": {"angle": [0, 40, 45, 60]}, "bark": {"maps": {"ao": 1}}, "fork": true, "sylva": {"version": 1}})");
}

TEST_F(AtTheDesk, AGestureIsOneStepAndANewChangeEndsTheRedos) {
  const double first = work().tree().branch.length[0];
  for (const int length : {10, 11, 12}) desk->change({{"branch.length.0", length}});
  work().endGesture();
  step({{"seed", 99}});
  desk->undo();
  EXPECT_EQ(work().tree().branch.length[0], 12);
  desk->undo();
  EXPECT_EQ(work().tree().branch.length[0], first);
  EXPECT_FALSE(work().canUndo() || work().isUnsaved());
  desk->redo();
  EXPECT_EQ(work().tree().branch.length[0], 12);
  step({{"leaves.count", 3}});
  EXPECT_FALSE(work().canRedo());
}

TEST_F(AtTheDesk, AChangeThatCannotStandIsRefusedWithItsReason) {
  for (const auto& [path, value] :
       {std::pair<std::string, Json>("branch.levels", 9), {"branch.children.0", 1e9}, {"seed", "abc"}}) {
    step({{path, value}});
    EXPECT_THAT(failure(), HasSubstr(path));
    EXPECT_FALSE(work().isUnsaved() || work().canUndo());
  }
}

TEST_F(AtTheDesk, AListThatTheFileLeavesOutKeepsItsOtherElements) {
  open("wood.json", "{}");
  step({{"cover.1.density", 0.7}, {"species.0.options.leaves.size", 3}, {"species.0.seeds.3", 8}});
  const Scene& scene = work().scene();
  ASSERT_EQ(scene.cover.size(), 2) << failure();
  EXPECT_EQ(scene.cover[1].plant, CoverKind::Fern);
  EXPECT_EQ(scene.cover[1].density, 0.7F);
  EXPECT_EQ(scene.species[0].options.leaves.size, 3);
  EXPECT_THAT(scene.species[0].seeds, testing::ElementsAre(1, 2, 3, 8));
}

TEST_F(AtTheDesk, EveryListCanBeAddedToTwiceAndTakenFromAgain) {
  open("wood.json", "{}");
  int lists = 0;
  const std::function<void(const std::function<FieldTable()>&, const std::string&)> grow =
      [&](const auto& table, const std::string& prefix) {
        for (size_t i = 0; i < table().size(); ++i) {
          if (!std::holds_alternative<List>(table()[i].value)) continue;
          const auto list = [&] { return std::get<List>(table()[i].value); };
          const std::string path = prefix + table()[i].path;
          const size_t size = list().size();
          for (const size_t place : {size, size + 1})
            step({{fmt::format("{}.{}", path, place), elementFor(list(), "oak")}});
          ASSERT_EQ(list().size(), size + 2) << path << ": " << failure();
          grow([&] { return list().element(size); }, fmt::format("{}.{}.", path, size));
          step({{fmt::format("{}.{}", path, size + 1)}});
          ASSERT_EQ(list().size(), size + 1) << path << ": " << failure();
          ++lists;
        }
      };
  grow([&] { return fieldsOf(work().scene()); }, "");
  EXPECT_GT(lists, 25);
}

TEST_F(AtTheDesk, RenamingASpeciesRenamesItsUses) {
  open(
      "wood.json",
      R"({"species": [{"name": "oak"}], "stands": [{"mix": [{"species": "oak"}]}], "trees": [{"species": "oak"}, {}]})");
  step({{"species.0.name", "100% ##elm"}});
  EXPECT_EQ(failure(), "");
  EXPECT_EQ(work().scene().stands[0].mix[0].species, "100% ##elm");
  EXPECT_EQ(work().scene().trees[1].species, "100% ##elm");
}

TEST_F(AtTheDesk, SavedElsewhereItsPathsStillLeadToTheSameFilesEvenAfterAnUndo) {
  writeFile(folder / "a/elm.json", R"({"seed": 5})");
  open("a/wood.json", R"({"species": [{"tree": "elm.json"}], "environment": {"sky": "skies/noon.hdr"}})");
  step({{"terrain.seed", 2}});
  desk->saveAs(Subject::Forest);
  talk.chooseFile(folder / "b/copy");
  desk->undo();
  desk->save(Subject::Forest);
  Warnings warnings;
  const Scene scene = loadScene(folder / "b/copy.json", {}, warnings);
  EXPECT_EQ(scene.terrain.seed, 1);
  EXPECT_EQ(scene.species[0].options.seed, 5);
  EXPECT_EQ(std::filesystem::weakly_canonical(scene.environment.sky), folder / "a/skies/noon.hdr");
}

TEST_F(AtTheDesk, APresetNeverOverwritesTheFileThatWasOpen) {
  open("oak.json", R"({"seed": 5})");
  step({{"seed", 6}});
  work().becomeTree("Ash Small", presetOptions("Ash Small"));
  EXPECT_TRUE(work().isUnsaved());
  desk->save(Subject::Tree);
  EXPECT_TRUE(talk.fileRequest);
  EXPECT_EQ(file("oak.json"), R"({"seed": 5})");
  desk->undo();
  EXPECT_EQ(work().path(), folder / "oak.json");
  EXPECT_EQ(work().tree().seed, 6);
}

TEST_F(AtTheDesk, ClosingAsksAboutEachUnsavedDocument) {
  step({{"seed", 6}});
  open("wood.json", "{}");
  step({{"terrain.seed", 2}});
  desk->look();
  desk->askToClose();
  answer("Don't save");
  answer("Cancel");
  EXPECT_FALSE(desk->isClosed());
  EXPECT_GT(state.entryCount(), 0);

  desk->askToClose();
  answer("Save");
  writeFile(folder / "taken.json", "precious");
  talk.chooseFile(folder / "taken.json");
  answer("Choose another");
  talk.chooseFile(folder / "taken.json/under a file");
  EXPECT_THAT(failure(), HasSubstr("cannot write"));
  EXPECT_FALSE(desk->isClosed());
  talk.chooseFile(folder / "tree.json");
  answer("Save");
  EXPECT_TRUE(desk->isClosed());
  Warnings warnings;
  EXPECT_EQ(loadTree(folder / "tree.json", warnings).options.seed, 6);
  EXPECT_EQ(loadScene(folder / "wood.json", {}, warnings).terrain.seed, 2);
  EXPECT_EQ(file("taken.json"), "precious");
  EXPECT_EQ(state.entryCount(), 0);
}

TEST_F(AtTheDesk, AfterACrashTheWorkIsOfferedBackUntilItIsSavedOrDiscarded) {
  open("wood \xff.json", "{} // mine");
  step({{"terrain.seed", 2}});
  desk->look();
  Talk others;
  const Desk alongside(others, state.path());
  EXPECT_TRUE(others.questions.empty());

  crashAndStartAgain();
  answer("Later");
  crashAndStartAgain();
  answer("Restore");
  crashAndStartAgain();
  answer("Restore");
  EXPECT_EQ(work().scene().terrain.seed, 2);
  EXPECT_TRUE(work().isUnsaved());
  desk->look();
  desk->save(Subject::Forest);
  EXPECT_THAT(file("wood \xff.json"), testing::AllOf(HasSubstr("\"seed\": 2"), HasSubstr("// mine")));
  crashAndStartAgain();
  EXPECT_TRUE(talk.questions.empty());
}

TEST_F(AtTheDesk, AFileThatIsEditedElsewhereReloads) {
  open("wood.json", "{}");
  writeFile(folder / "wood.json", R"({"terrain": {"seed": 2}})");
  desk->look();
  EXPECT_EQ(work().scene().terrain.seed, 2);
  EXPECT_FALSE(work().isUnsaved());

  writeFile(folder / "wood.json", "{\n\"terrain\": {\"seed\": 3,}}");
  desk->look();
  EXPECT_THAT(failure(), HasSubstr("wood.json:2:"));
  EXPECT_EQ(work().scene().terrain.seed, 2);
  desk->save(Subject::Forest);
  answer("Cancel");
  EXPECT_THAT(file("wood.json"), HasSubstr("3,}"));

  step({{"terrain.seed", 4}});
  writeFile(folder / "wood.json", R"({"terrain": {"seed": 55}})");
  desk->look();
  EXPECT_EQ(work().scene().terrain.seed, 4);
  answer("Reload");
  EXPECT_EQ(work().scene().terrain.seed, 55);
}

TEST_F(AtTheDesk, ABadFileIsToldOfAndTheWorkStays) {
  step({{"seed", 6}});
  for (const auto& [name, text] : {std::pair("cut.json", "{\"seed\": "),
                                   {"package.json", R"({"name": "app"})"},
                                   {"list.json", "[]"},
                                   {"huge.json", R"({"branch": {"levels": 7}})"},
                                   {"model.glb", "nonsense"},
                                   {"notes.txt", "{}"}}) {
    talk.notices.clear();
    open(name, text);
    EXPECT_THAT(failure(), HasSubstr(name));
    EXPECT_FALSE(talk.isAsking());
  }
  writeFile(folder / "wood.json", R"({"terrain": {"heightmap": "gone.png"}})");
  desk->open(folder / "wood.json");
  desk->failedToBuild("gone.png: cannot read it");
  EXPECT_EQ(desk->front(), Subject::Tree);
  EXPECT_EQ(desk->document(Subject::Forest).name(), "valley");
  EXPECT_EQ(work().tree().seed, 6);
}

}  // namespace
}  // namespace sylva::studio
