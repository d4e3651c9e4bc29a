#include <fmt/format.h>

#include "foliage/painter.h"
#include "json/tree_json.h"
#include "studio/tree/tree_tab.h"
#include "studio/ui/inspector.h"
#include "studio/ui/widgets.h"
#include "tree/presets.h"

namespace sylva::studio {
namespace {

constexpr int kSeedsOnAPage = 12;

/// A preset keeps the look and the season that are on the screen.
TreeOptions inLookOf(const TreeOptions& present, TreeOptions preset) {
  preset.production = preset.production || present.production;
  preset.style = present.style;
  preset.season = present.season;
  return preset;
}

std::string_view kindOf(const ModelLevel& level, std::span<const Material> materials) {
  std::string_view kind = "Mesh";
  for (const ModelPart& part : level.parts) {
    const Material& material = materials[part.material];
    if (material.surface == Surface::Impostor) return "Impostor";
    if (material.surface == Surface::Leaf) kind = material.atlasCells > 1 ? "Clusters" : "Cards";
  }
  return kind;
}

/// Over the last widget. All but the first end at their column's right.
void drawColumns(const std::array<std::string, 4>& cells, ImU32 colour) {
  constexpr std::array kEnds{0.0F, 0.56F, 0.79F, 1.0F};
  const vec2 low = vec2(ImGui::GetItemRectMin()) + vec2(8, 5);
  for (size_t i = 0; i < cells.size(); ++i) {
    const float left =
        i == 0 ? 0 : kEnds[i] * (ImGui::GetItemRectSize().x - 16) - ui::sizeOf(cells[i], ui::Face::Small).x;
    ui::drawText(low + vec2(left, 0), cells[i], colour, ui::Face::Small);
  }
}

}  // namespace

void TreeTab::drawSidebar() {
  constexpr std::array<std::string_view, 2> kPages{"Presets", "Seeds"};
  sidebarPage_ = ui::segments(kPages, sidebarPage_, ui::widthLeft()).value_or(sidebarPage_);
  ImGui::Dummy({0, 2});
  sidebarPage_ == 0 ? drawPresets() : drawSeeds();
}

void TreeTab::drawPresets() {
  const ui::Scroller scroller("presets");
  const TreeOptions present = document().tree();
  const std::string look =
      fmt::format("{} {} {}", present.production, static_cast<int>(present.style), static_cast<int>(present.season));
  const std::span<const std::string_view> names = presetNames();
  // Our own come first.
  const size_t ours = names.size() - ezTreePresetNames().size();
  for (size_t place = 0; place < names.size(); ++place) {
    const size_t preset = (place + names.size() - ours) % names.size();
    const auto options = [&] { return inLookOf(present, presetOptions(names[preset])); };
    if (place == ours) ui::heading("From Ez Tree");
    Thumbnails::nextCard(place < ours ? place : place - ours);
    if (!thumbnails_.card(kSeedsOnAPage + preset, names[preset], names[preset] == document().name(), look, options))
      continue;
    shop_.talk.attempt([&] { document().becomeTree(std::string(names[preset]), options()); });
    framesNextSketch_ = true;
  }
}

void TreeTab::drawSeeds() {
  const float half = (ui::widthLeft() - ImGui::GetStyle().ItemSpacing.x) / 2;
  ImGui::BeginDisabled(firstSeed_ == 1);
  if (ui::button("← Back", ui::Emphasis::Plain, half)) firstSeed_ -= kSeedsOnAPage;
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (ui::button("More →", ui::Emphasis::Plain, half)) firstSeed_ += kSeedsOnAPage;

  const ui::Scroller scroller("seeds");
  TreeOptions tree = document().treeToGrow();
  const double present = std::exchange(tree.seed, firstSeed_);
  const std::string key = writeTreeJson(tree);
  for (int place = 0; place < kSeedsOnAPage; ++place) {
    const int seed = firstSeed_ + place;
    tree.seed = seed;
    Thumbnails::nextCard(place);
    if (thumbnails_.card(place, fmt::format("Seed {}", seed), seed == present, key, [&] { return tree; }))
      shop_.desk.change({{"seed", seed}});
  }
}

void TreeTab::drawToolbar() {
  constexpr std::array<std::string_view, 3> kLooks{"Ez Tree", "Production", "LowPoly"};
  const TreeOptions& tree = document().tree();
  if (const auto look = ui::segments(kLooks, tree.style == TreeStyle::LowPoly ? 2 : tree.production ? 1 : 0)) {
    Changes changes{{"sylva.style", *look == 2 ? "lowpoly" : "realistic"}};
    if (*look < 2) changes.push_back({"sylva.production", *look == 1});
    shop_.desk.change(changes);
  }
  ImGui::SameLine();
  if (const auto season = ui::choice(kSeasonNames, static_cast<size_t>(tree.season), std::min(122.0F, ui::widthLeft())))
    shop_.desk.change({{"sylva.season", kSeasonNames[*season]}});
  ui::mark("season");

  const std::array toggles{std::pair("Wireframe", &wireframe_), std::pair("Skeleton", &skeleton_),
                           std::pair("Capsule", &capsule_), std::pair("Human", &figure_)};
  float width = 0;
  for (const auto& toggle : toggles) width += ui::sizeOf(toggle.first).x + 22;
  ImGui::SameLine();
  // They are also among the view's settings.
  if (ui::widthLeft() < width) return;
  ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - width);
  for (const auto& [name, on] : toggles) {
    ui::toggleButton(name, *on);
    ImGui::SameLine(0, 2);
  }
}

