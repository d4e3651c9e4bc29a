#include "gpu/graph.h"

#include <algorithm>

namespace sylva::gpu {
namespace {

bool conflict(const std::vector<Use>& earlier, const std::vector<Use>& later) {
  return std::ranges::any_of(later, [&](const Use& b) {
    return std::ranges::any_of(earlier,
                               [&](const Use& a) { return a.resource == b.resource && (a.written || b.written); });
  });
}

VkRenderingAttachmentInfo beginAttachment(VkCommandBuffer commands, const Texture* texture, bool clear) {
  if (!texture) return {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
  texture->recordTransition(commands, clear ? VK_IMAGE_LAYOUT_UNDEFINED : texture->restingLayout(),
                            VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
  return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
          .imageView = texture->descriptor().imageView,
          .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
          .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
          .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

void recordRaster(VkCommandBuffer commands, size_t slot, const RasterPass& pass,
                  const std::vector<const Program*>& programs) {
  const VkRenderingAttachmentInfo depth = beginAttachment(commands, pass.depth, pass.clear);
  const VkRenderingAttachmentInfo colour = beginAttachment(commands, pass.colour, pass.clear);
  const uvec3 size(pass.size);
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {{0, 0}, {size.x, size.y}},
                             .layerCount = size.z,
                             .colorAttachmentCount = pass.colour ? 1U : 0U,
                             .pColorAttachments = &colour,
                             .pDepthAttachment = &depth};
  vkCmdBeginRendering(commands, &info);
  for (size_t i = 0; i < programs.size(); ++i) {
    programs[i]->bind(commands, slot);
    vkCmdDrawIndirect(commands, pass.draws[i].indirect.buffer->handle(), pass.draws[i].indirect.offset, 1, 0);
  }
  vkCmdEndRendering(commands);
  for (const Texture* target : {pass.colour, pass.depth}) {
    if (target) target->recordTransition(commands, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL, target->restingLayout());
  }
}

}  // namespace

void FrameGraph::Pass::use(const void* resource, bool written) {
  if (!resource) return;
  for (std::vector<Use>& list : uses) list.push_back({resource, written});
}

void FrameGraph::Pass::use(const Program& program) {
  for (size_t slot = 0; slot < kFrameSlots; ++slot) {
    uses[slot].insert(uses[slot].end(), program.uses(slot).begin(), program.uses(slot).end());
  }
}

FrameGraph::FrameGraph(Device& device) : device_(&device) {}

FrameGraph::~FrameGraph() { vkDeviceWaitIdle(device_->handle()); }

Buffer& FrameGraph::buffer(std::string name, size_t size, Memory memory) {
  return buffers_.emplace_back(*device_, std::move(name), size, memory);
}

Texture& FrameGraph::texture(std::string name, const TextureInfo& info) {
  return textures_.emplace_back(*device_, std::move(name), info);
}

History FrameGraph::history(const std::string& name, const TextureInfo& info) {
  return {&texture(name + " (even)", info), &texture(name + " (odd)", info)};
}

const Buffer& FrameGraph::input(std::string name, size_t size) {
  const Buffer& target = buffer(std::move(name), size);
  for (size_t slot = 0; slot < kFrameSlots; ++slot) stagedInputs_.emplace_back(*device_, "input", size, Memory::Upload);
  Pass& pass = addPass("upload");
  pass.use(&target, true);
  pass.record = [this, &target](VkCommandBuffer commands, size_t slot) {
    const VkBufferCopy region{0, 0, target.size()};
    vkCmdCopyBuffer(commands, stagedInputs_[slot].handle(), target.handle(), 1, &region);
  };
  return target;
}

FrameGraph::Pass& FrameGraph::addPass(const std::string& name) {
  const size_t timer = std::ranges::find(times_, name, &PassTime::name) - times_.begin();
  if (timer == times_.size()) times_.push_back({name});
  return passes_.emplace_back(Pass{timer});
}

void FrameGraph::add(const std::string& name, const Dispatch& dispatch) {
  const Program& program = programs_.emplace_back(*device_, dispatch.shader, dispatch.bindings, dispatch.constants);
  const uvec3 groups = (uvec3(dispatch.threads) + program.groupSize() - 1U) / program.groupSize();
  const Adapter& adapter = device_->adapter();
  for (int axis = 0; axis < 3; ++axis)
    adapter.checkLimit(groups[axis], adapter.limits.maxComputeWorkGroupCount[axis], "maxComputeWorkGroupCount", name);
  Pass& pass = addPass(name);
  pass.use(program);
  pass.use(dispatch.indirect.buffer, false);
  pass.use(dispatch.addressed, false);
  pass.record = [&program, groups, indirect = dispatch.indirect](VkCommandBuffer commands, size_t slot) {
    program.bind(commands, slot);
    if (indirect.buffer) {
      vkCmdDispatchIndirect(commands, indirect.buffer->handle(), indirect.offset);
    } else {
      vkCmdDispatch(commands, groups.x, groups.y, groups.z);
    }
  };
}

void FrameGraph::add(const std::string& name, const RasterPass& raster) {
  Pass& pass = addPass(name);
  pass.use(raster.colour, true);
  pass.use(raster.depth, true);
  std::vector<const Program*> programs;
  for (const Draw& draw : raster.draws) {
    programs.push_back(&programs_.emplace_back(
        *device_, draw.state, RasterTarget{raster.size, raster.colour, raster.depth}, draw.bindings, draw.constants));
    pass.use(*programs.back());
    pass.use(draw.indirect.buffer, false);
  }
  pass.record = [raster, programs](VkCommandBuffer commands, size_t slot) {
    recordRaster(commands, slot, raster, programs);
  };
}

void FrameGraph::addClear(const std::string& name, const Buffer& buffer) {
  Pass& pass = addPass(name);
  pass.use(&buffer, true);
  pass.record = [&buffer](VkCommandBuffer commands, size_t) {
    vkCmdFillBuffer(commands, buffer.handle(), 0, buffer.size(), 0);
  };
}

void FrameGraph::compile() {
  ticks_.resize(passes_.size() + 1);
  const VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                      .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                      .queryCount = static_cast<uint32_t>(ticks_.size())};
  for (size_t i = 0; i < kFrameSlots; ++i) {
    Slot& slot = slots_[i];
    slot.timestamps = create(device_->handle(), vkCreateQueryPool, vkDestroyQueryPool, queries, "make timers");
    slot.done = create(device_->handle(), vkCreateFence, vkDestroyFence,
                       VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, "make a fence");
    slot.commands = device_->record([&](VkCommandBuffer commands) { record(commands, i); });
  }
}

void FrameGraph::record(VkCommandBuffer commands, size_t slot) const {
  const Owned<VkQueryPool>& timestamps = slots_[slot].timestamps;
  vkCmdResetQueryPool(commands, timestamps, 0, ticks_.size());
  uint32_t query = 0;
  vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timestamps, query++);
  std::vector<Use> sinceBarrier;
  for (const Pass& pass : passes_) {
    if (conflict(sinceBarrier, pass.uses[slot])) {
      recordFullBarrier(commands);
      sinceBarrier.clear();
    }
    sinceBarrier.insert(sinceBarrier.end(), pass.uses[slot].begin(), pass.uses[slot].end());
    pass.record(commands, slot);
    vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timestamps, query++);
  }
}

