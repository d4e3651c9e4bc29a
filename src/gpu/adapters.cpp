#include "gpu/adapters.h"

#include "core/error.h"
#include "gpu/instance.h"

namespace sylva {

std::vector<std::string> describeAdapters() {
  std::vector<std::string> lines;
  try {
    const gpu::Instance instance(false);
    for (const gpu::Adapter& adapter : instance.adapters()) {
      lines.push_back(adapter.lacks.empty() ? adapter.name
                                            : fmt::format("{} (unusable: lacks {})", adapter.name, adapter.lacks));
    }
  } catch (const Error&) {
    return {};
  }
  return lines;
}

}  // namespace sylva
