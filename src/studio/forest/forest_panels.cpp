#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "studio/forest/forest_tab.h"
#include "studio/forest/sun_dial.h"
#include "studio/ui/inspector.h"
#include "studio/ui/widgets.h"
#include "world/shots.h"
#include "world/trunks.h"

namespace sylva::studio {
namespace {

List listOf(Scene& scene, std::string_view path) {
  const FieldTable fields = fieldsOf(scene);
  return std::get<List>(std::ranges::find(fields, path, &Field::path)->value);
}

void drawPassTimes(const Picture& picture) {
  const double whole = std::transform_reduce(picture.times.begin(), picture.times.end(), 0.0, std::plus(),
                                             [](const gpu::PassTime& pass) { return pass.milliseconds; });
  ui::heading(fmt::format("{:.2f} ms at {} × {}", whole, picture.image.width, picture.image.height));
  for (const gpu::PassTime& pass : picture.times) {
    ImGui::Dummy({ui::widthLeft(), 15});
    const vec2 low = ImGui::GetItemRectMin();
    const vec2 size = ImGui::GetItemRectSize();
    const std::string time = fmt::format("{:.2f}", pass.milliseconds);
    ImGui::GetWindowDrawList()->AddRectFilled(low, low + size * vec2(pass.milliseconds / std::max(whole, 1e-9), 1),
                                              ui::withAlpha(ui::kAccent, 70), 3);
    ui::drawText(low + vec2(4, 0), pass.name, ui::kText, ui::Face::Small);
    ui::drawText(low + vec2(size.x - ui::sizeOf(time, ui::Face::Small).x - 2, 0), time, ui::kDim, ui::Face::Small);
  }
}

}  // namespace

void ForestTab::drawToolbar() {
  constexpr std::array<std::string_view, 5> kTools{"Select", "Plant", "Remove", "Sun", "Photo"};
  constexpr std::array<std::string_view, 2> kGaits{"Walk", "Fly"};
  constexpr float kGaitsWidth = 104;
  if (const auto tool = ui::segments(kTools, static_cast<size_t>(tool_))) tool_ = static_cast<Tool>(*tool);
  ImGui::SameLine();
  if (ui::widthLeft() < kGaitsWidth) return;
  ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - kGaitsWidth);
  if (const auto gait = ui::segments(kGaits, flying_ ? 1 : 0, kGaitsWidth)) flying_ = *gait == 1;
}

void ForestTab::drawSidebar() {
  const ui::Scroller scroller("forest");
  const Environment& environment = scene().environment;
  if (const auto sun = sunDial({environment.sunAzimuth, environment.sunElevation}, walker_.bearing())) setSun(*sun);
  ImGui::BeginDisabled(!site_);
  drawToolSettings();
  drawFlight();
  drawShots();
  ImGui::EndDisabled();
}

void ForestTab::drawSpeciesMenu(float width) {
  std::vector<std::string> names(scene().species.size());
  std::ranges::transform(scene().species, names.begin(), &Species::name);
  species_ = std::min(species_, std::max<size_t>(names.size(), 1) - 1);
  species_ = ui::menu(names.empty() ? "" : names[species_], names, width).value_or(species_);
  ui::mark("species");
}

void ForestTab::drawToolSettings() {
  if (tool_ == Tool::Plant || tool_ == Tool::Remove) {
    ui::heading("Brush");
    ui::numberRow("Radius", brush_.radius, {0.5, Trunks::kWidest}, "In metres. The smallest plants one tree");
    if (tool_ == Tool::Remove) return;
    ui::numberRow("Density", brush_.density, {20, 3000, true}, "Trees a hectare");
    drawSpeciesMenu(ui::rowLabel("Species"));
  }
  if (tool_ != Tool::Photo) return;
  ui::heading("Photo");
  ui::numberRow("Lens", lens_.fov, {8, 110, true}, "The vertical field of view, in degrees");
  ui::numberRow("Exposure", lens_.exposure, {-3, 3}, "In stops");
  if (bool blurs = lens_.focus.isOn(); ui::switchRow("Blur", blurs, "Click in the picture to focus there")) {
    focusAt(focusDistance_);
    lens_.focus.nearEnabled = lens_.focus.farEnabled = blurs;
  }
  if (ui::numberRow("Focus", focusDistance_, {0.1, std::max(40.0F, focusDistance_)}, "In metres"))
    focusAt(focusDistance_);
  ui::numberRow("Amount", lens_.focus.amount, {0, 0.5});
  std::vector<std::string> sizes(kStillSizes.size());
  std::ranges::transform(kStillSizes, sizes.begin(), [](ivec2 size) { return fmt::format("{} × {}", size.x, size.y); });
  const float width = ui::rowLabel("Size");
  stillSize_ = ui::menu(sizes[stillSize_], sizes, width).value_or(stillSize_);
  ui::mark("still size");
}

