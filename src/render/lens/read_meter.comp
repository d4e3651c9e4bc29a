#version 460
// Meters the picture, in one group, which sums in a fixed order.
#include "render/frame.glsl"

const int kThreads = 256;
layout(local_size_x = kThreads) in;

uniform sampler2D blended;
layout(scalar) buffer Meter { float meter; };

shared vec2 sums[kThreads];

void main() {
  int thread = int(gl_LocalInvocationID.x);
  vec2 sum = vec2(0);
  for (int i = thread; i < kMeterSide * kMeterSide; i += kThreads) {
    vec2 uv = (vec2(i % kMeterSide, i / kMeterSide) + 0.5) / float(kMeterSide);
    sum += meterReading(texelFetch(blended, ivec2(uv * vec2(textureSize(blended, 0))), 0).rgb / kRadianceScale, uv);
  }
  sums[thread] = sum;
  for (int reach = kThreads / 2; reach > 0; reach /= 2) {
    barrier();
    if (thread < reach) sums[thread] += sums[thread + reach];
  }
  if (thread > 0) return;
  float wanted = meteredStops(frame.lens.film, sums[0]);
  // It arrives in the end, so that a picture at rest can hold still.
  if (frame.lens.adaptation < 1.0 && abs(wanted - meter) > 0.002) wanted = mix(meter, wanted, frame.lens.adaptation);
  meter = frame.lens.adaptation < 0.0 ? frame.lens.heldStops : wanted;
}
