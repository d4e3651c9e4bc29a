#pragma once

#include <array>
#include <filesystem>

#include "assets/recovery.h"
#include "studio/work/document.h"
#include "studio/work/talk.h"

namespace sylva::studio {

/// The tree and the forest that are open, and all that keeps their work from being lost. Nothing here throws: what goes
/// wrong is told.
class Desk {
 public:
  /// It offers back the work that dead processes left in `recoveryFolder`. Without `first`, a tree is in front.
  Desk(Talk& talk, const std::string& recoveryFolder, std::optional<Document> first = {});

  [[nodiscard]] Subject front() const { return front_; }
  void bringToFront(Subject subject) { front_ = subject; }
  Document& document(Subject subject) { return seatOf(subject).document; }
  Document& document() { return document(front_); }
  /// How many documents have been opened in that place, so that a camera knows when to start afresh.
  [[nodiscard]] int openings(Subject subject) const { return seats_[static_cast<size_t>(subject)].openings; }

  void change(const Changes& changes);
  void undo();
  void redo();

  /// A tree or a scene, or an image, a sky or a colour table for the one in front.
  void open(const std::string& nameOrPath);
  /// What was opened or reloaded is on trial until it has been built. If that fails, the work before it comes back.
  void built();
  void failedToBuild(const std::string& failure);

  /// Each does `then`, if it comes to saving.
  void save(Subject subject, const Job& then = {});
  void saveAs(Subject subject, const Job& then = {});
  /// A file beside the document, and named after it.
  std::string suggestFile(Subject subject, const std::string& ending);

  /// Reloads the front file if it was changed elsewhere, and keeps spare copies of unsaved work. Call it now and then.
  void look();
  void askToClose();
  [[nodiscard]] bool isClosed() const { return closed_; }

 private:
  struct Seat {
    Document document;
    SpareCopy spare;
    Document::Text spared;
    /// Of the file, when it was last looked at.
    std::pair<std::filesystem::file_time_type, uintmax_t> stamp;
    int openings = 0;
  };
  struct Trial {
    Document before;
    Subject front;
    int openings;
  };

  Seat& seatOf(Subject subject) { return seats_[static_cast<size_t>(subject)]; }
  void beginTrial(Subject subject);
  void seat(const Document& document);
  bool wear(const std::string& path);
  void write(Subject subject, const std::string& path, const Job& then);
  void whenSafeToLose(Subject subject, const Job& then);
  void offerBack(SpareCopy copy);
  void reloadIfChanged(Seat& seat);
  void keepSpare(Seat& seat);

  Talk& talk_;
  std::array<Seat, 2> seats_;
  Subject front_ = Subject::Tree;
  std::optional<Trial> trial_;
  bool closed_ = false;
};

}  // namespace sylva::studio
