// Picks an instance's level. There is an invocation for each instance (x) in each view (y).

struct Candidate {
  bool seen;
  DrawnModel model;
  // How far a level may stray, in the model's own units: now, and a moment ago.
  vec2 allowedErrors;
};

Candidate thisCandidate() {
  Candidate candidate;
  uint view = kFirstView + gl_WorkGroupID.y;
  candidate.seen = frame.views[view].drawn != 0 && gl_GlobalInvocationID.x < (frame.views[view].drawsCover != 0 ? scene.instanceCount : scene.firstCover);
  if (!candidate.seen) return candidate;

  PlacedModel instance = instanceAt(gl_GlobalInvocationID.x);
  candidate.seen = instance.scale > 0.0;
  if (!candidate.seen) return candidate;
  DrawnModel model = modelAt(instance.model);
  vec3 origin = frame.views[view].origin;
  vec4 sphere = boundsOf(instance, model.centre, model.radius, model.reach, origin);
  vec2 ranges = vec2(length(sphere.xyz + (origin - CAMERA.origin)), length(sphere.xyz + (origin - frame.trailingEye)));
  ranges = max(ranges - model.radius * instance.scale, 0.0);
  float errorPerMetre = frame.views[view].errorPerMetre;
  // Ground that cast from a coarser level than it shows would shadow itself.
  if (model.kind == kKindRigid) errorPerMetre = min(errorPerMetre, CAMERA.errorPerMetre);
  vec2 errors = max(ranges * errorPerMetre, frame.views[view].minError) / instance.scale;
  if (model.kind == kKindTree && frame.views[view].maxError > 0.0) errors = min(errors, frame.views[view].maxError);
  // With culling off, casters that cannot show would otherwise crowd the detail of those that do out of the budget.
  if (!kCulling && view > 0 && !touchesFrustum(view, sphere)) errors = vec2(1e30);
  bool wanted = model.kind != kKindBlade || frame.views[view].drawsCover != 0;
  return Candidate(wanted && inFrustum(view, sphere), model, errors);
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
  const DrawnLevel kNone = DrawnLevel(0, 0, 0);
  uint first = candidate.model.firstLevel;
  uint last = first + candidate.model.levelCount - 1;
  if (errorStep == kErrorSteps - 1) return Blend(levelAt(last), kNone, 255);
  if (frame.forcedLevel >= 0 && candidate.model.kind == kKindTree) {
    return Blend(levelAt(min(first + frame.forcedLevel + errorStep, last)), kNone, 255);
  }

  vec2 allowed = candidate.allowedErrors * float(1u << errorStep);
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
  return Blend(levelAt(level), kNone, 255);
}
