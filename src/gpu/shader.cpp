#include "gpu/shader.h"

#include <algorithm>
#include <cstring>

namespace sylva::gpu {
namespace {

// From the SPIR-V specification, section 3.
constexpr size_t kHeaderWords = 5;
constexpr size_t kIdBoundWord = 3;
enum Opcode : uint32_t {
  OpName = 5,
  OpMemberName = 6,
  OpExecutionMode = 16,
  OpTypeSampledImage = 27,
  OpTypePointer = 32,
  OpConstant = 43,
  OpFunctionCall = 57,
  OpVariable = 59,
  OpImageTexelPointer = 60,
  OpLoad = 61,
  OpAccessChain = 65,
  OpArrayLength = 68,
  OpDecorate = 71,
  OpMemberDecorate = 72,
  OpExecutionModeId = 331,
};
enum Decoration : uint32_t { NonWritable = 24, Binding = 33 };
enum ExecutionMode : uint32_t { LocalSize = 17, LocalSizeId = 38 };
enum StorageClass : uint32_t { Uniform = 2, StorageBuffer = 12 };

/// What the instructions say about one id.
struct Id {
  std::string name;
  /// A variable's pointer type, a pointer's pointee, or a constant's value.
  uint32_t operand = 0;
  uint32_t storageClass = 0;
  size_t bindingWord = 0;
  bool sampled = false;
  bool readOnly = false;
  bool used = false;
};

Parameter parameterOf(const Id& variable, const Id& type) {
  Parameter parameter{variable.name.empty() ? type.name : variable.name};
  if (variable.storageClass == Uniform) {
    parameter.type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  } else if (type.sampled) {
    parameter.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  } else {
    const bool isBuffer = variable.storageClass == StorageBuffer;
    parameter.type = isBuffer ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    parameter.written = !variable.readOnly && !type.readOnly;
  }
  return parameter;
}

void learn(const std::vector<uint32_t>& words, size_t at, std::vector<Id>& ids) {
  const uint32_t* op = &words[at];
  switch (op[0] & 0xffffU) {
    case OpName:
      ids[op[1]].name = reinterpret_cast<const char*>(op + 2);
      break;
    case OpMemberName:
      if (op[2] == 0) ids[op[1]].name = reinterpret_cast<const char*>(op + 3);
      break;
    case OpDecorate:
      if (op[2] == Binding) ids[op[1]].bindingWord = at + 3;
      if (op[2] == NonWritable) ids[op[1]].readOnly = true;
      break;
    case OpMemberDecorate:
      if (op[2] == 0 && op[3] == NonWritable) ids[op[1]].readOnly = true;
      break;
    case OpTypeSampledImage:
      ids[op[1]].sampled = true;
      break;
    case OpTypePointer:
      ids[op[1]].operand = op[3];
      break;
    case OpConstant:
      ids[op[2]].operand = op[3];
      break;
    case OpVariable:
      ids[op[2]].operand = op[1];
      ids[op[2]].storageClass = op[3];
      break;
    case OpImageTexelPointer:
    case OpLoad:
    case OpAccessChain:
    case OpArrayLength:
      ids[op[3]].used = true;
      break;
    case OpFunctionCall:
      for (uint32_t argument = 4; argument < op[0] >> 16U; ++argument) ids[op[argument]].used = true;
      break;
    default:
      break;
  }
}

}  // namespace

Shader reflect(std::string_view spirv, std::vector<Parameter>& parameters) {
  Shader shader{std::vector<uint32_t>(spirv.size() / 4)};
  std::vector<uint32_t>& words = shader.words;
  std::memcpy(words.data(), spirv.data(), words.size() * 4);

  std::vector<Id> ids(words[kIdBoundWord]);
  const uint32_t* groupMode = nullptr;
  for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16U) {
    learn(words, at, ids);
    const uint32_t opcode = words[at] & 0xffffU;
    const bool isMode = opcode == OpExecutionMode || opcode == OpExecutionModeId;
    if (isMode && (words[at + 2] == LocalSize || words[at + 2] == LocalSizeId)) groupMode = &words[at + 2];
  }
  for (int axis = 0; groupMode && axis < 3; ++axis) {
    const uint32_t operand = groupMode[1 + axis];
    shader.groupSize[axis] = groupMode[0] == LocalSize ? operand : ids[operand].operand;
  }

  for (const Id& id : ids) {
    if (id.bindingWord == 0 || !id.used) continue;
    const Parameter parameter = parameterOf(id, ids[ids[id.operand].operand]);
    const size_t place = std::ranges::find(parameters, parameter.name, &Parameter::name) - parameters.begin();
    if (place == parameters.size()) parameters.push_back(parameter);
    parameters[place].written |= parameter.written;
    words[id.bindingWord] = static_cast<uint32_t>(place);
  }
  return shader;
}

}  // namespace sylva::gpu
