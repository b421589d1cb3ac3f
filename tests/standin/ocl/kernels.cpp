#include <algorithm>
#include <atomic>
#include <thread>

#include "standin/ocl/objects.hpp"

namespace standin::ocl {
namespace {

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
  STANDIN_ENTER(refuse(status));
  if (!program->kernels.contains(name)) return refuse(status, CL_INVALID_KERNEL_NAME);
  const std::vector<bool> none_set(program->kernels[name].size());
  return created(new _cl_kernel{{program->dispatch}, Held(program), name, none_set}, status);
}

cl_kernel clCloneKernel(cl_kernel kernel, cl_int* status) {
  static std::atomic<int> inside;
  const bool overlapped = ++inside > 1;
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  --inside;

  STANDIN_ENTER(refuse(status));
  observations().clones_overlapped |= overlapped;
  auto* clone = new _cl_kernel(*kernel);
  clone->references = 1;
  return created(clone, status);
}

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t capacity, void* value,
                       size_t* size) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  ++observations().kernel_queries;
  // As on Intel's driver, the ISA is that of the first device that the program was built for.
  const auto& program = kernel->program;
  const auto first = std::ranges::find_if(
      program->devices, [&](cl_device_id device) { return program->status.contains(device); });
  const std::string isa = kernel->name + " on " + (*first)->name;

  Facts facts;
  facts.set_text(CL_KERNEL_FUNCTION_NAME, kernel->name);
  facts.set(CL_KERNEL_NUM_ARGS, static_cast<cl_uint>(kernel->argument_is_set.size()));
  facts.set(CL_KERNEL_PROGRAM, program.get());
  facts.set(CL_KERNEL_CONTEXT, program->context.get());
  facts.set(0x407D, std::vector(isa.begin(), isa.end()));
  return facts.answer(name, capacity, value, size);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel /*kernel*/, cl_device_id /*device*/,
                                cl_kernel_work_group_info name, size_t capacity, void* value,
                                size_t* size) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  ++observations().kernel_queries;
  Facts facts;
  facts.set<size_t>(CL_KERNEL_WORK_GROUP_SIZE, 256);
  facts.set<cl_ulong>(CL_KERNEL_LOCAL_MEM_SIZE, 1024);
  facts.set<cl_uint>(0x425B, 128);  // CL_KERNEL_REGISTER_COUNT_INTEL
  return facts.answer(name, capacity, value, size);
}

cl_int clGetKernelSubGroupInfo(cl_kernel /*kernel*/, cl_device_id /*device*/,
                               cl_kernel_sub_group_info name, size_t input_size, const void* input,
                               size_t capacity, void* value, size_t* size) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  if (input == nullptr || input_size % sizeof(size_t) != 0) return CL_INVALID_VALUE;
  Facts facts;
  facts.set<size_t>(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 16);
  return facts.answer(name, capacity, value, size);
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t capacity,
                          void* value, size_t* size) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  if (index >= kernel->argument_is_set.size()) return CL_INVALID_ARG_INDEX;
  Facts facts;
  facts.set_text(CL_KERNEL_ARG_TYPE_NAME, kernel->program->kernels[kernel->name][index]);
  facts.set_text(CL_KERNEL_ARG_NAME, "");
  facts.set<cl_kernel_arg_address_qualifier>(CL_KERNEL_ARG_ADDRESS_QUALIFIER,
                                             CL_KERNEL_ARG_ADDRESS_PRIVATE);
  facts.set<cl_kernel_arg_type_qualifier>(CL_KERNEL_ARG_TYPE_QUALIFIER, CL_KERNEL_ARG_TYPE_NONE);
  return facts.answer(name, capacity, value, size);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* /*value*/) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  if (index >= kernel->argument_is_set.size()) return CL_INVALID_ARG_INDEX;
  if (size != sizeof(cl_int)) return CL_INVALID_ARG_SIZE;
  kernel->argument_is_set[index] = true;
  return CL_SUCCESS;
}

}  // namespace

void add_kernel_functions(cl_icd_dispatch& table, bool opencl_3) {
  table.clCreateKernel = clCreateKernel;
  table.clGetKernelInfo = clGetKernelInfo;
  table.clGetKernelWorkGroupInfo = clGetKernelWorkGroupInfo;
  table.clGetKernelArgInfo = clGetKernelArgInfo;
  table.clSetKernelArg = clSetKernelArg;
  table.clReleaseKernel = release;
  if (!opencl_3) return;
  table.clCloneKernel = clCloneKernel;
  table.clGetKernelSubGroupInfo = clGetKernelSubGroupInfo;
}

}  // namespace standin::ocl
