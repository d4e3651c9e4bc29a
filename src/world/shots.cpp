#include "world/shots.h"

#include <algorithm>

#include "world/ground.h"
#include "world/spline.h"

namespace sylva {
namespace {

Viewpoint withScenesLens(Viewpoint view, const Scene& scene) {
  if (!view.focus.isOn()) view.focus = scene.camera.focus;
  view.effects = scene.camera.effects;
  return view;
}

}  // namespace

Viewpoint findShot(const Scene& scene, std::string_view name) {
  if (name.empty()) return scene.camera;
  std::vector<std::string_view> names;
  for (const Shot& shot : scene.shots) {
    if (shot.name == name) return withScenesLens(shot.view, scene);
    names.emplace_back(shot.name);
  }
  throw Error("{}: shots has none named \"{}\"; {}", scene.source, name,
              names.empty() ? "add one, or leave out --shot to use the scene's camera" : suggestName(name, names));
}

Camera cameraOf(const Viewpoint& view, const Ground& ground) {
  const auto lifted = [&ground](vec3 p) { return p + vec3(0, heightAt(ground, {p.x, p.z}), 0); };
  return {lifted(view.position), lifted(view.target), view.fov, view.exposure, view.focus, view.effects};
}

float flightDuration(const Scene& scene) { return scene.flight.keys.empty() ? 0 : scene.flight.keys.back().time; }

Camera flightCamera(const Scene& scene, const Ground& ground, float time) {
  const std::vector<FlightKey>& keys = scene.flight.keys;
  if (keys.empty()) return cameraOf(scene.camera, ground);
  const size_t next = std::ranges::upper_bound(keys, time, {}, &FlightKey::time) - keys.begin();
  const auto key = [&](size_t i) { return cameraOf(withScenesLens(keys[i].view, scene), ground); };
  if (next == 0) return key(0);
  if (next == keys.size()) return key(next - 1);

  const float span = keys[next].time - keys[next - 1].time;
  const float share = (time - keys[next - 1].time) / span;
  const auto blend = [&]<typename Value>(Value Camera::* member) {
    const auto value = [&](size_t i) { return key(i).*member; };
    // The flight starts and ends at rest.
    const auto rate = [&](size_t i) {
      if (i == 0 || i + 1 == keys.size()) return Value(0);
      return (value(i + 1) - value(i - 1)) * (span / (keys[i + 1].time - keys[i - 1].time));
    };
    return hermite(value(next - 1), rate(next - 1), value(next), rate(next), share);
  };
  return {blend(&Camera::position),
          blend(&Camera::target),
          std::clamp(blend(&Camera::fov), 1.0F, 150.0F),
          blend(&Camera::exposure),
          mixFocus(key(next - 1).focus, key(next).focus, share),
          scene.camera.effects};
}

}  // namespace sylva
