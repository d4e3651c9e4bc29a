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

/// As `writeFile`, but fails if anything is at `path` already.
void writeNewFile(const std::string& path, std::string_view bytes);

/// Fails now, before any long work, where `writeFile` would fail for its path. It changes nothing.
void checkWritable(const std::string& path);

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
