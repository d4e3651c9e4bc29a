// render_scene SCENE PICTURE.png: draws a built-in scene or a scene file from its camera.

#include <cstdio>

#include "assets/cache.h"
#include "assets/files.h"
#include "assets/scene_loader.h"
#include "formats/png.h"
#include "render/renderer.h"
#include "world/shots.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: render_scene SCENE PICTURE.png\n", stderr);
    return 2;
  }
  try {
    sylva::Warnings warnings;
    const sylva::Scene scene = sylva::loadScene(argv[1], {}, warnings);
    const sylva::RenderOptions options{.size = {640, 360}, .settings = scene.render};
    const sylva::World world = sylva::loadWorld(scene, options.tier().textureSize, warnings);

    sylva::gpu::Device device;
    sylva::Renderer renderer(device, world, scene.environment, options, sylva::cachedProbes);
    const sylva::Camera camera = sylva::cameraOf(scene.camera, world.ground);
    const int samples = sylva::samplesOfStill(options, device.adapter());
    sylva::writeFile(argv[2], sylva::encodePng(renderer.still(camera, 0, samples), sylva::PngChannels::Rgb));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
