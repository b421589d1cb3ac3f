#include "ocl/loader.hpp"

#include "base/immortal.hpp"

namespace oclze::ocl {
namespace {

template <class Return, class... Args>
void bind(const Result<SharedLibrary>& library, const char* name,
          Return(CL_API_CALL*& slot)(Args...)) {
  bind_or([](Args... args) { return fail_with<Return>(CL_INVALID_OPERATION, args...); }, library,
          name, slot);
}

void bind_all(const Result<SharedLibrary>& library, Dispatch& dispatch) {
#define OCLZE_BIND(function) bind(library, #function, dispatch.function)
  OCLZE_BIND(clBuildProgram);
  OCLZE_BIND(clCloneKernel);
  OCLZE_BIND(clCompileProgram);
  OCLZE_BIND(clCreateBuffer);
  OCLZE_BIND(clCreateCommandQueue);
  OCLZE_BIND(clCreateContext);
  OCLZE_BIND(clCreateImage);
  OCLZE_BIND(clCreateKernel);
  OCLZE_BIND(clCreateProgramWithBinary);
  OCLZE_BIND(clCreateProgramWithIL);
  OCLZE_BIND(clCreateProgramWithSource);
  OCLZE_BIND(clCreateSampler);
  OCLZE_BIND(clCreateSubBuffer);
  OCLZE_BIND(clCreateSubDevices);
  OCLZE_BIND(clEnqueueCopyBuffer);
  OCLZE_BIND(clEnqueueFillBuffer);
  OCLZE_BIND(clEnqueueMarkerWithWaitList);
  OCLZE_BIND(clEnqueueNDRangeKernel);
  OCLZE_BIND(clEnqueueReadBuffer);
  OCLZE_BIND(clEnqueueReadImage);
  OCLZE_BIND(clEnqueueSVMMemcpy);
  OCLZE_BIND(clEnqueueWriteBuffer);
  OCLZE_BIND(clEnqueueWriteImage);
  OCLZE_BIND(clFinish);
  OCLZE_BIND(clFlush);
  OCLZE_BIND(clGetCommandQueueInfo);
  OCLZE_BIND(clGetContextInfo);
  OCLZE_BIND(clGetDeviceAndHostTimer);
  OCLZE_BIND(clGetDeviceIDs);
  OCLZE_BIND(clGetDeviceInfo);
  OCLZE_BIND(clGetEventInfo);
  OCLZE_BIND(clGetEventProfilingInfo);
  OCLZE_BIND(clGetExtensionFunctionAddressForPlatform);
  OCLZE_BIND(clGetImageInfo);
  OCLZE_BIND(clGetKernelArgInfo);
  OCLZE_BIND(clGetKernelInfo);
  OCLZE_BIND(clGetKernelSubGroupInfo);
  OCLZE_BIND(clGetKernelWorkGroupInfo);
  OCLZE_BIND(clGetMemObjectInfo);
  OCLZE_BIND(clGetPlatformIDs);
  OCLZE_BIND(clGetPlatformInfo);
  OCLZE_BIND(clGetProgramBuildInfo);
  OCLZE_BIND(clGetProgramInfo);
  OCLZE_BIND(clLinkProgram);
  OCLZE_BIND(clReleaseCommandQueue);
  OCLZE_BIND(clReleaseContext);
  OCLZE_BIND(clReleaseDevice);
  OCLZE_BIND(clReleaseEvent);
  OCLZE_BIND(clReleaseKernel);
  OCLZE_BIND(clReleaseMemObject);
  OCLZE_BIND(clReleaseProgram);
  OCLZE_BIND(clReleaseSampler);
  OCLZE_BIND(clRetainContext);
  OCLZE_BIND(clRetainEvent);
  OCLZE_BIND(clSVMAlloc);
  OCLZE_BIND(clSetKernelArg);
  OCLZE_BIND(clSetKernelArgSVMPointer);
  OCLZE_BIND(clSetKernelExecInfo);
  OCLZE_BIND(clSetProgramSpecializationConstant);
  OCLZE_BIND(clWaitForEvents);
#undef OCLZE_BIND
}

}  // namespace

const Loader<Dispatch>& loader() {
  return immortal<Loader<Dispatch>>("OpenCL", "libOpenCL.so.1", bind_all);
}

}  // namespace oclze::ocl
