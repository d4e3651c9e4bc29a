// The stops that the meter adds. Before its pass, they are the last frame's.
layout(scalar) readonly buffer Meter { float meter; };

// From what the frame holds to exposed light.
float exposureGain() { return frame.lens.exposure * exp2(meter) / kRadianceScale; }
