#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace sylva::test {

/// A file of the folder beside the checkout that holds other people's reference data.
inline std::filesystem::path sharedFile(const std::filesystem::path& name) { return SYLVA_SHARED_DIR / name; }

inline std::string sharedBytes(const std::filesystem::path& name) {
  std::stringstream bytes;
  bytes << std::ifstream(sharedFile(name), std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace sylva::test

#define SKIP_WITHOUT_SHARED(name)                              \
  if (!std::filesystem::exists(sylva::test::sharedFile(name))) \
  GTEST_SKIP() << sylva::test::sharedFile(name) << " is absent, so this comparison is skipped"
