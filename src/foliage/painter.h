#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "foliage/texture.h"

namespace sylva {

struct Sprig;

inline constexpr int kMinTextureSize = 32;
inline constexpr int kMaxTextureSize = 4096;

/// The width in metres of what one repeat shows.
inline constexpr float kBarkTileSize = 1;
inline constexpr float kGroundTileSize = 2;

/// The range of `TextureName::cardSize`, in metres, and the number of each sprig's variants.
inline constexpr float kMinCardSize = 0.25F;
inline constexpr float kMaxCardSize = 4;
inline constexpr int kSprigVariants = 2;

/// The nearest of the card sizes that are painted. They are half an octave apart, so that trees share textures.
float nearestCardSize(float metres);

/// The names that `paintTexture` knows.
///   Bark:   oak, ash, aspen, pine, birch, beech, spruce, fir
///   Sprig:  the same, and aspen_autumn
///   Ground: grass, litter, needles, moss, soil, path, gravel, rock
///           and for props: stone, deadwood, endgrain
std::span<const std::string_view> textureNames(TextureKind kind);

/// A ground's name, with the season only if that changes it.
TextureName groundIn(Season season, std::string_view name);

/// Throws `Error` for an unknown name, card size or variant, or a size that is not a power of two from
/// `kMinTextureSize` to `kMaxTextureSize`.
void checkTexture(const TextureName& name, int size);

/// Paints a surface `size` pixels square, the same on every run. Throws as `checkTexture` does.
TextureSet paintTexture(const TextureName& name, int size);

/// The sprig that a texture of that kind is a picture of. `error` is `SprigOrder`'s.
Sprig growSprig(const TextureName& name, float error);

/// The sprig for one of Ez Tree's `leaves.type` values; none for a value that Ez Tree does not have.
std::optional<TextureName> sprigOfEzTree(std::string_view leavesType);

/// The bark for one of Ez Tree's `bark.type` values, present or past; none for a value that Ez Tree does not have.
std::optional<TextureName> barkOfEzTree(std::string_view barkType);

}  // namespace sylva
