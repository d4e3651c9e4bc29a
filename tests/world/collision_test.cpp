#include "world/collision.h"

#include <gtest/gtest.h>

#include "core/noise.h"
#include "support/plain_world.h"

namespace sylva {
namespace {

constexpr float kClose = 1e-3F;

Mesh cube(float half) {
  Mesh mesh;
  for (int face = 0; face < 6; ++face) {
    std::array<vec3, 3> axes{};
    for (int i = 0; i < 3; ++i) axes[i][(face + i) % 3] = face < 3 || i == 2 ? half : -half;
    const Mesh side = test::sheet(axes[0] - axes[1] - axes[2], 2.0F * axes[1], 2.0F * axes[2], 3);
    for (const uint32_t index : side.indices) mesh.indices.push_back(index + mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), side.positions.begin(), side.positions.end());
  }
  return mesh;
}

Capsule walkerAt(const vec3& feet) { return {feet + vec3(0, 0.3F, 0), feet + vec3(0, 1.5F, 0), 0.3F}; }

void expectContact(const std::optional<Contact>& found, const Contact& expected) {
  ASSERT_TRUE(found.has_value());
  const Contact contact = found.value_or(Contact{});
  EXPECT_EQ(contact.solid, expected.solid);
  EXPECT_EQ(contact.instance, expected.instance);
  EXPECT_LT(glm::distance(contact.point, expected.point), kClose);
  EXPECT_LT(glm::distance(contact.normal, expected.normal), kClose);
  EXPECT_NEAR(contact.range, expected.range, kClose);
  EXPECT_NEAR(contact.depth, expected.depth, kClose);
}

class Collision : public testing::Test {
 protected:
  Collision() {
    world.ground = {32, {2, 2}};
    world.models = {{"tree", ModelKind::Tree, {{{{cube(1)}}}}}, {"cube", ModelKind::Prop, {{{{cube(1)}}}}}};
  }

  void addTrunk(const Capsule& trunk) {
    world.trunks.push_back(trunk);
    world.instances.push_back({.position = trunk.from});
  }

  /// By the formulae for capsules, boxes and a plane, over everything in the world.
  [[nodiscard]] float distanceFrom(const vec3& point) const {
    float least = point.y;
    for (const auto& [from, to, radius] : world.trunks) {
      const float along = glm::dot(point - from, to - from) / glm::dot(to - from, to - from);
      least = std::min(least, glm::distance(point, glm::mix(from, to, glm::clamp(along, 0.0F, 1.0F))) - radius);
    }
    for (const Instance& box : world.instances) {
      if (box.model != 1) continue;
      const vec3 local = rotate({-vec3(box.rotation), box.rotation.w}, point - box.position);
      least = std::min(least, glm::length(glm::max(glm::abs(local) - box.scale, 0.0F)));
    }
    return least;
  }

