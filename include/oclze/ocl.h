#pragma once

// The C API for OpenCL. oclze.h has the contract.

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#include <oclze/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Stores the first `capacity` devices, and gives how many there are. `devices` may be null if
/// `capacity` is 0.
OCLZE_API oclze_status oclze_ocl_find_devices(oclze_device_type type, oclze_vendor_filter vendor,
                                              size_t capacity, cl_device_id* devices,
                                              size_t* count);
OCLZE_API oclze_status oclze_ocl_device_info(cl_device_id device, oclze_device_info* info);
OCLZE_API oclze_status oclze_ocl_eu_count(cl_device_id device, uint32_t* count);

OCLZE_API oclze_status oclze_ocl_create_context(cl_device_id device, cl_context* context);
OCLZE_API oclze_status oclze_ocl_create_stream(cl_context context, cl_device_id device,
                                               oclze_stream_flags flags, cl_command_queue* stream);
OCLZE_API oclze_status oclze_ocl_finish(cl_command_queue stream);

/// Builds one unit, or links several. With `link_options` it links even one. `link_options`, like
/// `options` below, may be null.
OCLZE_API oclze_status oclze_ocl_build(cl_context context, cl_device_id device,
                                       const oclze_unit* units, size_t unit_count,
                                       const char* link_options, cl_program* program);
OCLZE_API oclze_status oclze_ocl_build_from_source(cl_context context, cl_device_id device,
                                                   const char* source, const char* options,
                                                   cl_program* program);
OCLZE_API oclze_status oclze_ocl_build_from_spirv(cl_context context, cl_device_id device,
                                                  const void* spirv, size_t size,
                                                  const char* options, cl_program* program);
OCLZE_API oclze_status oclze_ocl_build_from_binary(cl_context context, cl_device_id device,
                                                   const void* binary, size_t size,
                                                   const char* options, cl_program* program);
OCLZE_API oclze_status oclze_ocl_build_log(cl_program program, cl_device_id device, char** log);
OCLZE_API oclze_status oclze_ocl_program_binary(cl_program program, cl_device_id device,
                                                oclze_bytes* binary);
OCLZE_API oclze_status oclze_ocl_dump_program(cl_program program, cl_device_id device);

/// Gives the names, sorted. One `oclze_free` frees the array with its texts.
OCLZE_API oclze_status oclze_ocl_kernel_names(cl_program program, char*** names, size_t* count);
OCLZE_API oclze_status oclze_ocl_create_kernel(cl_program program, const char* name,
                                               cl_kernel* kernel);
OCLZE_API oclze_status oclze_ocl_clone_kernel(cl_kernel kernel, cl_kernel* clone,
                                              int* arguments_kept);
OCLZE_API oclze_status oclze_ocl_kernel_name(cl_kernel kernel, char** name);
OCLZE_API oclze_status oclze_ocl_kernel_resources(cl_kernel kernel, cl_device_id device,
                                                  oclze_kernel_resources* resources);
OCLZE_API oclze_status oclze_ocl_kernel_binary(cl_kernel kernel, cl_device_id device,
                                               oclze_bytes* binary);
OCLZE_API oclze_status oclze_ocl_kernel_isa(cl_kernel kernel, cl_device_id device,
                                            oclze_bytes* isa);

/// A null `value` is a null buffer, or for a local argument reserves `size` bytes.
OCLZE_API oclze_status oclze_ocl_set_argument(cl_kernel kernel, size_t index, size_t size,
                                              const void* value);
// These two set an address in shared virtual memory, or in Intel's USM. It may be null.
OCLZE_API oclze_status oclze_ocl_set_svm_argument(cl_kernel kernel, size_t index,
                                                  const void* address);
OCLZE_API oclze_status oclze_ocl_set_usm_argument(cl_kernel kernel, size_t index,
                                                  const void* address);
/// `profiler` may be null.
OCLZE_API oclze_status oclze_ocl_enqueue(oclze_profiler* profiler, cl_command_queue stream,
                                         cl_kernel kernel, const oclze_shape* shape);
OCLZE_API oclze_status oclze_ocl_track(oclze_profiler* profiler, cl_event event, const char* name);

// Each of these takes null too.
OCLZE_API void oclze_ocl_release_context(cl_context context);
OCLZE_API void oclze_ocl_release_stream(cl_command_queue stream);
OCLZE_API void oclze_ocl_release_program(cl_program program);
OCLZE_API void oclze_ocl_release_kernel(cl_kernel kernel);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)