void ForestTab::drawShots() {
  ui::heading("Shots");
  if (ui::button("Save this view", ui::Emphasis::Plain, ui::widthLeft())) {
    Json shot{{"name", freshName(listOf(scene(), "shots"), "shot")}};
    shot.update(viewpointJson());
    shop_.desk.change({{fmt::format("shots.{}", scene().shots.size()), shot}});
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});
  for (const Shot& shot : scene().shots) {
    if (!ui::listLine(shot.name)) continue;
    flightTime_.reset();
    goTo(cameraOf(findShot(scene(), shot.name), site_->world.ground));
  }
  ImGui::PopStyleVar();
}

void ForestTab::drawFlight() {
  constexpr float kMetresPerSecond = 4;
  constexpr float kLeastSeconds = 2;
  const std::vector<FlightKey>& keys = scene().flight.keys;
  ui::heading(keys.empty() ? "Flight" : fmt::format("Flight: {} keys, {:.0f} s", keys.size(), flightDuration(scene())));
  const float half = (ui::widthLeft() - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (ui::button("Add a key", ui::Emphasis::Plain, half)) {
    const float gone =
        keys.empty() ? 0 : glm::distance(cameraOf(keys.back().view, site_->world.ground).position, walker_.eye());
    Json key{
        {"time", rounded(keys.empty() ? 0 : keys.back().time + std::max(gone / kMetresPerSecond, kLeastSeconds), 1)}};
    key.update(viewpointJson());
    shop_.desk.change({{fmt::format("flight.keys.{}", keys.size()), key}});
  }
  ui::tooltip("Ends the flight at this view");
  ImGui::SameLine();
  ImGui::BeginDisabled(scene().flight.keys.size() < 2);
  if (ui::button(flightTime_ ? "Stop" : "Play", ui::Emphasis::Plain, half))
    flightTime_ = flightTime_ ? std::nullopt : std::optional(0.0F);
  ImGui::EndDisabled();
}

void ForestTab::drawInspector() {
  constexpr std::array<std::string_view, 3> kPages{"Scene", "Species", "Render"};
  if (const auto page = ui::segments(kPages, static_cast<size_t>(page_), ui::widthLeft()))
    page_ = static_cast<Page>(*page);
  ImGui::Dummy({0, 2});
  if (page_ == Page::Render) return drawRenderSettings();
  ui::liveTextBox(filter_, "Find a setting", ui::widthLeft());
  ui::mark("find");
  if (page_ == Page::Species) return drawSpecies();
  const ui::Scroller scroller("scene");
  shop_.desk.change(inspect(fieldsOf(scene()), "", filter_, &scene()));
}

void ForestTab::drawSpecies() {
  drawSpeciesMenu(ui::widthLeft());
  if (scene().species.empty()) return ui::paragraph("The scene has no species. Add one under Scene.");
  const ui::Scroller scroller("species");
  const std::string prefix = fmt::format("species.{}.", species_);
  Changes changes = inspect(listOf(scene(), "species").element(species_), prefix, filter_, &scene());
  ImGui::Separator();
  if (Species& species = scene().species[species_]; species.stored) {
    ui::paragraph("This tree is placed as it was exported, so it has no options here.");
  } else {
    std::ranges::move(inspect(fieldsOf(species.options), prefix + "options.", filter_, &scene()),
                      std::back_inserter(changes));
  }
  shop_.desk.change(changes);
}

void ForestTab::drawRenderSettings() {
  const ui::Scroller scroller("render");
  ui::choiceRow("Quality", shop_.quality, kQualityNames);
  ui::choiceRow("Shows", view_, kDebugViewNames);
  ui::switchRow("Time runs", shop_.playing, "Without this, the wind and the water stand still");
  ui::paragraph(shop_.viewer.adapter().name);
  drawPassTimes(shop_.picture);
}

}  // namespace sylva::studio
