// A module is real SPIR-V, of which only the entry points are read. Its native binary is the same
// with a prefix. The build option "-fail" fails the build.

#include <numeric>

#include "standin/ze/objects.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
struct _ze_module_build_log_handle_t : standin::ze::Object {
  std::string text;
};

namespace standin::ze {
namespace {

constexpr std::string_view native_prefix = "standin:";

std::map<std::string, uint32_t> entry_points(const std::string& spirv) {
  enum : uint32_t { op_entry_point = 15, op_function = 54, op_function_parameter = 55 };
  std::vector<uint32_t> words(spirv.size() / 4);
  spirv.copy(reinterpret_cast<char*>(words.data()), words.size() * 4);

  std::map<uint32_t, std::string> names;
  std::map<std::string, uint32_t> argument_counts;
  uint32_t function = 0;
  for (std::size_t i = 5; i < words.size(); i += std::max(words[i] >> 16, 1U)) {
    const uint32_t opcode = words[i] & 0xFFFF;
    if (opcode == op_entry_point) argument_counts[names[words[i + 2]] = &spirv[(i + 3) * 4]] = 0;
    if (opcode == op_function) function = words[i + 2];
    if (opcode == op_function_parameter && names.contains(function))
      ++argument_counts[names[function]];
  }
  return argument_counts;
}

ze_result_t zeModuleCreate(ze_context_handle_t context, ze_device_handle_t /*device*/,
                           const ze_module_desc_t* description, ze_module_handle_t* module,
                           ze_module_build_log_handle_t* log) {
  STANDIN_ENTER();
  const bool fails = description->pBuildFlags != nullptr &&
                     std::strstr(description->pBuildFlags, "-fail") != nullptr;
  if (log != nullptr) {
    *log = new _ze_module_build_log_handle_t();
    (*log)->text = std::string_view(fails ? "error: as asked" : "warning: this is a stand-in");
  }
  if (fails) return ZE_RESULT_ERROR_MODULE_BUILD_FAILURE;

  std::string input(description->pInputModule, description->pInputModule + description->inputSize);
  if (description->format == ZE_MODULE_FORMAT_NATIVE) {
    if (!input.starts_with(native_prefix)) return ZE_RESULT_ERROR_INVALID_NATIVE_BINARY;
    input.erase(0, native_prefix.size());
  }
  *module = new _ze_module_handle_t(context);
  (*module)->argument_counts = entry_points(input);
  (*module)->spirv = std::move(input);
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeModuleBuildLogGetString(ze_module_build_log_handle_t log, size_t* size, char* text) {
  STANDIN_ENTER();
  return give(log->text + '\0', size, text);
}

ze_result_t zeModuleGetNativeBinary(ze_module_handle_t module, size_t* size, uint8_t* binary) {
  STANDIN_ENTER();
  return give(std::string(native_prefix) + module->spirv, size, binary);
}

ze_result_t zeModuleGetKernelNames(ze_module_handle_t module, uint32_t* count, const char** list) {
  STANDIN_ENTER();
  std::vector<const char*> names;
  names.reserve(module->argument_counts.size());
  for (const auto& kernel : module->argument_counts) names.push_back(kernel.first.c_str());
  return give(names, count, list);
}

ze_result_t zeKernelCreate(ze_module_handle_t module, const ze_kernel_desc_t* description,
                           ze_kernel_handle_t* kernel) {
  STANDIN_ENTER();
  const auto found = module->argument_counts.find(description->pKernelName);
  if (found == module->argument_counts.end()) return ZE_RESULT_ERROR_INVALID_KERNEL_NAME;
  *kernel = new _ze_kernel_handle_t(module);
  (*kernel)->state = {found->first, {1, 1, 1}, {}, std::vector<std::string>(found->second), 0};
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeKernelGetName(ze_kernel_handle_t kernel, size_t* size, char* name) {
  STANDIN_ENTER();
  ++observations().kernel_queries;
  return give(kernel->state.kernel + '\0', size, name);
}

ze_result_t zeKernelGetProperties(ze_kernel_handle_t kernel, ze_kernel_properties_t* properties) {
  STANDIN_ENTER();
  ++observations().kernel_queries;
  auto& out = cleared(properties);
  for (const auto& [index, size] : kernel->local_bytes_by_argument)
    out.localMemSize += static_cast<uint32_t>(size);
  out.numKernelArgs = static_cast<uint32_t>(kernel->state.arguments.size());
  out.maxSubgroupSize = out.maxNumSubgroups = 16;
  out.spillMemSize = 64;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeKernelSetArgumentValue(ze_kernel_handle_t kernel, uint32_t index, size_t size,
                                     const void* value) {
  STANDIN_ENTER();
  if (index >= kernel->state.arguments.size()) return ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX;
  if (size == 0) return ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE;
  kernel->local_bytes_by_argument[index] = value == nullptr && size != sizeof(void*) ? size : 0;
  kernel->state.arguments[index] = value != nullptr
                                       ? std::string(static_cast<const char*>(value), size)
                                       : std::string(size, '\0');
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeKernelSetGroupSize(ze_kernel_handle_t kernel, uint32_t x, uint32_t y, uint32_t z) {
  STANDIN_ENTER();
  const uint64_t items = uint64_t{x} * y * z;
  if (items == 0 || items > 256) return ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION;
  kernel->state.group_size = {x, y, z};
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeKernelSuggestGroupSize(ze_kernel_handle_t /*kernel*/, uint32_t x, uint32_t /*y*/,
                                     uint32_t /*z*/, uint32_t* out_x, uint32_t* out_y,
                                     uint32_t* out_z) {
  STANDIN_ENTER();
  *out_x = std::gcd(x, 32U);
  *out_y = *out_z = 1;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeKernelSetIndirectAccess(ze_kernel_handle_t kernel,
                                      ze_kernel_indirect_access_flags_t flags) {
  STANDIN_ENTER();
  kernel->state.indirect_access = flags;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeKernelGetIndirectAccess(ze_kernel_handle_t kernel,
                                      ze_kernel_indirect_access_flags_t* flags) {
  STANDIN_ENTER();
  *flags = kernel->state.indirect_access;
  return ZE_RESULT_SUCCESS;
}

}  // namespace
}  // namespace standin::ze

STANDIN_TABLE(zeGetModuleProcAddrTable, ze_module_dditable_t) {
  table.pfnCreate = standin::ze::zeModuleCreate;
  table.pfnDestroy = standin::ze::destroy;
  table.pfnGetNativeBinary = standin::ze::zeModuleGetNativeBinary;
  table.pfnGetKernelNames = standin::ze::zeModuleGetKernelNames;
}

STANDIN_TABLE(zeGetModuleBuildLogProcAddrTable, ze_module_build_log_dditable_t) {
  table.pfnDestroy = standin::ze::destroy;
  table.pfnGetString = standin::ze::zeModuleBuildLogGetString;
}

STANDIN_TABLE(zeGetKernelProcAddrTable, ze_kernel_dditable_t) {
  table.pfnCreate = standin::ze::zeKernelCreate;
  table.pfnDestroy = standin::ze::destroy;
  table.pfnGetName = standin::ze::zeKernelGetName;
  table.pfnGetProperties = standin::ze::zeKernelGetProperties;
  table.pfnSetArgumentValue = standin::ze::zeKernelSetArgumentValue;
  table.pfnSetGroupSize = standin::ze::zeKernelSetGroupSize;
  table.pfnSuggestGroupSize = standin::ze::zeKernelSuggestGroupSize;
  table.pfnSetIndirectAccess = standin::ze::zeKernelSetIndirectAccess;
  table.pfnGetIndirectAccess = standin::ze::zeKernelGetIndirectAccess;
}
