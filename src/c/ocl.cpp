#include <oclze/ocl.h>
#include <oclze/ocl.hpp>

#include "c/call.hpp"
#include "c/inputs.hpp"

namespace c = oclze::c;
namespace ocl = oclze::ocl;
using oclze::Result;

oclze_status oclze_ocl_find_devices(oclze_device_type type, oclze_vendor_filter vendor,
                                    size_t capacity, cl_device_id* devices, size_t* count) {
  return OCLZE_NEEDS(count).give(
      [&] { return c::search(ocl::find_devices, type, vendor, capacity, devices); }, count);
}

oclze_status oclze_ocl_device_info(cl_device_id device, oclze_device_info* info) {
  return OCLZE_NEEDS(device, info).give([&] { return ocl::device_info(device); }, info);
}

oclze_status oclze_ocl_eu_count(cl_device_id device, uint32_t* count) {
  return OCLZE_NEEDS(device, count).give([&] { return ocl::eu_count(device); }, count);
}

oclze_status oclze_ocl_create_context(cl_device_id device, cl_context* context) {
  return OCLZE_NEEDS(device, context).give([&] { return ocl::create_context(device); }, context);
}

oclze_status oclze_ocl_create_stream(cl_context context, cl_device_id device,
                                     oclze_stream_flags flags, cl_command_queue* stream) {
  const auto create = [&]() -> Result<ocl::Stream> {
    const auto [order, profiling] = OCLZE_TRY(c::stream_options_of(flags));
    return ocl::create_stream(context, device, order, profiling);
  };
  return OCLZE_NEEDS(context, device, stream).give(create, stream);
}

oclze_status oclze_ocl_finish(cl_command_queue stream) {
  return OCLZE_NEEDS(stream).run([&] { return ocl::finish(stream); });
}

oclze_status oclze_ocl_build(cl_context context, cl_device_id device, const oclze_unit* units,
                             size_t unit_count, const char* link_options, cl_program* program) {
  const auto build = [&]() -> Result<ocl::Program> {
    return ocl::build(context, device, OCLZE_TRY(c::recipe_of(units, unit_count, link_options)));
  };
  return OCLZE_NEEDS(context, device, units, program).give(build, program);
}

oclze_status oclze_ocl_build_from_source(cl_context context, cl_device_id device,
                                         const char* source, const char* options,
                                         cl_program* program) {
  const auto build = [&] {
    return ocl::build_from_source(context, device, source, c::text_or_empty(options));
  };
  return OCLZE_NEEDS(context, device, source, program).give(build, program);
}

oclze_status oclze_ocl_build_from_spirv(cl_context context, cl_device_id device, const void* spirv,
                                        size_t size, const char* options, cl_program* program) {
  const auto build = [&] {
    return ocl::build_from_spirv(context, device, {spirv, size}, c::text_or_empty(options));
  };
  return OCLZE_NEEDS(context, device, spirv, program).give(build, program);
}

oclze_status oclze_ocl_build_from_binary(cl_context context, cl_device_id device,
                                         const void* binary, size_t size, const char* options,
                                         cl_program* program) {
  const auto build = [&] {
    return ocl::build_from_binary(context, device, {binary, size}, c::text_or_empty(options));
  };
  return OCLZE_NEEDS(context, device, binary, program).give(build, program);
}

oclze_status oclze_ocl_build_log(cl_program program, cl_device_id device, char** log) {
  return OCLZE_NEEDS(program, device, log)
      .give([&] { return ocl::build_log(program, device); }, log);
}

oclze_status oclze_ocl_program_binary(cl_program program, cl_device_id device,
                                      oclze_bytes* binary) {
  return OCLZE_NEEDS(program, device, binary)
      .give([&] { return ocl::program_binary(program, device); }, binary);
}

oclze_status oclze_ocl_dump_program(cl_program program, cl_device_id device) {
  return OCLZE_NEEDS(program, device).run([&] { return ocl::dump_program(program, device); });
}

