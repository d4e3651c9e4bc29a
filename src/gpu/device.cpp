#include "gpu/device.h"

#include "core/error.h"
#include "gpu/buffer.h"

namespace sylva::gpu {
namespace {

const Buffer& reused(Device& device, std::unique_ptr<Buffer>& buffer, size_t size, Memory memory) {
  if (!buffer || buffer->size() < size || buffer->size() > 4 * size) {
    buffer = std::make_unique<Buffer>(device, "staging", size, memory);
  }
  return *buffer;
}

}  // namespace

Device::Device(const DeviceOptions& options)
    : instance_(options.validate, options.windows ? options.windows->extensions : std::vector<const char*>()) {
  std::vector<Adapter> adapters = instance_.adapters();
  if (adapters.empty()) throw Error("no Vulkan device was found; {}", kInstallVulkan);
  std::erase_if(adapters, [&](const Adapter& adapter) {
    return options.windows && adapter.lacks.empty() &&
           !options.windows->canPresent(instance(), adapter.handle, adapter.queueFamily);
  });
  if (adapters.empty()) throw Error("no Vulkan device can draw on this display; {}", kInstallVulkan);
  adapter_ = adapters.front();
  if (!adapter_.lacks.empty()) throw Error("{} lacks {}; {}", adapter_.name, adapter_.lacks, kInstallVulkan);
  if (options.asMoltenVk) adapter_.maskAsMoltenVk();

  Features features;
  for (const auto& feature : features.required()) *feature.first = VK_TRUE;
  features.core.features.shaderInt64 = features.v12.shaderBufferInt64Atomics = adapter_.hasAtomics64;
  features.core.features.fragmentStoresAndAtomics = adapter_.hasAtomics64;

  const float priority = 1;
  std::vector<const char*> extensions;
  if (options.windows) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
  if (adapter_.isPortable) extensions.push_back(kPortabilitySubset);
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = adapter_.queueFamily,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features.core,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                .ppEnabledExtensionNames = extensions.data()};
  VkDevice device = nullptr;
  check(vkCreateDevice(adapter_.handle, &info, nullptr, &device), "open the device");
  handle_.reset(device);
  vkGetDeviceQueue(device, adapter_.queueFamily, 0, &queue_);
}

Device::~Device() = default;

const Buffer& Device::staging(size_t size) {
  return reused(*this, staging_, std::max(size, kStagingBytes), Memory::Upload);
}

const Buffer& Device::readback(size_t size) { return reused(*this, readback_, size, Memory::Readback); }

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(adapter_.handle, &memory);
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if (!(needs.memoryTypeBits >> type & 1U) || (memory.memoryTypes[type].propertyFlags & flags) != flags) continue;
    const VkMemoryAllocateFlagsInfo addressable{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                                .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    ++allocationCount_;
    return create(handle(), vkAllocateMemory, vkFreeMemory,
                  VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &addressable, needs.size, type},
                  "allocate memory");
  }
  throw Error("{} has no memory with the Vulkan property flags {:#x}", adapter_.name, flags);
}

Device::Commands Device::record(const std::function<void(VkCommandBuffer)>& write) const {
  Commands commands{create(handle(), vkCreateCommandPool, vkDestroyCommandPool,
                           VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                   .queueFamilyIndex = adapter_.queueFamily},
                           "make a command pool")};
  const VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = commands.pool, .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(handle(), &info, &commands.buffer), "make a command buffer");
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands.buffer, &begin), "begin recording");
  recordFullBarrier(commands.buffer);
  write(commands.buffer);
  recordFullBarrier(commands.buffer);
  check(vkEndCommandBuffer(commands.buffer), "finish recording");
  return commands;
}

void Device::submit(const Commands& commands, VkFence fence) {
  const VkSubmitInfo info{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands.buffer};
  check(vkQueueSubmit(queue_, 1, &info, fence), "submit work");
}

void Device::runNow(const std::function<void(VkCommandBuffer)>& write) {
  const Commands commands = record(write);
  submit(commands, nullptr);
  check(vkQueueWaitIdle(queue_), "finish work");
}

}  // namespace sylva::gpu
