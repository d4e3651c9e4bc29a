#pragma once

#include <optional>
#include <vector>

#include "core/fields.h"

namespace sylva::studio::ui {

/// Edits values at even steps, which are drawn with the pointer. Returns them if they change.
std::optional<std::vector<double>> curveEditor(std::vector<double> values, const Usual& span, const Range& range);

}  // namespace sylva::studio::ui