oclze_status oclze_ocl_kernel_names(cl_program program, char*** names, size_t* count) {
  return OCLZE_NEEDS(program, names, count)
      .give([&] { return ocl::kernel_names(program); }, names, count);
}

oclze_status oclze_ocl_create_kernel(cl_program program, const char* name, cl_kernel* kernel) {
  return OCLZE_NEEDS(program, name, kernel)
      .give([&] { return ocl::create_kernel(program, name); }, kernel);
}

oclze_status oclze_ocl_clone_kernel(cl_kernel kernel, cl_kernel* clone, int* arguments_kept) {
  const auto copy = [&]() -> Result<std::pair<cl_kernel, bool>> {
    auto cloned = OCLZE_TRY(ocl::clone_kernel(kernel));
    return std::pair(cloned.kernel.release(), cloned.arguments_kept);
  };
  return OCLZE_NEEDS(kernel, clone, arguments_kept).give(copy, clone, arguments_kept);
}

oclze_status oclze_ocl_kernel_name(cl_kernel kernel, char** name) {
  return OCLZE_NEEDS(kernel, name).give([&] { return ocl::kernel_name(kernel); }, name);
}

oclze_status oclze_ocl_kernel_resources(cl_kernel kernel, cl_device_id device,
                                        oclze_kernel_resources* resources) {
  return OCLZE_NEEDS(kernel, device, resources)
      .give([&] { return ocl::kernel_resources(kernel, device); }, resources);
}

oclze_status oclze_ocl_kernel_binary(cl_kernel kernel, cl_device_id device, oclze_bytes* binary) {
  return OCLZE_NEEDS(kernel, device, binary)
      .give([&] { return ocl::kernel_binary(kernel, device); }, binary);
}

oclze_status oclze_ocl_kernel_isa(cl_kernel kernel, cl_device_id device, oclze_bytes* isa) {
  return OCLZE_NEEDS(kernel, device, isa)
      .give([&] { return ocl::kernel_isa(kernel, device); }, isa);
}

oclze_status oclze_ocl_set_argument(cl_kernel kernel, size_t index, size_t size,
                                    const void* value) {
  ocl::Argument argument(nullptr);
  argument.size = size;
  argument.data = value;
  return OCLZE_NEEDS(kernel).run([&] { return ocl::set_argument(kernel, index, argument); });
}

oclze_status oclze_ocl_set_svm_argument(cl_kernel kernel, size_t index, const void* address) {
  return OCLZE_NEEDS(kernel).run(
      [&] { return ocl::set_argument(kernel, index, ocl::SvmPointer{address}); });
}

oclze_status oclze_ocl_set_usm_argument(cl_kernel kernel, size_t index, const void* address) {
  return OCLZE_NEEDS(kernel).run(
      [&] { return ocl::set_argument(kernel, index, ocl::UsmPointer{address}); });
}

oclze_status oclze_ocl_enqueue(oclze_profiler* profiler, cl_command_queue stream, cl_kernel kernel,
                               const oclze_shape* shape) {
  return OCLZE_NEEDS(stream, kernel, shape).run([&]() -> Result<void> {
    const auto sizes = OCLZE_TRY(c::shape_of(*shape));
    return profiler != nullptr ? ocl::enqueue(*profiler, stream, kernel, sizes)
                               : ocl::enqueue(stream, kernel, sizes);
  });
}

oclze_status oclze_ocl_track(oclze_profiler* profiler, cl_event event, const char* name) {
  return OCLZE_NEEDS(profiler, event, name).run([&] { return ocl::track(*profiler, event, name); });
}

void oclze_ocl_release_context(cl_context context) { ocl::Context(context).reset(); }

void oclze_ocl_release_stream(cl_command_queue stream) { ocl::Stream(stream).reset(); }

void oclze_ocl_release_program(cl_program program) { ocl::Program(program).reset(); }

void oclze_ocl_release_kernel(cl_kernel kernel) { ocl::Kernel(kernel).reset(); }
