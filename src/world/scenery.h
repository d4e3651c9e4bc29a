#pragma once

#include "world/world.h"

namespace sylva {

/// A mesh, and where it stands.
struct Fixture {
  std::string name;
  std::vector<ModelPart> parts;
  std::vector<Instance> places;
};

/// All of a world's square but its plants, as plain meshes with plain textures that any engine can draw.
struct Scenery {
  std::vector<Fixture> terrain;
  std::vector<Fixture> water;
  std::vector<Fixture> props;
  std::vector<Material> materials;
  std::vector<TextureSet> textures;
};

/// The ground gets one picture of `groundSize` pixels a side, and no prop's is larger than `textureSize`.
Scenery sceneryOf(const World& world, int groundSize, int textureSize);

}  // namespace sylva
