// The forest's camera, and what is built of it. Its tools and its panels are in the files beside this.

#include "studio/forest/forest_tab.h"

#include <fmt/format.h>

#include "assets/files.h"
#include "assets/scene_loader.h"
#include "formats/picture.h"
#include "formats/png.h"
#include "studio/ui/keys.h"
#include "world/shots.h"
#include "world/terrain.h"

namespace sylva::studio {
namespace {

constexpr float kWalkingSpeed = 2.2F;
constexpr float kHurry = 3;

/// What of the environment and the settings a site is built with. The rest can change while it is drawn.
Json builtSettings(const Scene& scene) {
  const Environment& e = scene.environment;
  const ProbeSettings& p = e.probes;
  const Response& r = e.response;
  Json settings{p.layout,
                p.position.x,
                p.position.y,
                p.position.z,
                p.size.x,
                p.size.y,
                p.size.z,
                p.spacing,
                p.rays,
                p.bounces,
                r.glow.enabled ? r.glow.map : "",
                r.adjusted ? r.colourTable : "",
                scene.render.leafReach > 0};
  if (!e.sky.empty()) settings.push_back({e.sky, e.skyRotation, e.skyEnergy, e.sunEnergy, e.sunAngularDistance});
  return settings;
}

float axisOf(int less, int more) { return static_cast<float>(ui::isHeld(more)) - static_cast<float>(ui::isHeld(less)); }

}  // namespace

Quality ForestTab::quality() {
  if (shop_.quality != Quality::Auto) return shop_.quality;
  if (shop_.viewer.adapter().isCpu()) return Quality::Low;
  return scene().render.quality == Quality::Auto ? Quality::High : scene().render.quality;
}

const std::string& ForestTab::recipe() {
  if (seenText_ == document().text() && seenQuality_ == quality()) return recipe_;
  seenText_ = document().text();
  seenQuality_ = quality();
  Json built = document().json();
  for (const char* live : {"version", "environment", "render", "camera", "shots", "flight"}) built.erase(live);
  recipe_ = formatJson({shop_.desk.openings(Subject::Forest), seenQuality_, builtSettings(scene()), built});
  return recipe_;
}

Order ForestTab::order() {
  const auto read = [text = document().text(), source = document().source()](Warnings& warnings) {
    return readScene(*text, source, {}, warnings);
  };
  return {read, Subject::Forest, quality()};
}

void ForestTab::receive(std::shared_ptr<const Site> site, const std::string& recipe) {
  site_ = std::move(site);
  if (recipe == recipe_) marks_.clear();
  const int openings = shop_.desk.openings(Subject::Forest);
  if (std::exchange(seenOpenings_, openings) == openings) return;
  selected_.reset();
  Viewpoint first = site_->scene.camera;
  shop_.talk.attempt([&] { first = findShot(site_->scene, std::exchange(firstShot_, "")); });
  goTo(cameraOf(first, site_->world.ground));
}

Camera ForestTab::camera() const {
  constexpr float kTargetDistance = 20;
  Camera camera = lens_;
  camera.position = walker_.eye();
  camera.target = walker_.eye() + walker_.forward() * kTargetDistance;
  return camera;
}

void ForestTab::goTo(const Camera& camera) {
  constexpr float kHighestOnFoot = 3;
  lens_ = camera;
  walker_.place(camera.position, camera.target);
  if (camera.focus.farEnabled) focusDistance_ = camera.focus.farDistance;
  const vec3& eye = camera.position;
  if (!flightTime_) flying_ = flying_ || eye.y - heightAt(site_->world.ground, {eye.x, eye.z}) > kHighestOnFoot;
}

Json ForestTab::viewpointJson() const {
  const auto aboveGround = [this](const vec3& p) {
    return Json{rounded(p.x, 3), rounded(p.y - heightAt(site_->world.ground, {p.x, p.z}), 3), rounded(p.z, 3)};
  };
  Camera now = camera();
  Json keys{{"position", aboveGround(now.position)}, {"target", aboveGround(now.target)}, {"fov", rounded(now.fov, 1)}};
  if (now.exposure != 0) keys["exposure"] = rounded(now.exposure, 2);
  if (DepthOfField none; now.focus.isOn()) keys.update(whatDiffers(fieldsOf(now.focus), fieldsOf(none)));
  return keys;
}

Wish ForestTab::wish() {
  if (!site_) return {};
  // A scene that is still on trial has no say in how the old one looks.
  const Scene& shown = shop_.desk.openings(Subject::Forest) == seenOpenings_ ? scene() : site_->scene;
  Wish wish{
      .site = site_, .camera = camera(), .settings = shown.render, .view = view_, .environment = shown.environment};
  wish.camera.effects = shown.camera.effects;
  wish.settings.quality = site_->scene.render.quality;
  return wish;
}

void ForestTab::move(const Viewport& view, float seconds) {
  constexpr float kDegreesPerSecond = 90;
  const bool dragLooks = tool_ == Tool::Select || tool_ == Tool::Photo;
  const vec2 drag =
      view.dragWith(ImGuiMouseButton_Right) + (dragLooks ? view.dragWith(ImGuiMouseButton_Left) : vec2(0));
  const vec2 turn =
      drag * vec2(2, -2) * lens_.fov + vec2(axisOf(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), 0) * kDegreesPerSecond * seconds;
  const vec2 level(axisOf(GLFW_KEY_A, GLFW_KEY_D), axisOf(GLFW_KEY_S, GLFW_KEY_W) + axisOf(GLFW_KEY_DOWN, GLFW_KEY_UP));
  const float up = std::min(
      axisOf(GLFW_KEY_Q, GLFW_KEY_E) * (flying_ ? 1.0F : 0) + static_cast<float>(ui::isHeld(GLFW_KEY_SPACE)), 1.0F);
  const float speed = (flying_ ? flyingSpeed_ : kWalkingSpeed) * (ImGui::GetIO().KeyShift ? kHurry : 1);
  const vec3 pace = vec3(level.x, up, level.y) * (speed / std::max(glm::length(level), 1.0F));

  if (flightTime_) {
    const auto time = *flightTime_ += seconds;
    goTo(flightCamera(scene(), site_->world.ground, time));
    if (time > flightDuration(scene()) || pace != vec3(0) || turn != vec2(0) || ui::wasPressed(GLFW_KEY_ESCAPE))
      flightTime_.reset();
    return;
  }
  flying_ = flying_ != ui::wasPressed(GLFW_KEY_F);
  walker_.turn(turn);
  flying_ ? walker_.fly(*site_, pace, seconds) : walker_.walk(*site_, pace, seconds);
}

void ForestTab::workIn(const Viewport& view, float seconds) {
  for (int i = 0; i <= static_cast<int>(Tool::Photo); ++i) {
    if (ui::wasPressed(GLFW_KEY_1 + i)) tool_ = static_cast<Tool>(i);
  }
  if (!site_ || shop_.desk.openings(Subject::Forest) != seenOpenings_) return;
  move(view, seconds);
  useTool(view);
  if (tool_ == Tool::Photo) return;
  view.drawCaption(view.corner + vec2(10, view.size.y - 10), {0, 1},
                   fmt::format("x {:.1f}  z {:.1f}  ·  {} trees{}", walker_.eye().x, walker_.eye().z,
                               site_->world.treeCount, flying_ ? fmt::format("  ·  {:.3g} m/s", flyingSpeed_) : ""));
}

float ForestTab::aspect() const {
  const vec2 size(kStillSizes[stillSize_]);
  return tool_ == Tool::Photo ? size.x / size.y : 0;
}

std::vector<KeyHint> ForestTab::keys() const {
  constexpr std::array<std::array<KeyHint, 2>, 5> kOfTools{{
      {{{"Click", "Pick a tree"}, {"Wheel", "Flying speed"}}},
      {{{"Drag", "Plant"}, {"Wheel", "Radius"}}},
      {{{"Drag", "Remove"}, {"Wheel", "Radius"}}},
      {{{"Drag", "Move the sun"}, {"Wheel", "Flying speed"}}},
      {{{"Click", "Focus"}, {"Wheel", "Zoom"}}},
  }};
  const auto& ofTool = kOfTools[static_cast<size_t>(tool_)];
  return {{"W A S D", "Move"},
          {"Right drag", "Look"},
          {"Shift", "Hurry"},
          flying_ ? KeyHint{"Q E", "Down, up"} : KeyHint{"Space", "Jump"},
          {"F", flying_ ? "Walk" : "Fly"},
          {"1–5", "Tools"},
          ofTool[0],
          ofTool[1]};
}

void ForestTab::askToExport() {
  tool_ = Tool::Photo;
  const auto take = [&shop = shop_, size = kStillSizes[stillSize_]](const std::string& path) {
    checkWritable(path);
    shop.viewer.takeStill(size, [&shop, path](const Image<Rgba8>& still) {
      writeFile(path, extensionOf(path) == ".png" ? encodePng(still, PngChannels::Rgb) : encodeJpeg(still));
      shop.inbox.post([&shop, path] { shop.talk.tell(Notice::Kind::Done, "Saved " + path); });
    });
  };
  shop_.talk.fileRequest = {
      fmt::format("Take a still of {} × {}", kStillSizes[stillSize_].x, kStillSizes[stillSize_].y),
      "Save",
      {".png", ".jpg", ".jpeg"},
      true,
      shop_.desk.suggestFile(Subject::Forest, ".png"),
      take};
}

}  // namespace sylva::studio
