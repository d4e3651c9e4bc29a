#pragma once

#include <string_view>

#include "world/scene.h"
#include "world/world.h"

namespace sylva {

/// The shot of that name, or the scene's `camera` for an empty name. Throws `Error`, with the nearest name, if there is
/// no such shot. It needs no `World`, so call it before the slow work.
Viewpoint findShot(const Scene& scene, std::string_view name);

/// `view` in world space.
Camera cameraOf(const Viewpoint& view, const Ground& ground);

/// The time of the flight's last key, in seconds; 0 for a scene with no flight.
float flightDuration(const Scene& scene);

/// The camera `time` seconds into the flight, which passes through each key with no jump in velocity and holds still
/// outside its first and last. A scene with no flight stays at its `camera`. Allocates nothing.
Camera flightCamera(const Scene& scene, const Ground& ground, float time);

}  // namespace sylva
