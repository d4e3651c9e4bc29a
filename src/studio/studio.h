#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "world/settings.h"

namespace sylva::studio {

struct StudioOptions {
  /// A preset, a built-in scene or a file; empty for none.
  std::string subject;
  /// Where a forest's camera starts; empty for the scene's own.
  std::string shot;
  Quality quality = Quality::Auto;
  /// In points.
  ivec2 size{1440, 900};
  bool validate = false;
};

class Desk;
struct Picture;
struct Talk;

/// The window, and all that goes on in it. There can be one at a time, on the main thread.
class Studio {
 public:
  /// Throws `Error` if the subject cannot be read, or there is no display.
  explicit Studio(const StudioOptions& options);
  ~Studio();

  /// Waits a moment for something to happen, and deals with it. False once the user has closed the window.
  bool step();

  Desk& desk();
  Talk& talk();
  [[nodiscard]] const Picture& picture() const;
  /// Nothing is being built or written, and the picture shows all that has been asked for.
  [[nodiscard]] bool isUpToDate() const;
  /// Some of what the user has done has yet to be dealt with.
  [[nodiscard]] bool hasInput() const;
  /// The pixels of a widget that is in sight, by its text or its key's path: left, top, right and bottom.
  [[nodiscard]] std::optional<ivec4> placeOf(std::string_view widget) const;
  std::vector<std::string> takeValidationMessages();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace sylva::studio
