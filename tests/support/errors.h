#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <string_view>

#include "core/error.h"

namespace sylva::test {

inline testing::AssertionResult mentions(std::string_view text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (text.find(part) == std::string_view::npos)
      return testing::AssertionFailure() << "no '" << part << "' in: " << text;
  }
  return testing::AssertionSuccess();
}

/// Whether `work` throws an Error whose message has all of `parts`.
template <typename Work>
testing::AssertionResult failsWith(const Work& work, std::initializer_list<std::string_view> parts) {
  try {
    work();
  } catch (const Error& error) {
    return mentions(error.what(), parts);
  }
  return testing::AssertionFailure() << "no Error was thrown";
}

}  // namespace sylva::test
