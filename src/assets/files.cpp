#include "assets/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>

#include "core/error.h"
#include "formats/text_lines.h"

namespace sylva {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<FILE, CloseFile>;

std::string lastFailure() { return std::generic_category().message(errno); }

[[noreturn]] void refuseWrite(const std::string& path, std::string_view reason) {
  throw Error("{}: cannot write it: {}", path, reason);
}

/// The file that writing to `path` replaces or makes, which is elsewhere if `path` is a symbolic link.
fs::path writableTarget(const std::string& path) {
  std::error_code failure;
  fs::path target = fs::absolute(linkTarget(path), failure);
  const fs::file_type type = fs::status(target, failure).type();
  if (type == fs::file_type::none) refuseWrite(path, failure.message());
  if (type == fs::file_type::directory || !target.has_filename()) refuseWrite(path, "it is a folder; name a file");
  if (type != fs::file_type::not_found) {
    if (type != fs::file_type::regular) refuseWrite(path, "it is not an ordinary file; name one that is");
    if (access(target.c_str(), W_OK) != 0) refuseWrite(path, lastFailure());
  }

  fs::path folder = target.parent_path();
  while (folder.has_relative_path() && !fs::exists(folder, failure)) folder = folder.parent_path();
  if (!fs::is_directory(folder, failure)) refuseWrite(path, folder.string() + " is not a folder");
  if (access(folder.c_str(), W_OK | X_OK) != 0) refuseWrite(path, folder.string() + ": " + lastFailure());
  return target;
}

void makeFolders(const fs::path& target, const std::string& path) {
  std::error_code failure;
  fs::create_directories(target.parent_path(), failure);
  if (failure) refuseWrite(path, failure.message());
}

/// Makes the file `fresh`, which must not exist, or leaves nothing behind. Messages name `path`.
void create(const fs::path& fresh, std::string_view bytes, const std::string& path) {
  const File file(std::fopen(fresh.c_str(), "wbxe"));
  if (!file) refuseWrite(path, errno == EEXIST ? "it exists already; choose another name or remove it" : lastFailure());
  const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1;
  if (!written || std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0) {
    const std::string reason = lastFailure();
    unlink(fresh.c_str());
    refuseWrite(path, reason);
  }
}

}  // namespace

std::string readFile(const std::string& path, size_t maxBytes) {
  const auto tooLarge = [&] { return Error("{}: it is larger than the limit of {} bytes", path, maxBytes); };
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw Error("{}: cannot read it: {}", path, lastFailure());
  std::string bytes;
  // A pipe has no size, so the limit is also checked while reading.
  std::error_code noSize;
  if (const uintmax_t size = fs::file_size(path, noSize); !noSize) {
    if (size > maxBytes) throw tooLarge();
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (std::feof(file.get()) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get()) != 0) throw Error("{}: cannot read it: {}", path, lastFailure());
    if (bytes.size() > maxBytes) throw tooLarge();
  }
  return bytes;
}

Draft::Draft(std::string path) : finalPath_(std::move(path)) {
  const fs::path target = writableTarget(finalPath_);
  makeFolders(target, finalPath_);
  std::random_device random;
  path_ = target.parent_path() / fmt::format(".sylva-{:08x}{:08x}.tmp", random(), random());
}

Draft::~Draft() { unlink(path_.c_str()); }

void Draft::publishAs(const std::string& path) const {
  const fs::path target = writableTarget(path);
  if (struct stat old{}; stat(target.c_str(), &old) == 0) chmod(path_.c_str(), old.st_mode & 0777);
  if (std::rename(path_.c_str(), target.c_str()) != 0) refuseWrite(path, lastFailure());
}

void writeFile(const std::string& path, std::string_view bytes) {
  const Draft draft(path);
  create(draft.path(), bytes, path);
  draft.publish();
}

void writeNewFile(const std::string& path, std::string_view bytes) {
  makeFolders(writableTarget(path), path);
  create(path, bytes, path);
}

void checkWritable(const std::string& path) { writableTarget(path); }

void checkFolderExists(const std::string& path) {
  const std::string folder = fs::path(path).parent_path();
  if (!folder.empty() && !isFolder(folder)) refuseWrite(path, "there is no folder " + folder + "; make it first");
}

bool isFolder(const std::string& path) {
  std::error_code failure;
  return fs::is_directory(path, failure);
}

std::vector<std::string> filesIn(const std::string& folder) {
  std::vector<std::pair<uintmax_t, std::string>> files;
  std::error_code failure;
  for (fs::directory_iterator file(folder, failure); file != fs::directory_iterator(); file.increment(failure)) {
    std::error_code notAFile;
    if (const uintmax_t size = file->file_size(notAFile); !notAFile) files.emplace_back(size, file->path());
  }
  if (failure) throw Error("{}: cannot read it as a folder: {}", folder, failure.message());
  std::ranges::sort(files, std::greater());
  std::vector<std::string> paths(files.size());
  std::ranges::transform(files, paths.begin(), [](const auto& file) { return file.second; });
  return paths;
}

std::string linkTarget(const std::string& path) {
  constexpr int kMaxLinks = 40;
  std::error_code failure;
  fs::path target = path;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(target, failure); ++links) {
    target = target.parent_path() / fs::read_symlink(target, failure);
  }
  return target;
}

std::string pathSeenFrom(const std::string& file, const std::string& path) {
  std::error_code failure;
  const fs::path relative = fs::relative(fs::absolute(path), fs::absolute(file).parent_path(), failure);
  if (failure) throw Error("{}: cannot read it: {}", path, failure.message());
  return relative;
}

std::string extensionOf(const std::string& path) { return lowerCase(fs::path(path).extension().string()); }

std::string stemOf(const std::string& path) { return fs::path(path).stem().string(); }

}  // namespace sylva
