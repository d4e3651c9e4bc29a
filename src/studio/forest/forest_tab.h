#pragma once

#include "studio/tab.h"
#include "studio/view/walker.h"
#include "studio/work/brush.h"

namespace sylva::studio {

class ForestTab final : public Tab {
 public:
  /// It starts at that shot, or with none at the scene's camera.
  ForestTab(Workshop& shop, std::string shot) : shop_(shop), firstShot_(std::move(shot)) {}

  void drawSidebar() override;
  void drawToolbar() override;
  void drawInspector() override;
  void workIn(const Viewport& view, float seconds) override;
  [[nodiscard]] float aspect() const override;
  [[nodiscard]] std::vector<KeyHint> keys() const override;
  [[nodiscard]] bool isMoving() const override { return flightTime_ || (!flying_ && walker_.isFalling()); }

  [[nodiscard]] std::string_view exportLabel() const override { return "Take a still"; }
  void askToExport() override;

  const std::string& recipe() override;
  Order order() override;
  void receive(std::shared_ptr<const Site> site, const std::string& recipe) override;
  Wish wish() override;

 private:
  enum class Tool { Select, Plant, Remove, Sun, Photo };
  enum class Page { Scene, Species, Render };

  /// A touch of the brush that the site does not show yet.
  struct Mark {
    vec2 place;
    float radius;
    bool planted;
  };

  static constexpr std::array<ivec2, 7> kStillSizes{
      {{1920, 1080}, {2560, 1440}, {3840, 2160}, {7680, 4320}, {2048, 2048}, {1440, 2160}, {640, 360}}};

  Document& document() { return shop_.desk.document(Subject::Forest); }
  Scene& scene() { return document().scene(); }
  Quality quality();

  [[nodiscard]] Camera camera() const;
  void goTo(const Camera& camera);
  /// The keys that give the camera as a shot or a key of the flight.
  [[nodiscard]] Json viewpointJson() const;
  void move(const Viewport& view, float seconds);

  void useTool(const Viewport& view);
  void select(const Viewport& view);
  void paint(const Viewport& view);
  void focusAt(float distance);
  void setSun(vec2 bearingAndElevation);
  void drawRing(const Viewport& view, vec2 place, float radius, ImU32 colour) const;

  void drawToolSettings();
  void drawShots();
  void drawFlight();
  void drawSpeciesMenu(float width);
  void drawSpecies();
  void drawRenderSettings();

  Workshop& shop_;
  std::string firstShot_;
  Walker walker_;
  /// All of the camera but its place.
  Camera lens_;
  float focusDistance_ = 5;
  bool flying_ = false;
  float flyingSpeed_ = 8;
  std::optional<float> flightTime_;

  Tool tool_ = Tool::Select;
  Brush brush_;
  Random random_{1};
  std::optional<vec2> lastDab_;
  std::vector<Mark> marks_;
  size_t species_ = 0;
  std::optional<vec2> selected_;
  size_t stillSize_ = 1;
  Page page_ = Page::Scene;
  DebugView view_ = DebugView::Final;
  std::string filter_;

  Document::Text seenText_;
  Quality seenQuality_ = Quality::Auto;
  std::string recipe_;
  std::shared_ptr<const Site> site_;
  int seenOpenings_ = -1;
};

}  // namespace sylva::studio
