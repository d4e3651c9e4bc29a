#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "assets/archive.h"

// Bakes are remembered between runs. A damaged entry is a miss, and a cache that cannot be written costs only time.
// Any number of threads and processes may use it at once.

namespace sylva {

/// Hashes of the source code that paints and packs textures, and of all that makes trees. Every key includes one.
extern const char* const kPaintersHash;
extern const char* const kBakersHash;

/// $SYLVA_CACHE_DIR, else the platform's cache folder. Empty where there is no cache, as with SYLVA_CACHE_DIR=off.
std::string cacheFolder();

/// A 128-bit hash, in hexadecimal.
std::string hashOfBytes(std::string_view bytes);

/// The key of a bake with these inputs. A struct among them must have no padding.
std::string keyOf(const auto&... inputs) { return hashOfBytes(toBytes(inputs...)); }

std::optional<std::string> readCache(const std::string& key);
void writeCache(const std::string& key, std::string_view bytes);

inline constexpr uintmax_t kMaxCacheBytes = uintmax_t{2} << 30;
inline constexpr int kMaxCacheDays = 30;

/// Removes the entries that have not been used for `kMaxCacheDays`, and then the longest unused until the rest fit in
/// `maxBytes`. `writeCache` calls it now and then. It touches no file but the cache's own.
void pruneCache(uintmax_t maxBytes = kMaxCacheBytes);

template <typename Value>
std::optional<Value> recall(const std::string& key) {
  const std::optional<std::string> bytes = readCache(key);
  return bytes ? fromBytes<Value>(*bytes) : std::nullopt;
}

/// What is filed under `key`, or else what `make` returns, which is then filed there.
template <typename Make>
auto cached(const std::string& key, const Make& make) {
  if (auto known = recall<decltype(make())>(key)) return std::move(*known);
  auto made = make();
  writeCache(key, toBytes(made));
  return made;
}

/// A `ProbeStore` that keeps them in the cache.
std::string cachedProbes(std::span<const std::string_view> inputs, const std::function<std::string()>& bake);

}  // namespace sylva
