#include <oclze/ze.h>
#include <oclze/ze.hpp>

#include "c/call.hpp"
#include "c/inputs.hpp"

namespace c = oclze::c;
namespace ze = oclze::ze;
using oclze::Result;

// NOLINTBEGIN(readability-identifier-naming): these are C names.
struct oclze_ze_stream {
  ze::CommandList list;
};

struct oclze_ze_kernel {
  /// Empty if the kernel is borrowed.
  ze::Kernel owned;
  ze::KernelRef ref{owned};
};
// NOLINTEND(readability-identifier-naming)

namespace {

Result<oclze_ze_stream*> wrap_stream(Result<ze::CommandList> list) {
  if (!list) return std::move(list).error();
  return new oclze_ze_stream{*std::move(list)};
}

}  // namespace

oclze_status oclze_ze_borrow_stream(ze_context_handle_t context, ze_device_handle_t device,
                                    ze_command_list_handle_t list, uint32_t ordinal,
                                    oclze_ze_stream** stream) {
  const auto borrow = [&] {
    return wrap_stream(
        ze::borrow_command_list(context, device, list, ze::ListKind::immediate, ordinal));
  };
  return OCLZE_NEEDS(context, device, list, stream).give(borrow, stream);
}

oclze_status oclze_ze_borrow_kernel(ze_module_handle_t program, ze_kernel_handle_t native,
                                    oclze_ze_kernel** kernel) {
  const auto borrow = [&]() -> Result<oclze_ze_kernel*> {
    return new oclze_ze_kernel{{}, {program, native}};
  };
  return OCLZE_NEEDS(program, native, kernel).give(borrow, kernel);
}

oclze_status oclze_ze_native_list(oclze_ze_stream* stream, ze_command_list_handle_t* list) {
  return OCLZE_NEEDS(stream, list)
      .give([&] { return Result<ze_command_list_handle_t>(stream->list.get()); }, list);
}

oclze_status oclze_ze_native_kernel(oclze_ze_kernel* kernel, ze_kernel_handle_t* native) {
  return OCLZE_NEEDS(kernel, native)
      .give([&] { return Result<ze_kernel_handle_t>(kernel->ref.handle); }, native);
}

oclze_status oclze_ze_find_devices(oclze_device_type type, oclze_vendor_filter vendor,
                                   size_t capacity, ze_device_handle_t* devices, size_t* count) {
  return OCLZE_NEEDS(count).give(
      [&] { return c::search(ze::find_devices, type, vendor, capacity, devices); }, count);
}

oclze_status oclze_ze_device_info(ze_device_handle_t device, oclze_device_info* info) {
  return OCLZE_NEEDS(device, info).give([&] { return ze::device_info(device); }, info);
}

oclze_status oclze_ze_eu_count(ze_device_handle_t device, uint32_t* count) {
  return OCLZE_NEEDS(device, count).give([&] { return ze::eu_count(device); }, count);
}

oclze_status oclze_ze_create_context(ze_device_handle_t device, ze_context_handle_t* context) {
  return OCLZE_NEEDS(device, context).give([&] { return ze::create_context(device); }, context);
}

oclze_status oclze_ze_create_stream(ze_context_handle_t context, ze_device_handle_t device,
                                    oclze_stream_flags flags, oclze_ze_stream** stream) {
  const auto create = [&]() -> Result<oclze_ze_stream*> {
    const auto [order, profiling] = OCLZE_TRY(c::stream_options_of(flags));
    return wrap_stream(ze::create_stream(context, device, order, profiling));
  };
  return OCLZE_NEEDS(context, device, stream).give(create, stream);
}

oclze_status oclze_ze_finish(oclze_ze_stream* stream) {
  return OCLZE_NEEDS(stream).run([&] { return ze::finish(stream->list); });
}

oclze_status oclze_ze_build(ze_context_handle_t context, ze_device_handle_t device,
                            const oclze_unit* units, size_t unit_count, const char* link_options,
                            ze_module_handle_t* program) {
  const auto build = [&]() -> Result<ze::Program> {
    return ze::build(context, device, OCLZE_TRY(c::recipe_of(units, unit_count, link_options)));
  };
  return OCLZE_NEEDS(context, device, units, program).give(build, program);
}

oclze_status oclze_ze_build_from_source(ze_context_handle_t context, ze_device_handle_t device,
                                        const char* source, const char* options,
                                        ze_module_handle_t* program) {
  const auto build = [&] {
    return ze::build_from_source(context, device, source, c::text_or_empty(options));
  };
  return OCLZE_NEEDS(context, device, source, program).give(build, program);
}

oclze_status oclze_ze_build_from_spirv(ze_context_handle_t context, ze_device_handle_t device,
                                       const void* spirv, size_t size, const char* options,
                                       ze_module_handle_t* program) {
  const auto build = [&] {
    return ze::build_from_spirv(context, device, {spirv, size}, c::text_or_empty(options));
  };
  return OCLZE_NEEDS(context, device, spirv, program).give(build, program);
}

