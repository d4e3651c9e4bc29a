#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "studio/ui/imgui.h"

// Keys go by GLFW's numbers. None counts while text is being typed or a dialog is open.

namespace sylva::studio::ui {

inline bool keysAreFree() { return !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

inline bool isCommandHeld() { return ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper; }
inline bool isHeld(int key) { return keysAreFree() && !isCommandHeld() && ImGui::IsKeyDown(key); }
inline bool wasPressed(int key) { return keysAreFree() && !isCommandHeld() && ImGui::IsKeyPressed(key, false); }
/// With Ctrl, or on a Mac with Command.
inline bool wasCommanded(int key) { return keysAreFree() && isCommandHeld() && ImGui::IsKeyPressed(key, false); }

}  // namespace sylva::studio::ui