void FrameGraph::wait(Slot& slot) {
  if (!slot.running) return;
  check(vkWaitForFences(device_->handle(), 1, slot.done.address(), VK_TRUE, UINT64_MAX), "finish a frame");
  check(vkResetFences(device_->handle(), 1, slot.done.address()), "reset a fence");
  slot.running = false;

  check(vkGetQueryPoolResults(device_->handle(), slot.timestamps, 0, ticks_.size(), ticks_.size() * 8, ticks_.data(), 8,
                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "read the timers");
  const double millisecondsPerTick = device_->adapter().limits.timestampPeriod * 1e-6;
  for (PassTime& time : times_) time.milliseconds = 0;
  for (size_t i = 0; i < passes_.size(); ++i) {
    const auto elapsed = static_cast<int64_t>(ticks_[i + 1] - ticks_[i]);
    times_[passes_[i].timer].milliseconds += static_cast<double>(elapsed) * millisecondsPerTick;
  }
}

void FrameGraph::waitForSlot() { wait(slots_[frame_ % kFrameSlots]); }

void FrameGraph::run(std::span<const std::byte> input) {
  if (frame_ == 0) compile();
  waitForSlot();
  const size_t slot = frame_++ % kFrameSlots;
  if (!input.empty()) std::ranges::copy(input, stagedInputs_[slot].mapped().begin());
  device_->submit(slots_[slot].commands, slots_[slot].done);
  slots_[slot].running = true;
}

void FrameGraph::finish() {
  for (size_t i = 0; i < kFrameSlots; ++i) wait(slots_[(frame_ + i) % kFrameSlots]);
}

size_t FrameGraph::memorySize() const {
  size_t total = 0;
  for (const Buffer& buffer : buffers_) total += buffer.size();
  for (const Texture& texture : textures_) total += texture.memorySize();
  return total;
}

}  // namespace sylva::gpu
