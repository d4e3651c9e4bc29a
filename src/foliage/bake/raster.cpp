#include "foliage/bake/raster.h"

#include <algorithm>
#include <cmath>

#include "core/noise.h"
#include "foliage/impostor_views.h"

namespace sylva::bake {
namespace {

/// The camera dithers a cutout's edge over this much of its coverage.
constexpr float kAlphaEdge = 0.15F;

using shading::unitOr;

template <typename Value>
inline Value blend(const std::vector<Value>& values, const uint32_t* corners, vec2 weights) {
  return values[corners[0]] * (1 - weights.x - weights.y) + values[corners[1]] * weights.x +
         values[corners[2]] * weights.y;
}

int nearestLevel(float mip) { return (static_cast<int>(2 * mip) + 1) / 2; }

float mipOf(const DrawnPart& part, const RasterOptions& options) {
  if (!part.texture) return 0;
  const float mip = std::log2(std::max(part.texelsPerMetre * options.metresPerPixel, 1e-6F));
  const float chosen = options.asCamera ? mip - 0.5F : std::floor(mip + 0.5F);
  return std::clamp(chosen, 0.0F, static_cast<float>(part.texture->levels.size() - 1));
}

/// The normal map's tilt, in the frame that the triangle's UVs give it.
vec3 tilted(const vec3& normal, vec2 tilt, const Mesh& mesh, const uint32_t* corners) {
  const vec3 first = mesh.positions[corners[1]] - mesh.positions[corners[0]];
  const vec3 second = mesh.positions[corners[2]] - mesh.positions[corners[0]];
  const vec2 a = mesh.uvs[corners[1]] - mesh.uvs[corners[0]];
  const vec2 b = mesh.uvs[corners[2]] - mesh.uvs[corners[0]];
  const float handedness = a.x * b.y < a.y * b.x ? -1 : 1;
  const auto along = [&](const vec3& v) { return unitOr((v - normal * glm::dot(normal, v)) * handedness, vec3(0)); };
  return unitOr(along(first * b.y - second * a.y) * tilt.x + along(second * a.x - first * b.x) * tilt.y +
                    normal * std::sqrt(std::max(1 - glm::dot(tilt, tilt), 0.01F)),
                normal);
}

}  // namespace

float View::frame(std::span<const DrawnPart> parts) {
  Extent box;
  for (const DrawnPart& part : parts) {
    for (const vec3& position : part.mesh->positions) box.add(placeOf(position));
  }
  // What is flat still needs a picture when seen edge on.
  const float least = 1e-4F * box.longestSide();
  low = vec2(box.low) - least;
  high = vec2(box.high) + least;
  return std::max(-box.low.z, box.high.z);
}

void View::widen(float share) {
  const vec2 margin = (high - low) * share;
  low -= margin;
  high += margin;
}

View viewFrom(const vec3& back, const vec3& centre) {
  const vec3 right = unitOr(glm::cross(vec3(0, 1, 0), back), {1, 0, 0});
  return {centre, right, glm::cross(back, right), back};
}

Extent boxOf(const ModelLevel& level) {
  Extent box;
  for (const ModelPart& part : level.parts) {
    for (const vec3& position : part.mesh.positions) box.add(position);
  }
  return box;
}

Raster::Raster(std::span<const DrawnPart> parts, const View& view, const RasterOptions& options)
    : parts_(parts),
      view_(view),
      options_(options),
      zoom_(vec2(options.size) / (view.high - view.low)),
      hits_(options.size.x, options.size.y) {
  for (const DrawnPart& part : parts) mips_.push_back(mipOf(part, options));
  for (size_t part = 0; part < parts.size(); ++part) draw(static_cast<uint16_t>(part));
}

void Raster::draw(uint16_t part) {
  const Mesh& mesh = *parts_[part].mesh;
  std::vector<vec3> pixels(mesh.positions.size());
  std::ranges::transform(mesh.positions, pixels.begin(), [this](const vec3& position) { return pixelOf(position); });
  if (parts_[part].material.surface != Surface::Impostor) {
    for (uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle)
      drawTriangle(part, triangle, pixels, {0, 1});
    return;
  }
  const shading::ImpostorBlend nearest = shading::impostorBlend(view_.back);
  Turn turn(0);
  for (int i = 0; i < 3; ++i) {
    turn = {turn.y, turn.y + nearest.weights[i]};
    for (uint32_t half = 0; half < 2; ++half) drawTriangle(part, 2 * nearest.views[i] + half, pixels, turn);
  }
}

void Raster::drawTriangle(uint16_t part, uint32_t triangle, const std::vector<vec3>& pixels, Turn turn) {
  const DrawnPart& drawn = parts_[part];
  const uint32_t* corners = &drawn.mesh->indices[size_t{3} * triangle];
  const vec3& a = pixels[corners[0]];
  const vec3& b = pixels[corners[1]];
  const vec3& c = pixels[corners[2]];
  const vec2 size(options_.size);
  const ivec2 first(glm::clamp(vec2(glm::min(a, glm::min(b, c))) + 0.5F, vec2(0), size));
  const ivec2 end(glm::clamp(vec2(glm::max(a, glm::max(b, c))) + 0.5F, vec2(0), size));
  if (first.x >= end.x || first.y >= end.y) return;
  const vec3 toB = b - a;
  const vec3 toC = c - a;
  // Rows run down the picture, so the front has a negative area.
  const float area = toB.x * toC.y - toB.y * toC.x;
  if (!(std::abs(area) > 1e-12F) || (area > 0 && drawn.material.surface == Surface::Bark)) return;

  const vec2 perColumn = vec2(toC.y, -toB.y) / area;
  const vec2 perRow = vec2(-toC.x, toB.x) / area;
  const bool cut = drawn.texture && !drawn.texture->cutouts.empty();
  const bool impostor = cut && drawn.material.surface == Surface::Impostor;
  const vec2 uvA = cut ? drawn.mesh->uvs[corners[0]] : vec2(0);
  const vec2 uvToB = cut ? drawn.mesh->uvs[corners[1]] - uvA : vec2(0);
  const vec2 uvToC = cut ? drawn.mesh->uvs[corners[2]] - uvA : vec2(0);
  const bool needsHidden = options_.countLayers || impostor;
  const float mip = mips_[part];
  const int level = static_cast<int>(mip);
  const float cutoff = drawn.material.alphaCutoff;
  const float dither = options_.asCamera ? 4 * kAlphaEdge * cutoff * (1 - cutoff) : 0;

  // Along a row, each corner's weight is zero at one column: a rising weight bounds the left, a falling one the right.
  vec3 slopes(perColumn, -perColumn.x - perColumn.y);
  vec3 noLeft(0);
  vec3 noRight(0);
  for (int i = 0; i < 3; ++i) {
    if (std::abs(slopes[i]) < 1e-9F) slopes[i] = 1e-9F;
    (slopes[i] > 0 ? noRight : noLeft)[i] = 1e30F;
  }
  const vec3 columnsPerWeight = -1.0F / slopes;
  for (int y = first.y; y < end.y; ++y) {
    const vec2 rowStart = perRow * (y + 0.5F - a.y) + perColumn * (0.5F - a.x);
    const vec3 zeros = vec3(rowStart, 1 - rowStart.x - rowStart.y) * columnsPerWeight;
    const vec3 lefts = zeros - noLeft;
    const vec3 rights = zeros + noRight;
    const float left = std::min(std::max(std::max(lefts.x, lefts.y), std::max<float>(lefts.z, first.x - 1)), size.x);
    const float right = std::max(std::min(std::min(rights.x, rights.y), std::min<float>(rights.z, end.x - 1)), -1.0F);
    for (int x = static_cast<int>(left + 1); x < static_cast<int>(right + 1); ++x) {
      const vec2 weights = rowStart + perColumn * static_cast<float>(x);
      Hit& hit = hits_.at(x, y);
      float depth = a.z + toB.z * weights.x + toC.z * weights.y;
      if (depth <= hit.depth && !needsHidden) continue;
      if (cut) {
        const vec2 uv = uvA + uvToB * weights.x + uvToC * weights.y;
        float coverage = drawn.texture->cutoutAt(uv, level);
        if (mip > level) coverage += (drawn.texture->cutoutAt(uv, level + 1) - coverage) * (mip - level);
        if (dither > 0) coverage += (unitFloat(hash(x + (y << 16))) - 0.5F) * dither;
        if (coverage < cutoff) continue;
        if (impostor) {
          const float noise = unitFloat(hash(y, x));
          if (noise < turn.x || noise >= turn.y) continue;
          depth += (drawn.texture->reliefAt(uv, nearestLevel(mip)).z - 0.5F) * drawn.material.depthRange;
        }
        ++hit.layers;
      }
      if (depth > hit.depth) hit = {depth, weights, triangle, part, hit.layers};
    }
  }
}

SeenSurface Raster::surfaceAt(const Hit& hit) const {
  const DrawnPart& part = parts_[hit.part];
  const Mesh& mesh = *part.mesh;
  const Material& material = part.material;
  const uint32_t* corners = &mesh.indices[size_t{3} * hit.triangle];
  const vec3& origin = mesh.positions[corners[0]];
  vec3 facing =
      unitOr(glm::cross(mesh.positions[corners[1]] - origin, mesh.positions[corners[2]] - origin), view_.back);
  // The line of sight is square to the picture's axes, which `back` need not be.
  if (glm::dot(facing, glm::cross(view_.right, view_.up)) < 0) facing = -facing;
  vec3 normal = material.flatShading ? facing : unitOr(blend(mesh.normals, corners, hit.weights), facing);
  const bool thin = material.surface != Surface::Bark;
  if (thin && glm::dot(normal, facing) < 0) normal = -normal;
  if (material.surface == Surface::Leaf) normal = glm::normalize(normal + facing);

  SeenSurface seen{{material.tint, normal, thin ? 0.62F : 0.85F, thin ? material.translucency : 0},
                   blend(mesh.positions, corners, hit.weights),
                   facing,
                   mesh.sway.empty() ? 1 : blend(mesh.sway, corners, hit.weights).w,
                   1};
  if (material.surface == Surface::Impostor) seen.position += view_.back * (hit.depth - view_.placeOf(seen.position).z);
  if (!mesh.colours.empty()) seen.point.albedo *= blend(mesh.colours, corners, hit.weights);
  if (part.texture) {
    const vec2 uv = blend(mesh.uvs, corners, hit.weights);
    const int level = nearestLevel(mips_[hit.part]);
    const Texel& texel = part.texture->texelAt(uv, level);
    seen.point.albedo *= texel.albedo;
    seen.point.normal = tilted(
        normal, options_.asCamera ? part.texture->reliefAt(uv, level, part.steepness) : texel.normal, mesh, corners);
    seen.point.roughness = texel.roughness;
    seen.point.translucency *= texel.translucency;
    seen.mapOcclusion = texel.occlusion;
  }

  return seen;
}

float Raster::coveredArea() const {
  return static_cast<float>(std::ranges::count_if(hits_.pixels, &Hit::found)) / (zoom_.x * zoom_.y);
}

}  // namespace sylva::bake
