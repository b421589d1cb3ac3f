#include "ocl/loader.hpp"

#include <tuple>
#include <type_traits>

#include "base/immortal.hpp"
#include "base/shared_library.hpp"

namespace oclze::ocl {
namespace {

/// Stands in for a missing function, and fails in the way that its signature allows.
template <class Return, class... Args>
Return CL_API_CALL missing([[maybe_unused]] Args... args) {
  if constexpr (std::is_same_v<Return, cl_int>) {
    return CL_INVALID_OPERATION;
  } else {
    const auto last = std::get<sizeof...(Args) - 1>(std::tuple(args...));
    if constexpr (std::is_same_v<decltype(last), cl_int* const>) *last = CL_INVALID_OPERATION;
    return nullptr;
  }
}

template <class Return, class... Args>
void bind(const Result<SharedLibrary>& library, const char* name,
          Return(CL_API_CALL*& slot)(Args...)) {
  if (library) slot = library->find<Return(CL_API_CALL*)(Args...)>(name);
  if (slot == nullptr) slot = missing<Return, Args...>;
}

}  // namespace

Loader::Loader() {
  const auto library = SharedLibrary::open("libOpenCL.so.1");
  if (library) {
    path = library->path();
  } else {
    failure = in_context("no OpenCL loader", library.error());
  }

#define OCLZE_BIND(function) bind(library, #function, dispatch.function)
  OCLZE_BIND(clBuildProgram);
  OCLZE_BIND(clCloneKernel);
  OCLZE_BIND(clCreateBuffer);
  OCLZE_BIND(clCreateCommandQueue);
  OCLZE_BIND(clCreateContext);
  OCLZE_BIND(clCreateKernel);
  OCLZE_BIND(clCreateProgramWithBinary);
  OCLZE_BIND(clCreateProgramWithIL);
  OCLZE_BIND(clCreateProgramWithSource);
  OCLZE_BIND(clCreateSubDevices);
  OCLZE_BIND(clEnqueueMarkerWithWaitList);
  OCLZE_BIND(clEnqueueNDRangeKernel);
  OCLZE_BIND(clEnqueueReadBuffer);
  OCLZE_BIND(clFlush);
  OCLZE_BIND(clGetCommandQueueInfo);
  OCLZE_BIND(clGetContextInfo);
  OCLZE_BIND(clGetDeviceAndHostTimer);
  OCLZE_BIND(clGetDeviceIDs);
  OCLZE_BIND(clGetDeviceInfo);
  OCLZE_BIND(clGetEventInfo);
  OCLZE_BIND(clGetEventProfilingInfo);
  OCLZE_BIND(clGetExtensionFunctionAddressForPlatform);
  OCLZE_BIND(clGetKernelArgInfo);
  OCLZE_BIND(clGetKernelInfo);
  OCLZE_BIND(clGetKernelSubGroupInfo);
  OCLZE_BIND(clGetKernelWorkGroupInfo);
  OCLZE_BIND(clGetMemObjectInfo);
  OCLZE_BIND(clGetPlatformIDs);
  OCLZE_BIND(clGetPlatformInfo);
  OCLZE_BIND(clGetProgramBuildInfo);
  OCLZE_BIND(clGetProgramInfo);
  OCLZE_BIND(clReleaseCommandQueue);
  OCLZE_BIND(clReleaseContext);
  OCLZE_BIND(clReleaseDevice);
  OCLZE_BIND(clReleaseEvent);
  OCLZE_BIND(clReleaseKernel);
  OCLZE_BIND(clReleaseMemObject);
  OCLZE_BIND(clReleaseProgram);
  OCLZE_BIND(clReleaseSampler);
  OCLZE_BIND(clRetainEvent);
  OCLZE_BIND(clSetKernelArg);
  OCLZE_BIND(clSetKernelArgSVMPointer);
  OCLZE_BIND(clSetProgramSpecializationConstant);
#undef OCLZE_BIND
}

const Loader& loader() { return immortal<Loader>(); }

}  // namespace oclze::ocl
