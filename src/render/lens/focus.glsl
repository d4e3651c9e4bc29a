uniform sampler2D depths;

// The radius of a pixel's blur in drawn pixels: negative before the focus, and positive behind it.
float blurAt(ivec2 pixel) {
  float range = CAMERA.near / max(texelFetch(depths, pixel, 0).r, CAMERA.near / kSkyRange);
  vec4 focus = frame.lens.focus;
  float near = clamp((focus.y - range) / (focus.y - focus.x), 0.0, 1.0);
  float far = clamp((range - focus.z) / (focus.w - focus.z), 0.0, 1.0);
  return frame.lens.blurRadius * (near > 0.0 ? -near : far);
}
