#pragma once

namespace sylva::studio {

enum class Subject { Tree, Forest };

}  // namespace sylva::studio
