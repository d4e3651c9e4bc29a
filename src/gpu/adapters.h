#pragma once

#include <string>
#include <vector>

namespace sylva {

/// A line for each Vulkan device, the one that Sylva would use first. Empty where there is no Vulkan.
std::vector<std::string> describeAdapters();

}  // namespace sylva
