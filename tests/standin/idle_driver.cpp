// An OpenCL driver that does as little as it can, so that a benchmark sees only what a tool adds.
// A launch is over at once. Its event costs one allocation and one reading of the clock.
#include <atomic>
#include <cstring>
#include <ctime>
#include <string>
#include <string_view>

#include <CL/cl_icd.h>

namespace {

cl_icd_dispatch table{};

struct Object {
  const cl_icd_dispatch* dispatch = &table;
  std::atomic<cl_uint> references = 1;
};

}  // namespace

// OpenCL's headers fix these names.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
struct _cl_platform_id : Object {};
struct _cl_device_id : Object {};
struct _cl_context : Object {};
struct _cl_program : Object {};
struct _cl_mem : Object {};
struct _cl_command_queue : Object {
  cl_command_queue_properties properties;
};
struct _cl_kernel : Object {
  std::string name;
};
struct _cl_event : Object {
  cl_command_queue queue;
  cl_ulong queued_ns;
};
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace {

_cl_platform_id platform;
_cl_device_id device;
_cl_context context;
_cl_program program;
_cl_mem memory;

/// The last three parameters of a clGet...Info call.
struct Answer {
  std::size_t capacity;
  void* value;
  std::size_t* size;

  cl_int bytes(const void* data, std::size_t count) const {
    if (value != nullptr && capacity < count) return CL_INVALID_VALUE;
    if (value != nullptr) std::memcpy(value, data, count);
    if (size != nullptr) *size = count;
    return CL_SUCCESS;
  }
  cl_int text(const char* text) const { return bytes(text, std::strlen(text) + 1); }
  cl_int handle(const void* handle) const { return bytes(&handle, sizeof(void*)); }
  template <class Number>
  cl_int number(Number number) const {
    return bytes(&number, sizeof number);
  }
};

template <class T>
T* created(T* object, cl_int* status) {
  if (status != nullptr) *status = CL_SUCCESS;
  return object;
}

template <class T>
cl_int only_one(T* item, T** list, cl_uint* count) {
  if (list != nullptr) *list = item;
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

cl_ulong now_ns() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<cl_ulong>(now.tv_sec * 1'000'000'000 + now.tv_nsec);
}

cl_int answer(cl_platform_id /*platform*/, cl_uint name, Answer give) {
  if (name == CL_PLATFORM_VERSION) return give.text("OpenCL 3.0 idle");
  return give.text(name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : "Idle");
}

cl_int answer(cl_device_id /*device*/, cl_uint name, Answer give) {
  switch (name) {
    case CL_DEVICE_NAME:
    case CL_DEVICE_VENDOR: return give.text("Idle");
    case CL_DEVICE_VERSION: return give.text("OpenCL 3.0 idle");
    case CL_DEVICE_EXTENSIONS: return give.text("");
    case CL_DEVICE_PLATFORM: return give.handle(&platform);
    case CL_DEVICE_PARENT_DEVICE: return give.handle(nullptr);
    case CL_DEVICE_TYPE: return give.number<cl_device_type>(CL_DEVICE_TYPE_ACCELERATOR);
    case CL_DEVICE_VENDOR_ID:
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
    case CL_DEVICE_MAX_COMPUTE_UNITS: return give.number<cl_uint>(1);
    default: return CL_INVALID_VALUE;
  }
}

cl_int answer(cl_context /*context*/, cl_uint name, Answer give) {
  if (name == CL_CONTEXT_DEVICES) return give.handle(&device);
  const bool is_count = name == CL_CONTEXT_NUM_DEVICES || name == CL_CONTEXT_REFERENCE_COUNT;
  return is_count ? give.number<cl_uint>(1) : CL_INVALID_VALUE;
}

cl_int answer(cl_program /*program*/, cl_uint name, Answer give) {
  return name == CL_PROGRAM_DEVICES ? give.handle(&device) : CL_INVALID_VALUE;
}

cl_int answer(cl_command_queue queue, cl_uint name, Answer give) {
  switch (name) {
    case CL_QUEUE_CONTEXT: return give.handle(&context);
    case CL_QUEUE_DEVICE: return give.handle(&device);
    case CL_QUEUE_PROPERTIES: return give.number(queue->properties);
    default: return CL_INVALID_VALUE;
  }
}

cl_int answer(cl_kernel kernel, cl_uint name, Answer give) {
  switch (name) {
    case CL_KERNEL_FUNCTION_NAME: return give.text(kernel->name.c_str());
    case CL_KERNEL_NUM_ARGS: return give.number<cl_uint>(0);
    case CL_KERNEL_PROGRAM: return give.handle(&program);
    case CL_KERNEL_REFERENCE_COUNT: return give.number(kernel->references.load());
    default: return CL_INVALID_VALUE;
  }
}

cl_int answer(cl_event event, cl_uint name, Answer give) {
  switch (name) {
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return give.number<cl_int>(CL_COMPLETE);
    case CL_EVENT_COMMAND_QUEUE: return give.handle(event->queue);
    default: return CL_INVALID_VALUE;
  }
}

cl_int enqueue(cl_command_queue queue, cl_event* event) {
  if (event != nullptr) *event = new _cl_event{{}, queue, now_ns()};
  return CL_SUCCESS;
}

void add_objects() {
  const auto succeed = [](auto...) { return CL_SUCCESS; };
  const auto retain = [](auto object) { return ++object->references, CL_SUCCESS; };
  const auto release = [](auto object) {
    if (--object->references == 0) delete object;
    return CL_SUCCESS;
  };
  table.clGetDeviceIDs = [](auto, auto, auto, auto... list) { return only_one(&device, list...); };
  table.clCreateContext = [](auto, auto, auto, auto, auto, cl_int* status) {
    return created(&context, status);
  };
  table.clCreateProgramWithSource = [](auto, auto, auto, auto, cl_int* status) {
    return created(&program, status);
  };
  table.clCreateCommandQueue = [](auto, auto, cl_command_queue_properties flags, cl_int* status) {
    return created(new _cl_command_queue{{}, flags}, status);
  };
  table.clCreateKernel = [](auto, const char* name, cl_int* status) {
    return created(new _cl_kernel{{}, name}, status);
  };
  table.clCreateBuffer = [](auto, auto, auto, auto, cl_int* status) {
    return created(&memory, status);
  };
  table.clBuildProgram = succeed;
  table.clSetKernelArg = succeed;
  table.clFlush = table.clFinish = succeed;
  table.clWaitForEvents = succeed;
  table.clRetainDevice = table.clReleaseDevice = succeed;
  table.clRetainContext = table.clReleaseContext = succeed;
  table.clRetainProgram = table.clReleaseProgram = succeed;
  table.clRetainCommandQueue = retain;
  table.clRetainKernel = retain;
  table.clRetainEvent = retain;
  table.clReleaseCommandQueue = release;
  table.clReleaseKernel = release;
  table.clReleaseEvent = release;
}

void add_queries() {
  const auto query = [](auto object, cl_uint name, std::size_t capacity, void* value,
                        std::size_t* size) {
    return answer(object, name, {capacity, value, size});
  };
  const auto refuse = [](auto...) { return CL_INVALID_VALUE; };
  table.clGetPlatformInfo = query;
  table.clGetDeviceInfo = query;
  table.clGetContextInfo = query;
  table.clGetProgramInfo = query;
  table.clGetCommandQueueInfo = query;
  table.clGetKernelInfo = query;
  table.clGetMemObjectInfo = refuse;
  table.clGetEventInfo = query;
  table.clGetKernelWorkGroupInfo = [](auto, auto, auto, auto... rest) {
    return Answer{rest...}.number<cl_ulong>(1);
  };
  table.clGetKernelSubGroupInfo = refuse;
  table.clGetProgramBuildInfo = refuse;
  table.clGetExtensionFunctionAddressForPlatform = [](auto...) -> void* { return nullptr; };
}

void add_commands() {
  table.clEnqueueNDRangeKernel = [](cl_command_queue queue, auto, auto, auto, auto, auto, auto,
                                    auto, cl_event* event) { return enqueue(queue, event); };
  table.clEnqueueMarkerWithWaitList = [](cl_command_queue queue, auto, auto, cl_event* event) {
    return enqueue(queue, event);
  };
  table.clGetEventProfilingInfo = [](cl_event event, cl_profiling_info name, auto... rest) {
    return Answer{rest...}.number(event->queued_ns + (name - CL_PROFILING_COMMAND_QUEUED));
  };
  table.clGetHostTimer = [](auto, cl_ulong* host_ns) { return *host_ns = now_ns(), CL_SUCCESS; };
  table.clGetDeviceAndHostTimer = [](auto, cl_ulong* device_ns, cl_ulong* host_ns) {
    return *device_ns = *host_ns = now_ns(), CL_SUCCESS;
  };
}

cl_int list_platforms(cl_uint /*capacity*/, cl_platform_id* list, cl_uint* count) {
  return only_one(&platform, list, count);
}

}  // namespace

extern "C" __attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(
    const char* func_name) {
  add_objects();
  add_queries();
  add_commands();
  const std::string_view name = func_name;
  if (name == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(list_platforms);
  return name == "clGetPlatformInfo" ? reinterpret_cast<void*>(table.clGetPlatformInfo) : nullptr;
}
