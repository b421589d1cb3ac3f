#pragma once

// What the C API has for both OpenCL and Level Zero. oclze.h has the contract.

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.
#include <stddef.h>
#include <stdint.h>

#include <oclze/export.hpp>

#ifdef __cplusplus
extern "C" {
#endif

typedef int oclze_status;
enum {
  OCLZE_SUCCESS,
  OCLZE_ERROR_DRIVER,            ///< A driver call failed.
  OCLZE_ERROR_BUILD_FAILED,      ///< The compiler refused the program.
  OCLZE_ERROR_INVALID_ARGUMENT,  ///< The caller's input is at fault.
  OCLZE_ERROR_UNSUPPORTED,       ///< This driver, device or build of oclze cannot do it.
  OCLZE_ERROR_TIMEOUT,           ///< The device did not finish in time.
  OCLZE_ERROR_SYSTEM             ///< The operating system refused: a file, a library, memory.
};

// These three describe the calling thread's last failure. The texts last until its next one.

/// One line for a person. It is empty if nothing has failed.
OCLZE_API const char* oclze_error_message(void);
/// The compiler's messages, or an empty text.
OCLZE_API const char* oclze_error_build_log(void);
/// The `cl_int` or `ze_result_t` that a driver returned, or 0.
OCLZE_API int64_t oclze_error_native_code(void);

/// As "major.minor.patch".
OCLZE_API const char* oclze_version(void);

/// Frees a text, an array or the data of `oclze_bytes` that a function gave. It takes null too.
OCLZE_API void oclze_free(void* memory);

typedef struct oclze_bytes {
  void* data;
  size_t size;
} oclze_bytes;

/// A figure or a fact has this value where the driver does not give it. So test a fact with `== 1`.
#define OCLZE_UNKNOWN (-1)

typedef int oclze_device_type;
enum {
  OCLZE_DEVICE_GPU,
  OCLZE_DEVICE_CPU,
  OCLZE_DEVICE_ACCELERATOR,
  OCLZE_DEVICE_OTHER,
  OCLZE_DEVICE_ANY
};

typedef int oclze_vendor_filter;
enum { OCLZE_VENDOR_INTEL, OCLZE_VENDOR_ANY };

/// Has the main members of `oclze::DeviceInfo`. A fact is 0 or 1, and an unknown text is empty.
typedef struct oclze_device_info {
  char name[256];
  char platform[256];
  char driver_version[256];
  char architecture[32];
  oclze_device_type type;
  uint32_t vendor_id;
  int intel;
  int simulated;
  int64_t device_id;
  int64_t eu_count;
  int64_t eus_per_core;
  int64_t threads_per_eu;
  int64_t threads_per_eu_with_large_registers;
  int64_t max_group_size;
  /// The sizes are in front, and zeros follow them.
  uint32_t sub_group_sizes[8];
  int64_t global_memory_bytes;
  int64_t max_allocation_bytes;
  int64_t local_memory_bytes;
  int64_t local_memory_per_core_bytes;
  int64_t cache_bytes;
  int64_t cache_line_bytes;
  int systolic;
  int large_registers;
  int integrated;
  int fp16;
  int fp64;
  int bfloat16;
  struct {
    int int64, fp16_add, fp32_add, fp64_add, fp16_min_max, fp32_min_max, fp64_min_max;
  } atomics;
  struct {
    int device, host, shared, system;
  } usm;
  /// Such as "12.55.8" and "0000:03:00.0".
  char ip_version[16];
  char pci_address[16];
  int64_t reserved[32];
} oclze_device_info;

/// With no flag, a stream is in order and can be profiled.
typedef unsigned oclze_stream_flags;
enum { OCLZE_STREAM_OUT_OF_ORDER = 1, OCLZE_STREAM_NO_PROFILING = 2 };

typedef struct oclze_header {
  const char* name;
  const char* text;
} oclze_header;

/// A value of `size` bytes for the SPIR-V specialisation constant with this id.
typedef struct oclze_constant {
  uint32_t id;
  size_t size;
  const void* value;
} oclze_constant;

typedef int oclze_input_kind;
enum { OCLZE_INPUT_SOURCE, OCLZE_INPUT_SPIRV, OCLZE_INPUT_BINARY };

/// One input of a build. The members after `code` may be zero. A source of size 0 ends at its NUL.
typedef struct oclze_unit {
  oclze_input_kind kind;
  const void* code;
  size_t size;
  const char* options;
  const oclze_header* headers;
  size_t header_count;
  const oclze_constant* constants;
  size_t constant_count;
  int64_t reserved[4];
} oclze_unit;

/// The members are those of `oclze::KernelResources`.
typedef struct oclze_kernel_resources {
  int64_t simd_width;
  int64_t registers;
  int64_t local_bytes;
  int64_t private_bytes;
  int64_t spill_bytes;
  int64_t max_group_size;
  int64_t driver_spill_bytes;
  int64_t stack_bytes;
  int64_t reserved[8];
} oclze_kernel_resources;

/// Counts work-items on both APIs. If `local[0]` is 0, the driver chooses the groups.
typedef struct oclze_shape {
  uint32_t dimensions;
  size_t global[3];
  size_t local[3];
  int64_t reserved[4];
} oclze_shape;

/// A switch that is `OCLZE_UNKNOWN`, or a directory that is null, is left to the environment.
OCLZE_API oclze_status oclze_configure_dump(int enabled, const char* directory, int onednn_files);
OCLZE_API oclze_status oclze_add_dump_variable(const char* name);
OCLZE_API int oclze_dump_enabled(void);
OCLZE_API oclze_status oclze_configure_cache(int enabled, const char* directory);

/// Gives 1 under `oclze run`. Otherwise ranges do nothing, and their names need not be made.
OCLZE_API int oclze_ranges_enabled(void);
OCLZE_API oclze_status oclze_begin_range(const char* name);
OCLZE_API void oclze_end_range(void);

typedef struct oclze_profiler oclze_profiler;

#define OCLZE_SAMPLE_AUTO (UINT32_MAX - 1)

/// Everything recorded under one name. The times are `OCLZE_UNKNOWN` if no launch has one.
typedef struct oclze_kernel_stats {
  const char* name;
  uint64_t calls;
  uint64_t timed_calls;
  /// The sum includes the estimate for launches that sampling passed over.
  int64_t total_ns;
  int64_t min_ns;
  int64_t mean_ns;
  int64_t median_ns;
  int64_t p99_ns;
  int64_t max_ns;
  /// The time of a cold first launch, which the other figures include.
  int64_t cold_ns;
  /// How far off `total_ns` may be, if it is an estimate.
  int64_t margin_ns;
  int64_t reserved[5];
} oclze_kernel_stats;

/// `sample` is 1 to time every launch, N for about one in N, or `OCLZE_SAMPLE_AUTO`.
OCLZE_API oclze_status oclze_profiler_create(uint32_t sample, oclze_profiler** profiler);
/// It takes null too.
OCLZE_API void oclze_profiler_destroy(oclze_profiler* profiler);
OCLZE_API oclze_status oclze_profiler_set_enabled(oclze_profiler* profiler, int enabled);
OCLZE_API oclze_status oclze_profiler_insert(oclze_profiler* profiler, const char* name,
                                             uint64_t duration_ns);
OCLZE_API oclze_status oclze_profiler_sync(oclze_profiler* profiler, uint32_t timeout_ms);
OCLZE_API oclze_status oclze_profiler_clear(oclze_profiler* profiler);
/// A name that has no launches has 0 calls. The result's `name` is the caller's pointer.
OCLZE_API oclze_status oclze_profiler_query(const oclze_profiler* profiler, const char* name,
                                            oclze_kernel_stats* stats);
/// Gives every name, the most expensive first. One `oclze_free` frees the array with its names.
OCLZE_API oclze_status oclze_profiler_statistics(const oclze_profiler* profiler,
                                                 oclze_kernel_stats** stats, size_t* count);
OCLZE_API oclze_status oclze_profiler_count_table(const oclze_profiler* profiler, char** table);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)
