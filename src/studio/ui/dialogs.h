#pragma once

#include <filesystem>

#include "core/vec.h"
#include "studio/work/talk.h"

namespace sylva::studio {

/// Shows what there is to tell and to ask.
class Dialogs {
 public:
  /// Notices hang from `top`, and are at most `width` wide.
  void draw(Talk& talk, vec2 top, float width);

 private:
  struct Entry {
    bool isFile;
    std::string name;

    auto operator<=>(const Entry&) const = default;
  };

  void chooseFile(Talk& talk, const FileRequest& request);
  void enter(const std::filesystem::path& folder, const FileRequest& request);
  [[nodiscard]] std::filesystem::path typedPath() const;

  bool choosing_ = false;
  bool wantsKeys_ = false;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string name_;
};

}  // namespace sylva::studio
