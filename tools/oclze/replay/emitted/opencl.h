// The OpenCL calls behind main.c.

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include "common.h"

// Gives a function of Intel's USM extension, which old headers do not declare.
#define USM(name, Return, ...) ((Return(*)(__VA_ARGS__))extension(name))

cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_command_queue queue;
cl_kernel kernel;
cl_int status;

void (*extension(const char* name))(void) {
  void* address = clGetExtensionFunctionAddressForPlatform(platform, name);
  void (*function)(void) = NULL;
  if (address == NULL) fail(name, CL_INVALID_OPERATION);
  memcpy(&function, &address, sizeof address);
  return function;
}

// Takes the first device with this in its name, or else the first of all.
void open_device(const char* part) {
  cl_platform_id platforms[16];
  cl_uint platform_count = 0;
  char name[1024] = "";
  char driver[1024] = "";
  CHECK(clGetPlatformIDs(16, platforms, &platform_count));
  for (cl_uint p = 0; p < platform_count && p < 16 && strstr(name, part) == NULL; ++p) {
    cl_device_id devices[64];
    cl_uint count = 0;
    clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 64, devices, &count);
    for (cl_uint d = 0; d < count && d < 64 && strstr(name, part) == NULL; ++d) {
      CHECK(clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL));
      if (device != NULL && strstr(name, part) == NULL) continue;
      platform = platforms[p];
      device = devices[d];
    }
  }
  CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  CHECK(clGetDeviceInfo(device, CL_DRIVER_VERSION, sizeof driver, driver, NULL));
  printf("Running on %s, with driver %s\n", name, driver);
  fflush(stdout);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  CHECK(status);
  queue = clCreateCommandQueue(context, device, 0, &status);
  CHECK(status);
}

cl_program create_program(const Unit* unit) {
  const char* text = unit->code;
  const unsigned char* bytes = (const unsigned char*)text;
  cl_program program =
      unit->kind == SOURCE ? clCreateProgramWithSource(context, 1, &text, NULL, &status)
      : unit->kind == SPIRV
          ? clCreateProgramWithIL(context, bytes, unit->size, &status)
          : clCreateProgramWithBinary(context, 1, &device, &unit->size, &bytes, NULL, &status);
  CHECK(status);
  for (uint32_t i = 0; i < unit->constant_count; ++i) {
    CHECK(clSetProgramSpecializationConstant(program, unit->constant_ids[i],
                                             unit->constant_sizes[i], &unit->constant_values[i]));
  }
  return program;
}

void check_build(cl_program program, cl_int outcome) {
  static char log[1 << 20];
  if (outcome == CL_SUCCESS) return;
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
  fputs(log, stderr);
  fail("the build", outcome);
}

// With link options, each unit is compiled, and then they are linked.
void build(const char* link_options, const char* name) {
  cl_program parts[UNITS];
  for (uint32_t i = 0; i < unit_count; ++i) {
    parts[i] = create_program(&units[i]);
    const char* options = units[i].options;
    if (link_options == NULL) {
      check_build(parts[i], clBuildProgram(parts[i], 1, &device, options, NULL, NULL));
    } else if (units[i].kind != BINARY) {
      check_build(parts[i],
                  clCompileProgram(parts[i], 1, &device, options, 0, NULL, NULL, NULL, NULL));
    }
  }
  cl_program program = parts[0];
  if (link_options != NULL) {
    program =
        clLinkProgram(context, 1, &device, link_options, unit_count, parts, NULL, NULL, &status);
    check_build(program, status);
  }
  kernel = clCreateKernel(program, name, &status);
  CHECK(status);
}

void make_memory(size_t memory, enum MemoryKind kind, size_t size) {
  memories[memory].kind = kind;
  memories[memory].size = size;
  status = CL_SUCCESS;
  if (kind == BUFFER || kind == HOST_BUFFER) {
    const cl_mem_flags place = kind == HOST_BUFFER ? CL_MEM_ALLOC_HOST_PTR : 0;
    memories[memory].handle =
        clCreateBuffer(context, CL_MEM_READ_WRITE | place, size, NULL, &status);
  } else if (kind == SVM) {
    memories[memory].address = clSVMAlloc(context, CL_MEM_READ_WRITE, size, 0);
    CHECK(memories[memory].address == NULL);
  } else if (kind == HOST_USM) {
    memories[memory].address = USM("clHostMemAllocINTEL", void*, cl_context, void*, size_t, cl_uint,
                                   cl_int*)(context, NULL, size, 0, &status);
  } else {
    const char* name = kind == DEVICE_USM ? "clDeviceMemAllocINTEL" : "clSharedMemAllocINTEL";
    memories[memory].address = USM(name, void*, cl_context, cl_device_id, void*, size_t, cl_uint,
                                   cl_int*)(context, device, NULL, size, 0, &status);
  }
  CHECK(status);
}

