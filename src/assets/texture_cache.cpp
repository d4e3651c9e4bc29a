#include "assets/texture_cache.h"

#include <zstd.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>
#include <span>

#include "assets/files.h"
#include "core/error.h"
#include "foliage/pack.h"
#include "foliage/painter.h"

namespace sylva {
namespace {

/// Empty where there is to be no cache.
std::string cacheFolder() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string(value == nullptr ? "" : value);
  };
  if (const std::string own = variable("SYLVA_CACHE_DIR"); !own.empty()) return own == "off" ? "" : own;
  if (const std::string shared = variable("XDG_CACHE_HOME"); shared.starts_with('/')) return shared + "/sylva";
  const std::string home = variable("HOME");
  return home.empty() ? "" : home + "/.cache/sylva";
}

/// An entry is one zstd frame, with a checksum, of these pieces in order.
std::vector<std::span<std::byte>> piecesOf(PackedTexture& texture) {
  std::vector<std::span<std::byte>> pieces{std::as_writable_bytes(std::span(&texture.meanAlbedo, 1)),
                                           std::as_writable_bytes(std::span(&texture.coverage, 1))};
  for (MipChain* chain : {&texture.colour, &texture.normal, &texture.surface, &texture.cutout}) {
    for (std::vector<uint8_t>& level : *chain) pieces.push_back(std::as_writable_bytes(std::span(level)));
  }
  return pieces;
}

std::optional<PackedTexture> readEntry(const std::string& path, TextureKind kind, int size) {
  PackedTexture texture = blankPackedTexture(size, kind);
  const auto pieces = piecesOf(texture);
  size_t length = 0;
  for (const auto& piece : pieces) length += piece.size();

  std::string frame;
  try {
    frame = readFile(path, ZSTD_compressBound(length));
  } catch (const Error&) {
    return std::nullopt;
  }
  std::vector<std::byte> bytes(length);
  if (ZSTD_decompress(bytes.data(), length, frame.data(), frame.size()) != length) return std::nullopt;
  const std::byte* next = bytes.data();
  for (const auto& piece : pieces) {
    std::memcpy(piece.data(), next, piece.size());
    next += piece.size();
  }
  return texture;
}

void writeEntry(const std::string& path, PackedTexture& texture) {
  std::vector<std::byte> bytes;
  for (const auto& piece : piecesOf(texture)) bytes.insert(bytes.end(), piece.begin(), piece.end());
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), 0);
  const size_t length = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(length) != 0) return;
  try {
    writeFile(path, std::string_view(frame).substr(0, length));
  } catch (const Error&) {
    return;  // The next run paints it again.
  }
}

}  // namespace

PackedTexture loadTexture(const TextureName& name, int size) {
  checkTexture(name, size);
  const std::string folder = cacheFolder();
  if (folder.empty()) return packTexture(paintTexture(name, size), name.kind);

  const std::string path =
      fmt::format("{}/textures/{}/{}-{}-{}m-{}-{}.zst", folder, SYLVA_PAINTERS_HASH,
                  kTextureKindNames[static_cast<size_t>(name.kind)], name.name, name.cardSize, name.variant, size);
  if (std::optional<PackedTexture> cached = readEntry(path, name.kind, size)) return std::move(*cached);
  PackedTexture texture = packTexture(paintTexture(name, size), name.kind);
  writeEntry(path, texture);
  return texture;
}

}  // namespace sylva
