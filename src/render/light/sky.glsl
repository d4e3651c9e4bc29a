// The sky without the sun's disc, laid out as `Sky::radiance`.
uniform sampler2D sky;

vec3 skyRadiance(vec3 direction) {
  float bearing = atan(abs(direction.x * scene.toSun.z - direction.z * scene.toSun.x), dot(direction.xz, scene.toSun.xz) + 1e-9);
  return textureLod(sky, vec2(bearing / kPi, sqrt(asin(clamp(direction.y, 0.0, 1.0)) * 2.0 / kPi)), 0).rgb;
}
