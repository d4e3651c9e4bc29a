#pragma once

#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>

#include "assets/files.h"
#include "studio/studio.h"
#include "studio/view/easel.h"
#include "studio/work/desk.h"
#include "support/scratch_folder.h"

namespace sylva::test {

/// A program that runs until it ends or this is destroyed.
class Process {
 public:
  explicit Process(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    if (posix_spawnp(&id_, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0)
      throw Error("cannot run {}", words[0]);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { stop(SIGTERM); }

  /// Its exit code, or -1 after a signal.
  int wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  void stop(int signal) {
    if (id_ == 0) return;
    kill(id_, signal);
    wait();
  }

 private:
  pid_t id_ = 0;
};

/// The real window, on a display of its own, under the validation layer. xdotool works its pointer and its keys.
class DrivenWindow : public testing::Test {
 protected:
  DrivenWindow() {
    std::array<int, 2> ends{};
    std::array<char, 16> number{};
    if (pipe(ends.data()) != 0) throw Error("cannot make a pipe");
    display = std::make_unique<Process>(std::vector<std::string>{
        "Xvfb", "-displayfd", std::to_string(ends[1]), "-screen", "0", "2200x1400x24", "-nolisten", "tcp", "-noreset"});
    close(ends[1]);
    FILE* told = fdopen(ends[0], "r");
    const bool started = std::fgets(number.data(), number.size(), told) != nullptr;
    std::fclose(told);
    if (!started) throw Error("Xvfb did not start");
    setenv("DISPLAY", fmt::format(":{}", std::stoi(number.data())).c_str(), 1);
    setenv("XDG_STATE_HOME", state.path().c_str(), 1);
  }

  void TearDown() override {
    if (!window) return;
    for (const std::string& message : window->takeValidationMessages()) ADD_FAILURE() << message;
    window.reset();
  }

  void open(const std::string& subject) {
    window = std::make_unique<studio::Studio>(
        studio::StudioOptions{.subject = subject, .quality = Quality::Low, .size = {1000, 620}, .validate = true});
    xdotool({"mousemove", "500", "400"});
  }

  static void xdotool(std::vector<std::string> words) {
    words.insert(words.begin(), "xdotool");
    ASSERT_EQ(Process(std::move(words)).wait(), 0);
  }

  void run(int frames) {
    for (int i = 0; i < frames && isOpen; ++i) isOpen = window->step();
  }

  /// The limit only ends a test that would hang.
  void runUntil(const std::function<bool()>& done, std::string_view what) {
    const auto limit = studio::Clock::now() + std::chrono::minutes(5);
    while (!done()) {
      if (studio::Clock::now() > limit || !isOpen) throw Error("never came: {}. {}", what, failure());
      run(1);
    }
  }

  void catchUp() {
    run(2);
    runUntil([&] { return window->isUpToDate(); }, "a picture that is up to date");
  }

  /// Until the window has taken all of it.
  void send(std::vector<std::string> words) {
    xdotool(std::move(words));
    run(2);
    runUntil([&] { return !isOpen || !window->hasInput(); }, "the end of the input");
    run(3);
  }

  void pointAt(std::string_view widget, vec2 share = vec2(0.5F)) {
    runUntil([&] { return window->placeOf(widget).has_value(); }, widget);
    const vec4 box(window->placeOf(widget).value_or(ivec4(0)));
    const ivec2 at(glm::mix(vec2(box), vec2(box.z, box.w), share));
    send({"mousemove", std::to_string(at.x), std::to_string(at.y)});
  }

  void click(std::string_view widget, vec2 share = vec2(0.5F)) {
    pointAt(widget, share);
    send({"click", "1"});
  }

  void drag(std::string_view widget, vec2 from, vec2 to) {
    pointAt(widget, from);
    send({"mousedown", "1"});
    pointAt(widget, (from + to) / 2.0F);
    pointAt(widget, to);
    send({"mouseup", "1"});
  }

  void typeLine(const std::string& text) {
    send({"type", "--delay", "2", text});
    send({"key", "Return"});
  }

  std::string failure() {
    const std::vector<studio::Notice>& notices = window->talk().notices;
    const auto found = std::ranges::find(notices, studio::Notice::Kind::Failure, &studio::Notice::kind);
    return found == notices.end() ? "" : found->text;
  }

  studio::Document& work() { return window->desk().document(); }
  const studio::Wish& pictured() { return window->picture().wish; }
  std::string file(const std::string& name) { return readFile(folder / name, size_t{1} << 30U); }

  ScratchFolder folder;
  ScratchFolder state;
  std::unique_ptr<Process> display;
  std::unique_ptr<studio::Studio> window;
  bool isOpen = true;
};

}  // namespace sylva::test
