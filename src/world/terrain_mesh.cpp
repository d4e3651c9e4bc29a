#include "world/terrain_mesh.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/parallel.h"

namespace sylva {
namespace {

constexpr int kTileLevels = 5;

struct Tile {
  vec2 centre;
  float width;
  /// The sample of `Ground::heights` at its first corner; negative for a tile beyond the square.
  ivec2 firstSample{-1};
  /// With a border of one sample, for the normals.
  Image<float> heights;
  std::array<float, kTileLevels> errors{};
  /// The most that water has moved a sample on the square's border, where the land beyond stays as it was.
  float carved = 0;

  [[nodiscard]] bool isInSquare() const { return firstSample.x >= 0; }
  [[nodiscard]] float height(ivec2 at) const { return heights.at(at.x + 1, at.y + 1); }
  [[nodiscard]] vec2 offset(ivec2 at) const { return placeOf(at, kTileCells + 1, width); }
};

/// The square's tiles, then rings of twelve, each ring twice as wide as the last.
std::vector<Tile> layOutTiles(const Ground& ground, const Landform& land, float distance) {
  std::vector<Tile> tiles;
  const int across = (ground.heights.width - 1) / kTileCells;
  for (int i = 0; i < across * across; ++i) {
    const ivec2 first = ivec2(i % across, i / across) * kTileCells;
    tiles.push_back({placeOf(first + kTileCells / 2, ground.heights.width, ground.size), ground.size / across, first});
  }
  for (int ring = 0; std::ldexp(ground.size, ring - 1) < ground.size / 2 + distance; ++ring) {
    const float width = std::ldexp(ground.size, ring - 1);
    for (int i = 0; i < 16; ++i) {
      const vec2 centre = (vec2(ivec2(i % 4, i / 4)) - 1.5F) * width;
      const vec2 nearest = glm::abs(centre) - width / 2;
      if (std::max(nearest.x, nearest.y) > width / 2 && land.beyond(nearest) < distance) {
        tiles.push_back({centre, width});
      }
    }
  }
  return tiles;
}

void sampleHeights(Tile& tile, const Ground& ground, const Landform& land) {
  tile.heights = {kTileCells + 3, kTileCells + 3};
  for (int y = -1; y <= kTileCells + 1; ++y) {
    for (int x = -1; x <= kTileCells + 1; ++x) {
      const ivec2 sample = tile.firstSample + ivec2(x, y);
      const bool known = tile.isInSquare() && sample == glm::clamp(sample, 0, ground.heights.width - 1);
      tile.heights.at(x + 1, y + 1) =
          known ? ground.heights.at(sample.x, sample.y) : land.height(tile.centre + tile.offset({x, y}));
      if (known && sample != glm::clamp(sample, 1, ground.heights.width - 2)) {
        const float moved = tile.heights.at(x + 1, y + 1) - land.height(tile.centre + tile.offset({x, y}));
        tile.carved = std::max(tile.carved, std::abs(moved));
      }
    }
  }
}

/// The greatest height between a sample and the triangles that keep every `stride`th one.
float strayOf(const Tile& tile, int stride) {
  float worst = 0;
  for (int y = 0; y <= kTileCells; ++y) {
    for (int x = 0; x <= kTileCells; ++x) {
      const ivec2 corner = glm::min(ivec2(x, y) / stride * stride, kTileCells - stride);
      const vec2 t = vec2(ivec2(x, y) - corner) / static_cast<float>(stride);
      const float side = tile.height(corner + (t.x > t.y ? ivec2(stride, 0) : ivec2(0, stride)));
      const float meshed = side + (tile.height(corner) - side) * (1 - std::max(t.x, t.y)) +
                           (tile.height(corner + stride) - side) * std::min(t.x, t.y);
      worst = std::max(worst, std::abs(meshed - tile.height({x, y})));
    }
  }
  return worst;
}

float skirtDepth(const Tile& tile, const std::vector<Tile>& tiles) {
  float neighbours = 0;
  for (const Tile& other : tiles) {
    const vec2 apart = glm::abs(other.centre - tile.centre);
    if (std::max(apart.x, apart.y) > 0.501F * (tile.width + other.width)) continue;
    // A coarser neighbour's finest level already misses this tile's hummocks.
    neighbours = std::max(neighbours, other.errors.back() + other.carved + other.width / kTileCells / 4);
  }
  return tile.errors.back() + neighbours;
}

/// `vertexAt` gives a sample's position and its normal.
template <typename VertexAt>
Mesh meshGrid(int stride, float skirt, const VertexAt& vertexAt) {
  Mesh mesh;
  const auto cells = static_cast<uint32_t>(kTileCells / stride);
  const uint32_t row = cells + 1;
  for (int y = 0; y <= kTileCells; y += stride) {
    for (int x = 0; x <= kTileCells; x += stride) {
      const auto [position, normal] = vertexAt(ivec2(x, y));
      mesh.positions.push_back(position);
      mesh.normals.push_back(normal);
    }
  }
  for (uint32_t cell = 0; cell < cells * cells; ++cell) {
    const uint32_t a = cell / cells * row + cell % cells;
    mesh.indices.insert(mesh.indices.end(), {a, a + row, a + row + 1, a, a + row + 1, a + 1});
  }

  const auto firstHem = static_cast<uint32_t>(mesh.positions.size());
  uint32_t top = 0;
  uint32_t hem = 0;
  for (const uint32_t step : {1U, row, -1U, -row}) {
    for (uint32_t i = 0; i < cells; ++i, ++hem, top += step) {
      mesh.positions.push_back(mesh.positions[top] - vec3(0, skirt, 0));
      mesh.normals.push_back(mesh.normals[top]);
      const uint32_t nextHem = firstHem + (hem + 1) % (4 * cells);
      mesh.indices.insert(mesh.indices.end(), {top, top + step, nextHem, top, nextHem, firstHem + hem});
    }
  }
  mesh.uvs.resize(mesh.positions.size(), vec2(0));
  return mesh;
}

Mesh meshHills(const Tile& tile, int stride, float skirt) {
  return meshGrid(stride, skirt, [&tile](ivec2 at) {
    const auto fall = [&](ivec2 step) { return tile.height(at - step) - tile.height(at + step); };
    return std::pair(vec3(tile.offset(at).x, tile.height(at), tile.offset(at).y),
                     glm::normalize(vec3(fall({1, 0}), 2 * tile.width / kTileCells, fall({0, 1}))));
  });
}

}  // namespace

Mesh levelTile(int level) {
  return meshGrid(1 << level, 1, [](ivec2 at) { return std::pair(vec3(at.x, 0, at.y), vec3(0, 1, 0)); });
}

Mesh meshTile(const Ground& ground, const GroundTile& tile, int level) {
  const float spacing = spacingOf(ground);
  return meshGrid(1 << level, tile.skirt, [&](ivec2 at) {
    const ivec2 sample = tile.firstSample + at;
    const vec2 offset = vec2(at - kTileCells / 2) * spacing;
    return std::pair(vec3(offset.x, ground.heights.at(sample.x, sample.y), offset.y),
                     normalAt(ground, placeOf(sample, ground.heights.width, ground.size), spacing));
  });
}

void addTerrainTiles(World& world, const Landform& land, float distance) {
  std::vector<Tile> tiles = layOutTiles(world.ground, land, distance);
  parallelFor(tiles.size(), [&](size_t i) {
    Tile& tile = tiles[i];
    sampleHeights(tile, world.ground, land);
    for (int level = 1; level < kTileLevels; ++level) {
      // Even a level that strays nowhere must rank behind the one before.
      tile.errors[level] = std::max(strayOf(tile, 1 << level), tile.errors[level - 1] + 1e-4F);
    }
  });

  const auto material = static_cast<uint32_t>(world.materials.size());
  world.materials.push_back({.surface = Surface::Ground});
  for (const Tile& tile : tiles) {
    const float skirt = skirtDepth(tile, tiles);
    const auto index = static_cast<uint32_t>(world.models.size());
    Model& model = world.models.emplace_back(Model{tile.isInSquare() ? "ground" : "hills", ModelKind::Terrain});
    for (int level = 0; level < kTileLevels; ++level) {
      model.levels.push_back(
          {{{tile.isInSquare() ? Mesh() : meshHills(tile, 1 << level, skirt), material}}, tile.errors[level]});
    }
    world.instances.push_back({.position = {tile.centre.x, 0, tile.centre.y}, .model = index});
    if (tile.isInSquare()) world.tiles.push_back({index, tile.firstSample, skirt});
  }
}

}  // namespace sylva
