#include "layers/ocl/kernel_states.hpp"

#include <span>

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/capture/choice.hpp"
#include "layers/common/changes.hpp"
#include "layers/common/recorder.hpp"
#include "ocl/usm.hpp"

namespace oclze::ocl_layer {
namespace kernel_states {
namespace {

Table next;

enum class Setter { plain, svm, usm };

auto& states() { return immortal<recorder::ByHandle<cl_kernel, KernelState>>(); }

cl_int passed(cl_int status, cl_kernel kernel, cl_uint index, size_t size, const void* value,
              Setter setter) noexcept {
  if (status != CL_SUCCESS) return status;
  recorder::shielded([&] {
    states().change(kernel, [&](KernelState& state) {
      recorder::set_passed(state.arguments, index, {size, value, setter != Setter::plain});
      if (setter != Setter::plain) state.is_usm[index] = setter == Setter::usm;
    });
  });
  return status;
}

cl_int passed_address(cl_int status, cl_kernel kernel, cl_uint index, const void* address,
                      Setter setter = Setter::svm) {
  return passed(status, kernel, index, sizeof address, static_cast<const void*>(&address), setter);
}

cl_int set_usm_argument(cl_kernel kernel, cl_uint index, const void* address) {
  Result<clSetKernelArgMemPointerINTEL_fn> set = Error();
  recorder::shielded([&] {
    if (const auto context = ocl::info<cl_context>(driver, kernel, CL_KERNEL_CONTEXT))
      set = OCLZE_CL_USM(driver, *context, clSetKernelArgMemPointerINTEL);
  });
  return set ? passed_address((*set)(kernel, index, address), kernel, index, address, Setter::usm)
             : CL_INVALID_KERNEL;
}

/// This function is not in the table, so that it keeps the driver's address in a plain run.
void* with_own_setter(const char* name, void* address) {
  const bool is_setter =
      address != nullptr && std::string_view(name) == "clSetKernelArgMemPointerINTEL";
  return is_setter ? reinterpret_cast<void*>(set_usm_argument) : address;
}

cl_kernel made(cl_kernel kernel, cl_kernel original = nullptr) noexcept {
  if (kernel != nullptr) recorder::shielded([&] { states().set(kernel, state_of(original)); });
  return kernel;
}

}  // namespace

void add_to(Table& table) {
  if (!recorder::captures::are_wanted() && !recorder::changes::has_twins()) return;
  next = table;
  table.clCreateKernel = [](auto... args) { return made(next.clCreateKernel(args...)); };
  table.clCloneKernel = [](cl_kernel original, cl_int* status) {
    return made(next.clCloneKernel(original, status), original);
  };
  table.clCreateKernelsInProgram = [](cl_program program, cl_uint room, cl_kernel* kernels,
                                      cl_uint* count) {
    cl_uint own = 0;
    if (count == nullptr) count = &own;
    const cl_int status = next.clCreateKernelsInProgram(program, room, kernels, count);
    const bool has_made = status == CL_SUCCESS && kernels != nullptr;
    for (cl_kernel kernel : std::span(kernels, has_made ? *count : 0)) made(kernel);
    return status;
  };
  table.clSetKernelArg = [](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    return passed(next.clSetKernelArg(kernel, index, size, value), kernel, index, size, value,
                  Setter::plain);
  };
  table.clSetKernelArgSVMPointer = [](auto... args) {
    return passed_address(next.clSetKernelArgSVMPointer(args...), args...);
  };
  table.clSetKernelExecInfo = [](cl_kernel kernel, cl_kernel_exec_info name, size_t size,
                                 const void* value) {
    const cl_int status = next.clSetKernelExecInfo(kernel, name, size, value);
    if (status != CL_SUCCESS) return status;
    recorder::shielded([&] {
      states().change(kernel, [&](KernelState& state) { state.exec_info[name] = {size, value}; });
    });
    return status;
  };
  table.clGetExtensionFunctionAddress = [](const char* name) {
    return with_own_setter(name, next.clGetExtensionFunctionAddress(name));
  };
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    return with_own_setter(name, next.clGetExtensionFunctionAddressForPlatform(platform, name));
  };
}

}  // namespace kernel_states

KernelState state_of(cl_kernel kernel) { return kernel_states::states().get(kernel); }

Result<void> copy_state(cl_kernel from, cl_kernel to, const Table& table) {
  KernelState state = state_of(from);
  for (cl_uint i = 0; i < state.arguments.size(); ++i) {
    const recorder::Passed& each = state.arguments[i];
    if (!each.is_set) continue;
    const cl_int status = !each.is_address  ? table.clSetKernelArg(to, i, each.size, each.value())
                          : state.is_usm[i] ? kernel_states::set_usm_argument(to, i, each.word())
                                            : table.clSetKernelArgSVMPointer(to, i, each.word());
    if (status != CL_SUCCESS)
      return in_context(fmt::format("the program's argument {} does not fit", i),
                        ocl::error_of("clSetKernelArg", status));
  }
  for (const auto& [name, value] : state.exec_info)
    OCLZE_TRY(OCLZE_CL_CALL(table, clSetKernelExecInfo, to, name, value.size, value.value()));
  return {};
}

}  // namespace oclze::ocl_layer
