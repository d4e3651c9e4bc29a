#pragma once

#include "cli/arguments.h"

namespace sylva {

void runExport(const ExportArguments& arguments);

}  // namespace sylva
