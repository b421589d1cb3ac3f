// Gives the program's builds the program cache. OpenCL fixes a program's source when it is made, so
// a build that is found there leaves that program unbuilt. A shadow program is loaded from the
// binary, and makes the kernels and answers the queries. What only a build from source can answer
// has the program built after all.

#include <mutex>

#include <oclze/cache.hpp>

#include "base/text.hpp"
#include "cache/lookup.hpp"
#include "layers/common/changes.hpp"
#include "layers/common/recorder.hpp"
#include "layers/common/references.hpp"
#include "layers/ocl/answer.hpp"
#include "layers/ocl/builds.hpp"
#include "layers/ocl/programs.hpp"
#include "ocl/cache.hpp"
#include "ocl/cached_programs.hpp"
#include "ocl/dump.hpp"

namespace oclze::ocl_layer::caching {
namespace {

namespace changes = recorder::changes;

Table next;
Dispatch below;

struct Shadow {
  cl_program original = nullptr;
  cl_device_id device = nullptr;
  std::string options;
  std::string log;
  ocl::Owned<cl_program> program;
  /// Counts the kernels that the program has of it. Each holds a reference to the original.
  std::atomic<std::size_t> kernels = 0;
  std::once_flag compiled;

  cl_program compiled_original() {
    std::call_once(compiled, [&] {
      next.clBuildProgram(original, 1, &device, options.c_str(), nullptr, nullptr);
    });
    return original;
  }
};

template <class Handle>
auto& shadows() {
  return immortal<recorder::ByHandle<Handle, std::shared_ptr<Shadow>>>();
}

template <class Handle>
auto& shadow_references() {
  // The type differs from that of other features' counts.
  struct Counts : recorder::References<Handle> {};
  return immortal<Counts>();
}

cl_int retain_program(cl_program program) {
  recorder::shielded([&] { shadow_references<cl_program>().retain(program); });
  return next.clRetainProgram(program);
}

cl_int release_program(cl_program program) {
  recorder::shielded([&] {
    if (shadow_references<cl_program>().release(program)) shadows<cl_program>().take(program);
  });
  return next.clReleaseProgram(program);
}

/// One call of clBuildProgram for one device.
class CachedBuild {
 public:
  CachedBuild(cl_program program, cl_device_id device, std::pair<InputKind, Bytes> code,
              const char* options)
      : program_(program),
        device_(device),
        context_(ocl::info<cl_context>(driver, program, CL_PROGRAM_CONTEXT).value_or(nullptr)),
        code_(std::move(code)),
        options_(options != nullptr ? options : ""),
        input_{code_.first, code_.second, options_, known_programs().get(program).constants},
        lookup_(input_, [&] { return ocl::compiler_of(driver, device); }) {}

  /// The dump is of what the compiler does, so nothing is loaded while it is on.
  bool load() {
    const auto shadow = std::make_shared<Shadow>();
    const auto take = [&](const cache::Entry& entry) {
      if (!dump::wanted())
        shadow->program = ocl::load_entry(below, context_, device_, entry, options_);
      shadow->log = entry.log;
      return shadow->program != nullptr;
    };
    if (!lookup_.find(take)) return false;
    shadow->original = program_;
    shadow->device = device_;
    shadow->options = options_;
    // Its kernels are the same variants as those of a build from source.
    const recorder::SharedInput input = recorder::describe_input(input_);
    known_programs().change(shadow->program.get(),
                            [&](KnownProgram& known) { known.inputs[device_] = input; });
    shadows<cl_program>().set(program_, shadow);
    changes::cache_account().applied();
    return true;
  }

  /// A build with a callback may still be running, and is then not stored.
  void store() {
    const std::uint64_t stored = cache_counters().stored;
    if (ocl::info<cl_build_status>(driver, program_, device_, CL_PROGRAM_BUILD_STATUS)
            .value_or(CL_BUILD_NONE) == CL_BUILD_SUCCESS)
      lookup_.fill([&] { return ocl::entry_of(driver, context_, program_, device_, input_); });
    changes::note_cache_miss(stored);
  }

