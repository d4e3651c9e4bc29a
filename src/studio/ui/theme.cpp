#include "studio/ui/theme.h"

#include <array>
#include <string_view>

namespace sylva::embedded {
extern const std::string_view interRegular;
extern const std::string_view interSemiBold;
}  // namespace sylva::embedded

namespace sylva::studio::ui {

ImFont* font(Face face) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)]; }

void applyTheme() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {kPadding, 12};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 5};
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = kRounding;
  style.PopupRounding = 7;
  style.ScrollbarSize = 10;
  style.DisabledAlpha = 0.4F;
  const auto paint = [&style](ImU32 with, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(with);
  };
  paint(kText, {ImGuiCol_Text});
  paint(kDim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(kPanel, {ImGuiCol_WindowBg});
  paint(colour(0x22272a), {ImGuiCol_PopupBg});
  paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
  paint(kControl, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
  paint(kHovered, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border,
                   ImGuiCol_ScrollbarGrab});
  paint(kChosen, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive,
                  ImGuiCol_ScrollbarGrabHovered});
  paint(withAlpha(kAccent, 90), {ImGuiCol_TextSelectedBg});
  paint(colour(0, 150), {ImGuiCol_ModalWindowDimBg});
}

void loadFonts(float scale) {
  // Latin, Greek, Cyrillic, punctuation, arrows and the minus sign.
  static constexpr std::array<ImWchar, 13> kLetters{0x20,   0x17f,  0x370,  0x45f,  0x2010, 0x2026, 0x2190,
                                                    0x2193, 0x2212, 0x2212, 0x1ea0, 0x1ef9, 0};
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  const auto add = [&](std::string_view file, float points) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()), points * scale,
                                   &config, kLetters.data());
  };
  add(embedded::interRegular, 16);
  add(embedded::interSemiBold, 16);
  add(embedded::interRegular, 14.5F);
  add(embedded::interSemiBold, 21);
  io.FontGlobalScale = 1 / scale;
}

}  // namespace sylva::studio::ui
