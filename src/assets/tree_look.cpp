#include "assets/tree_look.h"

#include "assets/cache.h"
#include "assets/textures.h"
#include "core/parallel.h"
#include "foliage/painter.h"
#include "json/tree_json.h"
#include "world/species.h"

namespace sylva {

TreeSurfaces TreePictures::surfaces() const {
  TreeSurfaces surfaces{.bark = bark ? &*bark : nullptr};
  for (const TextureSet& sprig : sprigs) surfaces.sprigs.push_back(&sprig);
  return surfaces;
}

TreeLook::TreeLook(const TreeGenerator& generator, const TreeOptions& options, std::string_view source,
                   Warnings& warnings)
    : own_(options.textures, source, warnings),
      wearsBark_(options.style == TreeStyle::Realistic && options.bark.textured),
      wearsSprigs_(options.style == TreeStyle::Realistic && !generator.skeleton().leaves.empty()),
      leafless_(options.isLeafless()) {
  if (wearsBark_ && options.textures.barkFolder.empty()) {
    painted_.push_back(paintedName(TextureKind::Bark, options, source, warnings));
  }
  if (!wearsSprigs_ || (!options.textures.leafImage.empty() && !leafless_)) return;
  TextureName sprig = paintedName(TextureKind::Sprig, options, source, warnings);
  sprig.season = options.season;
  if (options.production) sprig.cardSize = nearestCardSize(generator.cardSize());
  for (; sprig.variant < (options.production ? kSprigVariants : 1); ++sprig.variant) painted_.push_back(sprig);
}

std::string TreeLook::keyOfBake(std::string_view purpose, std::span<const TreeOptions> trees, int size) const {
  std::vector<std::string> inputs{std::string(purpose), kBakersHash, own_.key()};
  for (TreeOptions options : trees) {
    options.textures.barkFolder = options.textures.leafImage = "";
    inputs.push_back(writeTreeJson(options));
  }
  return keyOf(inputs, size);
}

std::vector<TextureName> TreeLook::sprigs() const {
  if (leafless_) return {};
  return {std::ranges::find(painted_, TextureKind::Sprig, &TextureName::kind), painted_.end()};
}

TreePictures TreeLook::pictures(const OwnTextures& own, int size) const {
  std::vector<TextureSet> sets(painted_.size());
  parallelFor(sets.size(), [&](size_t i) { sets[i] = loadPainted(painted_[i], size); });
  TreePictures pictures;
  if (wearsBark_ && own.bark) pictures.bark = resized(*own.bark, false, size);
  if (wearsSprigs_ && own.sprig && !leafless_) pictures.sprigs = {resized(*own.sprig, true, size)};
  for (size_t i = 0; i < sets.size(); ++i) {
    if (painted_[i].kind == TextureKind::Bark) {
      pictures.bark = std::move(sets[i]);
    } else {
      pictures.sprigs.push_back(std::move(sets[i]));
    }
  }
  return pictures;
}

}  // namespace sylva
