#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#include <oclze/export.hpp>
#include <oclze/handle.hpp>

namespace oclze::ocl {

/// Drops one reference, through the loader that the library has opened.
struct OCLZE_API HandleTraits {
  static void release(cl_device_id device) noexcept;
  static void release(cl_context context) noexcept;
  static void release(cl_command_queue queue) noexcept;
  static void release(cl_mem memory) noexcept;
  static void release(cl_sampler sampler) noexcept;
  static void release(cl_program program) noexcept;
  static void release(cl_kernel kernel) noexcept;
  static void release(cl_event event) noexcept;
  /// Notes that a kernel's reference has gone to the caller, who may release it unseen.
  static void disown(cl_kernel kernel) noexcept;
};

using Device = cl_device_id;
using SubDevice = Handle<cl_device_id, HandleTraits>;
using Context = Handle<cl_context, HandleTraits>;
using Queue = Handle<cl_command_queue, HandleTraits>;
using Memory = Handle<cl_mem, HandleTraits>;
using Sampler = Handle<cl_sampler, HandleTraits>;
using Program = Handle<cl_program, HandleTraits>;
using Kernel = Handle<cl_kernel, HandleTraits>;
using Event = Handle<cl_event, HandleTraits>;

}  // namespace oclze::ocl
