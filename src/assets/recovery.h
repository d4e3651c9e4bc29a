#pragma once

#include <string>
#include <vector>

namespace sylva {

/// $XDG_STATE_HOME/sylva, or ~/.local/state/sylva.
std::string stateFolder();

/// A copy of work that has not been saved. It outlives a process that dies, and only then can another claim it.
class SpareCopy {
 public:
  /// Makes no file yet.
  explicit SpareCopy(const std::string& folder);
  SpareCopy(SpareCopy&& other) noexcept;
  SpareCopy& operator=(SpareCopy&& other) noexcept;
  /// Leaves the file, for the next process to claim.
  ~SpareCopy();

  /// Those in the folder that no living process holds, newest first.
  static std::vector<SpareCopy> claimAbandoned(const std::string& folder);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// In one step. Throws as `writeFile` does.
  void write(std::string_view bytes);
  void discard();

 private:
  SpareCopy() = default;
  bool lock();

  std::string path_;
  /// A file beside it, since writing replaces the copy's own.
  int lock_ = -1;
};

}  // namespace sylva
