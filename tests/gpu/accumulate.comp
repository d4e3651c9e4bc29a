#version 460
// now = before * kFactor + addend, in a row of texels.
layout(local_size_x = 4) in;

layout(constant_id = 0) const float kFactor = 1;

uniform Input { float addend; };
uniform sampler2D before;
layout(r32f) writeonly uniform image2D now;
buffer Unused { float neverTouched; };

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID);
  if (texel.x < imageSize(now).x) imageStore(now, texel, vec4(texelFetch(before, texel, 0).r * kFactor + addend));
}
