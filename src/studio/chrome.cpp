#include "studio/chrome.h"

#include "studio/ui/keys.h"
#include "studio/ui/widgets.h"

namespace sylva::studio {
namespace {

constexpr float kBarHeight = 48;
constexpr float kToolbarHeight = 48;
constexpr float kSidebarWidth = 260;
constexpr vec2 kInspectorWidths{296, 360};

bool command(std::string_view name, bool possible, bool keyed) {
  ImGui::SameLine(0, 2);
  ImGui::BeginDisabled(!possible);
  const bool pressed = ui::button(name, ui::Emphasis::Quiet);
  ImGui::EndDisabled();
  return possible && (pressed || keyed);
}

void drawCommands(Workshop& shop, Tab& tab) {
  Desk& desk = shop.desk;
  const bool shifted = ImGui::GetIO().KeyShift;
  if (command("Open…", true, ui::wasCommanded(GLFW_KEY_O))) {
    shop.talk.fileRequest = {"Open a tree or a scene",
                             "Open",
                             {".json", ".glb", ".gltf", ".png", ".hdr", ".exr", ".cube"},
                             false,
                             std::filesystem::path(desk.suggestFile(desk.front(), "")).remove_filename(),
                             [&desk](const std::string& path) { desk.open(path); }};
  }
  if (command("Save", true, ui::wasCommanded(GLFW_KEY_S) && !shifted)) desk.save(desk.front());
  if (command("Save as…", true, ui::wasCommanded(GLFW_KEY_S) && shifted)) desk.saveAs(desk.front());
  if (command("Undo", desk.document().canUndo(), ui::wasCommanded(GLFW_KEY_Z) && !shifted)) desk.undo();
  if (command("Redo", desk.document().canRedo(),
              ui::wasCommanded(GLFW_KEY_Y) || (ui::wasCommanded(GLFW_KEY_Z) && shifted)))
    desk.redo();
  if (ui::wasCommanded(GLFW_KEY_Q)) desk.askToClose();
  if (ui::wasPressed(GLFW_KEY_P)) shop.playing = !shop.playing;

  constexpr float kExportWidth = 112;
  const float end = ImGui::GetContentRegionMax().x - kExportWidth;
  const Document& document = desk.document();
  ImGui::SameLine(0, 22);
  ui::label(document.name(), ui::kText, ui::Face::Bold,
            std::clamp(end - ImGui::GetCursorPosX() - 90, 1.0F, ui::sizeOf(document.name(), ui::Face::Bold).x + 1));
  ui::tooltip(document.path());
  ImGui::SameLine();
  ui::label(document.isUnsaved() ? "Unsaved" : "", ui::kAmber, ui::Face::Small);
  ImGui::SameLine(end);
  if (ui::button(tab.exportLabel(), ui::Emphasis::Primary, kExportWidth) || ui::wasCommanded(GLFW_KEY_E))
    tab.askToExport();
}

/// Returns the subject that was picked.
std::optional<size_t> drawBar(Workshop& shop, Tab& tab, float width) {
  constexpr std::array<std::string_view, 2> kSubjects{"Tree", "Forest"};
  const ui::Panel panel("bar", {0, 0}, {width, kBarHeight - 1});
  ui::label("Sylva", ui::kAccent, ui::Face::Title, 70);
  ImGui::SameLine(0, 0);
  const std::optional<size_t> picked =
      ui::segments(kSubjects, static_cast<size_t>(shop.desk.front()), kSidebarWidth - 70 - 2 * ui::kPadding);
  ImGui::SameLine(0, 0);
  ImGui::Dummy({22, 0});
  drawCommands(shop, tab);
  return picked;
}

/// The picture keeps its height, so one of another shape is cropped or has bars at its sides.
void drawPicture(const Picture& picture, vec2 corner, vec2 size) {
  const vec2 half =
      vec2(static_cast<float>(picture.wish.size.x) / static_cast<float>(picture.wish.size.y), 1) * size.y / 2.0F;
  const vec2 middle = corner + size / 2.0F;
  ImGui::GetWindowDrawList()->AddImage(Gui::textureOf(Layer::View), middle - half, middle + half);
}

}  // namespace

void Chrome::drawKeys(const Tab& tab, bool playing, vec2 screen) {
  constexpr float kLine = 24;
  const ui::Panel panel("keys", {0, screen.y - keysHeight_ + 1}, {screen.x, keysHeight_});
  std::vector<KeyHint> hints = tab.keys();
  hints.insert(hints.end(), {{"P", playing ? "Pause" : "Play"}, {"Ctrl Z", "Undo"}, {"Ctrl S", "Save"}});
  const vec2 start = vec2(ImGui::GetWindowPos()) + vec2(ui::kPadding, 6);
  vec2 at = start;
  for (const KeyHint& hint : hints) {
    const float cap = std::round(ui::sizeOf(hint.keys, ui::Face::Small).x + 12);
    const float width = std::round(cap + ui::sizeOf(hint.does, ui::Face::Small).x + 20);
    if (at.x + width > screen.x && at.x > start.x) at = {start.x, at.y + kLine};
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + vec2(cap, 19), ui::kControl, 4);
    ui::drawText(at + vec2(6, 2), hint.keys, ui::kText, ui::Face::Small);
    ui::drawText(at + vec2(cap + 6, 2), hint.does, ui::kDim, ui::Face::Small);
    at.x += width;
  }
  keysHeight_ = at.y - start.y + kLine + 8;
}

