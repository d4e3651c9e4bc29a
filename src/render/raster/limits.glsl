// The compute rasterizer does not clip. It leaves to the hardware any triangle with a corner before the near plane, or
// so far off the picture that its edge functions could overflow.
const float kGuardPixels = 16000;

// The hardware takes a little more than compute leaves, so that rounding can never lose a triangle between them.
const float kClipOverlap = 1.01;

bool needsClipping(uint view, vec4 clip, float overlap) {
  vec2 offCentre = abs(clip.xy) * frame.views[view].size * 0.5;
  return clip.w < frame.views[view].near * overlap || max(offCentre.x, offCentre.y) * overlap > kGuardPixels * clip.w;
}
