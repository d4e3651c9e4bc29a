// The painted surfaces.
uniform sampler2DArray colourMaps;
uniform sampler2DArray normalMaps;
uniform sampler2DArray surfaceMaps;

// A place in a texture, and how it changes from pixel to pixel.
struct Footprint {
  vec2 uv;
  mat2 slopes;
};

struct Maps {
  vec3 albedo;
  float height;
  // Towards +u, and up the picture.
  vec2 tilt;
  float occlusion;
  float roughness;
  float translucency;
};

Maps sampleMaps(uint layer, Footprint at) {
  // Half a level sharper than one frame could bear: TAA does the rest.
  mat2 slopes = at.slopes * 0.7;
  vec3 uv = vec3(at.uv, layer);
  vec4 colour = textureGrad(colourMaps, uv, slopes[0], slopes[1]);
  vec2 tilt = textureGrad(normalMaps, uv, slopes[0], slopes[1]).xy * 2.0 - 1.0;
  vec3 surface = textureGrad(surfaceMaps, uv, slopes[0], slopes[1]).rgb;
  return Maps(colour.rgb, colour.a, tilt, surface.r, surface.g, surface.b);
}

vec3 tiltNormal(vec3 normal, vec3 right, vec3 up, vec2 tilt) {
  return normalize(right * tilt.x + up * tilt.y + normal * sqrt(max(1.0 - dot(tilt, tilt), 0.01)));
}
