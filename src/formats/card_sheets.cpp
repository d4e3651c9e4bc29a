#include "formats/card_sheets.h"

#include <algorithm>
#include <array>
#include <map>

namespace sylva {
namespace {

constexpr std::array kMaps{&TextureSet::colour, &TextureSet::normal, &TextureSet::orm};

/// Copies the triangles of `from` that `wanted` takes by their mean U, and maps U to `U * scale + offset`.
void copyCards(const Mesh& from, Mesh& to, float scale, float offset, const auto& wanted) {
  constexpr uint32_t kNotCopied = ~0U;
  std::vector<uint32_t> places(from.positions.size(), kNotCopied);
  const size_t firstIndex = to.indices.size();
  for (size_t i = 0; i < from.indices.size(); i += 3) {
    const uint32_t* corners = &from.indices[i];
    if (!wanted((from.uvs[corners[0]].x + from.uvs[corners[1]].x + from.uvs[corners[2]].x) / 3)) continue;
    to.indices.insert(to.indices.end(), corners, corners + 3);
    for (int k = 0; k < 3; ++k) places[corners[k]] = 0;
  }
  for (size_t vertex = 0; vertex < places.size(); ++vertex) {
    if (places[vertex] == kNotCopied) continue;
    places[vertex] = to.positions.size();
    const auto copy = [&](auto... streams) {
      (((from.*streams).empty() ? void() : (to.*streams).push_back((from.*streams)[vertex])), ...);
    };
    copy(&Mesh::positions, &Mesh::normals, &Mesh::uvs, &Mesh::sway, &Mesh::branchPivots, &Mesh::twigPivots,
         &Mesh::colours);
    to.uvs.back().x = to.uvs.back().x * scale + offset;
  }
  for (size_t i = firstIndex; i < to.indices.size(); ++i) to.indices[i] = places[to.indices[i]];
}

void copySquare(const TextureSet& from, int fromCell, TextureSet& to, int toCell) {
  const int side = from.colour.height;
  for (const auto map : kMaps) {
    for (int y = 0; y < side; ++y)
      std::copy_n(&(from.*map).at(fromCell * side, y), side, &(to.*map).at(toCell * side, y));
  }
}

TextureSet blankSet(int width, int height) { return {{width, height}, {width, height}, {width, height}}; }

uint32_t addLike(TreeModel& tree, Material material, TextureSet textures) {
  material.texture = static_cast<int>(tree.textures.size());
  tree.textures.push_back(std::move(textures));
  tree.materials.push_back(material);
  return tree.materials.size() - 1;
}

bool isCard(const Material& material) { return material.surface == Surface::Leaf && material.texture != kNoTexture; }

bool canJoin(const TreeModel& tree, const ModelPart& first, const ModelPart& second) {
  const Material& a = tree.materials[first.material];
  const Material& b = tree.materials[second.material];
  return isCard(a) && isCard(b) && a.tint == b.tint && a.alphaCutoff == b.alphaCutoff &&
         a.translucency == b.translucency && a.atlasCells == b.atlasCells &&
         tree.textures[a.texture].colour.width == tree.textures[b.texture].colour.width &&
         first.mesh.colours.empty() == second.mesh.colours.empty();
}

}  // namespace

void joinCards(TreeModel& tree) {
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> sheets;
  for (ModelLevel& level : tree.model.levels) {
    std::vector<ModelPart>& parts = level.parts;
    const auto pair = std::ranges::adjacent_find(parts, [&](auto& a, auto& b) { return canJoin(tree, a, b); });
    if (pair == parts.end()) continue;
    const auto [sheet, isNew] = sheets.try_emplace({pair[0].material, pair[1].material});
    if (isNew) {
      const int side = tree.textures[tree.materials[pair->material].texture].colour.width;
      TextureSet both = blankSet(2 * side, side);
      for (int i = 0; i < 2; ++i) copySquare(tree.textures[tree.materials[pair[i].material].texture], 0, both, i);
      sheet->second = addLike(tree, tree.materials[pair->material], std::move(both));
    }
    ModelPart joined{.material = sheet->second};
    for (int i = 0; i < 2; ++i) copyCards(pair[i].mesh, joined.mesh, 0.5F, 0.5F * i, [](float /*u*/) { return true; });
    *pair = std::move(joined);
    parts.erase(pair + 1);
  }
}

void splitCards(TreeModel& tree) {
  for (uint32_t left = 0; left < tree.materials.size(); ++left) {
    const Material material = tree.materials[left];
    if (!isCard(material)) continue;
    const TextureSet& both = tree.textures[material.texture];
    const int side = both.colour.height;
    if (both.colour.width != 2 * side) continue;
    std::array halves{blankSet(side, side), blankSet(side, side)};
    for (int i = 0; i < 2; ++i) copySquare(both, i, halves[i], 0);
    tree.textures[material.texture] = std::move(halves[0]);
    const uint32_t right = addLike(tree, material, std::move(halves[1]));

    for (ModelLevel& level : tree.model.levels) {
      std::vector<ModelPart> parts;
      for (ModelPart& part : level.parts) {
        if (part.material != left) {
          parts.push_back(std::move(part));
          continue;
        }
        for (int i = 0; i < 2; ++i) {
          ModelPart half{.material = i == 0 ? left : right};
          copyCards(part.mesh, half.mesh, 2, static_cast<float>(-i), [i](float u) { return (u >= 0.5F) == (i == 1); });
          if (!half.mesh.indices.empty()) parts.push_back(std::move(half));
        }
      }
      level.parts = std::move(parts);
    }
  }
}

}  // namespace sylva
