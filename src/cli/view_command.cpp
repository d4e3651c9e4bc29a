#include "cli/view_command.h"

#include "cli/stage.h"
#include "studio/studio.h"

namespace sylva {

void runView(const ViewArguments& arguments) {
  studio::StudioOptions options{arguments.subject, arguments.shot, arguments.quality.value_or(Quality::Auto)};
  options.size = arguments.size.value_or(options.size);
  options.validate = deviceOptions().validate;
  studio::Studio studio(options);
  while (studio.step()) {
  }
  checkValidation(studio.takeValidationMessages());
}

}  // namespace sylva