 private:
  cl_program program_;
  cl_device_id device_;
  cl_context context_;
  std::pair<InputKind, Bytes> code_;
  std::string options_;
  ProgramInput input_;
  cache::Lookup lookup_;
};

/// Ends the shadow of a program that is built again. Gives false if it still has kernels.
bool end_shadow(cl_program program, std::span<const cl_device_id> devices) {
  const auto shadow = shadows<cl_program>().get(program);
  if (!shadow) return true;
  if (shadow->kernels > 0) return false;
  if (std::ranges::count(devices, shadow->device) == 0) shadow->compiled_original();
  shadows<cl_program>().take(program);
  return true;
}

std::unique_ptr<CachedBuild> cached_build(cl_program program, std::span<const cl_device_id> targets,
                                          const char* options) {
  const auto all = devices_of(program, 0, nullptr);
  const auto is_unbuilt = [&](cl_device_id device) {
    return ocl::info<cl_build_status>(driver, program, device, CL_PROGRAM_BUILD_STATUS)
               .value_or(CL_BUILD_ERROR) == CL_BUILD_NONE;
  };
  auto code = ocl::code_of(driver, program);
  if (!code || !std::ranges::all_of(all, is_unbuilt)) return nullptr;
  if (targets.size() == 1 && std::ranges::count(all, targets[0]) > 0)
    return std::make_unique<CachedBuild>(program, targets[0], *std::move(code), options);
  changes::cache_account().left_out("a build was for several devices at once, or for a sub-device");
  return nullptr;
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             BuildCallback callback, void* data) {
  std::unique_ptr<CachedBuild> cached;
  bool is_in_use = false;
  bool is_loaded = false;
  recorder::shielded([&] {
    if ((count == 0) != (devices == nullptr) || (callback == nullptr && data != nullptr)) return;
    const auto targets = devices_of(program, count, devices);
    is_in_use = !end_shadow(program, targets);
    if (!is_in_use) cached = cached_build(program, targets, options);
    is_loaded = cached && cached->load();
  });
  if (is_in_use) return CL_INVALID_OPERATION;
  if (is_loaded && callback != nullptr) callback(program, data);
  if (is_loaded) return CL_SUCCESS;
  if (!cached) return next.clBuildProgram(program, count, devices, options, callback, data);

  // The build's callback may release the program.
  driver.clRetainProgram(program);
  const cl_int status = next.clBuildProgram(program, count, devices, options, callback, data);
  if (status == CL_SUCCESS) recorder::shielded([&] { cached->store(); });
  driver.clReleaseProgram(program);
  return status;
}

cl_int program_info(cl_program program, cl_program_info name, size_t capacity, void* value,
                    size_t* size) {
  const auto shadow = shadows<cl_program>().get(program);
  const bool is_binary = name == CL_PROGRAM_BINARIES || name == CL_PROGRAM_BINARY_SIZES;
  const bool is_own = name == CL_PROGRAM_REFERENCE_COUNT || name == CL_PROGRAM_CONTEXT ||
                      name == CL_PROGRAM_SOURCE || name == CL_PROGRAM_IL ||
                      name == CL_PROGRAM_NUM_DEVICES || name == CL_PROGRAM_DEVICES;
  if (!shadow || is_own) return next.clGetProgramInfo(program, name, capacity, value, size);
  // Binaries are listed by the program's devices, of which the shadow has only one.
  cl_uint devices = 1;
  if (is_binary)
    driver.clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES, sizeof devices, &devices, nullptr);
  return next.clGetProgramInfo(devices > 1 ? shadow->compiled_original() : shadow->program.get(),
                               name, capacity, value, size);
}

cl_int build_info(cl_program program, cl_device_id device, cl_program_build_info name,
                  size_t capacity, void* value, size_t* size) {
  const auto shadow = shadows<cl_program>().get(program);
  if (!shadow || device != shadow->device)
    return next.clGetProgramBuildInfo(program, device, name, capacity, value, size);
  if (name != CL_PROGRAM_BUILD_LOG && name != CL_PROGRAM_BUILD_OPTIONS)
    return next.clGetProgramBuildInfo(shadow->program.get(), device, name, capacity, value, size);
  const std::string& text = name == CL_PROGRAM_BUILD_LOG ? shadow->log : shadow->options;
  return Answer{capacity, value, size}.give({text.c_str(), text.size() + 1});
}

cl_kernel adopted(cl_kernel kernel, const std::shared_ptr<Shadow>& shadow) noexcept {
  if (kernel == nullptr || !shadow) return kernel;
  recorder::shielded([&] {
    shadows<cl_kernel>().set(kernel, shadow);
    ++shadow->kernels;
    retain_program(shadow->original);
  });
  return kernel;
}

cl_int release_kernel(cl_kernel kernel) {
  std::shared_ptr<Shadow> shadow;
  recorder::shielded([&] {
    if (shadow_references<cl_kernel>().release(kernel)) shadow = shadows<cl_kernel>().take(kernel);
  });
  const cl_int status = next.clReleaseKernel(kernel);
  if (shadow) {
    --shadow->kernels;
    release_program(shadow->original);
  }
  return status;
}

/// Gives the kernel's namesake from a build of the source, or null.
ocl::Owned<cl_kernel> from_source(cl_kernel kernel, Shadow& shadow) noexcept {
  ocl::Owned<cl_kernel> namesake;
  recorder::shielded([&] {
    const std::string name =
        ocl::info<std::string>(driver, kernel, CL_KERNEL_FUNCTION_NAME).value_or("");
    namesake = OCLZE_CL_CREATE(driver, clCreateKernel, shadow.compiled_original(), name.c_str())
                   .value_or(nullptr);
  });
  return namesake;
}

cl_int kernel_info(cl_kernel kernel, cl_kernel_info name, size_t capacity, void* value,
                   size_t* size) {
  const bool may_differ = name == CL_KERNEL_PROGRAM || name == CL_KERNEL_ATTRIBUTES;
  const auto shadow = may_differ ? shadows<cl_kernel>().get(kernel) : nullptr;
  if (shadow && name == CL_KERNEL_PROGRAM)
    return Answer{capacity, value, size}.give(
        {static_cast<const void*>(&shadow->original), sizeof(void*)});
  const auto namesake = shadow ? from_source(kernel, *shadow) : nullptr;
  return next.clGetKernelInfo(namesake ? namesake.get() : kernel, name, capacity, value, size);
}

cl_int argument_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t capacity,
                     void* value, size_t* size) {
  const auto shadow = shadows<cl_kernel>().get(kernel);
  // An entry for a build with this option is stored only if its binary gives the same answers.
  if (!shadow || contains(shadow->options, "-cl-kernel-arg-info"))
    return next.clGetKernelArgInfo(kernel, index, name, capacity, value, size);
  bool was_known = true;
  recorder::shielded([&] {
    const auto from_entry = ocl::cached_arguments(driver, kernel);
    was_known = index >= from_entry.size() || from_entry[index].type_name;
  });
  if (!was_known) return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
  const cl_int status = next.clGetKernelArgInfo(kernel, index, name, capacity, value, size);
  const auto namesake =
      status == CL_KERNEL_ARG_INFO_NOT_AVAILABLE ? from_source(kernel, *shadow) : nullptr;
  return namesake ? next.clGetKernelArgInfo(namesake.get(), index, name, capacity, value, size)
                  : status;
}

