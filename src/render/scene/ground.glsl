// The ground's square: its heights, and how much of each layer lies where.
uniform sampler2D groundHeights;
uniform sampler2D groundWeights;

// The outermost samples of both maps lie on the square's edges.
vec2 groundUv(vec2 place, ivec2 samples) {
  return ((place / scene.groundSize + 0.5) * vec2(samples - 1) + 0.5) / vec2(samples);
}

float groundHeight(vec2 place) { return textureLod(groundHeights, groundUv(place, textureSize(groundHeights, 0)), 0).r; }

float[kGroundLayers] layerWeights(vec2 place) {
  vec4 w = textureLod(groundWeights, groundUv(place, textureSize(groundWeights, 0)), 0);
  return float[](w.x, w.y, w.z, w.w, max(1.0 - w.x - w.y - w.z - w.w, 0.0));
}

// 0 within the square, and 1 well beyond it.
float beyondGround(vec2 place) { return smoothstep(0.0, 24.0, max(abs(place.x), abs(place.y)) - 0.5 * scene.groundSize); }