void TreeTab::drawInspector() {
  constexpr std::array<std::string_view, 3> kPages{"Options", "Levels", "View"};
  inspectorPage_ = ui::segments(kPages, inspectorPage_, ui::widthLeft()).value_or(inspectorPage_);
  ImGui::Dummy({0, 2});
  if (inspectorPage_ == 1) return drawLevels();
  if (inspectorPage_ == 2) return drawViewSettings();
  ui::liveTextBox(filter_, "Find an option", ui::widthLeft());
  ui::mark("find");
  const ui::Scroller scroller("options");
  shop_.desk.change(inspect(fieldsOf(document().tree()), "", filter_, nullptr));
}

void TreeTab::drawLevels() {
  if (!site_) return;
  const World& world = site_->world;
  const RenderOptions options{{viewRows_, viewRows_}, site_->scene.render};
  ImGui::BeginDisabled(!isBaked());
  if (ui::listLine("By distance", forcedLevel_ < 0)) forcedLevel_ = -1;
  ImGui::Dummy({ui::widthLeft(), ImGui::GetFrameHeight()});
  drawColumns({"Level", "Triangles", "Error", "From"}, ui::kDim);
  const std::vector<ModelLevel>& levels = world.models[0].levels;
  for (int i = 0; std::cmp_less(i, levels.size()); ++i) {
    const ui::Scope scope(i);
    const std::string_view kind = kindOf(levels[i], world.materials);
    const size_t triangles = levels[i].triangleCount();
    if (ui::listLine("", forcedLevel_ == i)) forcedLevel_ = forcedLevel_ == i ? -1 : i;
    ui::mark(fmt::format("level {}", i));
    // Three of an impostor's views are drawn.
    drawColumns({fmt::format("{}  {}", i, kind), std::to_string(kind == "Impostor" ? 6 : triangles),
                 fmt::format("{:.1f} cm", 100 * levels[i].error),
                 fmt::format("{:.0f} m", levels[i].error / options.errorPerMetre(Camera().fov))},
                ui::kText);
  }
  ImGui::EndDisabled();
  ImGui::Dummy({0, 4});
  ui::paragraph(
      fmt::format("Click a level to hold it. The distances are for {} rows and a lens of {}°, at this quality.",
                  viewRows_, Camera().fov));
  ImGui::Dummy({0, 4});
  if (ui::button("Bake to a .glb…", ui::Emphasis::Plain, ui::widthLeft())) askToExport();
}

void TreeTab::drawViewSettings() {
  ui::numberRow("Wind", wind_, {0, 2}, "0 is still air, and 1 a fresh breeze");
  ui::numberRow("Sun's height", sunElevation_, {2, 90, true}, "In degrees");
  ui::numberRow("Sun's bearing", sunBearing_, {0, 360, true}, "In degrees from north");
  ui::switchRow("Time runs", shop_.playing, "Without this, the wind stands still");
  ui::switchRow("Wireframe", wireframe_);
  ui::switchRow("Skeleton", skeleton_);
  ui::switchRow("Capsule", capsule_, "The trunk's, for collision");
  ui::switchRow("Human figure", figure_);
  ui::choiceRow("Quality", shop_.quality, kQualityNames);
  ImGui::Dummy({0, 4});
  ui::paragraph("These change what you see, and are not saved with the tree.");
}

void TreeTab::drawExportSettings() {
  std::vector<std::string> sizes;
  for (int size = kMinTextureSize; size <= kMaxTextureSize; size *= 2) sizes.push_back(std::to_string(size));
  const float width = ui::rowLabel("Texture size");
  if (const auto size = ui::menu(std::to_string(exportSettings_.textureSize), sizes, width))
    exportSettings_.textureSize = kMinTextureSize << *size;
  ui::mark("texture size");
  bool everyLevel = !exportSettings_.level;
  ui::switchRow("Every level", everyLevel, "Without this, the finest alone");
  exportSettings_.level = everyLevel ? std::nullopt : std::optional(0);
  ui::switchRow("Doubled cards", exportSettings_.doubledCards,
                "Two faces for each leaf card, so that both sides are lit alike");
}

}  // namespace sylva::studio
