#include "assets/recovery.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <random>

#include "assets/files.h"
#include "core/error.h"

namespace sylva {
namespace {

constexpr std::string_view kExtension = ".unsaved";

std::string lockOf(const std::string& path) { return path + ".lock"; }

}  // namespace

std::string stateFolder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && state[0] == '/') return fmt::format("{}/sylva", state);
  const char* home = std::getenv("HOME");
  return fmt::format("{}/.local/state/sylva", home == nullptr ? "" : home);
}

SpareCopy::SpareCopy(const std::string& folder)
    : path_(fmt::format("{}/{:020}-{:08x}{}", folder, std::chrono::system_clock::now().time_since_epoch().count(),
                        std::random_device()(), kExtension)) {}

SpareCopy::SpareCopy(SpareCopy&& other) noexcept { *this = std::move(other); }

SpareCopy& SpareCopy::operator=(SpareCopy&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(lock_, other.lock_);
  return *this;
}

SpareCopy::~SpareCopy() {
  if (lock_ >= 0) close(lock_);
}

bool SpareCopy::lock() {
  if (lock_ < 0) lock_ = open(lockOf(path_).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return flock(lock_, LOCK_EX | LOCK_NB) == 0;
}

std::vector<SpareCopy> SpareCopy::claimAbandoned(const std::string& folder) {
  std::vector<SpareCopy> claimed;
  std::vector<std::string> paths = isFolder(folder) ? filesIn(folder) : std::vector<std::string>();
  std::ranges::sort(paths, std::greater());
  for (const std::string& path : paths) {
    SpareCopy copy;
    copy.path_ = path;
    if (path.ends_with(kExtension) && copy.lock()) claimed.push_back(std::move(copy));
  }
  return claimed;
}

void SpareCopy::write(std::string_view bytes) {
  namespace fs = std::filesystem;
  // The work may come from a file that only its owner can read.
  std::error_code toldByTheWrite;
  const fs::path folder = fs::path(path_).parent_path();
  if (fs::create_directories(folder, toldByTheWrite)) fs::permissions(folder, fs::perms::owner_all, toldByTheWrite);
  lock();
  writeFile(path_, bytes);
}

void SpareCopy::discard() {
  if (lock_ < 0) return;
  unlink(path_.c_str());
  unlink(lockOf(path_).c_str());
  close(std::exchange(lock_, -1));
}

}  // namespace sylva
