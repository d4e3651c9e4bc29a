// What bark has beyond its maps.

// Lays the normals over themselves at a finer scale (the UDN blend).
void addBarkDetail(inout Maps maps, DrawnMaterial material, Footprint at) {
  mat2 slopes = at.slopes * material.detailScale;
  vec2 tilt = textureGrad(normalMaps, vec3(at.uv * material.detailScale, material.layer), slopes[0], slopes[1]).xy;
  maps.tilt += (tilt * 2.0 - 1.0) * 0.4;
}

// Moss takes what faces up, and the trunk's foot, in patches. It fills the furrows first.
void addMoss(inout Maps maps, DrawnMaterial material, vec3 normal, vec3 place) {
  const float kFootHeight = 1.6;
  vec2 across = place.xz + place.y * vec2(0.6, -0.45);
  vec2 up = vec2(place.x - place.z, place.y);
  float patches = 0.45 * valueNoise(across * 1.7) + 0.35 * valueNoise(up * 6.0) + 0.2 * valueNoise(up * 23.0 + across * 11.0);
  float welcome = max(normal.y, 0.9 * (1.0 - place.y / kFootHeight));
  float moss = smoothstep(-0.07, 0.1, 0.6 * welcome + 0.9 * patches - 0.25 * maps.height - 1.15 + 0.9 * material.moss);
  if (moss == 0.0) return;

  float tufts = valueNoise(up * 140.0 + across * 70.0);
  vec3 colour = mix(vec3(0.028, 0.05, 0.01), vec3(0.085, 0.115, 0.018), 0.5 * tufts + 0.5 * maps.height);
  maps.albedo = mix(maps.albedo, colour / max(material.tint, 0.1), moss);
  maps.tilt *= 1.0 - 0.55 * moss;
  maps.roughness = mix(maps.roughness, 1.0, moss);
  maps.occlusion = mix(maps.occlusion, 1.0, 0.4 * moss);
}
