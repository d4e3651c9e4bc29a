#pragma once

namespace sylva {

/// From now on the first Ctrl-C, or request to end, only makes `wasInterrupted` true. A second ends the program.
void deferInterruptions();
bool wasInterrupted();

}  // namespace sylva