vec4 Chrome::draw(Workshop& shop, Tab& tab, const std::string& status, float seconds) {
  const vec2 screen = ImGui::GetIO().DisplaySize;
  const float inspectorWidth = std::round(std::clamp(0.27F * screen.x, kInspectorWidths.x, kInspectorWidths.y));
  const float height = std::max(screen.y - kBarHeight - keysHeight_, 1.0F);
  const float middleWidth = std::max(screen.x - kSidebarWidth - inspectorWidth, 1.0F);
  const Subject subject = shop.desk.front();
  const std::optional<size_t> picked = drawBar(shop, tab, screen.x);
  {
    const ui::Panel panel("sidebar", {0, kBarHeight}, {kSidebarWidth - 1, height});
    tab.drawSidebar();
  }
  {
    const ui::Panel panel("toolbar", {kSidebarWidth, kBarHeight}, {middleWidth, kToolbarHeight}, {10, 12});
    tab.drawToolbar();
  }
  {
    const ui::Panel panel("inspector", {screen.x - inspectorWidth + 1, kBarHeight}, {inspectorWidth - 1, height});
    tab.drawInspector();
  }
  drawKeys(tab, shop.playing, screen);

  const vec2 room(middleWidth, std::max(height - kToolbarHeight, 1.0F));
  const float aspect = tab.aspect();
  const vec2 size =
      aspect > 0 ? glm::max(glm::floor(glm::min(room, vec2(room.y * aspect, room.x / aspect))), 1.0F) : room;
  const vec2 corner = glm::floor(vec2(kSidebarWidth, kBarHeight + kToolbarHeight) + (room - size) / 2.0F);
  const ui::Panel panel("picture", corner, size, vec2(0), 0);
  const bool pictured = shop.picture.wish.site && shop.picture.wish.subject == subject;
  if (pictured) drawPicture(shop.picture, corner, size);
  const Viewport view(pictured ? shop.picture.wish.camera : tab.wish().camera);
  if (subject == shop.desk.front()) tab.workIn(view, seconds);
  if (!status.empty()) {
    view.drawCaption(!pictured ? corner + size / 2.0F : corner + vec2(size.x - 10, 10),
                     !pictured ? vec2(0.5F) : vec2(1, 0), status + "…");
  }
  if (picked) shop.desk.bringToFront(static_cast<Subject>(*picked));
  return {corner, corner + size};
}

}  // namespace sylva::studio
