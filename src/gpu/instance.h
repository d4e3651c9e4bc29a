#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/vulkan.h"

namespace sylva::gpu {

/// A physical device, and what it offers.
struct Adapter {
  VkPhysicalDevice handle = nullptr;
  std::string name;
  VkPhysicalDeviceType type = VK_PHYSICAL_DEVICE_TYPE_OTHER;
  VkPhysicalDeviceLimits limits{};
  /// In bytes: its largest heap, or for a CPU the machine's memory.
  uint64_t memorySize = 0;
  uint32_t queueFamily = 0;
  bool hasAtomics64 = false;
  /// It is a layer over another API, as MoltenVK is, and must be told that we know.
  bool isPortable = false;
  /// The first thing that Sylva needs and this device does not have; empty when it is usable.
  std::string lacks;

  [[nodiscard]] bool isCpu() const { return type == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  /// Throws if `needed` is more than `most`, the limit that `limit` names. `user` is what needs it.
  void checkLimit(uint64_t needed, uint64_t most, const char* limit, std::string_view user) const;
  /// Takes away what MoltenVK lacks, and lowers the limits to its own.
  void maskAsMoltenVk();
};

/// Its header is among Vulkan's provisional ones.
inline constexpr const char* kPortabilitySubset = "VK_KHR_portability_subset";

/// The features that a device is made with, chained for Vulkan.
struct Features {
  Features();
  Features(const Features&) = delete;
  Features& operator=(const Features&) = delete;

  /// Each one that Sylva cannot draw without, and its name.
  std::vector<std::pair<VkBool32*, const char*>> required();

  VkPhysicalDeviceFeatures2 core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
};

/// The connection to Vulkan. Where there is no loader or no driver, making one throws an `Error` that says what to
/// install.
class Instance {
 public:
  /// `validate` turns on the validation layer, with its synchronization checks.
  explicit Instance(bool validate, std::vector<const char*> extensions = {});
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance();

  [[nodiscard]] VkInstance handle() const { return handle_; }

  /// Best first: usable before unusable, then discrete, integrated, virtual and software.
  [[nodiscard]] std::vector<Adapter> adapters() const;

  /// The validation layer's warnings and errors since the last call.
  std::vector<std::string> takeValidationMessages();

 private:
  static VkBool32 onMessage(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                            const VkDebugUtilsMessengerCallbackDataEXT* data, void* self);

  VkInstance handle_ = nullptr;
  VkDebugUtilsMessengerEXT messenger_ = nullptr;
  std::mutex messagesMutex_;
  std::vector<std::string> messages_;
};

/// Ends every message about a missing loader, driver or device.
inline constexpr const char* kInstallVulkan =
    "install your GPU's Vulkan driver, or draw on the CPU with Mesa's (on Debian and Ubuntu: "
    "apt install libvulkan1 mesa-vulkan-drivers)";

}  // namespace sylva::gpu
