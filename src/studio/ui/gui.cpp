#include "studio/ui/gui.h"

#include <bit>
#include <cstring>

#include "studio/ui/keys.h"
#include "studio/ui/theme.h"
#include "studio/ui/widgets.h"

namespace sylva::studio {
namespace {

void mapKeys(ImGuiIO& io) {
  constexpr std::array<std::pair<ImGuiKey, int>, 22> kKeys{{
      {ImGuiKey_Tab, GLFW_KEY_TAB},
      {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
      {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
      {ImGuiKey_UpArrow, GLFW_KEY_UP},
      {ImGuiKey_DownArrow, GLFW_KEY_DOWN},
      {ImGuiKey_PageUp, GLFW_KEY_PAGE_UP},
      {ImGuiKey_PageDown, GLFW_KEY_PAGE_DOWN},
      {ImGuiKey_Home, GLFW_KEY_HOME},
      {ImGuiKey_End, GLFW_KEY_END},
      {ImGuiKey_Insert, GLFW_KEY_INSERT},
      {ImGuiKey_Delete, GLFW_KEY_DELETE},
      {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
      {ImGuiKey_Space, GLFW_KEY_SPACE},
      {ImGuiKey_Enter, GLFW_KEY_ENTER},
      {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
      {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
      {ImGuiKey_A, GLFW_KEY_A},
      {ImGuiKey_C, GLFW_KEY_C},
      {ImGuiKey_V, GLFW_KEY_V},
      {ImGuiKey_X, GLFW_KEY_X},
      {ImGuiKey_Y, GLFW_KEY_Y},
      {ImGuiKey_Z, GLFW_KEY_Z},
  }};
  for (const auto& [theirs, ours] : kKeys) io.KeyMap[theirs] = ours;
}

bool isCommandKey(int key) {
  return key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL || key == GLFW_KEY_LEFT_SUPER ||
         key == GLFW_KEY_RIGHT_SUPER;
}

}  // namespace

Gui::Gui(Window& window, bool validate) : window_(window), screen_(window.system(), validate) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = io.LogFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.ConfigInputTextCursorBlink = false;
  io.ClipboardUserData = &window;
  io.GetClipboardTextFn = [](void* owner) { return static_cast<Window*>(owner)->clipboard(); };
  io.SetClipboardTextFn = [](void* owner, const char* text) { static_cast<Window*>(owner)->setClipboard(text); };
  mapKeys(io);
  ui::applyTheme();
}

Gui::~Gui() { ImGui::DestroyContext(); }

void Gui::setPicture(Layer layer, const Image<Rgba8>& picture) {
  screen_.setPicture(static_cast<size_t>(layer), picture);
  shown_.size = ivec2(0);
}

void* Gui::textureOf(Layer layer) { return std::bit_cast<void*>(layer); }

/// ImGui sees only the state at each frame. So a frame takes one press or release, and a slow one loses none.
void Gui::feedInputs() {
  using enum Input::Kind;
  ImGuiIO& io = ImGui::GetIO();
  bool moved = false;
  for (bool pressed = false; !window_.inputs.empty(); window_.inputs.pop_front()) {
    const Input& input = window_.inputs.front();
    if ((pressed && input.kind != Character) || (moved && input.kind != Move)) break;
    moved = input.kind == Move;
    pressed = pressed || input.kind == Button || input.kind == Key;
    if (input.kind == Move) io.MousePos = input.amount;
    if (input.kind == Wheel) io.MouseWheel += input.amount.y;
    if (input.kind == Button && input.code < ImGuiMouseButton_COUNT) io.MouseDown[input.code] = input.down;
    if (input.kind == Key) io.KeysDown[input.code] = input.down;
    // The S of Ctrl+S is no step back, even if Ctrl is let go first.
    if (input.kind == Key && !input.down && isCommandKey(input.code))
      std::fill(&io.KeysDown[GLFW_KEY_A], &io.KeysDown[GLFW_KEY_Z + 1], false);
    if (input.kind == Character) io.AddInputCharacter(input.code);
  }
  io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
  io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
  io.KeyAlt = io.KeysDown[GLFW_KEY_LEFT_ALT] || io.KeysDown[GLFW_KEY_RIGHT_ALT];
  io.KeySuper = io.KeysDown[GLFW_KEY_LEFT_SUPER] || io.KeysDown[GLFW_KEY_RIGHT_SUPER];
}

void Gui::begin(float seconds) {
  ImGuiIO& io = ImGui::GetIO();
  if (const float scale = window_.scale(); std::exchange(scale_, scale) != scale) {
    ui::loadFonts(scale);
    unsigned char* bytes = nullptr;
    ivec2 size(0);
    io.Fonts->GetTexDataAsRGBA32(&bytes, &size.x, &size.y);
    Image<Rgba8> atlas(size.x, size.y);
    std::memcpy(static_cast<void*>(atlas.pixels.data()), bytes, atlas.pixels.size() * sizeof(Rgba8));
    setPicture(Layer::Font, atlas);
  }
  pixels_ = glm::max(window_.pixels(), 1);
  io.DisplaySize = vec2(pixels_) / scale_;
  io.DisplayFramebufferScale = vec2(scale_);
  io.DeltaTime = std::max(seconds, 1e-4F);
  feedInputs();
  ui::landmarks().clear();
  ImGui::NewFrame();
}

void Gui::gatherSheet() {
  const ImDrawData& drawn = *ImGui::GetDrawData();
  sheet_.size = pixels_;
  sheet_.vertices.clear();
  sheet_.indices.clear();
  sheet_.batches.clear();
  for (const ImDrawList* list : std::span(drawn.CmdLists, drawn.CmdListsCount)) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImVec4& clip = command.ClipRect;
      sheet_.batches.push_back({ivec4(glm::round(vec4(clip.x, clip.y, clip.z, clip.w) * scale_)),
                                std::bit_cast<size_t>(command.TextureId),
                                static_cast<uint32_t>(sheet_.vertices.size() + command.VtxOffset),
                                static_cast<uint32_t>(sheet_.indices.size() + command.IdxOffset), command.ElemCount});
    }
    const vec2 toClip = 2.0F / vec2(drawn.DisplaySize);
    for (const ImDrawVert& vertex : list->VtxBuffer)
      sheet_.vertices.push_back({vec2(vertex.pos) * toClip - 1.0F, vertex.uv, vertex.col});
    sheet_.indices.insert(sheet_.indices.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
  }
}

void Gui::end() {
  const ImGuiMouseCursor cursor = ImGui::GetMouseCursor();
  window_.setPointer(cursor == ImGuiMouseCursor_TextInput   ? Pointer::Text
                     : cursor == ImGuiMouseCursor_Hand      ? Pointer::Hand
                     : cursor == ImGuiMouseCursor_ResizeAll ? Pointer::Cross
                                                            : Pointer::Arrow);
  ImGui::Render();
  gatherSheet();
  if (std::exchange(window_.wasUncovered, false)) shown_.size = ivec2(0);
  if (sheet_ != shown_ && screen_.show(sheet_)) std::swap(sheet_, shown_);
}

}  // namespace sylva::studio
