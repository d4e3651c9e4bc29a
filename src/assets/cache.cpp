#include "assets/cache.h"

#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "assets/files.h"
#include "core/error.h"

namespace sylva {
namespace {

namespace fs = std::filesystem;

constexpr size_t kKeyLength = 32;
constexpr size_t kMaxEntryBytes = size_t{1} << 30;
constexpr std::string_view kExtension = ".bake";

/// An entry is one zstd frame, with a checksum.
std::string pathOf(const std::string& key) {
  const std::string folder = cacheFolder();
  return folder.empty() ? "" : fmt::format("{}/{}{}", folder, key, kExtension);
}

/// The user may name any folder as the cache, so only an entry, or what a killed `writeFile` left of one, is ours.
bool isOurs(std::string_view name) {
  const bool entry = name.find_first_not_of("0123456789abcdef") == kKeyLength && name.substr(kKeyLength) == kExtension;
  return entry || (name.starts_with(".sylva-") && name.ends_with(".tmp"));
}

}  // namespace

std::string cacheFolder() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string(value == nullptr ? "" : value);
  };
  if (const std::string own = variable("SYLVA_CACHE_DIR"); !own.empty()) return own == "off" ? "" : own;
  if (const std::string shared = variable("XDG_CACHE_HOME"); shared.starts_with('/')) return shared + "/sylva";
  const std::string home = variable("HOME");
#ifdef __APPLE__
  return home.empty() ? "" : home + "/Library/Caches/sylva";
#else
  return home.empty() ? "" : home + "/.cache/sylva";
#endif
}

std::string hashOfBytes(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::optional<std::string> readCache(const std::string& key) {
  const std::string path = pathOf(key);
  std::error_code failure;
  if (!fs::is_regular_file(path, failure)) return std::nullopt;
  std::string frame;
  try {
    frame = readFile(path, kMaxEntryBytes);
  } catch (const Error&) {
    return std::nullopt;
  }
  // zstd's codes for an unknown or unreadable length are huge numbers.
  const unsigned long long length = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (length > kMaxEntryBytes) return std::nullopt;
  std::string bytes(length, 0);
  if (ZSTD_decompress(bytes.data(), length, frame.data(), frame.size()) != length) return std::nullopt;
  fs::last_write_time(path, fs::file_time_type::clock::now(), failure);
  return bytes;
}

void writeCache(const std::string& key, std::string_view bytes) {
  const std::string path = pathOf(key);
  if (path.empty() || bytes.size() > kMaxEntryBytes) return;
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), 0);
  const size_t length = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(length) != 0) return;
  try {
    writeFile(path, std::string_view(frame).substr(0, length));
  } catch (const Error&) {
    return;  // The next run bakes it again.
  }
  constexpr unsigned kWritesBetweenPrunings = 32;
  static std::atomic<unsigned> writes = 0;
  if (writes++ % kWritesBetweenPrunings == 0) pruneCache();
}

std::string cachedProbes(std::span<const std::string_view> inputs, const std::function<std::string()>& bake) {
  std::string hashes = "probes";
  for (const std::string_view input : inputs) hashes += hashOfBytes(input);
  return cached(hashOfBytes(hashes), bake);
}

void pruneCache(uintmax_t maxBytes) {
  struct Entry {
    fs::file_time_type used;
    uintmax_t bytes;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code failure;
  for (fs::directory_iterator file(cacheFolder(), failure); file != fs::directory_iterator(); file.increment(failure)) {
    if (!isOurs(file->path().filename().string())) continue;
    const fs::file_time_type used = file->last_write_time(failure);
    const uintmax_t bytes = file->file_size(failure);
    if (!failure) entries.push_back({used, bytes, file->path()});
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  const auto oldest = fs::file_time_type::clock::now() - std::chrono::days(kMaxCacheDays);
  uintmax_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.bytes;
    if (total > maxBytes || entry.used < oldest) fs::remove(entry.path, failure);
  }
}

}  // namespace sylva