void hook_kernels(Table& table) {
  table.clCreateKernel = [](cl_program program, auto... rest) {
    const auto shadow = shadows<cl_program>().get(program);
    return adopted(next.clCreateKernel(shadow ? shadow->program.get() : program, rest...), shadow);
  };
  table.clCreateKernelsInProgram = [](cl_program program, cl_uint room, cl_kernel* kernels,
                                      cl_uint* count) {
    const auto shadow = shadows<cl_program>().get(program);
    cl_uint own = 0;
    if (count == nullptr) count = &own;
    const cl_int status = next.clCreateKernelsInProgram(shadow ? shadow->program.get() : program,
                                                        room, kernels, count);
    for (cl_kernel kernel :
         std::span(kernels, status == CL_SUCCESS && kernels != nullptr ? *count : 0))
      adopted(kernel, shadow);
    return status;
  };
  table.clCloneKernel = [](cl_kernel kernel, cl_int* status) {
    return adopted(next.clCloneKernel(kernel, status), shadows<cl_kernel>().get(kernel));
  };
  table.clRetainKernel = [](cl_kernel kernel) {
    recorder::shielded([&] { shadow_references<cl_kernel>().retain(kernel); });
    return next.clRetainKernel(kernel);
  };
  table.clReleaseKernel = release_kernel;
  table.clGetKernelInfo = kernel_info;
  table.clGetKernelArgInfo = argument_info;
}

}  // namespace

void add_to(Table& table) {
  if (!changes::wants_cache()) return;
  next = table;
  below = dispatch_of(table);
  table.clBuildProgram = build;
  table.clCompileProgram = [](cl_program program, cl_uint count, const cl_device_id* devices,
                              auto... rest) {
    bool is_in_use = false;
    recorder::shielded([&] {
      is_in_use = !end_shadow(program, devices_of(program, count, devices));
      changes::cache_account().left_out("a program was compiled and linked in steps");
    });
    return is_in_use ? CL_INVALID_OPERATION
                     : next.clCompileProgram(program, count, devices, rest...);
  };
  table.clRetainProgram = retain_program;
  table.clReleaseProgram = release_program;
  table.clGetProgramInfo = program_info;
  table.clGetProgramBuildInfo = build_info;
  hook_kernels(table);
}

}  // namespace oclze::ocl_layer::caching
