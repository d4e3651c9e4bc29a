#include "formats/gltf_prop_textures.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>

#include "core/colour.h"
#include "formats/map_transfer.h"
#include "formats/scans.h"

namespace sylva {
namespace {

constexpr size_t kMaxTextureSets = 64;

using Maps = std::array<Image<Rgba8>, TextureRecipe::MapCount>;

Image<Rgba8> resizedMap(Image<Rgba8> map, size_t kind, int size) {
  TextureSet set{{1, 1}, {1, 1}, {1, 1}};
  const auto slot = kind == TextureRecipe::Colour   ? &TextureSet::colour
                    : kind == TextureRecipe::Normal ? &TextureSet::normal
                                                    : &TextureSet::orm;
  set.*slot = std::move(map);
  return resized(set, false, size).*slot;
}

TextureSet combined(Maps maps, const TextureRecipe& recipe) {
  auto& [colour, normals, orm, occlusion] = maps;
  for (size_t i = 0; i < colour.pixels.size(); ++i) {
    // Without a cutout, alpha is height.
    if (!recipe.cutOut) colour.pixels[i].a = 128;
    orm.pixels[i] = {toByte(glm::mix(1.0F, occlusion.pixels[i].r / 255.0F, recipe.occlusionStrength)),
                     toByte(orm.pixels[i].g / 255.0F * recipe.roughness), 0, 0};
    if (recipe.normalScale == 1) continue;
    Rgba8& normal = normals.pixels[i];
    const vec3 scaled =
        glm::normalize((vec3(normal) / 127.5F - 1.0F) * vec3(vec2(recipe.normalScale), 1)) * 0.5F + 0.5F;
    normal = {toByte(scaled.x), toByte(scaled.y), toByte(scaled.z), 255};
  }
  return {std::move(colour), std::move(normals), std::move(orm)};
}

}  // namespace

size_t PropTextures::pickHost(std::span<const UvLayout> layouts, std::span<const uint32_t> indices) const {
  const auto host = std::ranges::find_if(layouts, [&](const UvLayout& one) {
    return std::ranges::all_of(layouts,
                               [&](const UvLayout& other) { return one == other || canHost(one, other, indices); });
  });
  if (host != layouts.end()) return host - layouts.begin();
  addNew(warnings_, {fmt::format("{}: a material's maps repeat out of step, so each starts anew where its first does",
                                 reader_.source())});
  return 0;
}

std::pair<Material, UvLayout> PropTextures::dress(const PropMaterial& source, std::vector<UvLayout> layouts,
                                                  std::span<const uint32_t> indices) {
  const TextureRecipe& recipe = source.recipe;
  Material material{.surface = Surface::Bark, .tint = source.tint};
  if (recipe.images == TextureRecipe().images) return {material, std::move(layouts[0])};

  // Within one picture, wrapping makes no difference.
  for (UvLayout& layout : layouts) {
    if (layouts.size() > 1 && fitInOnePicture(layout)) layout.wraps = {};
  }
  UvLayout& host = layouts[pickHost(layouts, indices)];
  const auto makeMap = [&](size_t kind) {
    const std::optional<size_t> image = recipe.images[kind];
    if (!image)
      return Image<Rgba8>(size_, size_, kind == TextureRecipe::Normal ? Rgba8(128, 128, 255, 255) : Rgba8(255));
    const UvLayout& layout = layouts[source.mappingOfMap[kind]];
    if (layout == host) return resizedMap(reader_.image(*image), kind, size_);
    const float side = static_cast<float>(size_) / std::max(repeatsAcross(host, layout, indices), 1.0F);
    const Image<Rgba8> filtered = resizedMap(reader_.image(*image), kind, std::bit_ceil(static_cast<unsigned>(side)));
    return transferred(filtered, kind == TextureRecipe::Normal, host, layout, indices, size_);
  };

  const bool shared = std::ranges::count(layouts, host) == std::ssize(layouts);
  material.texture = static_cast<int>((shared ? std::ranges::find(recipes_, std::optional(recipe)) : recipes_.end()) -
                                      recipes_.begin());
  if (material.texture == std::ssize(recipes_)) {
    if (recipes_.size() == kMaxTextureSets) {
      throw Error("{}: a prop may have at most {} sets of textures; merge its materials", reader_.source(),
                  kMaxTextureSets);
    }
    textures_.push_back(combined({makeMap(0), makeMap(1), makeMap(2), makeMap(3)}, recipe));
    recipes_.push_back(shared ? std::optional(recipe) : std::nullopt);
  }
  const auto isClear = [](const Rgba8& pixel) { return pixel.a < 255; };
  if (recipe.cutOut && std::ranges::any_of(textures_[material.texture].colour.pixels, isClear)) {
    material.surface = Surface::Leaf;
    material.translucency = 0;
    material.alphaCutoff = source.alphaCutoff;
  }
  return {material, std::move(host)};
}

}  // namespace sylva
