#include "gpu/program.h"

#include <algorithm>
#include <stdexcept>

namespace sylva::gpu {
namespace {

/// A shader module, with what a pipeline needs to point at while it is made.
class Stage {
 public:
  Stage(Device& device, VkShaderStageFlagBits stage, const Shader& shader, const Constants& constants) : stage_(stage) {
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = shader.words.size() * 4,
                                        .pCode = shader.words.data()};
    module_ = create(device.handle(), vkCreateShaderModule, vkDestroyShaderModule, info, "load a shader");
    for (uint32_t id = 0; id < constants.size(); ++id) entries_.push_back({id, id * 4, 4});
    constants_ = {static_cast<uint32_t>(entries_.size()), entries_.data(), constants.size() * 4, constants.data()};
  }

  [[nodiscard]] VkPipelineShaderStageCreateInfo info() const {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage_,
            .module = module_,
            .pName = "main",
            .pSpecializationInfo = &constants_};
  }

 private:
  VkShaderStageFlagBits stage_;
  Owned<VkShaderModule> module_;
  std::vector<VkSpecializationMapEntry> entries_;
  VkSpecializationInfo constants_{};
};

Owned<VkPipeline> makeRasterPipeline(Device& device, std::span<const VkPipelineShaderStageCreateInfo> stages,
                                     VkPipelineLayout layout, bool cullBackFaces, const RasterTarget& target) {
  const uvec2 size(target.size);
  const bool window = target.window != VK_FORMAT_UNDEFINED;
  const VkFormat colour = target.colour ? target.colour->info().format : target.window;
  const VkViewport viewport{0, 0, static_cast<float>(size.x), static_cast<float>(size.y), 0, 1};
  const VkRect2D scissor{{0, 0}, {size.x, size.y}};
  const VkPipelineRenderingCreateInfo targets{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
      .colorAttachmentCount = colour == VK_FORMAT_UNDEFINED ? 0U : 1U,
      .pColorAttachmentFormats = &colour,
      .depthAttachmentFormat = target.depth ? target.depth->info().format : VK_FORMAT_UNDEFINED};
  const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo view{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .cullMode = static_cast<VkCullModeFlags>(cullBackFaces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE),
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                     .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo test{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                   .depthTestEnable = VK_TRUE,
                                                   .depthWriteEnable = VK_TRUE,
                                                   .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
  const VkPipelineColorBlendAttachmentState over{.blendEnable = window,
                                                 .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
                                                 .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                 .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                 .colorWriteMask = 0xf};
  constexpr std::array kDynamic{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                 kDynamic.size(), kDynamic.data()};
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = targets.colorAttachmentCount,
                                                  .pAttachments = &over};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .pNext = &targets,
                                          .stageCount = static_cast<uint32_t>(stages.size()),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &view,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &test,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = window ? &dynamic : nullptr,
                                          .layout = layout};
  VkPipeline pipeline = nullptr;
  check(vkCreateGraphicsPipelines(device.handle(), nullptr, 1, &info, nullptr, &pipeline), "compile a pipeline");
  return {device.handle(), pipeline, vkDestroyPipeline};
}

void checkCounts(const Adapter& adapter, const std::vector<Parameter>& parameters) {
  const VkPhysicalDeviceLimits& limits = adapter.limits;
  const auto checkCount = [&](VkDescriptorType type, uint32_t most, const char* limit) {
    adapter.checkLimit(std::ranges::count(parameters, type, &Parameter::type), most, limit, "a shader");
  };
  checkCount(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, limits.maxPerStageDescriptorSamplers,
             "maxPerStageDescriptorSamplers");
  checkCount(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, limits.maxPerStageDescriptorSampledImages,
             "maxPerStageDescriptorSampledImages");
  checkCount(VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, limits.maxPerStageDescriptorStorageImages,
             "maxPerStageDescriptorStorageImages");
  checkCount(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, limits.maxPerStageDescriptorStorageBuffers,
             "maxPerStageDescriptorStorageBuffers");
  checkCount(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, limits.maxPerStageDescriptorUniformBuffers,
             "maxPerStageDescriptorUniformBuffers");
}

void checkRange(const Adapter& adapter, const Parameter& parameter, const Buffer& buffer) {
  if (parameter.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
    adapter.checkLimit(buffer.size(), adapter.limits.maxUniformBufferRange, "maxUniformBufferRange", parameter.name);
  } else {
    adapter.checkLimit(buffer.size(), adapter.limits.maxStorageBufferRange, "maxStorageBufferRange", parameter.name);
  }
}

}  // namespace

