// Picks an instance's level.

const DrawnLevel kNoLevel = DrawnLevel(0, 0, 0);

struct Candidate {
  DrawnModel model;
  // How far a level may stray, in the model's own units: now, and a moment ago.
  vec2 allowedErrors;
  // Whether sprigs may have taken the place of some of its cards.
  bool leafy;
};

bool isSeen(uint listed, out Candidate candidate) {
  uint view = listed >> 28;
  uint index = listed & (kGroveBit - 1);
  PlacedModel instance = instanceAt(index);
  if (instance.scale <= 0.0) return false;
  DrawnModel model = modelAt(instance.model);
  candidate = Candidate(model, vec2(1e30), false);
  if ((listed & kGroveBit) != 0) {
    candidate.model.firstLevel += model.levelCount - 1;
    candidate.model.levelCount = 1;
    return true;
  }
  if (model.kind == kKindSprig && realShareOfSprig(index, view) == 0) return false;

  vec3 origin = frame.views[view].origin;
  vec4 sphere = boundsOf(instance, model.centre, model.radius, model.reach, origin);
  // A sprig is judged by its middle, since most of it is no nearer.
  vec2 ranges = max(rangesTo(sphere.xyz, origin) - model.radius * instance.scale * (model.kind == kKindSprig ? 0.4 : 1.0), 0.0);
  float errorPerMetre = frame.views[view].errorPerMetre;
  // Ground that cast from a coarser level than it shows would shadow itself.
  if (model.kind == kKindRigid) errorPerMetre = min(errorPerMetre, CAMERA.errorPerMetre);
  vec2 errors = max(ranges * errorPerMetre, frame.views[view].minError) / instance.scale;
  if (model.kind == kKindTree && frame.views[view].maxError > 0.0) errors = min(errors, frame.views[view].maxError);
  // A prop that is narrower than half the error, which is a pixel or less, is left out.
  if (model.kind == kKindRigid && 4.0 * model.radius < errors.x) return false;
  // With culling off, what cannot show would otherwise crowd the detail of what does out of the budget.
  if (!touchesFrustum(view, sphere)) return !kCulling;

  candidate.allowedErrors = errors;
  candidate.leafy = min(ranges.x, ranges.y) < frame.views[view].leafReach * model.cardWidth * instance.scale;
  return model.kind != kKindBlade || frame.views[view].drawsCover != 0;
}

// Two neighbouring levels that share the pixels. The finer has those whose dither, of 255, is below `split`.
struct Blend {
  DrawnLevel finer;
  DrawnLevel coarser;
  uint split;
};

uint meshletCount(Blend blend) { return blend.finer.meshletCount + blend.coarser.meshletCount; }

// Each level shows for the share of the last moment that it was the right one, so a fade ends when the camera rests.
Blend blendOf(Candidate candidate, uint errorStep) {
  uint first = candidate.model.firstLevel;
  uint last = first + candidate.model.levelCount - 1;
  if (candidate.model.kind == kKindSprig && errorStep >= kLeafySteps) return Blend(kNoLevel, kNoLevel, 255);
  if (errorStep == kErrorSteps - 1 || candidate.allowedErrors.x == 1e30) return Blend(levelAt(last), kNoLevel, 255);
  if (frame.forcedLevel >= 0 && candidate.model.kind == kKindTree) {
    return Blend(levelAt(min(first + frame.forcedLevel + errorStep, last)), kNoLevel, 255);
  }

  vec2 allowed = candidate.allowedErrors * float(1u << errorStep);
  // Bark changes too little to need a fade.
  if (max(allowed.x, allowed.y) < levelAt(first).error) return Blend(levelAt(candidate.model.closeLevel), kNoLevel, 255);
  if (candidate.leafy && errorStep < kLeafySteps) return Blend(levelAt(first), kNoLevel, 255);
  uint level = last;
  while (level > first && levelAt(level).error > allowed.x) --level;
  uint coarser = allowed.y > allowed.x ? level + 1 : level;
  // Terrain's levels meet only at their skirts, so it cannot show two.
  if (coarser > first && coarser <= last && candidate.model.kind != kKindRigid) {
    float low = min(allowed.x, allowed.y);
    float split = round(255.0 * (levelAt(coarser).error - low) / max(abs(allowed.x - allowed.y), 1e-20));
    if (split > 0.0 && split < 255.0) return Blend(levelAt(coarser - 1), levelAt(coarser), uint(split));
    if (allowed.x != allowed.y) level = split <= 0.0 ? coarser : coarser - 1;
  }
  return Blend(levelAt(level), kNoLevel, 255);
}
