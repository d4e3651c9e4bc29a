#include "studio/work/desk.h"

#include <algorithm>

#include "assets/files.h"
#include "assets/scene_loader.h"
#include "tree/presets.h"

namespace sylva::studio {
namespace {

using enum Notice::Kind;

Document firstTree() {
  TreeOptions options = presetOptions("Oak Field");
  options.production = true;
  return Document::ofTree("Oak Field", options);
}

Document firstForest() {
  Warnings none;
  return Document::open(std::string(builtInScenes()[0].name), none);
}

/// None if it cannot be read, as while another program replaces it.
std::optional<std::string> textOnDisk(const std::string& path) {
  std::optional<std::string> text;
  failureOf([&] { text = readFile(path, kMaxJsonBytes); });
  return text;
}

/// The key that takes such a file; empty for none.
std::string_view keyThatWears(const std::string& path, Subject subject) {
  const std::string extension = extensionOf(path);
  if (subject == Subject::Tree)
    return isFolder(path) ? "sylva.barkFolder" : extension == ".png" ? "sylva.leafImage" : "";
  if (extension == ".hdr" || extension == ".exr") return "environment.sky";
  return extension == ".cube" ? "environment.adjustment_color_correction" : "";
}

}  // namespace

Desk::Desk(Talk& talk, const std::string& recoveryFolder, std::optional<Document> first)
    : talk_(talk), seats_{{{firstTree(), SpareCopy(recoveryFolder)}, {firstForest(), SpareCopy(recoveryFolder)}}} {
  if (first) {
    front_ = first->subject();
    document() = std::move(*first);
  }
  talk_.attempt([&] {
    for (SpareCopy& copy : SpareCopy::claimAbandoned(recoveryFolder)) offerBack(std::move(copy));
  });
}

void Desk::offerBack(SpareCopy copy) {
  const auto spare = std::make_shared<SpareCopy>(std::move(copy));
  std::optional<Document> work;
  const std::string failure =
      failureOf([&] { work = Document::recover(readFile(spare->path(), 3 * kMaxJsonBytes), spare->path()); });
  const Question::Answer discard{"Discard", [spare] { spare->discard(); }};
  if (!work) {
    const std::string detail = fmt::format("{}\nIts text is in {}.", failure, spare->path());
    return talk_.questions.push_back({"Unsaved work cannot be restored", detail, {{"Keep"}, discard, {"Later"}}});
  }
  const auto restore = [this, spare, work = *work] {
    whenSafeToLose(work.subject(), [this, spare, work] {
      Seat& place = seatOf(front_ = work.subject());
      place.spare.discard();
      place = {work, std::move(*spare), work.text(), {}, place.openings + 1};
      trial_.reset();
    });
  };
  talk_.questions.push_back({"Restore your unsaved work?",
                             fmt::format("Sylva stopped before {} was saved.", work->source()),
                             {{"Restore", restore}, discard, {"Later"}}});
}

void Desk::change(const Changes& changes) {
  if (!changes.empty() && talk_.attempt([&] { document().change(changes); })) talk_.forgetFailure();
}

void Desk::undo() {
  if (talk_.attempt([&] { document().undo(); })) talk_.forgetFailure();
}

void Desk::redo() {
  if (talk_.attempt([&] { document().redo(); })) talk_.forgetFailure();
}

void Desk::beginTrial(Subject subject) {
  if (!trial_ || trial_->before.subject() != subject) trial_ = {document(subject), front_, openings(subject)};
  talk_.forgetFailure();
}

void Desk::built() {
  if (trial_ && trial_->before.subject() == front_) trial_.reset();
}

void Desk::failedToBuild(const std::string& failure) {
  talk_.tell(Failure, failure);
  if (!trial_ || trial_->before.subject() != front_) return;
  auto failed = std::move(*trial_);
  trial_.reset();
  document() = std::move(failed.before);
  seatOf(front_).openings = failed.openings;
  front_ = failed.front;
}

void Desk::seat(const Document& opened) {
  beginTrial(opened.subject());
  Seat& place = seatOf(front_ = opened.subject());
  place.document = opened;
  place.stamp = {};
  ++place.openings;
}

bool Desk::wear(const std::string& path) {
  const std::string_view key = keyThatWears(path, front_);
  if (key.empty()) return false;
  beginTrial(front_);
  const Document::Text before = document().text();
  document().change({{std::string(key), document().pathTo(path)}});
  if (document().text() == before) trial_.reset();
  return true;
}

void Desk::open(const std::string& nameOrPath) {
  talk_.attempt([&] {
    if (wear(nameOrPath)) return;
    constexpr std::array<std::string_view, 4> kOpened{"", ".json", ".glb", ".gltf"};
    if (std::ranges::find(kOpened, extensionOf(nameOrPath)) == kOpened.end()) {
      throw Error(
          "{}: the studio opens .json, .glb and .gltf. A tree also takes a .png of leaves or a folder of bark, and "
          "a forest an .hdr or .exr sky or a .cube",
          nameOrPath);
    }
    Warnings warnings;
    const Subject subject = Document::open(nameOrPath, warnings).subject();
    whenSafeToLose(subject, [this, nameOrPath] {
      // It is read again, since the work that was just saved may be this very file.
      Warnings told;
      seat(Document::open(nameOrPath, told));
      talk_.warn(told);
    });
  });
}

std::string Desk::suggestFile(Subject subject, const std::string& ending) {
  const Document& work = document(subject);
  std::filesystem::path path =
      work.path().empty() ? std::filesystem::absolute(work.name() + ".json").string() : work.path();
  return path.replace_extension().string() + ending;
}

void Desk::write(Subject subject, const std::string& path, const Job& then) {
  document(subject).saveAs(path);
  keepSpare(seatOf(subject));
  talk_.forgetFailure();
  talk_.tell(Done, "Saved " + path);
  if (then) then();
}

void Desk::save(Subject subject, const Job& then) {
  const std::string path = document(subject).path();
  if (path.empty()) return saveAs(subject, then);
  const Job overwrite = [=, this] { write(subject, path, then); };
  if (const auto there = textOnDisk(path); !there || *there == document(subject).savedText()) {
    talk_.attempt(overwrite);
    return;
  }
  talk_.questions.push_front(
      {"The file has changed",
       path + " was changed elsewhere, and saving would replace those changes.",
       {{"Save as…", [=, this] { saveAs(subject, then); }}, {"Replace", overwrite}, {"Cancel"}}});
}

void Desk::saveAs(Subject subject, const Job& then) {
  talk_.fileRequest = {subject == Subject::Tree ? "Save the tree" : "Save the scene",
                       "Save",
                       {".json"},
                       true,
                       suggestFile(subject, ".json"),
                       [=, this](const std::string& path) { write(subject, path, then); }};
}

void Desk::whenSafeToLose(Subject subject, const Job& then) {
  if (!document(subject).isUnsaved()) return then();
  talk_.questions.push_front({"Save your changes?",
                              document(subject).name() + " has changes that are not saved.",
                              {{"Save", [=, this] { save(subject, then); }}, {"Don't save", then}, {"Cancel"}}});
}

void Desk::askToClose() {
  if (talk_.isAsking()) return;
  whenSafeToLose(Subject::Tree, [this] {
    whenSafeToLose(Subject::Forest, [this] {
      for (Seat& seat : seats_) seat.spare.discard();
      closed_ = true;
    });
  });
}

void Desk::reloadIfChanged(Seat& seat) {
  Document& work = seat.document;
  std::error_code gone;
  const std::pair stamp{std::filesystem::last_write_time(work.path(), gone),
                        std::filesystem::file_size(work.path(), gone)};
  if (gone || std::exchange(seat.stamp, stamp) == stamp) return;
  const std::optional<std::string> text = textOnDisk(work.path());
  if (!text || *text == work.savedText()) return;
  const Job reload = [this, &work, text = *text] {
    Document reloaded = work;
    Warnings warnings;
    reloaded.reload(text, warnings);
    beginTrial(work.subject());
    work = std::move(reloaded);
    talk_.tell(Done, "Reloaded " + work.name());
    talk_.warn(warnings);
  };
  if (!work.isUnsaved()) {
    talk_.attempt(reload);
  } else if (talk_.attempt([&] { parseJson(*text, work.name()); })) {
    talk_.questions.push_back({"The file has changed",
                               work.name() + " was changed elsewhere, and has unsaved changes here.",
                               {{"Reload", reload}, {"Keep mine"}}});
  }
}

void Desk::keepSpare(Seat& seat) {
  if (!seat.document.isUnsaved()) {
    seat.spare.discard();
    seat.spared.reset();
  } else if (std::exchange(seat.spared, seat.document.text()) != seat.document.text()) {
    const std::string failure = failureOf([&] { seat.spare.write(seat.document.keepsake()); });
    if (!failure.empty()) talk_.tell(Warning, "A crash would lose unsaved work: " + failure);
  }
}

void Desk::look() {
  if (closed_) return;
  if (!talk_.isAsking()) reloadIfChanged(seatOf(front_));
  for (Seat& seat : seats_) keepSpare(seat);
}

}  // namespace sylva::studio
