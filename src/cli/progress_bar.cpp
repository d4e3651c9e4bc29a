#include "cli/progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

namespace sylva {

void ProgressBar::operator()(float share) {
  constexpr int kWidth = 25;
  const bool redraws = isatty(STDERR_FILENO) != 0;
  const int step = redraws ? 1 : 10;
  const int percent = static_cast<int>(100 * share) / step * step;
  if (std::exchange(shown_, percent) == percent) return;
  fmt::print(stderr, "{} [{:<{}}] {:3} %{}", label_, std::string(percent * kWidth / 100, '#'), kWidth, percent,
             redraws && percent < 100 ? '\r' : '\n');
}

}  // namespace sylva
