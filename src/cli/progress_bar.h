#pragma once

#include <string>

#include "cli/stopwatch.h"

namespace sylva {

/// Shows on stderr how much of some work is done, and the time left: as a bar on a terminal, and elsewhere as a line
/// for each tenth.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label) : label_(std::move(label)) {}

  void operator()(float share);

 private:
  std::string label_;
  Stopwatch watch_;
  int shown_ = -1;
  int secondsWhenShown_ = 0;
};

}  // namespace sylva
