#pragma once

#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "ocl/status.hpp"

/// Calls a clGet...Info function of a table, and gives a Result<Type>.
#define OCLZE_CL_INFO(Type, cl, function, ...) \
  ::oclze::ocl::query<Type>(#function, (cl).function, __VA_ARGS__)

namespace oclze::ocl {

template <class T>
inline constexpr std::size_t size_of = sizeof(T);  // NOLINT(bugprone-sizeof-expression): handles

/// T is a value of fixed size, a vector or a string. For the last two it asks for the size first.
template <class T, class Function, class... Args>
Result<T> query(const char* call, Function function, Args... args) {
  T value{};
  if constexpr (std::is_trivially_copyable_v<T>) {
    OCLZE_TRY(check(call, function(args..., size_of<T>, &value, nullptr)));
  } else {
    constexpr std::size_t item_size = size_of<typename T::value_type>;
    std::size_t size = 0;
    OCLZE_TRY(check(call, function(args..., 0, nullptr, &size)));
    value.resize((size + item_size - 1) / item_size);
    if (size > 0) OCLZE_TRY(check(call, function(args..., size, value.data(), nullptr)));
    if constexpr (std::is_same_v<T, std::string>) value.resize(std::strlen(value.c_str()));
  }
  return value;
}

template <class T>
Result<T> info(const Dispatch& cl, cl_platform_id platform, cl_platform_info name) {
  return OCLZE_CL_INFO(T, cl, clGetPlatformInfo, platform, name);
}

template <class T>
Result<T> info(const Dispatch& cl, cl_device_id device, cl_device_info name) {
  return OCLZE_CL_INFO(T, cl, clGetDeviceInfo, device, name);
}

template <class T>
Result<T> info(const Dispatch& cl, cl_context context, cl_context_info name) {
  return OCLZE_CL_INFO(T, cl, clGetContextInfo, context, name);
}

template <class T>
Result<T> info(const Dispatch& cl, cl_command_queue queue, cl_command_queue_info name) {
  return OCLZE_CL_INFO(T, cl, clGetCommandQueueInfo, queue, name);
}

template <class T>
Result<T> info(const Dispatch& cl, cl_program program, cl_program_info name) {
  return OCLZE_CL_INFO(T, cl, clGetProgramInfo, program, name);
}

template <class T>
Result<T> info(const Dispatch& cl, cl_program program, cl_device_id device,
               cl_program_build_info name) {
  return OCLZE_CL_INFO(T, cl, clGetProgramBuildInfo, program, device, name);
}

template <class T>
Result<T> info(const Dispatch& cl, cl_kernel kernel, cl_kernel_info name) {
  return OCLZE_CL_INFO(T, cl, clGetKernelInfo, kernel, name);
}

template <class T>
Result<T> info(const Dispatch& cl, cl_kernel kernel, cl_device_id device,
               cl_kernel_work_group_info name) {
  return OCLZE_CL_INFO(T, cl, clGetKernelWorkGroupInfo, kernel, device, name);
}

template <class T>
Result<T> info(const Dispatch& cl, cl_event event, cl_event_info name) {
  return OCLZE_CL_INFO(T, cl, clGetEventInfo, event, name);
}

}  // namespace oclze::ocl
