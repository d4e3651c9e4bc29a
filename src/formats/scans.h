#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/error.h"
#include "foliage/texture.h"

// Turns users' own pictures into surfaces `size` pixels square, a power of two. Messages begin with `source`.

namespace sylva {

/// The picture keeps its proportions, and stands on the middle of the card's bottom edge. Its soft edges and clear
/// parts take the colour of the solid parts nearby, whatever background it was cut from. One with nothing clear, or
/// nothing solid, is an Error.
TextureSet sprigFromPicture(const Image<Rgba8>& picture, int size, std::string_view source);

/// The names of the files of a bark, or of a ground's scan. Only `colour` is never empty.
struct BarkMaps {
  std::string colour;
  /// Green may point up the picture or down it.
  std::string normal;
  std::string roughness;
  std::string occlusion;
  /// Occlusion, roughness and metalness in one.
  std::string arm;
  std::string height;
  /// None where the name does not say.
  std::optional<bool> greenDown;
};

/// Picks from a folder's files by the names that ambientCG and Poly Haven give theirs. Of two for one map, the earlier
/// is taken. A folder with no colour map, or with those of several barks, is an Error.
BarkMaps findBarkMaps(std::span<const std::string> files, std::string_view source, Warnings& warnings);

/// A map of floats as a PNG would hold it: a colour in sRGB, and any other map as it is.
Image<Rgba8> pictureOfMap(const Image<vec3>& map, bool isColour);

/// An oblong scan is repeated along its shorter side, so that it is not stretched. `read` gives a file's pixels.
TextureSet barkFromMaps(const BarkMaps& maps, const std::function<Image<Rgba8>(const std::string&)>& read, int size);

/// The same surface at another size. With `cutOut`, the colour's alpha is coverage; without, the surface tiles.
TextureSet resized(const TextureSet& set, bool cutOut, int size);

}  // namespace sylva
