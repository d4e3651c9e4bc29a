#pragma once

#include "studio/ui/gui.h"
#include "studio/ui/viewport.h"
#include "studio/view/viewer.h"
#include "studio/work/desk.h"

namespace sylva::studio {

/// What the tabs work with.
struct Workshop {
  Talk& talk;
  Desk& desk;
  Inbox& inbox;
  Viewer& viewer;
  Gui& gui;
  /// Writes files.
  Worker& scribe;
  /// The last that was drawn.
  const Picture& picture;
  /// `Auto` leaves the choice to the tab.
  Quality quality;
  /// The wind and the water stand still unless it plays.
  bool playing;
  float time = 0;
};

struct KeyHint {
  std::string_view keys;
  std::string_view does;
};

/// The work on one subject: its panels, its camera, and what it has built.
class Tab {
 public:
  virtual ~Tab() = default;

  /// Each fills the present panel.
  virtual void drawSidebar() = 0;
  virtual void drawToolbar() = 0;
  virtual void drawInspector() = 0;
  /// Moves the camera, uses the tool, and draws over the picture.
  virtual void workIn(const Viewport& view, float seconds) = 0;
  /// The picture's width over its height; 0 for any.
  [[nodiscard]] virtual float aspect() const { return 0; }
  [[nodiscard]] virtual std::vector<KeyHint> keys() const = 0;
  /// It moves with no input.
  [[nodiscard]] virtual bool isMoving() const { return false; }

  [[nodiscard]] virtual std::string_view exportLabel() const = 0;
  virtual void askToExport() = 0;

  /// Another site is needed whenever this changes.
  virtual const std::string& recipe() = 0;
  /// Its `read`, `subject` and `quality`.
  virtual Order order() = 0;
  /// It was built from that recipe.
  virtual void receive(std::shared_ptr<const Site> site, const std::string& recipe) = 0;
  /// All but its size and time.
  virtual Wish wish() = 0;
};

}  // namespace sylva::studio
