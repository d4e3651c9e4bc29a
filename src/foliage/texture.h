#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"
#include "core/season.h"

namespace sylva {

enum class TextureKind { Bark, Sprig, Ground };

inline constexpr std::array<std::string_view, 3> kTextureKindNames = {"bark", "sprig", "ground"};

/// Names one of the painted surfaces: {Sprig, "oak"}.
struct TextureName {
  TextureKind kind = TextureKind::Bark;
  std::string name;
  /// Sprigs only. The card's width in metres, from `nearestCardSize`: it shows a spray of life-size leaves. At 0 it
  /// shows one small sprig, whatever its size, as Ez Tree's cards do.
  float cardSize = 0;
  /// Sprigs only: 0 or 1, two different sprigs for the two cards of a crossed pair.
  int variant = 0;
  /// Sprigs, grass and litter only.
  Season season = Season::Summer;

  bool operator==(const TextureName&) const = default;
};

/// A painted surface. Its maps are square and of one size; bark and ground tile.
struct TextureSet {
  /// sRGB albedo. Alpha is coverage for a sprig, and height for bark and ground.
  Image<Rgba8> colour;
  /// Tangent-space normals: red towards +U, green towards the top of the picture (+V), as glTF has them.
  Image<Rgba8> normal;
  /// Occlusion, roughness and metalness (0), as glTF packs them. Alpha is translucency: 1 on a leaf, 0 on wood.
  Image<Rgba8> orm;
  /// Impostors only. Packing puts it in the colour's alpha.
  Image<uint8_t> depth;
};

/// The bytes of each mip level, from the full size down to 1 x 1.
using MipChain = std::vector<std::vector<uint8_t>>;

/// A surface as the GPU samples it.
struct PackedTexture {
  int size = 0;
  /// BC3, sRGB: albedo, with `TextureSet::colour`'s alpha or an impostor's depth.
  MipChain colour;
  /// BC5: the normal's x and y.
  MipChain normal;
  /// BC1: occlusion, roughness and translucency.
  MipChain surface;
  /// R8, sprigs only: coverage. Read bilinearly and clamped, at a cutoff of one half, every level down to 4 x 4 covers
  /// the same share of the card. Test no coarser level: the last is the plain mean, which never passes.
  MipChain cutout;
  /// The mean linear albedo of what is covered, and the share of the picture that is.
  vec3 meanAlbedo{0};
  float coverage = 1;

  bool operator==(const PackedTexture&) const = default;
};

}  // namespace sylva
