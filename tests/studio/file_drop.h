#pragma once

#include <functional>
#include <string>

namespace sylva::test {

/// Drops a file on the display's one window that takes drops, as a file manager does. `run` lets that window work.
void dropFile(const std::string& path, const std::function<void()>& run);

}  // namespace sylva::test
