#include "world/texels.h"

#include <algorithm>
#include <cstring>

#include "core/colour.h"

// The blocks are those of the Khronos Data Format Specification 1.3, sections 18 (S3TC) and 19 (RGTC).

namespace sylva {
namespace {

uint64_t blockAt(const std::vector<uint8_t>& bytes, size_t index) {
  uint64_t block = 0;
  std::memcpy(&block, &bytes[8 * index], sizeof block);
  return block;
}

/// In BC1, ends in rising order mean three colours and black.
vec3 colourIn(uint64_t block, uint32_t texel, bool isBc1) {
  const auto unpack = [](uint64_t bits) {
    return vec3(bits >> 11U & 31U, bits >> 5U & 63U, bits & 31U) / vec3(31, 63, 31);
  };
  const uint64_t first = block & 0xffffU;
  const uint64_t second = block >> 16U & 0xffffU;
  const uint64_t code = block >> (32 + 2 * texel) & 3U;
  if (code < 2) return unpack(code == 0 ? first : second);
  if (isBc1 && first <= second) return code == 2 ? (unpack(first) + unpack(second)) / 2.0F : vec3(0);
  return glm::mix(unpack(first), unpack(second), static_cast<float>(code - 1) / 3);
}

float valueIn(uint64_t block, uint32_t texel) {
  const float first = static_cast<float>(block & 255U) / 255;
  const float second = static_cast<float>(block >> 8U & 255U) / 255;
  const auto code = static_cast<float>(block >> (16 + 3 * texel) & 7U);
  if (code < 2) return code == 0 ? first : second;
  if (first > second) return glm::mix(first, second, (code - 1) / 7);
  return code < 6 ? glm::mix(first, second, (code - 1) / 5) : code - 6;
}

}  // namespace

shading::Maps mapsAt(const PackedTexture& texture, vec2 uv) {
  const auto size = static_cast<uint32_t>(texture.size);
  const uvec2 at = glm::min(uvec2(glm::fract(uv) * static_cast<float>(size)), size - 1);
  const size_t block = at.y / 4 * ((size + 3) / 4) + at.x / 4;
  const uint32_t texel = at.y % 4 * 4 + at.x % 4;
  const vec3 colour = colourIn(blockAt(texture.colour[0], 2 * block + 1), texel, false);
  const vec3 surface = colourIn(blockAt(texture.surface[0], block), texel, true);
  const vec2 normal(valueIn(blockAt(texture.normal[0], 2 * block), texel),
                    valueIn(blockAt(texture.normal[0], 2 * block + 1), texel));
  return {{srgbToLinear(colour.r), srgbToLinear(colour.g), srgbToLinear(colour.b)},
          valueIn(blockAt(texture.colour[0], 2 * block), texel),
          normal * 2.0F - 1.0F,
          surface.r,
          surface.g,
          surface.b};
}

float cutoutAt(const PackedTexture& texture, vec2 uv) {
  const int size = texture.size;
  const vec2 place = glm::clamp(uv * static_cast<float>(size) - 0.5F, 0.0F, static_cast<float>(size - 1));
  const ivec2 first = glm::min(ivec2(place), size - 2);
  const vec2 f = place - vec2(first);
  const uint8_t* texels = &texture.cutout[0][static_cast<size_t>(first.y) * size + first.x];
  return glm::mix(glm::mix<float>(texels[0], texels[1], f.x), glm::mix<float>(texels[size], texels[size + 1], f.x),
                  f.y) /
         255;
}

}  // namespace sylva