  World world;
};

TEST_F(Collision, MeetsASlope) {
  // It rises 3 in 4 along X.
  world.ground.heights.pixels = {-12, 12, -12, 12};
  const Collider collider(world);
  const vec3 normal(-0.6F, 0.8F, 0);
  EXPECT_FLOAT_EQ(collider.groundHeight({4, 1}), 3);
  expectContact(collider.castRay({-9, 3, 1}, {5, 0, 0}, kNever), {Solid::Ground, 0, {4, 3, 1}, normal, 13});
  expectContact(collider.castRay({4, 500, 1}, {0, -1, 0}, kNever), {Solid::Ground, 0, {4, 3, 1}, normal, 497});
  EXPECT_FALSE(collider.castRay({-9, 3, 1}, {1, 0, 0}, 12.9F));
  EXPECT_FALSE(collider.castRay({-9, 3, 1}, {-1, 0, 0}, kNever));
  expectContact(collider.castCapsule(walkerAt({0, 2, 0}), {0, -5, 0}),
                {Solid::Ground, 0, {0.18F, 0.135F, 0}, normal, 1.925F});
  expectContact(collider.overlap(walkerAt({0, -5.3F, 0})), {Solid::Ground, 0, {-2.4F, -1.8F, 0}, normal, 0, 4.3F});
}

TEST_F(Collision, MeetsTheLandBeyondTheSquare) {
  world.ground.surround = {3, 3, 7};
  world.ground.reach = 500;
  expectContact(Collider(world).castRay({300, 9, 0}, {0, -1, 0}, 5), {Solid::Ground, 0, {300, 7, 0}, {0, 1, 0}, 2});
}

TEST_F(Collision, MeetsATrunkButNotItsTreesMesh) {
  addTrunk({{-9, 0, 9}, {-9, 8, 9}, 0.2F});
  addTrunk({{5, 0, 0}, {5, 8, 0}, 0.5F});
  const Collider collider(world);
  expectContact(collider.castRay({0, 0.5F, 0.3F}, {1, 0, 0}, 20),
                {Solid::Trunk, 1, {4.6F, 0.5F, 0.3F}, {-0.8F, 0, 0.6F}, 4.6F});
  expectContact(collider.castCapsule({{0, 2, -1}, {0, 2, 1}, 0.3F}, {99, 0, 0}),
                {Solid::Trunk, 1, {4.5F, 2, 0}, {-1, 0, 0}, 4.2F});
  expectContact(collider.overlap({{4.4F, 2, -1}, {4.4F, 2, 1}, 0.3F}),
                {Solid::Trunk, 1, {4.5F, 2, 0}, {-1, 0, 0}, 0, 0.2F});
  const Contact centred = collider.overlap(walkerAt({5, 1, 0})).value_or(Contact{});
  EXPECT_NEAR(centred.depth, 0.8F, kClose);
  EXPECT_EQ(centred.normal.y, 0);
}

TEST_F(Collision, ACapsuleInTouchMayLeaveOrSlideButNotGoDeeper) {
  addTrunk({{5, 0, 0}, {5, 8, 0}, 0.5F});
  const Collider collider(world);
  const Capsule walker = walkerAt({4.25F, 0.002F, 0});
  EXPECT_FALSE(collider.castCapsule(walker, {-3, 0, 1}));
  EXPECT_FALSE(collider.castCapsule(walker, {0, 0, 3}));
  EXPECT_EQ(collider.castCapsule(walker, {1, 0, 0}).value_or(Contact{.range = 1}).range, 0);
}

TEST_F(Collision, LeadsOutOfAProp) {
  world.instances = {{{0, 5, 0}, 2, {0, std::sqrt(0.5F), 0, std::sqrt(0.5F)}, vec3(1), 1}};
  const Collider collider(world);
  const auto ballAt = [](float x) { return Capsule{{x, 5, 0.1F}, {x, 5, 0.1F}, 0.3F}; };
  for (const float x : {2.2F, 1.9F, 1.0F}) {
    expectContact(collider.overlap(ballAt(x)), {Solid::Prop, 0, {2, 5, 0.1F}, {1, 0, 0}, 0, 2.3F - x});
  }
  EXPECT_FALSE(collider.overlap(ballAt(2.31F)));
  expectContact(collider.overlap(walkerAt({0.2F, 6.5F, 0.1F})), {Solid::Prop, 0, {0.2F, 7, 0.1F}, {0, 1, 0}, 0, 0.5F});
}

TEST_F(Collision, ALargerPropUsesAFinerLevel) {
  world.models[1].levels.push_back({{{cube(0.5F)}}, 0.02F});
  world.instances = {{.position = {-5, 0, 0}, .model = 1}, {.position = {5, 0, 0}, .scale = 2, .model = 1}};
  const Collider collider(world);
  expectContact(collider.castRay({-5, 9, 0}, {0, -1, 0}, 9), {Solid::Prop, 0, {-5, 0.5F, 0}, {0, 1, 0}, 8.5F});
  expectContact(collider.castRay({5, 9, 0}, {0, -1, 0}, 9), {Solid::Prop, 1, {5, 2, 0}, {0, 1, 0}, 7});
}

TEST_F(Collision, NonsenseAndEmptyWorldsMeetNothing) {
  const Collider collider(world);
  EXPECT_FALSE(collider.castRay({0, 1, 0}, vec3(0), 5));
  EXPECT_FALSE(collider.castRay({std::nanf(""), 1, 0}, {0, -1, 0}, 5));
  EXPECT_FALSE(collider.castCapsule(walkerAt(vec3(0)), vec3(0)));
  const World empty;
  EXPECT_FALSE(Collider(empty).castRay({0, 1, 0}, {0, -1, 0}, kNever));
  EXPECT_FALSE(Collider(empty).overlap(walkerAt({0, -1, 0})));
}

TEST_F(Collision, AgreesWithBruteForce) {
  world.ground.size = 128;
  Random random(1);
  const auto within = [&](const vec3& half) {
    return half * vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
  };
  for (int i = 0; i < 60; ++i) {
    const vec3 foot = within({15, 0, 15});
    addTrunk({foot, foot + vec3(0, 7, 0) + within(vec3(2)), random.between(0.1F, 0.5F)});
  }
  for (int i = 0; i < 30; ++i) {
    world.instances.push_back(
        {within({15, 3, 15}), random.between(0.3F, 2), glm::normalize(vec4(within(vec3(1)), 0.5F)), vec3(1), 1});
  }
  const Collider collider(world);
  std::array<int, 3> met{};
  for (int i = 0; i < 240; ++i) {
    const bool ray = i % 2 == 0;
    const vec3 from = vec3(0, 3, 0) + within({17, 2, 17});
    const Capsule capsule = ray ? Capsule{from, from, 0} : Capsule{from, from + within(vec3(0.6F)), 0.4F};
    const vec3 direction = glm::normalize(within({1, 0.4F, 1}));
    const auto gapAt = [&](float range) {
      float least = kNever;
      for (int step = 0; step <= (ray ? 0 : 32); ++step) {
        least = std::min(least, distanceFrom(glm::mix(capsule.from, capsule.to, step / 32.0F) + direction * range));
      }
      return least - capsule.radius;
    };
    const float depth = collider.overlap(capsule).value_or(Contact{}).depth;
    EXPECT_EQ(depth > 0, gapAt(0) <= 0) << i;
    if (gapAt(0) > -0.9F * capsule.radius) {
      EXPECT_NEAR(depth, std::max(-gapAt(0), 0.0F), 0.005F) << i;
    }
    if (depth > 0) continue;
    const auto found = ray ? collider.castRay(from, direction, 25) : collider.castCapsule(capsule, direction * 25.0F);
    const float range = found ? found->range : 25;
    float clear = 0;
    while (clear < range && gapAt(clear) > 1e-5F) clear += std::max(gapAt(clear), 0.002F);
    EXPECT_GT(clear, range - 0.005F) << i;
    if (!found) continue;
    EXPECT_NEAR(gapAt(range), 0, 0.002F) << i;
    EXPECT_NEAR(distanceFrom(found->point), 0, kClose) << i;
    ++met[static_cast<size_t>(found->solid)];
  }
  for (const int count : met) EXPECT_GT(count, 15);
}

TEST_F(Collision, FindsEachOfTwoHundredThousandTrunks) {
  for (int i = 0; i < 200000; ++i) {
    const ivec2 place = 4 * ivec2(i % 500 - 250, i / 500 - 200);
    addTrunk({{place.x, 0, place.y}, {place.x, 9, place.y}, 0.25F});
  }
  const Collider collider(world);
  for (uint32_t i = 0; i < world.trunks.size(); ++i) {
    const Contact found =
        collider.castCapsule(walkerAt(world.trunks[i].from + vec3(-2, 1, 0)), {9, 0, 0}).value_or(Contact{});
    ASSERT_EQ(found.instance, i);
    ASSERT_NEAR(found.range, 1.45F, kClose);
  }
}

}  // namespace
}  // namespace sylva