Program::Program(Device& device, std::string_view computeShader, const Bindings& bindings, const Constants& constants)
    : bindPoint_(VK_PIPELINE_BIND_POINT_COMPUTE) {
  const Shader shader = reflect(computeShader, parameters_);
  groupSize_ = shader.groupSize;
  const Adapter& adapter = device.adapter();
  adapter.checkLimit(uint64_t{groupSize_.x} * groupSize_.y * groupSize_.z,
                     adapter.limits.maxComputeWorkGroupInvocations, "maxComputeWorkGroupInvocations", "a shader");
  for (int axis = 0; axis < 3; ++axis)
    adapter.checkLimit(groupSize_[axis], adapter.limits.maxComputeWorkGroupSize[axis], "maxComputeWorkGroupSize",
                       "a shader");
  makeLayout(device, VK_SHADER_STAGE_COMPUTE_BIT);
  bindResources(device, bindings);

  const Stage stage(device, VK_SHADER_STAGE_COMPUTE_BIT, shader, constants);
  const VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage.info(), .layout = layout_};
  VkPipeline pipeline = nullptr;
  check(vkCreateComputePipelines(device.handle(), nullptr, 1, &info, nullptr, &pipeline), "compile a shader");
  pipeline_ = {device.handle(), pipeline, vkDestroyPipeline};
}

Program::Program(Device& device, const RasterState& state, const RasterTarget& target, const Bindings& bindings,
                 const Constants& constants)
    : bindPoint_(VK_PIPELINE_BIND_POINT_GRAPHICS) {
  std::vector<Stage> stages;
  stages.emplace_back(device, VK_SHADER_STAGE_VERTEX_BIT, reflect(state.vertexShader, parameters_), constants);
  stages.emplace_back(device, VK_SHADER_STAGE_FRAGMENT_BIT, reflect(state.fragmentShader, parameters_), constants);
  makeLayout(device, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
  bindResources(device, bindings);

  std::vector<VkPipelineShaderStageCreateInfo> infos(stages.size());
  std::ranges::transform(stages, infos.begin(), &Stage::info);
  pipeline_ = makeRasterPipeline(device, infos, layout_, state.cullBackFaces, target);
}

void Program::bind(VkCommandBuffer commands, size_t slot) const {
  vkCmdBindPipeline(commands, bindPoint_, pipeline_);
  vkCmdBindDescriptorSets(commands, bindPoint_, layout_, 0, 1, &sets_[slot], 0, nullptr);
}

void Program::makeLayout(Device& device, VkShaderStageFlags stages) {
  checkCounts(device.adapter(), parameters_);
  std::vector<VkDescriptorSetLayoutBinding> slots;
  std::vector<VkDescriptorPoolSize> sizes;
  for (uint32_t i = 0; i < parameters_.size(); ++i) {
    slots.push_back({i, parameters_[i].type, 1, stages});
    sizes.push_back({parameters_[i].type, kFrameSlots});
  }
  const auto count = static_cast<uint32_t>(parameters_.size());
  const VkDescriptorSetLayoutCreateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, count,
                                            slots.data()};
  setLayout_ = create(device.handle(), vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, set, "lay out a set");
  const VkPipelineLayoutCreateInfo layout{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = setLayout_.address()};
  layout_ = create(device.handle(), vkCreatePipelineLayout, vkDestroyPipelineLayout, layout, "lay out a pipeline");
  const VkDescriptorPoolCreateInfo pool{
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, kFrameSlots, count, sizes.data()};
  pool_ = create(device.handle(), vkCreateDescriptorPool, vkDestroyDescriptorPool, pool, "make a descriptor pool");
  const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool_, 1,
                                         setLayout_.address()};
  for (VkDescriptorSet& each : sets_)
    check(vkAllocateDescriptorSets(device.handle(), &info, &each), "make a descriptor set");
}

void Program::bindResources(Device& device, const Bindings& bindings) {
  for (size_t slot = 0; slot < kFrameSlots; ++slot) {
    uses_[slot].clear();
    for (uint32_t i = 0; i < parameters_.size(); ++i) {
      const Parameter& parameter = parameters_[i];
      const auto binding = std::ranges::find(bindings, parameter.name, &Binding::name);
      if (binding == bindings.end()) throw std::logic_error("nothing is bound to the parameter " + parameter.name);

      const Buffer* buffer = binding->buffer;
      if (buffer) checkRange(device.adapter(), parameter, *buffer);
      const Texture* texture = binding->textures[slot];
      const VkDescriptorBufferInfo range{buffer ? buffer->handle() : nullptr, 0, VK_WHOLE_SIZE};
      const VkDescriptorImageInfo image = texture ? texture->descriptor() : VkDescriptorImageInfo{};
      const VkWriteDescriptorSet write{
          VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, sets_[slot], i, 0, 1, parameter.type, &image, &range};
      vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
      uses_[slot].push_back({buffer ? static_cast<const void*>(buffer) : texture, parameter.written});
    }
  }
}

}  // namespace sylva::gpu
