// Follows the memory that the program makes and releases.

#include <span>

#include "layers/common/allocations.hpp"
#include "layers/ocl/chain.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::memory {
namespace {

namespace allocations = recorder::allocations;

Table next;

template <class T>
T fact_of(cl_mem memory, cl_mem_info name) {
  T value{};
  driver.clGetMemObjectInfo(memory, name, ocl::size_of<T>, &value, nullptr);
  return value;
}

void add_object(cl_mem memory, const char* call) {
  if (memory == nullptr) return;
  // A sub-buffer has a parent, and so has an image of a buffer.
  if (const auto* parent = fact_of<cl_mem>(memory, CL_MEM_ASSOCIATED_MEMOBJECT))
    return allocations::add_view(memory, parent);
  if (fact_of<cl_bool>(memory, CL_MEM_USES_SVM_POINTER) == CL_TRUE)
    return allocations::add_view(memory, nullptr);
  const bool on_host = (fact_of<cl_mem_flags>(memory, CL_MEM_FLAGS) & CL_MEM_ALLOC_HOST_PTR) != 0;
  allocations::add(memory, call, fact_of<size_t>(memory, CL_MEM_SIZE), !on_host);
}

template <auto Slot, class... Args>
cl_mem make_object(Args... args) {
  cl_mem memory = slot_in(next, Slot)(args...);
  add_object(memory, name_of<Slot>);
  return memory;
}

template <auto Slot, std::size_t size_position, bool on_device, class... Args>
void* allocate(Args... args) {
  void* address = slot_in(next, Slot)(args...);
  allocations::add(address, name_of<Slot>, std::get<size_position>(std::tuple(args...)), on_device);
  return address;
}

template <auto Slot, class Return>
Return free_address(cl_context context, void* address) {
  allocations::release(address);
  return slot_in(next, Slot)(context, address);
}

template <auto... Slots>
void follow_objects_of(Table& table) {
  ((slot_in(table, Slots) = make_object<Slots>), ...);
}

cl_int free_later(cl_command_queue queue, cl_uint count, void** addresses,
                  void (*free_function)(cl_command_queue, cl_uint, void**, void*), void* data,
                  cl_uint wait_count, const cl_event* waits, cl_event* event) {
  // If the program has its own free function, that function calls clSVMFree.
  for (void* address :
       std::span(addresses, free_function == nullptr && addresses != nullptr ? count : 0))
    allocations::release(address);
  return next.clEnqueueSVMFree(queue, count, addresses, free_function, data, wait_count, waits,
                               event);
}

}  // namespace

void add_to(Table& table) {
  next = table;
  follow_objects_of<&Table::clCreateBuffer, &Table::clCreateBufferWithProperties,
                    &Table::clCreateSubBuffer, &Table::clCreateImage, &Table::clCreateImage2D,
                    &Table::clCreateImage3D, &Table::clCreateImageWithProperties,
                    &Table::clCreatePipe, &Extensions::clCreateBufferWithPropertiesINTEL,
                    &Extensions::clCreateImageWithPropertiesINTEL>(table);
  table.clRetainMemObject = [](cl_mem memory) {
    allocations::retain(memory);
    return next.clRetainMemObject(memory);
  };
  table.clReleaseMemObject = [](cl_mem memory) {
    allocations::release(memory);
    return next.clReleaseMemObject(memory);
  };
  table.clSVMAlloc = allocate<&Table::clSVMAlloc, 2, true>;
  table.clSVMFree = free_address<&Table::clSVMFree>;
  table.clEnqueueSVMFree = free_later;
  Extensions& usm = table.by_name;
  usm.clHostMemAllocINTEL = allocate<&Extensions::clHostMemAllocINTEL, 2, false>;
  usm.clDeviceMemAllocINTEL = allocate<&Extensions::clDeviceMemAllocINTEL, 3, true>;
  usm.clSharedMemAllocINTEL = allocate<&Extensions::clSharedMemAllocINTEL, 3, true>;
  usm.clMemFreeINTEL = free_address<&Extensions::clMemFreeINTEL>;
  usm.clMemBlockingFreeINTEL = free_address<&Extensions::clMemBlockingFreeINTEL>;
}

}  // namespace oclze::ocl_layer::memory
