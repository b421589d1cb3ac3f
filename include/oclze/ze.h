#pragma once

// The C API for Level Zero. oclze.h has the contract.

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.
#include <level_zero/ze_api.h>

#include <oclze/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An immediate list, with the events that time it.
typedef struct oclze_ze_stream oclze_ze_stream;
/// A kernel, with its module and what has been set on it.
typedef struct oclze_ze_kernel oclze_ze_kernel;

// These two wrap the caller's own objects, and releasing a wrapper leaves those alone. The list
// must be an immediate one.
OCLZE_API oclze_status oclze_ze_borrow_stream(ze_context_handle_t context,
                                              ze_device_handle_t device,
                                              ze_command_list_handle_t list, uint32_t ordinal,
                                              oclze_ze_stream** stream);
OCLZE_API oclze_status oclze_ze_borrow_kernel(ze_module_handle_t program, ze_kernel_handle_t native,
                                              oclze_ze_kernel** kernel);

OCLZE_API oclze_status oclze_ze_native_list(oclze_ze_stream* stream,
                                            ze_command_list_handle_t* list);
OCLZE_API oclze_status oclze_ze_native_kernel(oclze_ze_kernel* kernel, ze_kernel_handle_t* native);

/// Stores the first `capacity` devices, and gives how many there are. `devices` may be null if
/// `capacity` is 0.
OCLZE_API oclze_status oclze_ze_find_devices(oclze_device_type type, oclze_vendor_filter vendor,
                                             size_t capacity, ze_device_handle_t* devices,
                                             size_t* count);
OCLZE_API oclze_status oclze_ze_device_info(ze_device_handle_t device, oclze_device_info* info);
OCLZE_API oclze_status oclze_ze_eu_count(ze_device_handle_t device, uint32_t* count);

OCLZE_API oclze_status oclze_ze_create_context(ze_device_handle_t device,
                                               ze_context_handle_t* context);
OCLZE_API oclze_status oclze_ze_create_stream(ze_context_handle_t context,
                                              ze_device_handle_t device, oclze_stream_flags flags,
                                              oclze_ze_stream** stream);
OCLZE_API oclze_status oclze_ze_finish(oclze_ze_stream* stream);

/// Builds one unit, or links several. With `link_options` it links even one. `link_options`, like
/// `options` below, may be null.
OCLZE_API oclze_status oclze_ze_build(ze_context_handle_t context, ze_device_handle_t device,
                                      const oclze_unit* units, size_t unit_count,
                                      const char* link_options, ze_module_handle_t* program);
OCLZE_API oclze_status oclze_ze_build_from_source(ze_context_handle_t context,
                                                  ze_device_handle_t device, const char* source,
                                                  const char* options, ze_module_handle_t* program);
OCLZE_API oclze_status oclze_ze_build_from_spirv(ze_context_handle_t context,
                                                 ze_device_handle_t device, const void* spirv,
                                                 size_t size, const char* options,
                                                 ze_module_handle_t* program);
OCLZE_API oclze_status oclze_ze_build_from_binary(ze_context_handle_t context,
                                                  ze_device_handle_t device, const void* binary,
                                                  size_t size, const char* options,
                                                  ze_module_handle_t* program);
OCLZE_API oclze_status oclze_ze_program_binary(ze_module_handle_t program, oclze_bytes* binary);
OCLZE_API oclze_status oclze_ze_dump_program(ze_module_handle_t program, ze_device_handle_t device);

/// Gives the names, sorted. One `oclze_free` frees the array with its texts.
OCLZE_API oclze_status oclze_ze_kernel_names(ze_module_handle_t program, char*** names,
                                             size_t* count);
OCLZE_API oclze_status oclze_ze_create_kernel(ze_module_handle_t program, const char* name,
                                              oclze_ze_kernel** kernel);
OCLZE_API oclze_status oclze_ze_clone_kernel(oclze_ze_kernel* kernel, oclze_ze_kernel** clone,
                                             int* arguments_kept);
OCLZE_API oclze_status oclze_ze_kernel_name(oclze_ze_kernel* kernel, char** name);
OCLZE_API oclze_status oclze_ze_kernel_resources(oclze_ze_kernel* kernel,
                                                 oclze_kernel_resources* resources);
OCLZE_API oclze_status oclze_ze_kernel_binary(oclze_ze_kernel* kernel, oclze_bytes* binary);
OCLZE_API oclze_status oclze_ze_kernel_isa(oclze_ze_kernel* kernel, oclze_bytes* isa);

/// A null `value` is a null buffer, or for a local argument reserves `size` bytes.
OCLZE_API oclze_status oclze_ze_set_argument(oclze_ze_kernel* kernel, size_t index, size_t size,
                                             const void* value);
/// The address may be null.
OCLZE_API oclze_status oclze_ze_set_usm_argument(oclze_ze_kernel* kernel, size_t index,
                                                 const void* address);
/// `profiler` may be null.
OCLZE_API oclze_status oclze_ze_enqueue(oclze_profiler* profiler, oclze_ze_stream* stream,
                                        oclze_ze_kernel* kernel, const oclze_shape* shape);
OCLZE_API oclze_status oclze_ze_track(oclze_profiler* profiler, ze_device_handle_t device,
                                      ze_event_handle_t event, const char* name);

// Each of these takes null too.
OCLZE_API void oclze_ze_release_context(ze_context_handle_t context);
OCLZE_API void oclze_ze_release_stream(oclze_ze_stream* stream);
OCLZE_API void oclze_ze_release_program(ze_module_handle_t program);
OCLZE_API void oclze_ze_release_kernel(oclze_ze_kernel* kernel);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)
