#pragma once

#include <string>

namespace CLI {
class App;
}

// Both are made from the commands and options themselves, so they cannot fall behind.

namespace sylva {

std::string manPage(const CLI::App& app);
std::string bashCompletion(const CLI::App& app);

}  // namespace sylva
