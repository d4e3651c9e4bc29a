#pragma once

#include <string>
#include <string_view>

namespace sylva {

/// Whether a tree or a scene is named by its file: a preset's or a built-in's name has no dot and no slash.
inline bool namesFile(std::string_view text) { return text.find_first_of("./") != std::string_view::npos; }

/// A `path` that was written in `file`, as it is reached from where `file` is reached. An empty path stays empty.
inline std::string pathBeside(std::string_view file, const std::string& path) {
  if (path.empty() || path.starts_with('/')) return path;
  return std::string(file.substr(0, file.rfind('/') + 1)) + path;
}

}  // namespace sylva
