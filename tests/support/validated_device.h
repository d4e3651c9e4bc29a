#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "gpu/device.h"

namespace sylva::test {

/// A test that fails if Vulkan's validation layer, with its synchronization checks, says anything.
class ValidatedDevice : public testing::Test {
 protected:
  void TearDown() override {
    for (const std::string& message : device->takeValidationMessages()) ADD_FAILURE() << message;
  }

  void reopenAsMoltenVk() {
    TearDown();
    device.reset();
    device = std::make_unique<gpu::Device>(gpu::DeviceOptions{.validate = true, .asMoltenVk = true});
  }

  std::unique_ptr<gpu::Device> device = std::make_unique<gpu::Device>(gpu::DeviceOptions{.validate = true});
};

}  // namespace sylva::test
