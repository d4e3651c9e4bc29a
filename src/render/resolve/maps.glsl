// The painted surfaces.
uniform sampler2DArray colourMaps;
uniform sampler2DArray normalMaps;
uniform sampler2DArray surfaceMaps;

Maps sampleMaps(MapSource source, uint layer, Footprint at) {
  // Half a level sharper than one frame could bear: TAA does the rest.
  mat2 slopes = at.slopes * (0.7 * frame.drawnScale);
  vec3 uv = vec3(at.uv, layer);
  vec4 colour = textureGrad(colourMaps, uv, slopes[0], slopes[1]);
  vec2 tilt = textureGrad(normalMaps, uv, slopes[0], slopes[1]).xy * 2.0 - 1.0;
  vec3 surface = textureGrad(surfaceMaps, uv, slopes[0], slopes[1]).rgb;
  return Maps(colour.rgb, colour.a, tilt, surface.r, surface.g, surface.b);
}

vec2 sampleTilt(MapSource source, uint layer, Footprint at) {
  return textureGrad(normalMaps, vec3(at.uv, layer), at.slopes[0], at.slopes[1]).xy * 2.0 - 1.0;
}

GroundLayerLook groundLayer(MapSource source, uint index) { return scene.groundLayers[index]; }
