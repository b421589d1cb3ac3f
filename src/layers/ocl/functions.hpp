#pragma once

// The one list of the OpenCL functions that the layer can hook.

#include "ocl/loader.hpp"

/// The functions that a program calls through the loader's dispatch table.
#define OCLZE_CL_FUNCTIONS(X)                 \
  X(clBuildProgram)                           \
  X(clCloneKernel)                            \
  X(clCompileProgram)                         \
  X(clCreateBuffer)                           \
  X(clCreateBufferWithProperties)             \
  X(clCreateCommandQueue)                     \
  X(clCreateCommandQueueWithProperties)       \
  X(clCreateContext)                          \
  X(clCreateContextFromType)                  \
  X(clCreateImage)                            \
  X(clCreateImage2D)                          \
  X(clCreateImage3D)                          \
  X(clCreateImageWithProperties)              \
  X(clCreateKernel)                           \
  X(clCreateKernelsInProgram)                 \
  X(clCreatePipe)                             \
  X(clCreateProgramWithBinary)                \
  X(clCreateProgramWithBuiltInKernels)        \
  X(clCreateProgramWithIL)                    \
  X(clCreateProgramWithSource)                \
  X(clCreateSampler)                          \
  X(clCreateSamplerWithProperties)            \
  X(clCreateSubBuffer)                        \
  X(clCreateSubDevices)                       \
  X(clCreateUserEvent)                        \
  X(clEnqueueAcquireEGLObjectsKHR)            \
  X(clEnqueueAcquireGLObjects)                \
  X(clEnqueueBarrier)                         \
  X(clEnqueueBarrierWithWaitList)             \
  X(clEnqueueCopyBuffer)                      \
  X(clEnqueueCopyBufferRect)                  \
  X(clEnqueueCopyBufferToImage)               \
  X(clEnqueueCopyImage)                       \
  X(clEnqueueCopyImageToBuffer)               \
  X(clEnqueueFillBuffer)                      \
  X(clEnqueueFillImage)                       \
  X(clEnqueueMapBuffer)                       \
  X(clEnqueueMapImage)                        \
  X(clEnqueueMarker)                          \
  X(clEnqueueMarkerWithWaitList)              \
  X(clEnqueueMigrateMemObjects)               \
  X(clEnqueueNDRangeKernel)                   \
  X(clEnqueueNativeKernel)                    \
  X(clEnqueueReadBuffer)                      \
  X(clEnqueueReadBufferRect)                  \
  X(clEnqueueReadImage)                       \
  X(clEnqueueReleaseEGLObjectsKHR)            \
  X(clEnqueueReleaseGLObjects)                \
  X(clEnqueueSVMFree)                         \
  X(clEnqueueSVMMap)                          \
  X(clEnqueueSVMMemFill)                      \
  X(clEnqueueSVMMemcpy)                       \
  X(clEnqueueSVMMigrateMem)                   \
  X(clEnqueueSVMUnmap)                        \
  X(clEnqueueTask)                            \
  X(clEnqueueUnmapMemObject)                  \
  X(clEnqueueWaitForEvents)                   \
  X(clEnqueueWriteBuffer)                     \
  X(clEnqueueWriteBufferRect)                 \
  X(clEnqueueWriteImage)                      \
  X(clFinish)                                 \
  X(clFlush)                                  \
  X(clGetCommandQueueInfo)                    \
  X(clGetContextInfo)                         \
  X(clGetDeviceAndHostTimer)                  \
  X(clGetDeviceIDs)                           \
  X(clGetDeviceInfo)                          \
  X(clGetEventInfo)                           \
  X(clGetEventProfilingInfo)                  \
  X(clGetExtensionFunctionAddress)            \
  X(clGetExtensionFunctionAddressForPlatform) \
  X(clGetHostTimer)                           \
  X(clGetImageInfo)                           \
  X(clGetKernelArgInfo)                       \
  X(clGetKernelInfo)                          \
  X(clGetKernelSubGroupInfo)                  \
  X(clGetKernelWorkGroupInfo)                 \
  X(clGetMemObjectInfo)                       \
  X(clGetPipeInfo)                            \
  X(clGetPlatformIDs)                         \
  X(clGetPlatformInfo)                        \
  X(clGetProgramBuildInfo)                    \
  X(clGetProgramInfo)                         \
  X(clGetSamplerInfo)                         \
  X(clGetSupportedImageFormats)               \
  X(clLinkProgram)                            \
  X(clReleaseCommandQueue)                    \
  X(clReleaseContext)                         \
  X(clReleaseDevice)                          \
  X(clReleaseEvent)                           \
  X(clReleaseKernel)                          \
  X(clReleaseMemObject)                       \
  X(clReleaseProgram)                         \
  X(clReleaseSampler)                         \
  X(clRetainCommandQueue)                     \
  X(clRetainContext)                          \
  X(clRetainDevice)                           \
  X(clRetainEvent)                            \
  X(clRetainKernel)                           \
  X(clRetainMemObject)                        \
  X(clRetainProgram)                          \
  X(clRetainSampler)                          \
  X(clSVMAlloc)                               \
  X(clSVMFree)                                \
  X(clSetCommandQueueProperty)                \
  X(clSetContextDestructorCallback)           \
  X(clSetDefaultDeviceCommandQueue)           \
  X(clSetEventCallback)                       \
  X(clSetKernelArg)                           \
  X(clSetKernelArgSVMPointer)                 \
  X(clSetKernelExecInfo)                      \
  X(clSetMemObjectDestructorCallback)         \
  X(clSetProgramReleaseCallback)              \
  X(clSetProgramSpecializationConstant)       \
  X(clSetUserEventStatus)                     \
  X(clUnloadPlatformCompiler)                 \
  X(clWaitForEvents)

