#include "assets/interruption.h"

#include <atomic>
#include <csignal>

namespace sylva {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void deferInterruptions() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool wasInterrupted() { return interrupted; }

}  // namespace sylva
