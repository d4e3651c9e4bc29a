#include "studio/tree/thumbnails.h"

#include "assets/tree_files.h"
#include "studio/ui/widgets.h"

namespace sylva::studio {
namespace {

constexpr int kAcross = 8;
constexpr float kSide = 104;
constexpr float kInset = 4;
constexpr float kCaption = 20;

ivec2 cellOf(size_t slot) { return {slot % kAcross, slot / kAcross}; }

}  // namespace

void Thumbnails::request(size_t slot, const TreeOptions& options) {
  if (atlas_.pixels.empty()) {
    const int side = kAcross * static_cast<int>(kSide * ImGui::GetIO().DisplayFramebufferScale.x);
    atlas_ = {side, side, Rgba8(0)};
  }
  painter_.add([this, slot, options, number = ++slots_[slot].request, side = atlas_.width / kAcross] {
    if (number != slots_[slot].request) return;
    // A tree that cannot be drawn has a blank card, and tells why when it is chosen.
    Image<Rgba8> picture(side, side, Rgba8(0));
    failureOf([&] { picture = loadThumbnail(options, ivec2(side)); });
    shop_.inbox.post([this, slot, side, picture] {
      const ivec2 corner = cellOf(slot) * side;
      for (int y = 0; y < side; ++y) std::copy_n(&picture.at(0, y), side, &atlas_.at(corner.x, corner.y + y));
      slots_[slot].drawn = atlasHasChanged_ = true;
    });
  });
}

bool Thumbnails::card(size_t slot, std::string_view caption, bool chosen, const std::string& key,
                      const std::function<TreeOptions()>& options) {
  if (std::exchange(atlasHasChanged_, false)) shop_.gui.setPicture(Layer::Thumbnails, atlas_);
  const ui::Scope scope(slot);
  const bool pressed = ImGui::InvisibleButton("card", {kSide + 2 * kInset, kSide + kInset + kCaption});
  if (!ImGui::IsItemVisible()) return false;
  ui::mark(caption);
  if (!ImGui::IsAnyMouseDown() && std::exchange(slots_[slot].key, key) != key) request(slot, options());

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const vec2 low = ImGui::GetItemRectMin();
  const vec2 high = ImGui::GetItemRectMax();
  canvas.AddRectFilled(low, high, ImGui::IsItemHovered() ? ui::kHovered : ui::kControl, 7);
  if (chosen) canvas.AddRect(low + 0.5F, high - 0.5F, ui::kAccent, 7, 0, 1.5F);
  if (slots_[slot].drawn) {
    const vec2 cell(cellOf(slot));
    canvas.AddImage(Gui::textureOf(Layer::Thumbnails), low + kInset, low + kInset + kSide, cell / float{kAcross},
                    (cell + 1.0F) / float{kAcross});
  }
  const float width = std::min(ui::sizeOf(caption, ui::Face::Small).x, kSide);
  ui::drawText({(low.x + high.x - width) / 2, high.y - kCaption + 1}, caption, chosen ? ui::kAccent : ui::kText,
               ui::Face::Small, kSide);
  return pressed;
}

void Thumbnails::nextCard(size_t place) {
  if (place % 2 == 1) ImGui::SameLine();
}

}  // namespace sylva::studio