/// The functions that a program looks up by name, each with its signature.
#define OCLZE_CL_EXTENSIONS(X)                                                       \
  X(clCommandNDRangeKernelKHR, AddKernelToBuffer)                                    \
  X(clCreateBufferWithPropertiesINTEL, clCreateBufferWithPropertiesINTEL_fn)         \
  X(clCreateCommandBufferKHR, CreateCommandBuffer)                                   \
  X(clCreateCommandQueueWithPropertiesKHR, clCreateCommandQueueWithPropertiesKHR_fn) \
  X(clCreateImageWithPropertiesINTEL, cl_api_clCreateImageWithProperties)            \
  X(clCreatePerfCountersCommandQueueINTEL, CreateQueueWithCounters)                  \
  X(clCreateProgramWithILKHR, clCreateProgramWithILKHR_fn)                           \
  X(clDeviceMemAllocINTEL, clDeviceMemAllocINTEL_fn)                                 \
  X(clEnqueueCommandBufferKHR, EnqueueCommandBuffer)                                 \
  X(clEnqueueMemFillINTEL, clEnqueueMemFillINTEL_fn)                                 \
  X(clEnqueueMemcpyINTEL, clEnqueueMemcpyINTEL_fn)                                   \
  X(clEnqueueMemsetINTEL, clEnqueueMemsetINTEL_fn)                                   \
  X(clEnqueueMigrateMemINTEL, clEnqueueMigrateMemINTEL_fn)                           \
  X(clEnqueueNDCountKernelINTEL, decltype(Dispatch::clEnqueueNDRangeKernel))         \
  X(clHostMemAllocINTEL, clHostMemAllocINTEL_fn)                                     \
  X(clMemFreeINTEL, clMemFreeINTEL_fn)                                               \
  X(clSharedMemAllocINTEL, clSharedMemAllocINTEL_fn)                                 \
  X(clMemBlockingFreeINTEL, clMemBlockingFreeINTEL_fn)                               \
  X(clRemapCommandBufferKHR, RemapCommandBuffer)                                     \
  X(clSetProgramSpecializationConstant, decltype(Dispatch::clSetProgramSpecializationConstant))

namespace oclze::ocl_layer {

using ocl::Dispatch;

// cl_khr_command_buffer is provisional and its types change between headers, so they stay opaque.
using CommandBuffer = struct OpaqueCommandBuffer*;
using CreateCommandBuffer = CommandBuffer (*)(cl_uint, const cl_command_queue*, const void*,
                                              cl_int*);
using RemapCommandBuffer = CommandBuffer (*)(CommandBuffer, cl_bool, cl_uint,
                                             const cl_command_queue*, cl_uint, const void*, void*,
                                             cl_int*);
using AddKernelToBuffer = cl_int (*)(CommandBuffer, cl_command_queue, const void*, cl_kernel,
                                     cl_uint, const size_t*, const size_t*, const size_t*, cl_uint,
                                     const void*, void*, void*);
using EnqueueCommandBuffer = cl_int (*)(cl_uint, cl_command_queue*, CommandBuffer, cl_uint,
                                        const cl_event*, cl_event*);
using CreateQueueWithCounters = cl_command_queue (*)(cl_context, cl_device_id,
                                                     cl_command_queue_properties, cl_uint, cl_int*);

struct Extensions {
#define OCLZE_SLOT(function, Signature) Signature function;
  OCLZE_CL_EXTENSIONS(OCLZE_SLOT)
#undef OCLZE_SLOT
};

/// Holds a slot for each function. A slot is null if the loader's table ends before it.
struct Table {
#define OCLZE_SLOT(function) decltype(Dispatch::function) function;
  OCLZE_CL_FUNCTIONS(OCLZE_SLOT)
#undef OCLZE_SLOT
  Extensions by_name;
};

/// The name of the function in a slot: `name_of<&Table::clFinish>` is "clFinish".
template <auto Slot>
extern const char* const name_of;

#define OCLZE_NAME(function) \
  template <>                \
  inline constexpr const char* name_of<&Table::function> = #function;
OCLZE_CL_FUNCTIONS(OCLZE_NAME)
#undef OCLZE_NAME
#define OCLZE_NAME(function, Signature) \
  template <>                           \
  inline constexpr const char* name_of<&Extensions::function> = #function;
OCLZE_CL_EXTENSIONS(OCLZE_NAME)
#undef OCLZE_NAME

/// Gives a slot of either kind.
template <class Function>
Function& slot_in(Table& table, Function Table::*slot) {
  return table.*slot;
}
template <class Function>
Function& slot_in(Table& table, Function Extensions::*slot) {
  return table.by_name.*slot;
}

/// Calls `visit.operator()<Slot, number>()` for every function, with numbers from 0.
template <class Visit>
void for_each_function(const Visit& visit) {
  constexpr std::size_t first = __COUNTER__ + 1;
#define OCLZE_VISIT(function) visit.template operator()<&Table::function, __COUNTER__ - first>();
  OCLZE_CL_FUNCTIONS(OCLZE_VISIT)
#undef OCLZE_VISIT
#define OCLZE_VISIT(function, Signature) \
  visit.template operator()<&Extensions::function, __COUNTER__ - first>();
  OCLZE_CL_EXTENSIONS(OCLZE_VISIT)
#undef OCLZE_VISIT
}

}  // namespace oclze::ocl_layer
