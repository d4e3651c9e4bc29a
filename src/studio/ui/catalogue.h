#pragma once

#include <string>
#include <vector>

#include "world/scene.h"

// How the inspector arranges settings, and the names that it offers for text.

namespace sylva::studio {

/// The path under which a key is shown. Keys that a file keeps side by side are gathered into sections.
std::string shelfOf(const std::string& path);

/// Sections are shown in rising order, and then in their table's.
int rankOf(std::string_view section);

/// What the text at a whole path may say. `scene` may be null.
std::vector<std::string> suggestionsFor(std::string_view path, const Scene* scene);

}  // namespace sylva::studio
