#include <algorithm>

#include <oclze/ocl/kernel.hpp>

#include "base/text.hpp"
#include "binary/intel.hpp"
#include "ocl/binary.hpp"
#include "ocl/cached_programs.hpp"
#include "ocl/discovery.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"
#include "ocl/platform.hpp"

namespace oclze::ocl {
namespace {

/// Before 22.49, Intel's GPU driver crashes when asked about the arguments of a zebin kernel.
Result<bool> asking_would_crash(const Dispatch& cl, cl_kernel kernel) {
  const auto devices = OCLZE_TRY(context_devices(cl, kernel));
  for (cl_device_id device : devices) {
    const auto identity = OCLZE_TRY(identify(cl, device));
    if (!identity.intel_gpu()) continue;
    const auto driver = OCLZE_TRY(info<std::string>(cl, device, CL_DRIVER_VERSION));
    if (parse_version(driver).value_or(Version()).at_least({22, 49})) continue;
    cl_program program = OCLZE_TRY(info<cl_program>(cl, kernel, CL_KERNEL_PROGRAM));
    const auto bytes = program_binary(cl, program, device);
    if (!bytes && bytes.error().kind == ErrorKind::driver) return bytes.error();
    if (bytes && binary::is_zebin(*bytes)) return true;
  }
  return false;
}

ArgumentKind kind_of_value(std::string_view type) {
  constexpr std::string_view scalars[] = {"char", "uchar", "short", "ushort", "int",   "uint",
                                          "long", "ulong", "half",  "float",  "double"};
  constexpr std::string_view widths[] = {"2", "3", "4", "8", "16"};
  for (const auto scalar : scalars) {
    if (!type.starts_with(scalar)) continue;
    if (type == scalar) return ArgumentKind::scalar;
    if (std::ranges::count(widths, type.substr(scalar.size())) > 0) return ArgumentKind::vector;
  }
  return type == "sampler_t" ? ArgumentKind::sampler : ArgumentKind::structure;
}

struct ArgumentQuery {
  const Dispatch& cl;
  cl_kernel kernel;
  cl_uint index;

  template <class T>
  Result<T> get(cl_kernel_arg_info name) const {
    return OCLZE_CL_INFO(T, cl, clGetKernelArgInfo, kernel, index, name);
  }
};

Result<ArgumentKind> kind_of(const ArgumentQuery& argument, std::string_view type) {
  const auto space =
      OCLZE_TRY(argument.get<cl_kernel_arg_address_qualifier>(CL_KERNEL_ARG_ADDRESS_QUALIFIER));
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) return ArgumentKind::local_pointer;
  if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT) return ArgumentKind::constant_pointer;
  const auto qualifiers =
      OCLZE_TRY(argument.get<cl_kernel_arg_type_qualifier>(CL_KERNEL_ARG_TYPE_QUALIFIER));
  if ((qualifiers & CL_KERNEL_ARG_TYPE_PIPE) != 0) return ArgumentKind::pipe;
  if (space != CL_KERNEL_ARG_ADDRESS_GLOBAL) return kind_of_value(type);
  // By access, not by name: a typedef can hide either an image or a pointer.
  const auto access =
      OCLZE_TRY(argument.get<cl_kernel_arg_access_qualifier>(CL_KERNEL_ARG_ACCESS_QUALIFIER));
  const bool image = access != CL_KERNEL_ARG_ACCESS_NONE && !type.ends_with('*');
  return image ? ArgumentKind::image : ArgumentKind::global_pointer;
}

Result<ArgumentInfo> describe(const ArgumentQuery& argument) {
  const auto type = argument.get<std::string>(CL_KERNEL_ARG_TYPE_NAME);
  if (!type && type.error().native_code != CL_KERNEL_ARG_INFO_NOT_AVAILABLE) return type.error();
  // Intel's compiler has a placeholder for a type that it has lost.
  if (!type || type->empty() || type->starts_with("__opaque")) return ArgumentInfo();

  const auto kind = OCLZE_TRY(kind_of(argument, *type));
  auto name = if_known(argument.get<std::string>(CL_KERNEL_ARG_NAME));
  if (name == "") name.reset();
  return ArgumentInfo{kind, name, *type};
}

}  // namespace

Result<std::vector<ArgumentInfo>> kernel_arguments(const Dispatch& cl, cl_kernel kernel) {
  const auto count = OCLZE_TRY(info<cl_uint>(cl, kernel, CL_KERNEL_NUM_ARGS));
  std::vector<ArgumentInfo> arguments(count);
  if (OCLZE_TRY(asking_would_crash(cl, kernel))) return arguments;
  for (cl_uint i = 0; i < count; ++i) arguments[i] = OCLZE_TRY(describe({cl, kernel, i}));
  if (std::ranges::all_of(arguments, [](const auto& found) { return !found.type_name; })) {
    auto cached = cached_arguments(cl, kernel);
    if (cached.size() == count) return cached;
  }
  return arguments;
}

Result<std::vector<ArgumentInfo>> kernel_arguments(cl_kernel kernel) {
  return with_loader([&](const Dispatch& cl) { return kernel_arguments(cl, kernel); });
}

}  // namespace oclze::ocl