oclze_status oclze_ze_build_from_binary(ze_context_handle_t context, ze_device_handle_t device,
                                        const void* binary, size_t size, const char* options,
                                        ze_module_handle_t* program) {
  const auto build = [&] {
    return ze::build_from_binary(context, device, {binary, size}, c::text_or_empty(options));
  };
  return OCLZE_NEEDS(context, device, binary, program).give(build, program);
}

oclze_status oclze_ze_program_binary(ze_module_handle_t program, oclze_bytes* binary) {
  return OCLZE_NEEDS(program, binary).give([&] { return ze::program_binary(program); }, binary);
}

oclze_status oclze_ze_dump_program(ze_module_handle_t program, ze_device_handle_t device) {
  return OCLZE_NEEDS(program, device).run([&] { return ze::dump_program(program, device); });
}

oclze_status oclze_ze_kernel_names(ze_module_handle_t program, char*** names, size_t* count) {
  return OCLZE_NEEDS(program, names, count)
      .give([&] { return ze::kernel_names(program); }, names, count);
}

oclze_status oclze_ze_create_kernel(ze_module_handle_t program, const char* name,
                                    oclze_ze_kernel** kernel) {
  const auto create = [&]() -> Result<oclze_ze_kernel*> {
    auto created = OCLZE_TRY(ze::create_kernel(program, name));
    return new oclze_ze_kernel{std::move(created)};
  };
  return OCLZE_NEEDS(program, name, kernel).give(create, kernel);
}

oclze_status oclze_ze_clone_kernel(oclze_ze_kernel* kernel, oclze_ze_kernel** clone,
                                   int* arguments_kept) {
  const auto copy = [&]() -> Result<std::pair<oclze_ze_kernel*, bool>> {
    auto cloned = OCLZE_TRY(ze::clone_kernel(kernel->ref));
    return std::pair(new oclze_ze_kernel{std::move(cloned.kernel)}, cloned.arguments_kept);
  };
  return OCLZE_NEEDS(kernel, clone, arguments_kept).give(copy, clone, arguments_kept);
}

oclze_status oclze_ze_kernel_name(oclze_ze_kernel* kernel, char** name) {
  return OCLZE_NEEDS(kernel, name).give([&] { return ze::kernel_name(kernel->ref.handle); }, name);
}

oclze_status oclze_ze_kernel_resources(oclze_ze_kernel* kernel, oclze_kernel_resources* resources) {
  return OCLZE_NEEDS(kernel, resources)
      .give([&] { return ze::kernel_resources(kernel->ref); }, resources);
}

oclze_status oclze_ze_kernel_binary(oclze_ze_kernel* kernel, oclze_bytes* binary) {
  return OCLZE_NEEDS(kernel, binary).give([&] { return ze::kernel_binary(kernel->ref); }, binary);
}

oclze_status oclze_ze_kernel_isa(oclze_ze_kernel* kernel, oclze_bytes* isa) {
  return OCLZE_NEEDS(kernel, isa).give([&] { return ze::kernel_isa(kernel->ref); }, isa);
}

oclze_status oclze_ze_set_argument(oclze_ze_kernel* kernel, size_t index, size_t size,
                                   const void* value) {
  ze::Argument argument(nullptr);
  argument.size = size;
  argument.data = value;
  return OCLZE_NEEDS(kernel).run([&] { return ze::set_argument(kernel->ref, index, argument); });
}

oclze_status oclze_ze_set_usm_argument(oclze_ze_kernel* kernel, size_t index, const void* address) {
  return OCLZE_NEEDS(kernel).run([&] { return ze::set_argument(kernel->ref, index, address); });
}

oclze_status oclze_ze_enqueue(oclze_profiler* profiler, oclze_ze_stream* stream,
                              oclze_ze_kernel* kernel, const oclze_shape* shape) {
  return OCLZE_NEEDS(stream, kernel, shape).run([&]() -> Result<void> {
    const auto sizes = OCLZE_TRY(c::shape_of(*shape));
    return profiler != nullptr ? ze::enqueue(*profiler, stream->list, kernel->ref, sizes)
                               : ze::enqueue(stream->list, kernel->ref, sizes);
  });
}

oclze_status oclze_ze_track(oclze_profiler* profiler, ze_device_handle_t device,
                            ze_event_handle_t event, const char* name) {
  return OCLZE_NEEDS(profiler, device, event, name).run([&] {
    return ze::track(*profiler, device, event, name);
  });
}

void oclze_ze_release_context(ze_context_handle_t context) { ze::Context(context).reset(); }

void oclze_ze_release_stream(oclze_ze_stream* stream) { delete stream; }

void oclze_ze_release_program(ze_module_handle_t program) { ze::Program(program).reset(); }

void oclze_ze_release_kernel(oclze_ze_kernel* kernel) { delete kernel; }
