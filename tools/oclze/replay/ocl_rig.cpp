#include <map>

#include <oclze/ocl.hpp>

#include "base/error.hpp"
#include "base/launch_shape.hpp"
#include "ocl/binary.hpp"
#include "ocl/kernel.hpp"
#include "ocl/nvidia.hpp"
#include "ocl/usm.hpp"
#include "replay/rig.hpp"

namespace oclze::replay {
namespace {

using capture::Argument;

const ocl::Dispatch& cl() { return ocl::loader().dispatch; }

struct OclKernel : Kernel {
  ocl::Program program;
  ocl::Kernel handle;
};

/// Exactly one of `object` and `address` is set.
struct OclMemory {
  const capture::Memory* captured;
  ocl::Owned<cl_mem> object;
  void* address = nullptr;
  bool is_usm = false;
  /// Holds the sub-buffers, by their offset and size.
  std::map<std::pair<size_t, size_t>, ocl::Owned<cl_mem>> parts;
};

/// The rig lives in a process of its own, whose end frees its SVM and USM.
class OclRig : public Rig {
 public:
  OclRig(const capture::Launch& launch, cl_device_id handle, ocl::Context context, ocl::Queue queue,
         bool only_buffers)
      : launch_(launch),
        handle_(handle),
        context_(std::move(context)),
        queue_(std::move(queue)),
        only_buffers_(only_buffers) {}

