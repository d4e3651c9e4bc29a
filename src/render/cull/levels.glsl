// Picks an instance's level. There is an invocation for each instance (x) in each view (y).

struct Candidate {
  bool seen;
  DrawnModel model;
  // How far a level may stray, in the model's own units.
  float allowedError;
};

Candidate thisCandidate() {
  Candidate candidate;
  uint view = kFirstView + gl_WorkGroupID.y;
  candidate.seen = gl_GlobalInvocationID.x < scene.instanceCount && frame.views[view].drawn != 0;
  if (!candidate.seen) return candidate;

  DrawnInstance instance = instanceAt(gl_GlobalInvocationID.x);
  DrawnModel model = modelAt(instance.model);
  vec3 origin = frame.views[view].origin;
  vec4 sphere = boundsOf(instance, model.kind, model.height * instance.scale, model.centre, model.radius, origin);
  float range = max(length(sphere.xyz + (origin - CAMERA.origin)) - model.radius * instance.scale, 0.0);
  float errorPerMetre = frame.views[view].errorPerMetre;
  // Ground that cast from a coarser level than it shows would shadow itself.
  if (model.kind == kKindRigid) errorPerMetre = min(errorPerMetre, CAMERA.errorPerMetre);
  float error = max(frame.views[view].minError, range * errorPerMetre);
  bool wanted = model.kind != kKindBlade || frame.views[view].drawsCover != 0;
  return Candidate(wanted && inFrustum(view, sphere), model, error / instance.scale);
}

DrawnLevel levelOf(Candidate candidate, uint errorStep) {
  uint first = candidate.model.firstLevel;
  uint level = first + candidate.model.levelCount - 1;
  if (errorStep == kErrorSteps - 1) return levelAt(level);
  float allowed = candidate.allowedError * float(1u << errorStep);
  while (level > first && levelAt(level).error > allowed) --level;
  return levelAt(level);
}
