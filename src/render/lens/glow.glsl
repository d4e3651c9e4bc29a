// The part of the frame's light that spreads in the lens.
vec3 glowing(vec3 light) {
  float exposed = luminance(light) * exposureGain();
  return light * (max(exposed - frame.lens.glowThreshold, 0.0) / max(exposed, 1e-12));
}
