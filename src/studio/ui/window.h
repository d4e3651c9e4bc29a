#pragma once

#include <deque>
#include <string>
#include <vector>

#include "core/vec.h"
#include "gpu/device.h"

struct GLFWwindow;

namespace sylva::studio {

struct Input {
  enum class Kind { Move, Wheel, Button, Key, Character };

  Kind kind;
  /// The pointer's place in points, or the wheel's steps.
  vec2 amount{0};
  /// GLFW's number for a button or a key, or a character's.
  int code = 0;
  bool down = false;
};

enum class Pointer { Arrow, Text, Hand, Cross };

/// The one window. GLFW is loaded only now, so that the other commands run where there is no window system.
class Window {
 public:
  /// In points; it is made no larger than the screen. Throws `Error` if there is no display.
  explicit Window(ivec2 size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  [[nodiscard]] const gpu::WindowSystem& system() const { return system_; }

  /// Until something happens, but no longer than that.
  static void wait(double seconds);
  /// Ends a wait, from any thread.
  static void wake();

  /// Zero while it is minimised.
  [[nodiscard]] ivec2 pixels() const;
  /// Pixels to a point.
  [[nodiscard]] float scale() const;
  void setTitle(const std::string& title);
  void setPointer(Pointer pointer);
  void hide();
  [[nodiscard]] const char* clipboard() const;
  void setClipboard(const char* text);

  /// What has happened, for the caller to take.
  std::deque<Input> inputs;
  std::vector<std::string> droppedFiles;
  bool wantsToClose = false;
  bool wasUncovered = false;

 private:
  void listen();
  void onKey(int key, int scancode, int action, int modifiers);

  GLFWwindow* handle_ = nullptr;
  gpu::WindowSystem system_;
  std::string title_;
  Pointer pointer_ = Pointer::Arrow;
  std::array<void*, 4> pointers_{};
  /// What each key that is down was pressed as.
  std::array<int, 512> pressedAs_{};
};

}  // namespace sylva::studio
