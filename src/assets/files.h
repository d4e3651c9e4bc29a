#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sylva {

// Each function that fails throws an Error that names the path and the reason.

/// A file's bytes. A file of more than `maxBytes` is refused.
std::string readFile(const std::string& path, size_t maxBytes);

/// Replaces the file in one step, making its folders if need be: after any failure, what was there is untouched.
/// A symbolic link is followed, and an existing file keeps its permissions.
void writeFile(const std::string& path, std::string_view bytes);

/// A hidden name beside a file, under which its next contents are written. What is not published is removed.
class Draft {
 public:
  explicit Draft(std::string path);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Absolute.
  [[nodiscard]] const std::string& path() const { return path_; }
  /// These replace a file in one step, as `writeFile` does.
  void publish() const { publishAs(finalPath_); }
  void publishAs(const std::string& path) const;

 private:
  std::string finalPath_;
  std::string path_;
};

/// As `writeFile`, but fails if anything is at `path` already.
void writeNewFile(const std::string& path, std::string_view bytes);

/// Fails now, before any long work, where `writeFile` would fail for its path. It changes nothing.
void checkWritable(const std::string& path);

/// Fails unless the folder that a file would be in is there.
void checkFolderExists(const std::string& path);

bool isFolder(const std::string& path);

/// The paths of a folder's files, largest first.
std::vector<std::string> filesIn(const std::string& folder);

/// The file that a symbolic link leads to, which need not exist; any other path as it is.
std::string linkTarget(const std::string& path);

/// The relative path that leads from the folder of `file` to `path`.
std::string pathSeenFrom(const std::string& file, const std::string& path);

/// The extension in lower case, with its dot; empty when there is none.
std::string extensionOf(const std::string& path);

/// The file's name without its folders and extension.
std::string stemOf(const std::string& path);

}  // namespace sylva
