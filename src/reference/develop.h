#pragma once

#include "core/image.h"
#include "world/camera.h"
#include "world/colour_table.h"

namespace sylva::reference {

/// The stops that the frame's meter would add to this picture.
float meter(const Image<vec3>& radiance, const Response& response);

/// Exposes, with `stops` more, and then tonemaps and grades as the frame does. Of the lens, it has only the vignette.
Image<Rgba8> develop(const Image<vec3>& radiance, const Response& response, const ColourTable& grade,
                     const Camera& camera, float stops);

}  // namespace sylva::reference
