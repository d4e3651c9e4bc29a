#include "cli/progress_bar.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <utility>

namespace sylva {

void ProgressBar::operator()(float share) {
  constexpr int kWidth = 25;
  const bool redraws = isatty(STDERR_FILENO) != 0;
  const int step = redraws ? 1 : 10;
  const int percent = static_cast<int>(100 * share) / step * step;
  const double spent = watch_.seconds();
  const bool stale = redraws && std::exchange(secondsWhenShown_, static_cast<int>(spent)) != static_cast<int>(spent);
  if (std::exchange(shown_, percent) == percent && !stale) return;
  const long left = share > 0 ? std::lround(spent * (1 - share) / share) : 0;
  fmt::print(stderr, "{} [{:<{}}] {:3} %, {}:{:02}:{:02} left{}", label_, std::string(percent * kWidth / 100, '#'),
             kWidth, percent, left / 3600, left / 60 % 60, left % 60, redraws && percent < 100 ? " \r" : "\n");
}

}  // namespace sylva
