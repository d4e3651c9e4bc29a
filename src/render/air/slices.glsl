// The air's cells fan out from the camera. A slice is a shell, and they thicken with distance.
float rangeOfSlice(float slice) {
  float near = slice / float(kNearAirSlices);
  float far = (slice - float(kNearAirSlices)) / float(kAirSlices - kNearAirSlices);
  return scene.air.mistLength * (near < 1.0 ? pow(near, scene.mistSpread) : pow(kFarAirLengths, far));
}

float sliceAt(float range) {
  float lengths = range / scene.air.mistLength;
  if (lengths < 1.0) return float(kNearAirSlices) * pow(lengths, 1.0 / scene.mistSpread);
  return float(kNearAirSlices) + float(kAirSlices - kNearAirSlices) * log2(lengths) / log2(kFarAirLengths);
}

vec3 directionAt(vec2 uv) { return normalize(frame.pixelToRay * vec3(uv * CAMERA.size + CAMERA.jitter, 1)); }
