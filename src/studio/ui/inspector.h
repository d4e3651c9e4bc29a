#pragma once

#include "studio/work/change.h"
#include "world/scene.h"

namespace sylva::studio {

/// Shows a table's fields as widgets, and returns what the user changes. `prefix` begins their paths in the document.
/// Only what mentions `filter` is shown. `scene` may be null.
Changes inspect(const FieldTable& fields, const std::string& prefix, std::string_view filter, const Scene* scene);

}  // namespace sylva::studio
