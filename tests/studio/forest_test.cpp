#include <gtest/gtest.h>

#include "studio/view/walker.h"
#include "studio/work/brush.h"
#include "studio/work/document.h"
#include "support/bare_scene.h"

namespace sylva::studio {
namespace {

constexpr float kFrame = 0.1F;
constexpr vec3 kAhead(0, 0, 2);

std::unique_ptr<Site> siteOf(const Scene& scene) { return std::make_unique<Site>(scene, test::build(scene)); }

Scene withOneTree() {
  Scene scene = test::bareScene();
  scene.trees = {{.species = "pine"}};
  return scene;
}

void walkFor(Walker& walker, const Site& site, float seconds, const vec3& pace = kAhead) {
  for (int frame = 0; frame < std::lround(seconds / kFrame); ++frame) walker.walk(site, pace, kFrame);
}

TEST(Walker, IsStoppedByATrunkAtAnySpeedAndSlidesRoundOneThatItGrazes) {
  const auto site = siteOf(withOneTree());
  const float touch = site->world.trunks[0].radius + Walker::kRadius;
  Walker walker;
  for (const float speed : {1.0F, 100.0F}) {
    walker.place({0, 1.65F, 5}, {0, 1.65F, 0});
    walkFor(walker, *site, 6, {0, 0, speed});
    EXPECT_NEAR(walker.eye().z, touch, 0.02F);
    EXPECT_NEAR(walker.eye().y, Walker::kEyeHeight, 0.01F);
  }
  walker.place({touch / 2, 1.65F, 5}, {touch / 2, 1.65F, 0});
  walkFor(walker, *site, 5);
  EXPECT_LT(walker.eye().z, -3);
  EXPECT_NEAR(walker.eye().x, touch, 0.05F);

  walker.place({0, 1.65F, 5}, {0, 1.65F, 0});
  walker.fly(*site, kAhead, 5);
  EXPECT_NEAR(walker.eye().z, -5, 1e-3F);
}

TEST(Walker, FallsAsThingsDoAndFollowsTheGround) {
  Scene scene = test::bareScene();
  scene.terrain.features = {{.points = {{0, -30}}, .radius = 20, .height = 6}};
  const auto site = siteOf(scene);
  Walker walker;
  walker.place({0, 20, 0}, {0, 20, -1});
  walkFor(walker, *site, 1, vec3(0));
  EXPECT_EQ(walker.eye().y, 20);
  walkFor(walker, *site, 1);
  EXPECT_NEAR(walker.eye().y, 20 - 9.81F / 2, 0.1F);
  walkFor(walker, *site, 2);
  for (int second = 0; second < 40; ++second) {
    walkFor(walker, *site, 1);
    ASSERT_NEAR(walker.eye().y - site->collider.groundHeight({0, walker.eye().z}), Walker::kEyeHeight, 0.05F) << second;
  }
  EXPECT_NEAR(walker.eye().z, -64 + Walker::kRadius, 1e-3F);
}

TEST(Walker, StepsOntoALowThingAndIsStoppedByAHighOne) {
  for (const float top : {0.3F, 1.2F}) {
    World world = test::build(test::bareScene());
    Mesh box{.indices = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3}};
    for (int i = 0; i < 8; ++i) box.positions.emplace_back(i & 4 ? 2 : -2, i & 2 ? top : -1, i & 1 ? 2 : -2);
    world.instances.push_back({.model = addModel(world, {"block", ModelKind::Prop, {{{{box}}}}}, {{}})});
    const Site site(Scene(), std::move(world));
    Walker walker;
    walker.place({0, 1.65F, 6}, {0, 1.65F, 0});
    walkFor(walker, site, 3);
    EXPECT_NEAR(walker.eye().z, top < 1 ? 0 : 2 + Walker::kRadius, 0.05F);
    EXPECT_NEAR(walker.eye().y, Walker::kEyeHeight + (top < 1 ? top : 0), 0.02F);
  }
}

TEST(Site, ALookFindsTheNearestTreeByItsCrown) {
  Scene scene = withOneTree();
  scene.species[0].name = "old ash";
  scene.trees.push_back({.species = "old ash", .position = {0, 30}, .yaw = 70, .scale = 1.5F});
  const auto site = siteOf(scene);
  const auto speciesFrom = [&](float z) {
    std::map<std::string, int> counts;
    for (int i = 0; i < 20; ++i) {
      const auto sight = site->look({1, 7 + 0.2F * static_cast<float>(i), z}, {0, 0, z > 0 ? -1 : 1});
      if (sight && sight->tree) ++counts[site->speciesOf(*sight->tree)];
    }
    return counts.empty() ? ""
                          : std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
  };
  EXPECT_EQ(speciesFrom(60), "old ash");
  EXPECT_EQ(speciesFrom(-60), "pine");
  const auto ground = site->look({40, 3, 40}, {0.8F, -0.6F, 0});
  EXPECT_TRUE(ground && !ground->tree && std::abs(ground->range - 5) < 1e-3F);
}

class Brushing : public testing::Test {
 protected:
  Brushing() {
    scene.stands = {{.area = {.points = {{-30, 0}}, .radius = 25}, .density = 900}};
    scene.paths = {{.points = {{30, -60}, {30, 60}}, .width = 3}};
    site = siteOf(scene);
  }

  void apply(const Changes& changes) {
    for (const Change& change : changes) {
      if (change.value) {
        setField(fieldsOf(scene), change.path + "=" + change.value->dump());
      } else {
        scene.trees.erase(scene.trees.begin() + std::stoi(change.path.substr(std::string("trees.").size())));
      }
    }
  }

  Scene scene = test::bareScene();
  std::unique_ptr<Site> site;
  Brush brush{6, 2000};
  Random random{1};
};

TEST_F(Brushing, PlantsApartAndOffThePath) {
  for (int dab = 0; dab < 3; ++dab) apply(brush.plant(*site, scene, scene.species[1], {30, 0}, random));
  ASSERT_GT(scene.trees.size(), 10);
  for (const PlacedTree& tree : scene.trees) {
    EXPECT_EQ(tree.species, "pine");
    EXPECT_LT(glm::distance(tree.position, vec2(30, 0)), 6.01F);
    EXPECT_GT(std::abs(tree.position.x - 30), 1.5F);
    for (const PlacedTree& other : scene.trees)
      EXPECT_TRUE(&other == &tree || glm::distance(other.position, tree.position) > 1.5F);
  }
  EXPECT_EQ(
      Brush{0.5F}.plant(*site, scene, scene.species[0], {10, 10}, random).at(0).value.value_or(Json())["position"],
      Json({10, 10}));
}

TEST_F(Brushing, RemovesWhatIsUnderItAndMovesNoOtherTree) {
  const vec2 centre(-30, 0);
  std::vector<vec2> expected = test::placesOf(site->world, "pine");
  EXPECT_GT(std::erase_if(expected, [&](vec2 place) { return glm::distance(place, centre) < brush.radius; }), 0);
  scene.trees = {{.species = "pine", .position = centre}};
  apply(brush.remove(*site, scene, centre));
  EXPECT_EQ(test::placesOf(test::build(scene), "pine"), expected);
  EXPECT_TRUE(brush.remove(*site, scene, centre).empty());

  apply(Brush{0.5F}.plant(*site, scene, scene.species[1], centre, random));
  EXPECT_EQ(test::placesOf(test::build(scene), "pine").at(0), centre);
}

}  // namespace
}  // namespace sylva::studio
