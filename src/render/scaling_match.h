#pragma once

#include <functional>

#include "render/renderer.h"

namespace sylva {

/// Peak signal to noise ratios of the finished picture against a supersampled one, in decibels.
struct ScalingMatch {
  /// After 16 frames at rest.
  double still = 0;
  /// After 24 frames in motion, at 60 a second.
  double moving = 0;
  /// Of the change over the last of those frames. Sparkle and crawl lower it.
  double change = 0;
};

/// Measures each of `rivals` with the camera that `cameraAt` gives for a time, about `time`. The truth is drawn
/// natively at twice the size, with the same levels, from 64 frames, and scaled down. All share one exposure, and have
/// no grain.
std::vector<ScalingMatch> matchScalings(gpu::Device& device, const World& world, const Environment& environment,
                                        RenderOptions options, std::span<const RenderSettings> rivals,
                                        const std::function<Camera(float)>& cameraAt, float time,
                                        const ProbeStore& store);

}  // namespace sylva
