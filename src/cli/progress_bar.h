#pragma once

#include <string>

namespace sylva {

/// Shows on stderr how much of some work is done: as a bar on a terminal, and elsewhere as a line for each tenth.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label) : label_(std::move(label)) {}

  void operator()(float share);

 private:
  std::string label_;
  int shown_ = -1;
};

}  // namespace sylva
