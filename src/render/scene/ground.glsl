// How much of each of the ground's first four layers lies where. The map's outermost samples are on the square's edges.
uniform sampler2D groundWeights;

vec4 layerWeights(vec2 place) {
  vec2 samples = vec2(textureSize(groundWeights, 0));
  return textureLod(groundWeights, ((place / scene.groundSize + 0.5) * (samples - 1.0) + 0.5) / samples, 0);
}
