#pragma once

#include "assets/tree_export.h"
#include "studio/tree/sketch.h"
#include "studio/tree/thumbnails.h"
#include "studio/view/orbit.h"

namespace sylva::studio {

class TreeTab final : public Tab {
 public:
  explicit TreeTab(Workshop& shop)
      : shop_(shop), forcedLevel_(shop.viewer.adapter().isCpu() ? 0 : -1), thumbnails_(shop) {}
  ~TreeTab() override { sketcher_.clear(); }

  void drawSidebar() override;
  void drawToolbar() override;
  void drawInspector() override;
  void workIn(const Viewport& view, float seconds) override;
  [[nodiscard]] std::vector<KeyHint> keys() const override;

  [[nodiscard]] std::string_view exportLabel() const override { return "Export"; }
  void askToExport() override;

  const std::string& recipe() override;
  Order order() override;
  void receive(std::shared_ptr<const Site> site, const std::string& recipe) override;
  Wish wish() override;

 private:
  Document& document() { return shop_.desk.document(Subject::Tree); }
  [[nodiscard]] Quality quality() const;
  [[nodiscard]] bool isBaked() const { return site_ && sitesRecipe_ == recipe_ && !sketchedSinceSite_; }
  void sketchAgain();

  void drawPresets();
  void drawSeeds();
  void drawLevels();
  void drawViewSettings();
  void drawExportSettings();
  void drawOverlays(const Viewport& view);

  Workshop& shop_;
  Orbit orbit_;
  bool wireframe_ = false;
  bool skeleton_ = false;
  bool capsule_ = false;
  bool figure_ = false;
  float wind_ = 0.4F;
  float sunElevation_ = 32;
  float sunBearing_ = 130;
  /// With no GPU, the tiers would show a coarse level from the start.
  int forcedLevel_;
  size_t sidebarPage_ = 0;
  size_t inspectorPage_ = 0;
  std::string filter_;
  int firstSeed_ = 1;
  ExportSettings exportSettings_;

  Document::Text seenText_;
  std::string recipe_;
  std::string sitesRecipe_;
  std::shared_ptr<const Site> site_;
  std::shared_ptr<const Sketch> sketch_;
  Document::Text sketchsText_;
  bool sketchedSinceSite_ = false;
  /// The next sketch is of another tree, which the camera is to frame.
  bool framesNextSketch_ = true;
  int seenOpenings_ = -1;
  float aspect_ = 1;
  int viewRows_ = 1;

  Thumbnails thumbnails_;
  Worker sketcher_;
};

}  // namespace sylva::studio
