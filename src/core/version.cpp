#include "core/version.h"

namespace sylva {

constinit const std::string_view kVersion = SYLVA_VERSION;

}  // namespace sylva
