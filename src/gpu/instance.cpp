#include "gpu/instance.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <functional>
#include <span>

#include "core/error.h"

namespace sylva::gpu {
namespace {

int rankOf(const Adapter& adapter) {
  constexpr std::array kOrder{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                              VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_CPU};
  return static_cast<int>(std::ranges::find(kOrder, adapter.type) - kOrder.begin()) + (adapter.lacks.empty() ? 0 : 10);
}

/// `list` is one of Vulkan's functions that give extensions, with its first arguments bound.
template <typename List>
bool offers(List list, std::string_view extension) {
  uint32_t count = 0;
  list(&count, nullptr);
  std::vector<VkExtensionProperties> offered(count);
  list(&count, offered.data());
  return std::ranges::any_of(offered,
                             [&](const VkExtensionProperties& each) { return each.extensionName == extension; });
}

Adapter inspect(VkPhysicalDevice handle) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(handle, &properties);
  Adapter adapter{handle, properties.deviceName, properties.deviceType, properties.limits};
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(handle, &memory);
  for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
    if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) adapter.memorySize = std::max(adapter.memorySize, heap.size);
  }
  // Lavapipe states 2 GiB whatever it has.
  if (adapter.isCpu()) adapter.memorySize = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (properties.apiVersion < VK_API_VERSION_1_3) {
    adapter.lacks = "Vulkan 1.3";
    return adapter;
  }

  adapter.isPortable =
      offers(std::bind_front(vkEnumerateDeviceExtensionProperties, handle, nullptr), kPortabilitySubset);
  Features features;
  vkGetPhysicalDeviceFeatures2(handle, &features.core);
  adapter.hasAtomics64 = features.core.features.shaderInt64 && features.core.features.fragmentStoresAndAtomics &&
                         features.v12.shaderBufferInt64Atomics;
  for (const auto& [present, name] : features.required()) {
    if (!*present && adapter.lacks.empty()) adapter.lacks = name;
  }

  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, families.data());
  const auto family = std::ranges::find_if(families, [](const VkQueueFamilyProperties& f) {
    return (f.queueFlags & VK_QUEUE_GRAPHICS_BIT) && (f.queueFlags & VK_QUEUE_COMPUTE_BIT) && f.timestampValidBits > 0;
  });
  if (family == families.end()) adapter.lacks = "a graphics and compute queue with timestamps";
  adapter.queueFamily = static_cast<uint32_t>(family - families.begin());
  return adapter;
}

}  // namespace

void Adapter::checkLimit(uint64_t needed, uint64_t most, const char* limit, std::string_view user) const {
  if (needed <= most) return;
  throw Error("{} needs {}, and {} has a {} of {}; try a smaller --size, a lower --quality or a smaller scene", user,
              needed, name, limit, most);
}

// From `MVKPhysicalDevice::initMetalFeatures`, with no argument buffers.
void Adapter::maskAsMoltenVk() {
  const auto lower = [](uint32_t& limit, uint32_t most) { limit = std::min(limit, most); };
  hasAtomics64 = false;
  lower(limits.maxPerStageDescriptorSamplers, 16);
  lower(limits.maxPerStageDescriptorStorageImages, 8);
  lower(limits.maxPerStageDescriptorStorageBuffers, 31);
  lower(limits.maxPerStageDescriptorUniformBuffers, 31);
  lower(limits.maxImageArrayLayers, 2048);
}

Features::Features() {
  core.pNext = &v12;
  v12.pNext = &v13;
}

std::vector<std::pair<VkBool32*, const char*>> Features::required() {
  return {{&core.features.samplerAnisotropy, "samplerAnisotropy"},
          {&core.features.textureCompressionBC, "textureCompressionBC"},
          {&core.features.shaderStorageImageExtendedFormats, "shaderStorageImageExtendedFormats"},
          {&v12.bufferDeviceAddress, "bufferDeviceAddress"},
          {&v12.scalarBlockLayout, "scalarBlockLayout"},
          {&v12.shaderOutputLayer, "shaderOutputLayer"},
          {&v13.dynamicRendering, "dynamicRendering"},
          {&v13.synchronization2, "synchronization2"},
          // What glslc writes for Vulkan 1.3 uses these.
          {&v13.maintenance4, "maintenance4"},
          {&v13.shaderDemoteToHelperInvocation, "shaderDemoteToHelperInvocation"},
          {&v13.shaderTerminateInvocation, "shaderTerminateInvocation"}};
}

Instance::Instance(bool validate, std::vector<const char*> extensions) {
  if (volkInitialize() != VK_SUCCESS) throw Error("no Vulkan loader was found; {}", kInstallVulkan);

  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "Sylva", .apiVersion = VK_API_VERSION_1_3};
  const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT checks{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                       .enabledValidationFeatureCount = 1,
                                       .pEnabledValidationFeatures = &synchronization};
  const char* const layer = "VK_LAYER_KHRONOS_validation";
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  if (validate) {
    info.pNext = &checks;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &layer;
    extensions.insert(extensions.end(), {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME});
  }
  // Without this, the loader hides MoltenVK.
  const char* const portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
  if (offers(std::bind_front(vkEnumerateInstanceExtensionProperties, nullptr), portability)) {
    extensions.push_back(portability);
    info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
  }
  info.enabledExtensionCount = extensions.size();
  info.ppEnabledExtensionNames = extensions.data();
  const VkResult result = vkCreateInstance(&info, nullptr, &handle_);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    throw Error("Vulkan's validation layer was not found; install it (on Debian and Ubuntu: vulkan-validationlayers)");
  }
  if (result != VK_SUCCESS) throw Error("no Vulkan driver was found; {}", kInstallVulkan);
  volkLoadInstance(handle_);

  if (!validate) return;
  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = onMessage,
      .pUserData = this};
  check(vkCreateDebugUtilsMessengerEXT(handle_, &messenger, nullptr, &messenger_), "listen to the validation layer");
}

Instance::~Instance() {
  if (messenger_) vkDestroyDebugUtilsMessengerEXT(handle_, messenger_, nullptr);
  vkDestroyInstance(handle_, nullptr);
}

std::vector<Adapter> Instance::adapters() const {
  uint32_t count = 0;
  // The loader reports drivers that find no device as a failure.
  if (vkEnumeratePhysicalDevices(handle_, &count, nullptr) != VK_SUCCESS) return {};
  std::vector<VkPhysicalDevice> handles(count);
  check(vkEnumeratePhysicalDevices(handle_, &count, handles.data()), "list the devices");
  std::vector<Adapter> found(count);
  std::ranges::transform(handles, found.begin(), inspect);
  std::ranges::stable_sort(found, {}, rankOf);
  return found;
}

std::vector<std::string> Instance::takeValidationMessages() {
  const std::scoped_lock lock(messagesMutex_);
  return std::exchange(messages_, {});
}

VkBool32 Instance::onMessage(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                             const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) {
  auto& instance = *static_cast<Instance*>(self);
  const std::scoped_lock lock(instance.messagesMutex_);
  instance.messages_.emplace_back(data->pMessage);
  return VK_FALSE;
}

}  // namespace sylva::gpu
