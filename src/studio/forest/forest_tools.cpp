#include <algorithm>

#include "studio/forest/forest_tab.h"
#include "studio/ui/widgets.h"
#include "world/terrain.h"
#include "world/trunks.h"

namespace sylva::studio {
namespace {

void drawThirds(const Viewport& view) {
  for (const float share : {1.0F / 3, 2.0F / 3}) {
    for (const vec2 along : {vec2(1, 0), vec2(0, 1)}) {
      const vec2 from = glm::floor(view.corner + view.size * (1.0F - along) * share);
      ImGui::GetWindowDrawList()->AddLine(from, from + view.size * along, ui::colour(0xffffff, 45));
    }
  }
}

}  // namespace

void ForestTab::drawRing(const Viewport& view, vec2 place, float radius, ImU32 colour) const {
  constexpr int kSteps = 40;
  const auto pointOf = [&](int step) {
    const vec2 at = place + radius * vec2(std::cos(2 * kPi * step / kSteps), std::sin(2 * kPi * step / kSteps));
    return vec3(at.x, heightAt(site_->world.ground, at), at.y);
  };
  for (int step = 0; step < kSteps; ++step) view.drawLine(pointOf(step), pointOf(step + 1), colour, 2);
}

void ForestTab::useTool(const Viewport& view) {
  constexpr float kSunDegreesPerHeight = 90;
  const float factor = std::exp2(0.25F * view.wheel());
  if (tool_ == Tool::Plant || tool_ == Tool::Remove) {
    brush_.radius = ui::toHundredths(std::clamp(brush_.radius * factor, 0.5F, Trunks::kWidest));
    paint(view);
  } else if (tool_ == Tool::Photo) {
    if (factor != 1) lens_.fov = std::round(std::clamp(lens_.fov / std::sqrt(factor), 8.0F, 110.0F));
    const vec3 ray = view.rayAt(ImGui::GetMousePos());
    const auto sight = view.clicked ? site_->look(view.camera.position, ray) : std::nullopt;
    if (sight) focusAt(sight->range * -glm::dot(ray, view.axes[2]));
    drawThirds(view);
  } else {
    flyingSpeed_ = std::clamp(flyingSpeed_ * factor, 0.5F, 120.0F);
  }
  if (tool_ == Tool::Select) select(view);
  if (const vec2 drag = view.dragWith(ImGuiMouseButton_Left); tool_ == Tool::Sun && drag != vec2(0)) {
    setSun(vec2(scene().environment.sunAzimuth, scene().environment.sunElevation) +
           drag * vec2(2, -1) * kSunDegreesPerHeight);
  }
  for (const Mark& mark : marks_)
    drawRing(view, mark.place, mark.radius, mark.planted ? ui::kAccent : ui::withAlpha(ui::kRed, 140));
}

void ForestTab::select(const Viewport& view) {
  if (view.clicked) {
    selected_.reset();
    const auto sight = site_->look(view.camera.position, view.rayAt(ImGui::GetMousePos()));
    if (sight && sight->tree) {
      const std::vector<Species>& all = scene().species;
      const std::string name = site_->speciesOf(*sight->tree);
      const size_t found = std::ranges::find(all, name, &Species::name) - all.begin();
      if (found == all.size()) {
        return shop_.talk.tell(Notice::Kind::Warning,
                               fmt::format("To edit \"{}\", add it to the scene's species", name));
      }
      const vec3& foot = site_->world.instances[*sight->tree].position;
      selected_ = {foot.x, foot.z};
      species_ = found;
      page_ = Page::Species;
    }
  }
  if (selected_) drawRing(view, *selected_, 1.2F, ui::kAmber);
}

void ForestTab::paint(const Viewport& view) {
  if (!view.isPressed()) lastDab_.reset();
  const auto ground =
      view.hovered ? site_->groundAlong(view.camera.position, view.rayAt(ImGui::GetMousePos())) : std::nullopt;
  if (!ground) return;
  const bool plants = tool_ == Tool::Plant;
  const vec2 place(ground->x, ground->z);
  ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  drawRing(view, place, brush_.radius, plants ? ui::kAccent : ui::kRed);
  if (!view.isPressed() || (lastDab_ && glm::distance(*lastDab_, place) < brush_.radius / 2)) return;
  lastDab_ = place;
  if (plants && scene().species.empty())
    return shop_.talk.tell(Notice::Kind::Warning, "Add a species to the scene first");

  const size_t before = scene().trees.size();
  const Document::Text text = document().text();
  shop_.desk.change(plants
                        ? brush_.plant(*site_, scene(), scene().species[std::min(species_, scene().species.size() - 1)],
                                       place, random_)
                        : brush_.remove(*site_, scene(), place));
  if (!plants && text != document().text()) marks_.push_back({place, brush_.radius, false});
  for (size_t i = before; i < scene().trees.size(); ++i) marks_.push_back({scene().trees[i].position, 0.4F, true});
}

void ForestTab::focusAt(float distance) {
  focusDistance_ = ui::toHundredths(std::clamp(distance, 0.1F, 2000.0F));
  const auto share = [this](float of) { return ui::toHundredths(of * focusDistance_); };
  lens_.focus = {true, share(1.15F), share(2), true, share(0.85F), share(0.55F), lens_.focus.amount};
}

void ForestTab::setSun(vec2 bearingAndElevation) {
  shop_.desk.change({{"environment.sun_azimuth", rounded(glm::mod(bearingAndElevation.x, 360.0F), 1)},
                     {"environment.sun_elevation", rounded(std::clamp(bearingAndElevation.y, -6.0F, 90.0F), 1)}});
  if (!scene().environment.sky.empty())
    shop_.talk.tell(Notice::Kind::Warning, "The sun is the panorama's; turn it with the sky's rotation");
}

}  // namespace sylva::studio
