// The tree's camera, and what is built of it. Its panels are in tree_panels.cpp.

#include "studio/tree/tree_tab.h"

#include <fmt/format.h>

#include "assets/files.h"
#include "studio/tree/overlays.h"
#include "studio/ui/keys.h"
#include "studio/ui/theme.h"
#include "world/portrait.h"

namespace sylva::studio {

Quality TreeTab::quality() const {
  if (shop_.quality != Quality::Auto) return shop_.quality;
  return shop_.viewer.adapter().isCpu() ? Quality::Medium : Quality::High;
}

const std::string& TreeTab::recipe() {
  const int openings = shop_.desk.openings(Subject::Tree);
  const bool isAnother = std::exchange(seenOpenings_, openings) != openings;
  framesNextSketch_ = framesNextSketch_ || isAnother;
  if (isAnother || *seenText_ != *document().text()) sketchAgain();
  if (sketchsText_ == seenText_ && std::exchange(framesNextSketch_, false)) orbit_.frame(sketch_->extent, aspect_);
  recipe_ = fmt::format("tree {} {} {}", openings, static_cast<int>(quality()), *seenText_);
  return recipe_;
}

void TreeTab::sketchAgain() {
  seenText_ = document().text();
  sketchedSinceSite_ = true;
  sketcher_.clear();
  sketcher_.add([this, options = document().treeToGrow(), name = document().name(), text = seenText_] {
    std::shared_ptr<const Sketch> sketch;
    // The build meets the same failure, and tells of it.
    if (!failureOf([&] { sketch = std::make_shared<const Sketch>(options, name); }).empty()) return;
    shop_.inbox.post([this, sketch, text] {
      sketch_ = sketch;
      sketchsText_ = text;
    });
  });
}

Order TreeTab::order() {
  const auto read = [options = document().treeToGrow(), name = document().name(), elevation = sunElevation_,
                     bearing = sunBearing_](Warnings&) {
    Scene scene = portraitScene(options, 1, name);
    scene.environment.sunElevation = elevation;
    scene.environment.sunAzimuth = bearing;
    scene.environment.cloudCover = 0.1F;
    scene.environment.fogDensity = 0.00006F;
    scene.environment.response = Scene().environment.response;
    scene.environment.response.autoExposure = false;
    scene.environment.response.exposure = 0.7F;
    return scene;
  };
  return {read, Subject::Tree, quality()};
}

void TreeTab::receive(std::shared_ptr<const Site> site, const std::string& recipe) {
  site_ = std::move(site);
  sitesRecipe_ = recipe;
  sketchedSinceSite_ = recipe != recipe_;
}

Wish TreeTab::wish() {
  if (!site_) return {.camera = orbit_.camera()};
  Wish wish{.site = site_,
            .camera = orbit_.camera(),
            .settings = site_->scene.render,
            .environment = site_->scene.environment};
  wish.settings.forceLevel = forcedLevel_;
  // Lines do not sway.
  wish.environment.windStrength = wireframe_ || skeleton_ ? 0 : wind_;
  wish.environment.sunElevation = sunElevation_;
  wish.environment.sunAzimuth = sunBearing_;
  if (sketch_ && sketchedSinceSite_) wish.sketch = {sketch_, &sketch_->tree};
  return wish;
}

void TreeTab::workIn(const Viewport& view, float /*seconds*/) {
  aspect_ = view.size.x / view.size.y;
  viewRows_ = static_cast<int>(view.size.y * ImGui::GetIO().DisplayFramebufferScale.y);
  const vec2 drag = view.dragWith(ImGuiMouseButton_Left);
  const bool pans = ImGui::GetIO().KeyShift;
  orbit_.turn(pans ? vec2(0) : drag);
  orbit_.pan(view.dragWith(ImGuiMouseButton_Right) + view.dragWith(ImGuiMouseButton_Middle) + (pans ? drag : vec2(0)));
  orbit_.zoom(view.wheel());
  if (ui::wasPressed(GLFW_KEY_F) && sketch_) orbit_.frame(sketch_->extent, aspect_);
  if (ui::wasPressed(GLFW_KEY_N)) shop_.desk.change({{"seed", rounded(document().tree().seed + 1, 6)}});
  for (const auto& [key, overlay] : {std::pair(GLFW_KEY_W, &wireframe_),
                                     {GLFW_KEY_S, &skeleton_},
                                     {GLFW_KEY_C, &capsule_},
                                     {GLFW_KEY_H, &figure_}}) {
    *overlay = *overlay != ui::wasPressed(key);
  }
  if (sketch_) drawOverlays(view);
}

void TreeTab::drawOverlays(const Viewport& view) {
  if (wireframe_ || skeleton_)
    ImGui::GetWindowDrawList()->AddRectFilled(view.corner, view.corner + view.size, ui::withAlpha(ui::kBackdrop, 150));
  const std::vector<ModelLevel>& levels = (isBaked() ? site_->world.models[0] : sketch_->tree.model).levels;
  const ModelLevel& level = levels[std::clamp(forcedLevel_, 0, static_cast<int>(levels.size()) - 1)];
  if (wireframe_) drawWireframe(view, level, isBaked() ? site_->world.materials : sketch_->tree.materials);
  if (skeleton_) drawSkeleton(view, *sketch_);
  if (capsule_) drawCapsule(view, sketch_->tree.trunk);
  if (figure_) drawFigure(view, *sketch_);
  const vec3 size = sketch_->extent.high - sketch_->extent.low;
  view.drawCaption(view.corner + vec2(10, view.size.y - 10), {0, 1},
                   fmt::format("{:.1f} m tall  ·  {:.1f} m wide  ·  {} branches  ·  {} sprigs{}",
                               sketch_->extent.high.y, std::max(size.x, size.z), sketch_->branches, sketch_->leaves,
                               forcedLevel_ <= 0 ? "" : fmt::format("  ·  level {}", forcedLevel_)));
}

std::vector<KeyHint> TreeTab::keys() const {
  return {{"Drag", "Orbit"},  {"Right drag", "Pan"}, {"Wheel", "Zoom"}, {"F", "Frame"}, {"N", "Next seed"},
          {"W", "Wireframe"}, {"S", "Skeleton"},     {"C", "Capsule"},  {"H", "Human"}};
}

void TreeTab::askToExport() {
  const auto write = [this](const std::string& path) {
    checkWritable(path);
    const NamedTree tree{stemOf(document().path().empty() ? path : document().path()), document().treeToGrow()};
    shop_.scribe.add([&shop = shop_, tree, path, settings = exportSettings_, source = document().name()] {
      Warnings warnings;
      const std::string failure =
          failureOf([&] { writeTreeModel(prepareExport(tree, settings, source, warnings), path, embeddedImages()); });
      shop.inbox.post([&shop, path, failure, warnings] {
        shop.talk.warn(warnings);
        shop.talk.tell(failure.empty() ? Notice::Kind::Done : Notice::Kind::Failure,
                       failure.empty() ? "Exported " + path : failure);
      });
    });
  };
  shop_.talk.fileRequest = {"Bake and export",
                            "Export",
                            {".glb", ".gltf"},
                            true,
                            shop_.desk.suggestFile(Subject::Tree, ".glb"),
                            write,
                            [this] { drawExportSettings(); }};
}

}  // namespace sylva::studio
