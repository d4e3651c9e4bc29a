#include "studio/ui/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>

#include <algorithm>
#include <cctype>
#include <cstring>

#include "core/error.h"

/// One of GLFW's functions, from the library that is loaded at run time.
#define GLFW(name) reinterpret_cast<decltype(&glfw##name)>(dlsym(library(), "glfw" #name))

namespace sylva::studio {
namespace {

constexpr ivec2 kSmallest{900, 560};
constexpr const char* kOrRender = "To draw with no window, use `sylva render`";

void* library() {
#ifdef __APPLE__
  static void* const loaded = dlopen("libglfw.3.dylib", RTLD_NOW);
#else
  static void* const loaded = dlopen("libglfw.so.3", RTLD_NOW);
#endif
  return loaded;
}

[[noreturn]] void refuse(const char* what) {
  const char* reason = nullptr;
  GLFW(GetError)(&reason);
  const std::string message =
      fmt::format("{} ({}). {}", what, reason == nullptr ? "no reason is given" : reason, kOrRender);
  GLFW(Terminate)();
  throw Error("{}", message);
}

Window& ownerOf(GLFWwindow* handle) { return *static_cast<Window*>(GLFW(GetWindowUserPointer)(handle)); }

ivec2 fitToScreen(ivec2 size) {
  GLFWmonitor* monitor = GLFW(GetPrimaryMonitor)();
  ivec2 room(0);
  vec2 scale(1);
  if (monitor == nullptr) return size;
  GLFW(GetMonitorWorkarea)(monitor, nullptr, nullptr, &room.x, &room.y);
  GLFW(GetMonitorContentScale)(monitor, &scale.x, &scale.y);
  return room.x > 0 ? glm::min(size, ivec2(vec2(room) / scale)) : size;
}

}  // namespace

Window::Window(ivec2 size) {
  if (library() == nullptr) {
    throw Error("the studio needs a display and GLFW (on Debian and Ubuntu: apt install libglfw3): {}. {}", dlerror(),
                kOrRender);
  }
  if (GLFW(Init)() != GLFW_TRUE) refuse("the studio needs a display, and there is none");
  uint32_t count = 0;
  const char** extensions = GLFW(GetRequiredInstanceExtensions)(&count);
  if (extensions == nullptr) {
    GLFW(Terminate)();
    throw Error("no Vulkan driver can draw in a window; {}", gpu::kInstallVulkan);
  }
  GLFW(WindowHint)(GLFW_CLIENT_API, GLFW_NO_API);
  GLFW(WindowHint)(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  GLFW(WindowHintString)(GLFW_X11_CLASS_NAME, "Sylva");
  size = fitToScreen(glm::max(size, kSmallest));
  handle_ = GLFW(CreateWindow)(size.x, size.y, "Sylva", nullptr, nullptr);
  if (handle_ == nullptr) refuse("the studio could not open a window");
  ivec2 made(0);
  GLFW(GetWindowSize)(handle_, &made.x, &made.y);
  const ivec2 least = glm::min(kSmallest, size) * made / size;
  GLFW(SetWindowSizeLimits)(handle_, least.x, least.y, GLFW_DONT_CARE, GLFW_DONT_CARE);

  system_ = {{extensions, extensions + count},
             [](VkInstance instance, VkPhysicalDevice device, uint32_t family) {
               return GLFW(GetPhysicalDevicePresentationSupport)(instance, device, family) == GLFW_TRUE;
             },
             [this](VkInstance instance, VkSurfaceKHR* surface) {
               return GLFW(CreateWindowSurface)(instance, handle_, nullptr, surface);
             }};
  constexpr std::array kShapes{GLFW_ARROW_CURSOR, GLFW_IBEAM_CURSOR, GLFW_HAND_CURSOR, GLFW_CROSSHAIR_CURSOR};
  std::ranges::transform(kShapes, pointers_.begin(), GLFW(CreateStandardCursor));
  listen();
}

Window::~Window() { GLFW(Terminate)(); }

void Window::listen() {
  using enum Input::Kind;
  GLFW(SetWindowUserPointer)(handle_, this);
  GLFW(SetCursorPosCallback)(handle_, [](GLFWwindow* handle, double x, double y) {
    Window& window = ownerOf(handle);
    ivec2 size(1);
    GLFW(GetWindowSize)(handle, &size.x, &size.y);
    window.inputs.push_back({Move, vec2(x, y) * vec2(window.pixels()) / (vec2(glm::max(size, 1)) * window.scale())});
  });
  GLFW(SetScrollCallback)(
      handle_, [](GLFWwindow* handle, double x, double y) { ownerOf(handle).inputs.push_back({Wheel, vec2(x, y)}); });
  GLFW(SetMouseButtonCallback)(handle_, [](GLFWwindow* handle, int button, int action, int) {
    ownerOf(handle).inputs.push_back({Button, {}, button, action == GLFW_PRESS});
  });
  GLFW(SetKeyCallback)(handle_, [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
    ownerOf(handle).onKey(key, scancode, action, modifiers);
  });
  GLFW(SetCharCallback)(handle_, [](GLFWwindow* handle, unsigned character) {
    ownerOf(handle).inputs.push_back({Character, {}, static_cast<int>(character)});
  });
  GLFW(SetDropCallback)(handle_, [](GLFWwindow* handle, int count, const char** paths) {
    ownerOf(handle).droppedFiles.assign(paths, paths + count);
  });
  GLFW(SetWindowCloseCallback)(handle_, [](GLFWwindow* handle) { ownerOf(handle).wantsToClose = true; });
  GLFW(SetWindowRefreshCallback)(handle_, [](GLFWwindow* handle) { ownerOf(handle).wasUncovered = true; });
}

void Window::onKey(int key, int scancode, int action, int modifiers) {
  if (key < 0 || action == GLFW_REPEAT) return;
  if (action == GLFW_PRESS) {
    // Keys that move go by their place, and shortcuts by their letter.
    const char* name = modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER) ? GLFW(GetKeyName)(key, scancode) : nullptr;
    const bool letter = name != nullptr && std::strlen(name) == 1 && name[0] >= 'a' && name[0] <= 'z';
    pressedAs_[key] = letter ? std::toupper(name[0]) : key;
  }
  inputs.push_back({Input::Kind::Key, {}, pressedAs_[key], action == GLFW_PRESS});
}

void Window::wait(double seconds) { seconds > 0 ? GLFW(WaitEventsTimeout)(seconds) : GLFW(PollEvents)(); }

void Window::wake() { GLFW(PostEmptyEvent)(); }

ivec2 Window::pixels() const {
  ivec2 size(0);
  if (GLFW(GetWindowAttrib)(handle_, GLFW_ICONIFIED) == 0 && GLFW(GetWindowAttrib)(handle_, GLFW_VISIBLE) != 0) {
    GLFW(GetFramebufferSize)(handle_, &size.x, &size.y);
  }
  return size;
}

float Window::scale() const {
  float scale = 1;
  GLFW(GetWindowContentScale)(handle_, &scale, nullptr);
  return std::clamp(scale, 1.0F, 4.0F);
}

void Window::setTitle(const std::string& title) {
  if (std::exchange(title_, title) != title) GLFW(SetWindowTitle)(handle_, title.c_str());
}

void Window::setPointer(Pointer pointer) {
  if (std::exchange(pointer_, pointer) == pointer) return;
  GLFW(SetCursor)(handle_, static_cast<GLFWcursor*>(pointers_[static_cast<size_t>(pointer)]));
}

void Window::hide() { GLFW(HideWindow)(handle_); }

const char* Window::clipboard() const { return GLFW(GetClipboardString)(handle_); }

void Window::setClipboard(const char* text) { GLFW(SetClipboardString)(handle_, text); }

}  // namespace sylva::studio
