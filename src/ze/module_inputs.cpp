#include "ze/module_inputs.hpp"

#include <cstring>

#include "base/text.hpp"
#include "binary/spirv.hpp"
#include "ze/dispatch.hpp"

namespace oclze::ze {
namespace {

InputKind kind_of(const ze_module_desc_t& description) {
  std::uint32_t format = 0;
  std::memcpy(&format, &description.format, sizeof format);
  if (format == opencl_c_format) return InputKind::source;
  return format == ZE_MODULE_FORMAT_IL_SPIRV ? InputKind::spirv : InputKind::binary;
}

/// Level Zero passes only a value's address, so its size comes from the module. A constant that the
/// module lacks has no size, and is left out.
SpecializationConstants constants_of(const ze_module_constants_t& given, ByteView module) {
  if (given.pConstantIds == nullptr || given.pConstantValues == nullptr) return {};
  const auto sizes = binary::specialization_sizes(module);
  SpecializationConstants constants;
  for (std::uint32_t i = 0; i < given.numConstants; ++i) {
    const auto size = sizes.find(given.pConstantIds[i]);
    const void* value = given.pConstantValues[i];
    if (size == sizes.end() || size->second > sizeof(std::uint64_t) || value == nullptr) continue;
    SpecializationConstant& constant = constants.emplace_back(size->first, std::uint64_t{0});
    constant.size = size->second;
    std::memcpy(&constant.bits, value, constant.size);
  }
  return constants;
}

ProgramInput input_of(InputKind kind, const std::uint8_t* start, std::size_t size,
                      const char* options, const ze_module_constants_t* constants) {
  ProgramInput input{kind, {start, start != nullptr ? size : 0}, options != nullptr ? options : ""};
  // The size of a source may count its final NUL.
  if (kind == InputKind::source && as_text(input.bytes).ends_with('\0'))
    input.bytes = {start, size - 1};
  if (kind == InputKind::spirv && constants != nullptr)
    input.constants = constants_of(*constants, input.bytes);
  return input;
}

}  // namespace

std::vector<ProgramInput> inputs_of(const ze_module_desc_t& description) {
  const InputKind kind = kind_of(description);
  const auto* linked = static_cast<const ze_module_program_exp_desc_t*>(
      find_extension(description.pNext, ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC));
  if (linked == nullptr) {
    return {input_of(kind, description.pInputModule, description.inputSize, description.pBuildFlags,
                     description.pConstants)};
  }

  // The extension replaces the descriptor's input, size, flags and constants, which may be garbage.
  if (linked->count == 0 || linked->pInputModules == nullptr || linked->inputSizes == nullptr)
    return {ProgramInput{kind}};
  std::vector<ProgramInput> inputs;
  inputs.reserve(linked->count);
  for (std::uint32_t i = 0; i < linked->count; ++i) {
    inputs.push_back(input_of(kind, linked->pInputModules[i], linked->inputSizes[i],
                              linked->pBuildFlags != nullptr ? linked->pBuildFlags[i] : nullptr,
                              linked->pConstants != nullptr ? linked->pConstants[i] : nullptr));
  }
  return inputs;
}

bool stand_for(std::span<const ProgramInput> inputs, const ze_module_desc_t& description) {
  const auto* linked = static_cast<const ze_module_program_exp_desc_t*>(
      find_extension(description.pNext, ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC));
  if (description.pNext != linked || (linked != nullptr && linked->pNext != nullptr)) return false;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const ze_module_constants_t* given = linked == nullptr               ? description.pConstants
                                         : linked->pConstants != nullptr ? linked->pConstants[i]
                                                                         : nullptr;
    if (inputs[i].bytes.empty() ||
        inputs[i].constants.size() != (given != nullptr ? given->numConstants : 0))
      return false;
  }
  return true;
}

}  // namespace oclze::ze
