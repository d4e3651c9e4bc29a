// Prints where Sylva's own wind puts points of a placed tree, for kit.test.mjs. Each line of input has a `Wind`; the
// tree's foot, rotation, scale and height; and a `TreePoint`.
#include <iomanip>
#include <iostream>

#include "world/wind.h"

namespace {

template <glm::length_t Size>
std::istream& operator>>(std::istream& in, glm::vec<Size, float>& vector) {
  for (glm::length_t i = 0; i < Size; ++i) in >> vector[i];
  return in;
}

}  // namespace

int main() {
  sylva::shading::Wind wind{};
  sylva::shading::TreePoint point{};
  glm::vec3 foot(0);
  glm::vec4 rotation(0);
  float scale = 0;
  float height = 0;
  std::cout << std::setprecision(9);
  while (std::cin >> wind.direction >> wind.strength >> wind.time >> foot >> rotation >> scale >> height >>
         point.position >> point.branch >> point.twig >> point.flutter) {
    const glm::vec3 swayed = swayTree(breezeAt(wind, foot, rotation, height), point);
    const glm::vec3 placed = foot + sylva::rotate(rotation, swayed * scale);
    std::cout << placed.x << ' ' << placed.y << ' ' << placed.z << '\n';
  }
  return std::cin.eof() ? 0 : 1;
}
