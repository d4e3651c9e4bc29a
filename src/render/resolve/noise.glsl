// Smooth noise in 0..1, with features one unit across.
float hashCell(ivec2 cell) {
  uint h = uint(cell.x) * 0x8da6b343u ^ uint(cell.y) * 0xd8163841u;
  h = (h ^ (h >> 15)) * 0x846ca68bu;
  return float(h >> 8) / 16777216.0;
}

float valueNoise(vec2 p) {
  ivec2 cell = ivec2(floor(p));
  vec2 f = smoothstep(0.0, 1.0, fract(p));
  return mix(mix(hashCell(cell), hashCell(cell + ivec2(1, 0)), f.x),
             mix(hashCell(cell + ivec2(0, 1)), hashCell(cell + 1), f.x), f.y);
}