void make_image(size_t memory, size_t size, cl_mem_object_type type, cl_channel_order order,
                cl_channel_type channel, size_t x, size_t y, size_t z) {
  const cl_image_format format = {order, channel};
  cl_image_desc description = {.image_type = type,
                               .image_width = x,
                               .image_height = y,
                               .image_depth = z,
                               .image_array_size = type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? y : z};
  if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
    description.buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, NULL);
  memories[memory].kind = IMAGE;
  memories[memory].size = size;
  memcpy(memories[memory].extent, (size_t[]){x, y, z}, sizeof memories[memory].extent);
  memories[memory].handle =
      clCreateImage(context, CL_MEM_READ_WRITE, &format, &description, NULL, &status);
  CHECK(status);
}

void transfer(size_t memory, char* host, int to_device) {
  const size_t origin[3] = {0, 0, 0};
  const size_t* extent = memories[memory].extent;
  const size_t size = memories[memory].size;
  cl_mem handle = memories[memory].handle;
  char* to = to_device ? memories[memory].address : host;
  const char* from = to_device ? host : memories[memory].address;
  if (memories[memory].kind == IMAGE) {
    CHECK(to_device ? clEnqueueWriteImage(queue, handle, CL_TRUE, origin, extent, 0, 0, host, 0,
                                          NULL, NULL)
                    : clEnqueueReadImage(queue, handle, CL_TRUE, origin, extent, 0, 0, host, 0,
                                         NULL, NULL));
  } else if (handle != NULL) {
    CHECK(to_device ? clEnqueueWriteBuffer(queue, handle, CL_TRUE, 0, size, host, 0, NULL, NULL)
                    : clEnqueueReadBuffer(queue, handle, CL_TRUE, 0, size, host, 0, NULL, NULL));
  } else if (memories[memory].kind == SVM) {
    CHECK(clEnqueueSVMMemcpy(queue, CL_TRUE, to, from, size, 0, NULL, NULL));
  } else {
    CHECK(USM("clEnqueueMemcpyINTEL", cl_int, cl_command_queue, cl_bool, void*, const void*, size_t,
              cl_uint, void*, void*)(queue, CL_TRUE, to, from, size, 0, NULL, NULL));
  }
}

void set_value(cl_uint index, size_t size, void* value, const char* pointers) {
  move_pointers(value, pointers);
  CHECK(clSetKernelArg(kernel, index, size, value));
}

void set_memory(cl_uint index, size_t memory, size_t offset, size_t size) {
  cl_mem handle = memories[memory].handle;
  if (handle != NULL && size != memories[memory].size) {
    const cl_buffer_region region = {offset, size};
    handle = clCreateSubBuffer(handle, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region,
                               &status);
    CHECK(status);
  }
  if (handle != NULL) {
    set_value(index, sizeof handle, &handle, NULL);
  } else if (memories[memory].kind == SVM) {
    CHECK(clSetKernelArgSVMPointer(kernel, index, memories[memory].address + offset));
  } else {
    CHECK(USM("clSetKernelArgMemPointerINTEL", cl_int, cl_kernel, cl_uint, const void*)(
        kernel, index, memories[memory].address + offset));
  }
}

void set_sampler(cl_uint index, cl_bool normalized, cl_addressing_mode addressing,
                 cl_filter_mode filter) {
  cl_sampler sampler = clCreateSampler(context, normalized, addressing, filter, &status);
  CHECK(status);
  set_value(index, sizeof sampler, &sampler, NULL);
}

// Tells the driver of the allocations that the kernel may reach through stored pointers.
void declare_allocations(void) {
  void* svm[MEMORIES];
  size_t count = 0;
  cl_bool has_usm = CL_FALSE;
  for (size_t i = 0; i < MEMORIES; ++i) {
    if (memories[i].kind == SVM) svm[count++] = memories[i].address;
    has_usm |= memories[i].kind > SVM;
  }
  if (count > 0)
    clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, count * sizeof *svm, svm);
  // These three allow indirect access to host, device and shared USM.
  for (cl_uint kind = 0x4200; has_usm && kind <= 0x4202; ++kind)
    clSetKernelExecInfo(kernel, kind, sizeof has_usm, &has_usm);
}

void launch(cl_uint dimensions, const size_t* offset, const size_t* global, const size_t* local) {
  declare_allocations();
  CHECK(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, NULL, NULL));
  CHECK(clFinish(queue));
}