  Result<std::unique_ptr<Kernel>> build(const BuildRecipe& recipe,
                                        const std::string& name) override {
    auto kernel = std::make_unique<OclKernel>();
    kernel->program = OCLZE_TRY(ocl::build(context_, handle_, recipe));
    kernel->handle = OCLZE_TRY(ocl::create_kernel(kernel->program, name));
    cl_kernel native = kernel->handle;
    kernel->arguments = OCLZE_TRY(ocl::kernel_arguments(native));
    for (cl_uint i = 0; i < kernel->arguments.size(); ++i) {
      const auto qualifiers = [&] {
        return OCLZE_CL_INFO(cl_kernel_arg_type_qualifier, cl(), clGetKernelArgInfo, native, i,
                             cl_kernel_arg_info{CL_KERNEL_ARG_TYPE_QUALIFIER});
      };
      kernel->is_constant.push_back(kernel->arguments[i].type_name &&
                                    (qualifiers().value_or(0) & CL_KERNEL_ARG_TYPE_CONST) != 0);
    }
    kernel->resources = ocl::kernel_resources(native, handle_).value_or({});
    const auto required =
        ocl::info<std::array<size_t, 3>>(cl(), native, handle_, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
    if (required && required->front() != 0) kernel->required_local = range_of(required->data(), 3);
    return std::unique_ptr<Kernel>(std::move(kernel));
  }

  void add_slow_figures(Kernel& kernel) override {
    const auto traits = ocl::device_traits(cl(), handle_);
    if (!traits || !traits->warp_size) return;
    const auto build_here = [&](ByteView binary, const std::string& options) {
      return ocl::log_of_building(cl(), context_, handle_, binary, options);
    };
    auto logged =
        ocl::nvidia_resources(cl(), static_cast<OclKernel&>(kernel).program, handle_, build_here)
            .value_or({});
    kernel.resources.registers = logged[launch_.kernel].registers;
    kernel.resources.spill_bytes = logged[launch_.kernel].spill_bytes;
  }

  Bytes binary_of(Kernel& kernel) override {
    return ocl::program_binary(static_cast<OclKernel&>(kernel).program, handle_).value_or({});
  }

  Result<std::uint64_t> add_memory(const capture::Memory& memory, std::size_t spare) override {
    OclMemory& made = memory_.emplace_back(OclMemory{&memory});
    if (memory.address != 0 && !only_buffers_) OCLZE_TRY(allocate(made, memory.size + spare));
    if (made.address != nullptr) return reinterpret_cast<std::uintptr_t>(made.address);
    const bool is_on_host = memory.kind == capture::MemoryKind::host_buffer;
    made.object = OCLZE_TRY(
        memory.image ? new_image(memory)
                     : new_buffer(memory.size + spare, is_on_host ? CL_MEM_ALLOC_HOST_PTR : 0));
    return 0U;
  }

  Result<void> write(std::size_t index, std::size_t offset, ByteView contents) override {
    const OclMemory& memory = memory_[index];
    if (memory.address != nullptr)
      return copy(memory, static_cast<char*>(memory.address) + offset, contents.data(),
                  contents.size());
    if (const auto& image = memory.captured->image) {
      return OCLZE_CL_CALL(cl(), clEnqueueWriteImage, queue_, memory.object.get(), CL_TRUE,
                           origin.data(), image->size.data(), 0, 0, contents.data(), 0, nullptr,
                           nullptr);
    }
    return OCLZE_CL_CALL(cl(), clEnqueueWriteBuffer, queue_, memory.object.get(), CL_TRUE, offset,
                         contents.size(), contents.data(), 0, nullptr, nullptr);
  }

  Result<std::string> read(std::size_t index, std::size_t offset, std::size_t size) override {
    const OclMemory& memory = memory_[index];
    std::string contents(size, '\0');
    if (memory.address != nullptr) {
      OCLZE_TRY(copy(memory, contents.data(), static_cast<char*>(memory.address) + offset, size));
    } else if (const auto& image = memory.captured->image) {
      OCLZE_TRY(OCLZE_CL_CALL(cl(), clEnqueueReadImage, queue_, memory.object.get(), CL_TRUE,
                              origin.data(), image->size.data(), 0, 0, contents.data(), 0, nullptr,
                              nullptr));
    } else {
      OCLZE_TRY(OCLZE_CL_CALL(cl(), clEnqueueReadBuffer, queue_, memory.object.get(), CL_TRUE,
                              offset, contents.size(), contents.data(), 0, nullptr, nullptr));
    }
    return contents;
  }

  Result<std::optional<std::uint64_t>> launch(Kernel& built, const std::vector<Argument>& arguments,
                                              const std::optional<Range>& local) override {
    cl_kernel kernel = static_cast<OclKernel&>(built).handle;
    for (cl_uint i = 0; i < arguments.size(); ++i) {
      if (auto set = set_argument(kernel, i, arguments[i]); !set)
        return in_context(capture::argument_label(arguments, i), std::move(set).error());
    }
    declare_allocations(kernel);
    OCLZE_TRY(ocl::finish(queue_));
    const Range& global = launch_.shape.global;
    cl_event event = nullptr;
    auto enqueued = OCLZE_CL_CALL(cl(), clEnqueueNDRangeKernel, queue_, kernel, global.dimensions(),
                                  launch_.offset.data(), global.data(),
                                  local ? local->data() : nullptr, 0, nullptr, &event);
    if (!enqueued)
      return launch_error(launch_.kernel, {global, local}, std::move(enqueued).error());
    const auto owned = ocl::own(cl(), event);
    OCLZE_TRY(OCLZE_CL_CALL(cl(), clWaitForEvents, 1, &event));
    if (device.simulated) return std::optional<std::uint64_t>();
    const auto time = [&](cl_profiling_info name) {
      return OCLZE_CL_INFO(cl_ulong, cl(), clGetEventProfilingInfo, event, name);
    };
    const cl_ulong start = OCLZE_TRY(time(CL_PROFILING_COMMAND_START));
    return std::optional(std::max(OCLZE_TRY(time(CL_PROFILING_COMMAND_END)), start) - start);
  }

 private:
  static constexpr std::array<size_t, 3> origin{};

  /// Takes the captured kind if the device has it, or else the other. It may have neither.
  Result<void> allocate(OclMemory& memory, size_t size) const {
    using Captured = capture::MemoryKind;
    const Captured kind = memory.captured->kind;
    const MemoryKind usm = kind == Captured::host_usm     ? MemoryKind::host
                           : kind == Captured::shared_usm ? MemoryKind::shared
                                                          : MemoryKind::device;
    const bool has_svm =
        OCLZE_TRY(ocl::platform_of(cl(), handle_)).version.at_least({2, 0}) &&
        ocl::info<cl_device_svm_capabilities>(cl(), handle_, CL_DEVICE_SVM_CAPABILITIES)
                .value_or(0) != 0;
    memory.is_usm = device.usm && device.usm->has(usm) && (kind != Captured::svm || !has_svm);
    if (memory.is_usm) {
      memory.address = OCLZE_TRY(ocl::allocate(context_, handle_, usm, size)).release();
    } else if (has_svm) {
      memory.address = cl().clSVMAlloc(context_, CL_MEM_READ_WRITE, size, 0);
      if (memory.address == nullptr)
        return make_error(ErrorKind::driver, "clSVMAlloc refused {} bytes", size);
    }
    return {};
  }

  Result<ocl::Owned<cl_mem>> new_buffer(size_t size, cl_mem_flags flags = 0) const {
    return OCLZE_CL_CREATE(cl(), clCreateBuffer, context_.get(), flags | CL_MEM_READ_WRITE, size,
                           nullptr);
  }

  Result<ocl::Owned<cl_mem>> new_image(const capture::Memory& memory) const {
    const capture::Image& image = *memory.image;
    const cl_image_format format{image.channel_order, image.channel_type};
    cl_image_desc description{image.type, image.size[0], image.size[1], image.size[2],
                              image.size[image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2]};
    ocl::Owned<cl_mem> pixels;
    if (image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER) pixels = OCLZE_TRY(new_buffer(memory.size));
    description.buffer = pixels.get();
    auto made =
        OCLZE_TRY(OCLZE_CL_CREATE(cl(), clCreateImage, context_.get(),
                                  cl_mem_flags{CL_MEM_READ_WRITE}, &format, &description, nullptr));
    const size_t pixel = OCLZE_TRY(OCLZE_CL_INFO(size_t, cl(), clGetImageInfo, made.get(),
                                                 cl_image_info{CL_IMAGE_ELEMENT_SIZE}));
    if (pixel * image.size[0] * image.size[1] * image.size[2] == memory.size) return made;
    return make_error(ErrorKind::invalid_argument,
                      "an image's format does not agree with its size");
  }

  Result<void> copy(const OclMemory& memory, void* to, const void* from, size_t size) const {
    if (!memory.is_usm)
      return OCLZE_CL_CALL(cl(), clEnqueueSVMMemcpy, queue_, CL_TRUE, to, from, size, 0, nullptr,
                           nullptr);
    const auto copy_usm = OCLZE_TRY(OCLZE_CL_USM(cl(), handle_, clEnqueueMemcpyINTEL));
    return ocl::check("clEnqueueMemcpyINTEL",
                      copy_usm(queue_, CL_TRUE, to, from, size, 0, nullptr, nullptr));
  }

  Result<void> set_memory(cl_kernel kernel, cl_uint index, const Argument& argument) {
    OclMemory& memory = memory_[argument.memory];
    if (memory.address != nullptr) {
      const void* address = static_cast<char*>(memory.address) + argument.offset;
      if (!memory.is_usm)
        return OCLZE_CL_CALL(cl(), clSetKernelArgSVMPointer, kernel, index, address);
      const auto set = OCLZE_TRY(OCLZE_CL_USM(cl(), handle_, clSetKernelArgMemPointerINTEL));
      return ocl::check("clSetKernelArgMemPointerINTEL", set(kernel, index, address));
    }
    cl_mem object = memory.object.get();
    if (argument.size != memory.captured->size) {
      auto& part = memory.parts[{argument.offset, argument.size}];
      const cl_buffer_region region{argument.offset, argument.size};
      if (!part) {
        part = OCLZE_TRY(
            OCLZE_CL_CREATE(cl(), clCreateSubBuffer, object, cl_mem_flags{CL_MEM_READ_WRITE},
                            cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region));
      }
      object = part.get();
    }
    return set_handle(kernel, index, object);
  }

  static Result<void> set_handle(cl_kernel kernel, cl_uint index, const void* handle) {
    return OCLZE_CL_CALL(cl(), clSetKernelArg, kernel, index, sizeof handle,
                         static_cast<const void*>(&handle));
  }

  Result<void> set_argument(cl_kernel kernel, cl_uint index, const Argument& argument) {
    using Kind = Argument::Kind;
    if (argument.kind == Kind::memory) return set_memory(kernel, index, argument);
    if (argument.kind == Kind::value) {
      return OCLZE_CL_CALL(cl(), clSetKernelArg, kernel, index, argument.bytes.size(),
                           argument.bytes.data());
    }
    if (argument.kind != Kind::sampler) {
      const size_t size = argument.kind == Kind::local ? argument.size : sizeof(void*);
      return OCLZE_CL_CALL(cl(), clSetKernelArg, kernel, index, size, nullptr);
    }
    auto& sampler = samplers_[index];
    const auto [normalized, addressing, filter] = argument.sampler;
    if (!sampler) {
      sampler = OCLZE_TRY(OCLZE_CL_CREATE(cl(), clCreateSampler, context_.get(),
                                          static_cast<cl_bool>(normalized), addressing, filter));
    }
    return set_handle(kernel, index, sampler.get());
  }

  /// A driver that refuses this is one on which all memory is always within reach.
  void declare_allocations(cl_kernel kernel) const {
    std::vector<void*> svm;
    for (const OclMemory& memory : memory_) {
      if (memory.address != nullptr && !memory.is_usm) svm.push_back(memory.address);
    }
    if (!svm.empty()) {
      cl().clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, svm.size() * sizeof(void*),
                               static_cast<void*>(svm.data()));
    }
    // Intel's CPU runtime refuses to launch with a list of USM addresses.
    constexpr cl_bool yes = CL_TRUE;
    for (cl_kernel_exec_info kind = CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL;
         std::ranges::any_of(memory_, &OclMemory::is_usm) &&
         kind <= CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL;
         ++kind)
      cl().clSetKernelExecInfo(kernel, kind, sizeof yes, &yes);
  }

  const capture::Launch& launch_;
  cl_device_id handle_;
  ocl::Context context_;
  ocl::Queue queue_;
  bool only_buffers_;
  std::vector<OclMemory> memory_;
  std::map<cl_uint, ocl::Owned<cl_sampler>> samplers_;
};

}  // namespace

Result<std::unique_ptr<Rig>> open_ocl_rig(const capture::Launch& launch, std::size_t position,
                                          bool only_buffers) {
  if (launch.is_cooperative)
    return make_error(ErrorKind::unsupported, "a cooperative launch needs a Level Zero device");
  cl_device_id device =
      OCLZE_TRY(ocl::find_devices(DeviceType::any, VendorFilter::any)).devices.at(position);
  auto context = OCLZE_TRY(ocl::create_context(device));
  auto queue = OCLZE_TRY(ocl::create_queue(context, device));
  return std::unique_ptr<Rig>(
      std::make_unique<OclRig>(launch, device, std::move(context), std::move(queue), only_buffers));
}

}  // namespace oclze::replay
