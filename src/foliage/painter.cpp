#include "foliage/painter.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/error.h"
#include "foliage/bark.h"
#include "foliage/ground.h"
#include "foliage/prop_surfaces.h"
#include "foliage/sprig.h"

namespace sylva {
namespace {

struct Painter {
  TextureKind kind;
  std::string_view name;
  Canvas (*paint)(const TextureName& name, int size);
  Sprig (*grow)(const SprigOrder&) = nullptr;
  bool isSeasonalGround = false;
};

template <Texel (*Surface)(vec2)>
constexpr Painter bark(std::string_view name) {
  return {TextureKind::Bark, name,
          [](const TextureName&, int size) { return paintTile(size, kBarkTileSize, Surface); }};
}

template <Sprig (*Grow)(const SprigOrder&)>
constexpr Painter sprig(std::string_view name) {
  return {TextureKind::Sprig, name,
          [](const TextureName& card, int size) {
            return bakeSprig(Grow({card.cardSize, card.variant, size, 0, card.season}), size);
          },
          Grow};
}

template <Canvas (*Paint)(int size)>
constexpr Painter ground(std::string_view name) {
  return {TextureKind::Ground, name, [](const TextureName&, int size) { return Paint(size); }};
}

template <Canvas (*Paint)(int size, Season season)>
constexpr Painter seasonalGround(std::string_view name) {
  return {TextureKind::Ground, name, [](const TextureName& ground, int size) { return Paint(size, ground.season); },
          nullptr, true};
}

constexpr std::array kPainters{
    bark<oakBark>("oak"),
    bark<ashBark>("ash"),
    bark<aspenBark>("aspen"),
    bark<pineBark>("pine"),
    bark<birchBark>("birch"),
    bark<beechBark>("beech"),
    bark<spruceBark>("spruce"),
    bark<firBark>("fir"),
    sprig<growOakSprig>("oak"),
    sprig<growAshSprig>("ash"),
    sprig<growAspenSprig>("aspen"),
    sprig<growPineSprig>("pine"),
    sprig<growBirchSprig>("birch"),
    sprig<growBeechSprig>("beech"),
    sprig<growSpruceSprig>("spruce"),
    sprig<growFirSprig>("fir"),
    sprig<growAutumnAspenSprig>("aspen_autumn"),
    seasonalGround<paintTurf>("grass"),
    seasonalGround<paintLitter>("litter"),
    ground<paintNeedles>("needles"),
    ground<paintMoss>("moss"),
    ground<paintSoil>("soil"),
    ground<paintPath>("path"),
    ground<paintGravel>("gravel"),
    ground<paintRock>("rock"),
    ground<paintStone>("stone"),
    ground<paintDeadwood>("deadwood"),
    ground<paintEndGrain>("endgrain"),
};

const Painter* findPainter(const TextureName& name) {
  const auto* found = std::ranges::find_if(
      kPainters, [&](const Painter& painter) { return painter.kind == name.kind && painter.name == name.name; });
  return found == kPainters.end() ? nullptr : found;
}

using Alias = std::pair<std::string_view, std::string_view>;

std::optional<TextureName> lookUp(std::span<const Alias> aliases, std::string_view theirs, TextureKind kind) {
  const auto found = std::ranges::find(aliases, theirs, &Alias::first);
  if (found == aliases.end()) return std::nullopt;
  return TextureName{kind, std::string(found->second)};
}

}  // namespace

float nearestCardSize(float metres) {
  // Written out, so that a size is the same number under every maths library.
  constexpr std::array kLadder{kMinCardSize, 0.354F, 0.5F, 0.707F, 1.0F, 1.414F, 2.0F, 2.828F, kMaxCardSize};
  size_t rung = 0;
  while (rung + 1 < kLadder.size() && metres > std::sqrt(kLadder[rung] * kLadder[rung + 1])) ++rung;
  return kLadder[rung];
}

std::span<const std::string_view> textureNames(TextureKind kind) {
  static const auto names = [] {
    std::array<std::vector<std::string_view>, kTextureKindNames.size()> byKind;
    for (const Painter& painter : kPainters) byKind[static_cast<size_t>(painter.kind)].push_back(painter.name);
    return byKind;
  }();
  return names[static_cast<size_t>(kind)];
}

TextureName groundIn(Season season, std::string_view name) {
  TextureName ground{TextureKind::Ground, std::string(name)};
  if (const Painter* painter = findPainter(ground); painter && painter->isSeasonalGround) ground.season = season;
  return ground;
}

void checkTexture(const TextureName& name, int size) {
  if (findPainter(name) == nullptr) {
    throw Error("there is no {} texture named \"{}\": {}", kTextureKindNames[static_cast<size_t>(name.kind)], name.name,
                suggestName(name.name, textureNames(name.kind)));
  }
  if (name.cardSize != 0 && name.cardSize != nearestCardSize(name.cardSize)) {
    throw Error("no sprig is painted for a card of {} m: use the nearest, {} m", name.cardSize,
                nearestCardSize(name.cardSize));
  }
  if (name.variant < 0 || name.variant >= kSprigVariants) {
    throw Error("a sprig has no variant {}: use 0 to {}", name.variant, kSprigVariants - 1);
  }
  if (size < kMinTextureSize || size > kMaxTextureSize || !std::has_single_bit(static_cast<unsigned>(size))) {
    throw Error("a texture cannot be {} pixels wide: use a power of two from {} to {}", size, kMinTextureSize,
                kMaxTextureSize);
  }
}

TextureSet paintTexture(const TextureName& name, int size) {
  checkTexture(name, size);
  // Small pictures are painted larger, since veins, cracks and needles are finer than their texels.
  const bool small = size < 512;
  Canvas canvas = findPainter(name)->paint(name, small ? 2 * size : size);
  if (name.kind == TextureKind::Bark) occlude(canvas, kBarkTileSize, 0.02F);
  if (name.kind == TextureKind::Ground) {
    occlude(canvas, kGroundTileSize, 0.05F);
    // No shadow map sees the hollows between leaves and stones, so they are painted darker. Turf keeps its meadow's
    // colour.
    for (Texel& texel : canvas.pixels) texel.albedo *= name.name == "grass" ? 1 : 0.25F + 0.75F * texel.occlusion;
  }
  if (small) canvas = halved(canvas);
  if (name.kind != TextureKind::Sprig) normaliseHeights(canvas);
  return encode(canvas, name.kind);
}

Sprig growSprig(const TextureName& name, float error) {
  checkTexture(name, kMinTextureSize);
  return findPainter(name)->grow(
      {.cardSize = name.cardSize, .variant = name.variant, .error = error, .season = name.season});
}

std::optional<TextureName> sprigOfEzTree(std::string_view leavesType) {
  constexpr std::array<Alias, 4> kSprigs{{{"ash", "ash"}, {"aspen", "aspen_autumn"}, {"oak", "oak"}, {"pine", "pine"}}};
  return lookUp(kSprigs, leavesType, TextureKind::Sprig);
}

std::optional<TextureName> barkOfEzTree(std::string_view barkType) {
  // Ez Tree's presets use the first three sets, once called oak, birch and pine. The rest share out our other barks.
  constexpr std::array<Alias, 15> kBarks{{{"Bark001", "oak"},
                                          {"Bark002", "birch"},
                                          {"Bark003", "pine"},
                                          {"Bark004", "ash"},
                                          {"Bark006", "spruce"},
                                          {"Bark007", "ash"},
                                          {"Bark008", "fir"},
                                          {"Bark012", "oak"},
                                          {"Bark013", "beech"},
                                          {"Bark014", "spruce"},
                                          {"Bark015", "pine"},
                                          {"oak", "oak"},
                                          {"birch", "birch"},
                                          {"pine", "pine"},
                                          {"willow", "ash"}}};
  return lookUp(kBarks, barkType, TextureKind::Bark);
}

}  // namespace sylva
