#include "layers/common/recorder.hpp"
#include "layers/ocl/layer.hpp"

namespace oclze::ocl_layer {
namespace {

Dispatch untimed{};

template <auto Member>
const char* name_of = nullptr;

template <auto Member, class Return, class... Args>
Return timed(Args... args) {
  struct Timer {
    std::uint64_t start_ns = host_time_ns();
    ~Timer() { recorder::add_host_call(Api::opencl, name_of<Member>, start_ns); }
  } const timer;
  return (untimed.*Member)(args...);
}

template <auto Member>
void time_calls(Dispatch& table, const char* name) {
  name_of<Member> = name;
  if (table.*Member != nullptr) table.*Member = timed<Member>;
}

}  // namespace

void time_host_calls(Dispatch& table) {
  untimed = table;
#define OCLZE_TIME(function) time_calls<&Dispatch::function>(table, #function)
  OCLZE_TIME(clBuildProgram);
  OCLZE_TIME(clCloneKernel);
  OCLZE_TIME(clCompileProgram);
  OCLZE_TIME(clCreateBuffer);
  OCLZE_TIME(clCreateBufferWithProperties);
  OCLZE_TIME(clCreateCommandQueue);
  OCLZE_TIME(clCreateCommandQueueWithProperties);
  OCLZE_TIME(clCreateContext);
  OCLZE_TIME(clCreateContextFromType);
  OCLZE_TIME(clCreateImage);
  OCLZE_TIME(clCreateImage2D);
  OCLZE_TIME(clCreateImage3D);
  OCLZE_TIME(clCreateImageWithProperties);
  OCLZE_TIME(clCreateKernel);
  OCLZE_TIME(clCreateKernelsInProgram);
  OCLZE_TIME(clCreatePipe);
  OCLZE_TIME(clCreateProgramWithBinary);
  OCLZE_TIME(clCreateProgramWithBuiltInKernels);
  OCLZE_TIME(clCreateProgramWithIL);
  OCLZE_TIME(clCreateProgramWithSource);
  OCLZE_TIME(clCreateSampler);
  OCLZE_TIME(clCreateSamplerWithProperties);
  OCLZE_TIME(clCreateSubBuffer);
  OCLZE_TIME(clCreateSubDevices);
  OCLZE_TIME(clCreateUserEvent);
  OCLZE_TIME(clEnqueueBarrier);
  OCLZE_TIME(clEnqueueBarrierWithWaitList);
  OCLZE_TIME(clEnqueueCopyBuffer);
  OCLZE_TIME(clEnqueueCopyBufferRect);
  OCLZE_TIME(clEnqueueCopyBufferToImage);
  OCLZE_TIME(clEnqueueCopyImage);
  OCLZE_TIME(clEnqueueCopyImageToBuffer);
  OCLZE_TIME(clEnqueueFillBuffer);
  OCLZE_TIME(clEnqueueFillImage);
  OCLZE_TIME(clEnqueueMapBuffer);
  OCLZE_TIME(clEnqueueMapImage);
  OCLZE_TIME(clEnqueueMarker);
  OCLZE_TIME(clEnqueueMarkerWithWaitList);
  OCLZE_TIME(clEnqueueMigrateMemObjects);
  OCLZE_TIME(clEnqueueNDRangeKernel);
  OCLZE_TIME(clEnqueueNativeKernel);
  OCLZE_TIME(clEnqueueReadBuffer);
  OCLZE_TIME(clEnqueueReadBufferRect);
  OCLZE_TIME(clEnqueueReadImage);
  OCLZE_TIME(clEnqueueSVMFree);
  OCLZE_TIME(clEnqueueSVMMap);
  OCLZE_TIME(clEnqueueSVMMemFill);
  OCLZE_TIME(clEnqueueSVMMemcpy);
  OCLZE_TIME(clEnqueueSVMMigrateMem);
  OCLZE_TIME(clEnqueueSVMUnmap);
  OCLZE_TIME(clEnqueueTask);
  OCLZE_TIME(clEnqueueUnmapMemObject);
  OCLZE_TIME(clEnqueueWaitForEvents);
  OCLZE_TIME(clEnqueueWriteBuffer);
  OCLZE_TIME(clEnqueueWriteBufferRect);
  OCLZE_TIME(clEnqueueWriteImage);
  OCLZE_TIME(clFinish);
  OCLZE_TIME(clFlush);
  OCLZE_TIME(clGetCommandQueueInfo);
  OCLZE_TIME(clGetContextInfo);
  OCLZE_TIME(clGetDeviceAndHostTimer);
  OCLZE_TIME(clGetDeviceIDs);
  OCLZE_TIME(clGetDeviceInfo);
  OCLZE_TIME(clGetEventInfo);
  OCLZE_TIME(clGetEventProfilingInfo);
  OCLZE_TIME(clGetExtensionFunctionAddress);
  OCLZE_TIME(clGetExtensionFunctionAddressForPlatform);
  OCLZE_TIME(clGetHostTimer);
  OCLZE_TIME(clGetImageInfo);
  OCLZE_TIME(clGetKernelArgInfo);
  OCLZE_TIME(clGetKernelInfo);
  OCLZE_TIME(clGetKernelSubGroupInfo);
  OCLZE_TIME(clGetKernelWorkGroupInfo);
  OCLZE_TIME(clGetMemObjectInfo);
  OCLZE_TIME(clGetPipeInfo);
  OCLZE_TIME(clGetPlatformIDs);
  OCLZE_TIME(clGetPlatformInfo);
  OCLZE_TIME(clGetProgramBuildInfo);
  OCLZE_TIME(clGetProgramInfo);
  OCLZE_TIME(clGetSamplerInfo);
  OCLZE_TIME(clGetSupportedImageFormats);
  OCLZE_TIME(clLinkProgram);
  OCLZE_TIME(clReleaseCommandQueue);
  OCLZE_TIME(clReleaseContext);
  OCLZE_TIME(clReleaseDevice);
  OCLZE_TIME(clReleaseEvent);
  OCLZE_TIME(clReleaseKernel);
  OCLZE_TIME(clReleaseMemObject);
  OCLZE_TIME(clReleaseProgram);
  OCLZE_TIME(clReleaseSampler);
  OCLZE_TIME(clRetainCommandQueue);
  OCLZE_TIME(clRetainContext);
  OCLZE_TIME(clRetainDevice);
  OCLZE_TIME(clRetainEvent);
  OCLZE_TIME(clRetainKernel);
  OCLZE_TIME(clRetainMemObject);
  OCLZE_TIME(clRetainProgram);
  OCLZE_TIME(clRetainSampler);
  OCLZE_TIME(clSVMAlloc);
  OCLZE_TIME(clSVMFree);
  OCLZE_TIME(clSetCommandQueueProperty);
  OCLZE_TIME(clSetContextDestructorCallback);
  OCLZE_TIME(clSetDefaultDeviceCommandQueue);
  OCLZE_TIME(clSetEventCallback);
  OCLZE_TIME(clSetKernelArg);
  OCLZE_TIME(clSetKernelArgSVMPointer);
  OCLZE_TIME(clSetKernelExecInfo);
  OCLZE_TIME(clSetMemObjectDestructorCallback);
  OCLZE_TIME(clSetProgramReleaseCallback);
  OCLZE_TIME(clSetProgramSpecializationConstant);
  OCLZE_TIME(clSetUserEventStatus);
  OCLZE_TIME(clUnloadPlatformCompiler);
  OCLZE_TIME(clWaitForEvents);
#undef OCLZE_TIME
}

}  // namespace oclze::ocl_layer
