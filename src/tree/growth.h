#pragma once

#include <string_view>

#include "core/error.h"
#include "tree/options.h"
#include "tree/skeleton.h"

namespace sylva {

/// Grows Ez Tree's branches, rings and leaves into `skeleton`, whose memory it reuses. Only this draws on `EzRandom`.
void growSkeleton(const TreeOptions& options, std::string_view source, Warnings& warnings, Skeleton& skeleton);

}  // namespace sylva
